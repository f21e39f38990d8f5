// The alleles of one file or table, held compactly, with counts of those left out on reading.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "genome/bases.h"
#include "genome/dictionary.h"
#include "genome/evidence.h"

namespace sigsift {

// Why an allele is left out on reading, other than for a FILTER.
enum class Exclusion : std::uint8_t {
  kNone,
  kMissingValue,
  kSymbolic,
  kNotBases,
  kAltIsRef,
  kNotInTumour,
  kNoCall,
  kInNoSample,
  kNoSupport,
  kNotSomatic,
  kRnaEdit,
  kGermline,
  kRefuted,
  kStructural,
  kUnknownVaf,
  kUnknownDepth,
  kUnknownReads,
  kCommon,
  kLowDepth,
  kFewReads,
  kLowVaf,
  kCount
};

struct DroppedAlleles {
  int sample;
  std::string reason;  // as users see it
  std::int64_t alleles;
};

struct Variant {
  std::int32_t sample;
  std::int32_t contig;
  std::int32_t position;  // from 1, as written
  std::uint32_t alleles;  // see VariantSet::alleles()
};

// Upper-case A, C, G and T. One may be empty, where a MAF has "-".
struct Alleles {
  std::string_view ref;
  std::string_view alt;
};

class VariantSet {
 public:
  // Values of Variant::alleles below this stand for an SNV, as 4 * ref + alt.
  static constexpr std::uint32_t kSnvCodes = 16;
  enum Measure : std::uint8_t { kSeen = 1, kVaf = 2, kDepth = 4, kReads = 8 };

  // Sample number `samples` is extra: it takes the alleles that belong to no sample.
  VariantSet(int samples, bool keeps_support)
      : keeps_support_(keeps_support),
        read_(samples + 1),
        stated_(samples),
        excluded_(samples + 1) {}
  VariantSet(const VariantSet&) = delete;
  VariantSet& operator=(const VariantSet&) = delete;

  void clear();

  // Each call of add() or drop() is one allele read. False if the allele could not be kept.
  bool add(int sample, std::string_view contig, std::int32_t position, std::string_view ref,
           std::string_view alt) {
    if (contig.empty() || position < 0) return refuse(sample, Exclusion::kMissingValue);
    if (ref.size() == 1 && alt.size() == 1) {
      const Base from = to_base(ref[0]);
      const Base to = to_base(alt[0]);
      if (is_known(from | to) && from != to) return keep(sample, contig, position, 4 * from + to);
    }
    return add_other(sample, contig, position, ref, alt);
  }
  void drop(int sample, Exclusion reason) {
    ++read_[sample];
    ++excluded_[sample][static_cast<std::size_t>(reason)];
  }
  void drop_filtered(int sample, std::string_view filter);
  void describe_last(const ReadSupport& support, Phase phase) {
    if (keeps_support_) supports.push_back(support);
    if (phase.haplotypes == 0) return;
    phases_.resize(variants.size());
    phases_.back() = phase;
  }
  // Records which measures an allele had when it came to the filters on reads.
  void note_support(int sample, const ReadSupport& support) {
    stated_[sample] |= kSeen | (has_value(support.vaf) ? kVaf : 0) |
                       (has_value(support.depth) ? kDepth : 0) |
                       (has_value(support.reads) ? kReads : 0);
  }
  // Whether alleles of a sample came to those filters, and none of them had the measure.
  bool lacks(int sample, Measure measure) const {
    return stated_[sample] != 0 && (stated_[sample] & measure) == 0;
  }

  Phase phase(std::size_t variant) const {
    return variant < phases_.size() ? phases_[variant] : Phase();
  }
  Alleles alleles(std::uint32_t code) const;
  int no_sample() const { return static_cast<int>(read_.size()) - 1; }
  const std::vector<std::int64_t>& read() const { return read_; }
  const Dictionary& contigs() const { return contigs_; }
  std::vector<DroppedAlleles> dropped() const;

  std::vector<Variant> variants;
  std::vector<std::int32_t> rows;     // for a table, the row that each variant came from
  std::vector<ReadSupport> supports;  // of each variant, if the set keeps them

 private:
  bool refuse(int sample, Exclusion reason) {
    drop(sample, reason);
    return false;
  }
  [[gnu::always_inline]] bool keep(int sample, std::string_view contig, std::int32_t position,
                                   std::uint32_t alleles) {
    ++read_[sample];
    const int index = contigs_.index(contig);
    variants.emplace_back() = {sample, index, position, alleles};
    return true;
  }
  bool add_other(int sample, std::string_view contig, std::int32_t position, std::string_view ref,
                 std::string_view alt);

  bool keeps_support_;
  std::vector<Phase> phases_;  // up to the last variant that has one
  Dictionary contigs_;
  Dictionary filters_;
  std::string letters_;                 // of the alleles that are not SNVs, end to end
  std::vector<std::size_t> bounds_{0};  // in `letters_`: a REF, its ALT, the next REF, ...
  std::vector<std::int64_t> read_;
  std::vector<std::uint8_t> stated_;  // for each sample, its Measures
  std::vector<std::array<std::int64_t, static_cast<std::size_t>(Exclusion::kCount)>> excluded_;
  std::map<std::pair<int, int>, std::int64_t> filtered_;  // by sample and index into `filters_`
};

}  // namespace sigsift
