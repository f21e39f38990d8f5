#include "bayes/burden.h"

namespace sigsift::bayes {

double burden_denominator(const Sample& sample, int type) {
  if (!sample.columns[type].counts || !sample.columns[0].counts) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return type == 0 ? sample.megabases : sample.columns[0].mutations + 0.5;
}

BurdenEvidence burden_evidence(double mutations, double denominator, const Normal& log_rate,
                               const Options& options) {
  constexpr int kSteps = 3;
  constexpr double kTwoPi = 6.283185307179586;
  const double observed = std::log(mutations + 0.5), log_denominator = std::log(denominator);
  // The chance of this count if its log rate is spread evenly over the whole range.
  const double anywhere = 1 / ((mutations + 0.5) * options.burden_range);
  if (std::isnan(log_rate.mean)) {
    return {std::log(anywhere), 1, {observed - log_denominator, 1 / (mutations + 0.5)}};
  }

  // Laplace's approximation, in the log of the expected count.
  const double centre = log_rate.mean + log_denominator, precision = 1 / log_rate.variance;
  double mode = (observed * (mutations + 0.5) + centre * precision) / (mutations + 0.5 + precision);
  double expected = std::exp(mode);
  for (int step = 0; step < kSteps; ++step) {
    mode += (mutations - expected - precision * (mode - centre)) / (expected + precision);
    expected = std::exp(mode);
  }
  const double log_poisson =
      mutations < 1 ? -expected
                    : mutations * std::log(expected / mutations) + (mutations - expected) -
                          std::log(kTwoPi * mutations) / 2 - 1 / (12 * mutations);
  const double own = (1 - options.depleted_weight - options.inflated_weight) *
                     std::exp(log_poisson - precision * (mode - centre) * (mode - centre) / 2) *
                     std::sqrt(precision / (expected + precision));
  const double spread = std::sqrt(2 * (log_rate.variance + 1 / (mutations + 0.5)));
  const double below = std::erfc((observed - centre) / spread) / 2;
  const double total =
      own + anywhere * (options.depleted_weight * below + options.inflated_weight * (1 - below));
  return {std::log(total), own / total, {mode - log_denominator, 1 / (expected + precision)}};
}

double burden_log_likelihood(const Sample& sample, const Kind& kind, const Options& options) {
  double total = 0;
  for (int type = 0; type < static_cast<int>(kind.types.size()); ++type) {
    const double denominator = burden_denominator(sample, type);
    if (std::isnan(denominator)) continue;
    total += burden_evidence(sample.columns[type].mutations, denominator,
                             kind.types[type].log_burden, options)
                 .log_likelihood;
  }
  return total;
}

}  // namespace sigsift::bayes
