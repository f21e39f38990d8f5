#include "bayes/calls.h"

namespace sigsift::bayes {
namespace {

double chance_of_any(const Kind::OfType& of_type, const std::vector<int>& signatures) {
  const SetPrior& prior = of_type.set_prior;
  const std::vector<int>& family_of = prior.families->of;
  double none = 1;
  for (auto k = signatures.begin(); k != signatures.end(); ++k) {
    const int family = family_of[*k];
    const auto is_relative = [&](int other) { return family_of[other] == family; };
    if (std::any_of(signatures.begin(), k, is_relative)) continue;
    const double at_work = prior.odds[family] / (1 + prior.odds[family]);
    double unseen = 1;
    for (const int other : signatures) {
      if (is_relative(other)) unseen *= 1 - of_type.presence[other] / at_work;
    }
    none *= 1 - at_work * (1 - unseen);
  }
  return 1 - none;
}

bool raises_odds(double before, double after, const Options& options) {
  return after * (1 - before) >= options.least_bayes_factor * before * (1 - after);
}

bool is_shown(const Finding& finding, const Expectation& expected, const Options& options) {
  if (finding.mutations < options.least_mutations) return false;
  if (finding.is_forced) return finding.share >= finding.detection_limit;
  return finding.probability >= options.present &&
         raises_odds(expected.probability, finding.probability, options);
}

}  // namespace

std::vector<Expectation> expectations(const Prior& prior, int stratum, int type, const Sums& sums) {
  const std::size_t count = prior.kinds[0].types[type].presence.size();
  std::vector<Expectation> expected(count + sums.size());
  for (std::size_t kind = 0; kind < prior.kinds.size(); ++kind) {
    const double weight = prior.weights[stratum][kind];
    const Kind::OfType& of_type = prior.kinds[kind].types[type];
    for (std::size_t k = 0; k < count; ++k) {
      expected[k].probability += weight * of_type.presence[k];
      expected[k].share += weight * of_type.presence[k] * std::exp(of_type.centre[k]);
    }
    const bool has_burden = type == 0 && !std::isnan(of_type.log_burden.mean);
    for (std::size_t sum = 0; sum < sums.size(); ++sum) {
      Expectation& row = expected[count + sum];
      const double chance = chance_of_any(of_type, sums[sum]);
      double share = 0;
      for (const int k : sums[sum]) share += of_type.presence[k] * std::exp(of_type.centre[k]);
      row.probability += weight * chance;
      row.share += weight * share;
      if (chance < 0.5) continue;
      row.typical_part += weight * chance;
      if (has_burden) row.per_megabase += weight * share * std::exp(of_type.log_burden.mean);
    }
  }
  for (Expectation& row : expected) {
    if (row.typical_part > 0) row.per_megabase /= row.typical_part;
    row.share /= row.probability;
    row.typical_part /= row.probability;
  }
  return expected;
}

Call call_signature(const Finding& finding, const Expectation& expected, const Options& options) {
  if (std::isnan(finding.detection_limit)) return Call::kUncertain;
  if (is_shown(finding, expected, options)) return Call::kPresent;
  return finding.probability <= options.absent ? Call::kAbsent : Call::kUncertain;
}

Call call_sum(const Finding& finding, const Expectation& expected, const Options& options) {
  if (is_shown(finding, expected, options)) return Call::kPresent;
  // Whole kinds are weighed however unlikely they are. A process that is rare in its kinds is not.
  const bool is_refuted = expected.typical_part > 0.5 &&
                          finding.usual_mutations >= options.least_missed_mutations &&
                          raises_odds(finding.probability, expected.probability, options);
  const bool would_show = finding.detection_limit <= expected.share || is_refuted;
  return finding.probability <= options.absent && would_show ? Call::kAbsent : Call::kUncertain;
}

}  // namespace sigsift::bayes
