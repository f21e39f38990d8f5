#include "bayes/evidence.h"

#include <numeric>

#define SIGSIFT_KERNELS "bayes/evidence_kernels.h"
#include "numeric/compile_kernels.h"

namespace sigsift::bayes {

Evidence::Evidence(int channels, int signatures)
    : channels(channels),
      counts(padded<float>(channels)),
      mixture(counts),
      mean(counts),
      slope(counts),
      curvature(counts),
      bend_scale(counts),
      scratch(counts),
      gradient(padded<float>(signatures)),
      information(gradient),
      unique_information(gradient),
      log_odds(padded(signatures), kExcluded),
      lookalike_distance(gradient),
      displacement(padded<float>(signatures), std::min(signatures, kMostPresent) + kMostDirections),
      design(channels, displacement.cols() + 8),
      weighted(design),
      overlap(signatures, design.cols()),
      factor(kStride * kStride),
      covariance(factor) {}

void Evidence::set_counts(const double* sample) {
  std::copy_n(sample, channels, counts.begin());
  total = std::accumulate(sample, sample + channels, 0.0);
  steps = 0;
}

void Evidence::set_profiles(const Profiles& new_profiles, const PaddedMatrix* new_directions,
                            double variance) {
  direction_variance = variance;
  profiles = &new_profiles;
  directions = new_directions;
  direction_count = directions ? directions->cols() : 0;
}

void Evidence::expect(const SignatureSet& set) { SIGSIFT_DISPATCH(expect_counts)(*this, set); }

void Evidence::optimise(SignatureSet& set, const SetPrior& prior, double slack) {
  SIGSIFT_DISPATCH(optimise_set)(*this, set, prior, slack);
}

void Evidence::linearise(const SignatureSet& set, const SetPrior& prior, Weighting weighting) {
  SIGSIFT_DISPATCH(linearise_set)(*this, set, prior, weighting);
}

void Evidence::screen(const SignatureSet& set, const SetPrior& prior, double threshold,
                      std::vector<Move>& moves) {
  SIGSIFT_DISPATCH(screen_moves)(*this, set, prior, threshold, moves);
}

void Evidence::weigh_lookalikes(const SignatureSet& set, const SetPrior& prior, double margin) {
  SIGSIFT_DISPATCH(find_lookalike_distances)(*this, set, prior, margin);
}

SignatureSet Evidence::apply(const SignatureSet& set, const Move& move) const {
  constexpr double kLeastKept = 0.2, kLargestShare = 1.5, kLargestBend = 0.3;
  const auto displaced = [&](int unknown) {
    return move.add < 0 ? 0 : displacement.column(unknown)[move.add] * move.share;
  };
  const int dropped = direction_count + move.drop;
  const double* freed = move.drop < 0 ? nullptr : &covariance[dropped * kStride];
  const double pull = freed ? (displaced(dropped) - 1) / freed[dropped] : 0;
  const auto change = [&](int unknown) {
    return (freed ? freed[unknown] * pull : 0) - displaced(unknown);
  };
  SignatureSet moved = set;
  for (int j = 0; j < direction_count; ++j) {
    moved.misfit[j] += std::clamp(change(j), -kLargestBend, kLargestBend);
  }
  for (int i = 0; i < set.size; ++i) {
    const double kept = std::max(1 + change(direction_count + i), kLeastKept);
    moved.shares[i] = std::min(set.shares[i] * kept, kLargestShare);
  }
  if (move.drop >= 0) moved.remove(move.drop);
  if (move.add >= 0) moved.add(move.add, move.share);
  return moved;
}

void Evidence::attribute(const SignatureSet& set, double weight, double* exposures) {
  SIGSIFT_DISPATCH(attribute_counts)(*this, set, weight, exposures);
}

double Evidence::fit_roughly(SignatureSet& set, double mutations, double prior_mutations) {
  return SIGSIFT_DISPATCH(rough_fit)(*this, set, mutations, prior_mutations);
}

double Evidence::member_prior_curvature(int member) const {
  const double own = precision[member];
  return own * (1 + std::max(0.0, -deviation[member]) - own / total_precision);
}

}  // namespace sigsift::bayes
