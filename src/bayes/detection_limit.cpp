#include "bayes/detection_limit.h"

#include <numeric>

#include "bayes/options.h"

#define SIGSIFT_KERNELS "bayes/detection_limit_kernels.h"
#include "numeric/compile_kernels.h"

namespace sigsift::bayes {
namespace {

// The information on a signature's share that the set's other members cannot mimic.
double unique_information(const Evidence& evidence, const SignatureSet& set, int signature) {
  const int member = set.find(signature);
  if (member < 0) return evidence.unique_information[signature];
  const double certainty = 1 / evidence.member_covariance(member, member);
  const double from_prior = evidence.member_prior_curvature(member);
  return std::max(certainty - from_prior, 1e-9) / std::pow(set.shares[member], 2);
}

SignatureSet largest_exposures(const double* exposures, const std::vector<int>& all, double total) {
  std::vector<int> ranked = all;
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](int a, int b) { return exposures[a] > exposures[b]; });
  SignatureSet set;
  set.dispersion = 1e-12;
  for (const int k : ranked) {
    if (exposures[k] > 1e-4 * total && set.size < kMostPresent) set.add(k, exposures[k] / total);
  }
  return set;
}

}  // namespace

void detection_limits(Evidence& evidence, const SignatureSet& set, const SetPrior& prior,
                      const CallThreshold& threshold, bool outdo_lookalikes, double* limits) {
  constexpr int kSteps = 3;
  // In standard deviations. A signature has several look-alikes, so it must lose to each less
  // often.
  constexpr double kPowerMargin = 1.28, kLookalikeMargin = 1.7;
  const auto information_at = SIGSIFT_DISPATCH(information_at);
  evidence.linearise(set, prior, Weighting::kExpected);
  if (outdo_lookalikes) evidence.weigh_lookalikes(set, prior, kLookalikeMargin);
  for (const int k : evidence.profiles->all) {
    const int member = set.find(k);
    const double share = member < 0 ? 0 : set.shares[member];
    const double unique = unique_information(evidence, set, k);
    // The part that the others cannot mimic is taken not to change with the signature's share.
    const double distinct = unique / evidence.information[k];
    const auto standard_error = [&](double at) {
      const double scale = (1 - std::min(at, 1.0)) / std::max(1 - share, 0.01);
      const double amount = evidence.total * (at - scale * share);
      return 1 / std::sqrt(distinct * information_at(evidence, set.dispersion, k, scale, amount));
    };

    // A likelihood ratio follows the curvature a third of the way from zero to the estimate.
    const double least = Options().least_mutations / evidence.total;
    double needed = std::max(threshold(k, 1 / std::sqrt(unique)), least);
    for (int step = 0; step < kSteps; ++step) {
      needed = std::max(threshold(k, standard_error(std::min(needed, 1.0) / 3)), least);
    }
    double limit = needed;
    for (int step = 0; step < kSteps - 1; ++step) {
      limit = needed + kPowerMargin * standard_error(std::min(limit, 1.0));
    }
    if (outdo_lookalikes && member < 0) {
      limit = std::max(limit,
                       evidence.lookalike_distance[k] * standard_error(std::min(limit, 1.0) / 2));
    }
    const bool reachable = limit <= 1 && prior.log_odds[k] != kExcluded;
    limits[k] = reachable ? limit : std::numeric_limits<double>::quiet_NaN();
  }
}

void bootstrap_limits(MatrixView<const double> catalog, MatrixView<const double> signatures,
                      MatrixView<const double> exposures, const BootstrapRule& rule,
                      MatrixView<double> limits, Executor& executor) {
  const Profiles profiles(signatures);
  const Families one{std::vector<int>(signatures.cols), {profiles.all}};
  const SetPrior vague(one);
  std::vector<Evidence> workers(executor.threads(), Evidence(catalog.rows, signatures.cols));
  executor.for_each(catalog.cols, [&](std::size_t sample, int worker) {
    Evidence& evidence = workers[worker];
    evidence.set_profiles(profiles, nullptr);
    evidence.set_counts(catalog.column(sample));
    const SignatureSet set =
        largest_exposures(exposures.column(sample), profiles.all, evidence.total);
    if (set.size == 0) {
      std::fill_n(limits.column(sample), limits.rows, std::numeric_limits<double>::quiet_NaN());
      return;
    }
    // Leaving a signature out costs half the square of its unique part, relative to the counts.
    const double* counts = catalog.column(sample);
    const double squared_counts = std::inner_product(counts, counts + catalog.rows, counts, 0.0);
    evidence.linearise(set, vague, Weighting::kEqual);
    std::vector<double> least = rule.min_share;
    for (const int k : profiles.all) {
      const double unique = unique_information(evidence, set, k);
      least[k] = std::max(least[k], std::sqrt(2 * rule.prune[k] * squared_counts / unique));
    }
    detection_limits(
        evidence, set, vague, [&](int k, double error) { return least[k] + rule.z * error; }, false,
        limits.column(sample));
  });
}

}  // namespace sigsift::bayes
