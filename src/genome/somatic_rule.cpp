#include "genome/somatic_rule.h"

#include <algorithm>

namespace sigsift {
namespace {

Exclusion reason_for(Verdict verdict) {
  switch (verdict) {
    case Verdict::kRnaEdit:
      return Exclusion::kRnaEdit;
    case Verdict::kGermline:
      return Exclusion::kGermline;
    case Verdict::kRefuted:
      return Exclusion::kRefuted;
    case Verdict::kStructural:
      return Exclusion::kStructural;
    default:
      return Exclusion::kNotSomatic;
  }
}

// Whether sequencing errors would give so many reads at fewer than 1 in 100 sites.
bool exceeds_errors(const ReadSupport& support) {
  constexpr double kErrorRate = 0.001;
  constexpr double kChance = 0.01;
  constexpr double kMostErrors = 500;  // exp() of its negative is still a number
  if (!has_value(support.reads) || !has_value(support.depth)) return true;
  const double errors = std::min(kErrorRate * support.depth, kMostErrors);
  double term = std::exp(-errors);
  double fewer = 0;
  for (int count = 0; count < support.reads && fewer <= 1 - kChance; ++count) {
    fewer += term;
    term *= errors / (count + 1);
  }
  return fewer > 1 - kChance;
}

}  // namespace

bool VariantFilters::admits(std::string_view filter) const {
  const auto is_admitted = [&](std::string_view value) {
    return value == "PASS" || value == "pass" || value == "Pass" ||
           std::find(admitted.begin(), admitted.end(), value) != admitted.end();
  };
  if (is_admitted(filter)) return true;
  // A record that failed several filters needs every one admitted.
  while (!filter.empty()) {
    const std::size_t length = std::min(filter.find_first_of(";,"), filter.size());
    if (!is_admitted(filter.substr(0, length))) return false;
    filter.remove_prefix(std::min(length + 1, filter.size()));
  }
  return true;
}

void SomaticRule::start() {
  out_.clear();
  assumed_absent_ = 0;
  ignored_genotypes_ = false;
}

void SomaticRule::judge(const AlleleEvidence& allele, const std::vector<SampleCall>& calls) {
  if (allele.verdict == Verdict::kMarked) conventions_ |= kMarksSomatic;
  double most_reads = 0;
  for (const SampleCall& call : calls) {
    learn(call.genotype, true);
    if (call.support.is_stated() && !call.support.is_zero()) conventions_ |= kCountsReads;
    if (call.support.reads > most_reads) most_reads = call.support.reads;
  }
  Exclusion absence = Exclusion::kNone;
  bool is_in_a_sample = false;
  for (const SampleCall& call : calls) {
    absence = why_absent(call, most_reads);
    if (absence != Exclusion::kNone) continue;
    add_or_drop(allele, call);
    is_in_a_sample = true;
  }
  if (is_in_a_sample) return;
  const bool has_owner = calls.size() == 1 && (!shared_records_ || out_.no_sample() == 1);
  const int sample = has_owner ? calls[0].sample : out_.no_sample();
  if (!filters_.passes(allele.filter)) {
    out_.drop_filtered(sample, allele.filter);
  } else {
    out_.drop(sample, has_owner ? absence : Exclusion::kInNoSample);
  }
}

inline Exclusion SomaticRule::why_absent(const SampleCall& call, double most_reads) {
  const ReadSupport& support = call.support;
  const bool carries = call.genotype == Genotype::kCarries;
  const bool denies = !carries && call.genotype != Genotype::kUnstated;
  if (denies && follows(kCallsGenotypes)) {
    return call.genotype == Genotype::kLacks ? Exclusion::kNotInTumour : Exclusion::kNoCall;
  }
  if (!shared_records_ && call.genotype == Genotype::kLacks) {
    ignored_genotypes_ = true;
    return Exclusion::kNone;
  }
  if (support.is_zero() && follows(kCountsReads)) return Exclusion::kNoSupport;
  const bool is_alone = !shared_records_ && !has_unread_tumours_;
  if (is_alone || (carries && follows(kGenotypesDiffer))) return Exclusion::kNone;
  // No genotype tells the samples apart, so the reads must. The sample with the most is taken to
  // be the one in which the allele was called.
  if (!support.is_stated() || support.is_zero())
    return carries ? Exclusion::kNone : Exclusion::kNoSupport;
  const bool is_best = support.reads == most_reads && !has_unread_tumours_;
  return is_best || exceeds_errors(support) ? Exclusion::kNone : Exclusion::kNoSupport;
}

inline Exclusion SomaticRule::why_filtered(const AlleleEvidence& allele,
                                           const ReadSupport& support) const {
  if (has_value(filters_.min_vaf) && !has_value(support.vaf)) return Exclusion::kUnknownVaf;
  if (has_value(filters_.min_depth) && !has_value(support.depth)) return Exclusion::kUnknownDepth;
  if (has_value(filters_.min_reads) && !has_value(support.reads)) return Exclusion::kUnknownReads;
  // An allele without a frequency is one that the database has never seen.
  if (allele.population > filters_.max_population) return Exclusion::kCommon;
  if (support.depth < filters_.min_depth) return Exclusion::kLowDepth;
  if (support.reads < filters_.min_reads) return Exclusion::kFewReads;
  return support.vaf < filters_.min_vaf ? Exclusion::kLowVaf : Exclusion::kNone;
}

[[gnu::always_inline]] inline void SomaticRule::add_or_drop(const AlleleEvidence& allele,
                                                            const SampleCall& call) {
  if (!filters_.passes(allele.filter)) return out_.drop_filtered(call.sample, allele.filter);
  const Verdict verdict = std::max(std::max(allele.verdict, call.verdict),
                                   call.in_normal ? Verdict::kGermline : Verdict::kNone);
  if (verdict > Verdict::kMarked || (verdict == Verdict::kUnmarked && follows(kMarksSomatic))) {
    return out_.drop(call.sample, reason_for(verdict));
  }
  if (!filters_.passes(allele.own_filter))
    return out_.drop_filtered(call.sample, allele.own_filter);
  if (!filters_.passes(call.filter)) return out_.drop_filtered(call.sample, call.filter);
  // A column whose genotype was ignored may be a control's, so its reads are ignored too.
  static constexpr ReadSupport kNone;
  const bool is_ignored = !shared_records_ && call.genotype == Genotype::kLacks;
  const ReadSupport& support = is_ignored ? kNone : call.support;
  if (has_limits_) {
    out_.note_support(call.sample, support);
    const Exclusion reason = why_filtered(allele, support);
    if (reason != Exclusion::kNone) return out_.drop(call.sample, reason);
  }
  if (out_.add(call.sample, allele.contig, allele.position, allele.ref, allele.alt)) {
    out_.describe_last(support, call.phase);
  }
}

}  // namespace sigsift
