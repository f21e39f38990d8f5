#include "genome/vcf.h"

#include <numeric>

#include "genome/vcf_records.h"

namespace sigsift {
namespace {

// Hands each ALT of each record to the rule, with the samples' calls of it.
template <class Records>
class AlleleReader {
 public:
  AlleleReader(Records& records, const VcfPlan& plan, SomaticRule& rule, const VariantSet& out)
      : records_(records),
        plan_(plan),
        rule_(rule),
        out_(out),
        kept_(plan.kept_keys.size()),
        in_normal_(plan.normals.size()),
        samples_(plan.sample_columns),
        candidates_(plan.tumours.size()) {
    std::iota(candidates_.begin(), candidates_.end(), 0);
    for (const int sample : candidates_) samples_[plan.tumours[sample]] = sample;
  }

  // `header` is the part of the header that the records do not read by themselves.
  VcfFacts read(std::string_view header = {}) {
    while (!header.empty()) record_.declare(take_until(header, '\n'));
    while (!rule_.must_restart() && records_.next(record_)) read_record();
    return facts();
  }

 private:
  VcfFacts facts() {
    VcfFacts facts{{},
                   std::move(kept_),
                   record_.info.has_population(),
                   rule_.calls_are_informative(),
                   rule_.ignored_genotypes()};
    for (std::size_t contig = 0; contig < out_.contigs().size(); ++contig) {
      const auto found = record_.contig_lengths.find(out_.contigs()[contig]);
      facts.contig_lengths.push_back(found == record_.contig_lengths.end() ? kUnknown
                                                                           : found->second);
    }
    for (std::size_t field = 0; field < facts.kept.size(); ++field) {
      const VcfInfo::Declaration* declared = record_.info.declaration(plan_.kept_keys[field]);
      if (declared != nullptr) facts.kept[field].declaration = *declared;
    }
    return facts;
  }

  void read_record() {
    if (plan_.is_cohort()) {
      candidates_.clear();
      for (const int column : record_.filled_columns) candidates_.push_back(samples_[column]);
      if (candidates_.size() < samples_.size()) rule_.learn(Genotype::kLacks, true);
    }
    VcfInfo& info = record_.info;
    evidence_.contig = record_.contig;
    evidence_.position = record_.position;
    evidence_.ref = record_.ref;
    evidence_.filter = record_.filter;
    evidence_.verdict = info.verdict();
    for_each_alt(record_.ref, record_.alts, [&](const AlleleChoice& allele) {
      evidence_.alt = allele.alt;
      evidence_.own_filter = info.is_empty() ? "." : info.own_filter(allele);
      if (rule_.needs_population()) evidence_.population = info.population(allele);
      gather_calls(allele);
      rule_.judge(evidence_, calls_);
      for (std::size_t field = 0; field < kept_.size(); ++field) {
        const auto value = info.value(plan_.kept_keys[field], allele);
        kept_[field].is_seen |= value.has_value();
        kept_[field].values.resize(out_.variants.size(), value);
      }
    });
  }

  void read_call(int column, const AlleleChoice& allele, bool is_tumour, SampleCall& call) {
    record_.format.read(records_.column(column), allele, call);
    if (call.genotype == Genotype::kUnstated) {
      call.genotype = record_.info.strelka_genotype(allele, is_tumour);
    }
  }

  bool in_normal(int column, const AlleleChoice& allele) {
    // A called genotype decides, so the reads need no parsing.
    SampleCall call;
    call.genotype = record_.format.genotype(records_.column(column), allele.number);
    if (call.genotype < Genotype::kLacks) read_call(column, allele, false, call);
    rule_.learn(call.genotype, false);
    return normal_has_allele(call);
  }

  void gather_calls(const AlleleChoice& allele) {
    bool in_any_normal = false;
    for (std::size_t normal = 0; normal < in_normal_.size(); ++normal) {
      in_normal_[normal] = static_cast<char>(in_normal(plan_.normals[normal], allele));
      in_any_normal |= in_normal_[normal] != 0;
    }
    calls_.resize(plan_.tumours.empty() ? 1 : candidates_.size());
    for (std::size_t candidate = 0; candidate < candidates_.size(); ++candidate) {
      const int sample = candidates_[candidate];
      SampleCall& call = calls_[candidate] = {};
      read_call(plan_.tumours[sample], allele, true, call);
      call.sample = sample;
      const int normal = plan_.own_normals[sample];
      call.in_normal = normal < 0 ? in_any_normal : in_normal_[normal] != 0;
    }
    if (plan_.tumours.empty()) (calls_[0] = {}).in_normal = in_any_normal;
    if (plan_.tumours.size() <= 1 && !record_.info.is_empty() && !calls_[0].support.is_stated()) {
      const bool is_alone = plan_.sample_columns <= static_cast<int>(plan_.tumours.size());
      const ReadSupport support = record_.info.support(allele, is_alone);
      if (support.is_stated() || !has_value(calls_[0].support.depth)) calls_[0].support = support;
    }
  }

  Records& records_;
  const VcfPlan& plan_;
  SomaticRule& rule_;
  const VariantSet& out_;
  std::vector<KeptField> kept_;

  VcfRecord record_;
  AlleleEvidence evidence_;
  std::vector<char> in_normal_;
  std::vector<int> samples_;     // of each tumour's column
  std::vector<int> candidates_;  // the samples that may have an allele of this record
  std::vector<SampleCall> calls_;
};

VcfFacts read_once(const std::string& path, const VcfPlan& plan, SomaticRule& rule,
                   Executor& executor, const VariantSet& out) {
  TextFile file(path, executor);
  if (file.is_bcf()) {
    BcfRecords records(path, plan, executor);
    return AlleleReader(records, plan, rule, out).read(records.header_text());
  }
  TextRecords records(file, plan);
  return AlleleReader(records, plan, rule, out).read();
}

}  // namespace

VcfFacts read_vcf(const std::string& path, const VcfPlan& plan, const VariantFilters& filters,
                  Executor& executor, VariantSet& out) {
  SomaticRule rule(filters, plan.shared_records, out);
  if (plan.has_unread_tumours) rule.expect_unread_tumours();
  for (;;) {
    rule.start();
    VcfFacts facts = read_once(path, plan, rule, executor, out);
    if (!rule.must_restart()) return facts;
  }
}

}  // namespace sigsift
