// The share at which a sample would have revealed each signature, from the power of a score test.
#pragma once

#include <functional>

#include "bayes/evidence.h"
#include "common/executor.h"

namespace sigsift::bayes {

// The estimate that a method needs to call `signature` present, given its standard error.
using CallThreshold = std::function<double(int signature, double standard_error)>;

// `set` is the sample's fit. A limit is the true share whose estimate passes the threshold 9 times
// in 10; it is NaN if no share up to 1 would, or for an excluded signature. With
// `outdo_lookalikes`, it must also be preferred to every look-alike that often.
void detection_limits(Evidence& evidence, const SignatureSet& set, const SetPrior& prior,
                      const CallThreshold& threshold, bool outdo_lookalikes, double* limits);

// How a bootstrap calls: the estimate, less `z` standard errors, must still survive pruning.
struct BootstrapRule {
  double z;
  std::vector<double> prune, min_share;  // Per signature.
};

// All matrices but `signatures` have a column per sample.
void bootstrap_limits(MatrixView<const double> catalog, MatrixView<const double> signatures,
                      MatrixView<const double> exposures, const BootstrapRule& rule,
                      MatrixView<double> limits, Executor& executor);

}  // namespace sigsift::bayes
