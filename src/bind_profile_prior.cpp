#include <Rcpp.h>

#include "discover/overlap.h"
#include "discover/prior.h"
#include "discover/roughness.h"

// For the tests: the slopes of the priors on the first of `profiles`, with the default options.
// [[Rcpp::export(rng = false)]]
Rcpp::List profile_prior_cpp(const Rcpp::NumericMatrix& profiles, const Rcpp::List& features) {
  const Eigen::Map<const Eigen::MatrixXd> values(profiles.begin(), profiles.nrow(),
                                                 profiles.ncol());
  sigsift::RoughnessOptions options;
  options.features = Rcpp::as<sigsift::ChannelFeatures>(features);
  const sigsift::Roughness roughness(values.col(0), options);
  const sigsift::Overlap overlap(values, 0, {});
  const auto to_r = [&](const double* from) {
    return Rcpp::NumericVector(from, from + profiles.nrow());
  };
  using Rcpp::Named;
  return Rcpp::List::create(Named("roughness_slope") = to_r(roughness.slope.data()),
                            Named("overlap") = overlap.penalty,
                            Named("overlap_slope") = to_r(overlap.slopes.data()));
}

namespace {

// `values` is problems x components.
sigsift::Factor factor_of(const Rcpp::NumericMatrix& values, const Rcpp::NumericVector& weights,
                          int n_fixed) {
  sigsift::Factor factor(values.ncol(), n_fixed, values.nrow(), 0);
  std::copy(weights.begin(), weights.end(), factor.penalty.weight[0]);
  for (int k = 0; k < values.ncol(); ++k)
    std::copy_n(&values(0, k), values.nrow(), factor.values[k]);
  return factor;
}

Rcpp::NumericMatrix penalty_slopes(const sigsift::Factor& factor) {
  const sigsift::Penalty& penalty = factor.penalty;
  Rcpp::NumericMatrix slopes(factor.problems, factor.components);
  for (int k = 0; k < factor.components; ++k) {
    for (int p = 0; p < factor.problems; ++p) {
      slopes(p, k) = penalty.slope[k][p] - penalty.barrier[k][p] / factor.values[k][p];
      for (int j = 0; j < factor.components; ++j) {
        slopes(p, k) += penalty.weight[0][p] * penalty.coupling[k][j] * factor.values[j][p];
      }
    }
  }
  return slopes;
}

}  // namespace

// For the tests: the slopes of a factorisation's prior, with the default options and no roughness.
// `exposures` is samples x signatures.
// [[Rcpp::export(rng = false)]]
Rcpp::List factor_prior_cpp(const Rcpp::NumericMatrix& signatures,
                            const Rcpp::NumericMatrix& exposures,
                            const Rcpp::NumericVector& channel_weights,
                            const Rcpp::NumericVector& sample_weights, int n_known) {
  sigsift::PriorOptions options;
  options.roughness.weight = options.roughness.sparsity = 0;
  sigsift::Factor by_channel = factor_of(signatures, channel_weights, n_known);
  sigsift::Factor by_sample = factor_of(exposures, sample_weights, 0);
  sigsift::update_prior(options, by_channel, by_sample);
  return Rcpp::List::create(Rcpp::Named("signatures") = penalty_slopes(by_channel),
                            Rcpp::Named("exposures") = penalty_slopes(by_sample));
}
