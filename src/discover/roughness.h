// The prior on a signature's profile. Its logarithm varies little between channels of a kind, so
// it is unlikely to have the peaks of another signature in it, or holes where they were taken out.
#pragma once

#include <Eigen/Core>

#include "discover/options.h"

namespace sigsift {

// With y the logs of the floored profile, and Q the sum of their squares about the mean, less what
// the features account for, the penalty is  precision x Q / 2 + pull x sum(y).  The precision and
// the pull are estimated from the profile itself, and are held still in the derivatives. Only
// `pull_share` of the pull acts.
struct Roughness {
  Roughness(const Eigen::ArrayXd& profile, const RoughnessOptions& options, double pull_share = 1);

  Eigen::ArrayXd floored;
  double variance;  // of y, apart from the features
  Eigen::ArrayXd slope, curvature;
};

// The penalty  linear x - barrier log x  that has a given slope and at least a given curvature. A
// downward slope goes into the barrier, since a linear one would have no bottom where the counts
// say little.
struct BarrierPenalty {
  BarrierPenalty(const Eigen::ArrayXd& at, const Eigen::ArrayXd& slope,
                 const Eigen::ArrayXd& curvature)
      : linear(curvature * at + slope.max(0.0)), barrier(at * (curvature * at - slope.min(0.0))) {}

  Eigen::ArrayXd linear, barrier;
};

}  // namespace sigsift
