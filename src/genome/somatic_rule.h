// The one rule for "this sample has this somatic allele". VCF, BCF, tables and Bioconductor's
// objects all come here.
#pragma once

#include <string>
#include <vector>

#include "genome/evidence.h"
#include "genome/variant_set.h"

namespace sigsift {

// What the user asks of an allele. A limit that is unknown is not applied.
struct VariantFilters {
  bool admit_all = false;
  std::vector<std::string> admitted;  // FILTER values that pass, besides "PASS" and "."
  double min_vaf = kUnknown;
  double min_depth = kUnknown;
  double min_reads = kUnknown;
  double max_population = kUnknown;

  bool passes(std::string_view filter) const {
    return filter == "PASS" || filter == "." || admit_all || admits(filter);
  }

 private:
  bool admits(std::string_view filter) const;
};

// Whether a normal has the allele that `call` is about. The tumour can contaminate it, so
// without a genotype its reads must look heterozygous.
inline bool normal_has_allele(const SampleCall& call) {
  constexpr double kGermlineFraction = 0.3;
  constexpr double kGermlineReads = 4;
  if (call.genotype >= Genotype::kLacks) return call.genotype == Genotype::kCarries;
  return call.support.vaf >= kGermlineFraction && call.support.reads >= kGermlineReads;
}

// What a call means depends on the conventions of its file. For example, a no-call excludes nothing
// where no record has a genotype. The rule learns these conventions as it reads. If it finds one
// after a decision has assumed its absence, it must_restart(): the file is read again after
// start().
class SomaticRule {
 public:
  // With `shared_records`, each record has a call for each of several samples.
  SomaticRule(const VariantFilters& filters, bool shared_records, VariantSet& out)
      : filters_(filters), shared_records_(shared_records), out_(out) {}

  // The calls were made jointly with tumours that are not judged.
  void expect_unread_tumours() { has_unread_tumours_ = true; }
  void start();
  bool must_restart() const { return (conventions_ & assumed_absent_) != 0; }
  bool needs_population() const { return has_value(filters_.max_population); }

  // Learns from a genotype that judge() does not see, such as a normal's.
  void learn(Genotype genotype, bool of_tumour) {
    if (genotype == Genotype::kCarries) {
      conventions_ |= kCallsGenotypes;
    } else if (of_tumour && genotype == Genotype::kLacks) {
      conventions_ |= kGenotypesDiffer;
    }
  }

  // Adds the allele to the set, or counts it as dropped, for each sample that has it. A sample
  // that is not among the `calls` lacks it.
  void judge(const AlleleEvidence& allele, const std::vector<SampleCall>& calls);

  // Whether any call had a genotype with an ALT, or a read of one.
  bool calls_are_informative() const {
    return (conventions_ & (kCallsGenotypes | kCountsReads)) != 0;
  }
  // Whether alleles were counted against a genotype, since no genotype had an ALT.
  bool ignored_genotypes() const { return ignored_genotypes_; }

 private:
  enum Convention : unsigned {
    kCallsGenotypes = 1,   // some genotype has an ALT
    kGenotypesDiffer = 2,  // some tumour's has none, whereas joint Mutect2 gives all tumours 0/1
    kCountsReads = 4,      // some ALT has a read
    kMarksSomatic = 8
  };

  bool follows(Convention convention) {
    assumed_absent_ |= convention & ~conventions_;
    return (conventions_ & convention) != 0;
  }
  Exclusion why_absent(const SampleCall& call, double most_reads);
  Exclusion why_filtered(const AlleleEvidence& allele, const ReadSupport& support) const;
  void add_or_drop(const AlleleEvidence& allele, const SampleCall& call);

  const VariantFilters& filters_;
  bool shared_records_;
  bool has_unread_tumours_ = false;
  VariantSet& out_;
  bool has_limits_ = has_value(filters_.min_vaf) || has_value(filters_.min_depth) ||
                     has_value(filters_.min_reads) || has_value(filters_.max_population);
  unsigned conventions_ = 0;
  unsigned assumed_absent_ = 0;
  bool ignored_genotypes_ = false;
};

}  // namespace sigsift
