// The evidence of one column of counts for sets of signatures, by a Laplace approximation. Counts
// are negative binomial around the signatures' mixture, which misfit bends along known directions.
// The unknowns are the misfit along each direction, then the relative change of each share.
#pragma once

#include <vector>

#include "bayes/set.h"

namespace sigsift::bayes {

// A set one step from another: without the member `drop`, with the signature `add`, or both.
struct Move {
  int drop, add;  // -1 for none.
  double share;   // Of the added signature.
  double score;   // As predicted.
};

// The curvature given to each channel. Newton steps follow the counts' own. Far from the mode the
// expected one is the better guide. Equal weights give the geometry of least squares.
enum class Weighting { kObserved, kExpected, kEqual };

// Scratch space and the results of the last call. Each worker has one per type of mutation.
struct Evidence {
  static constexpr int kStride = kMostPresent + kMostDirections + 8;

  Evidence(int channels, int signatures);

  // `counts` is not padded, and its sum is positive.
  void set_counts(const double* counts);
  // `directions` is null, or channels x directions on the log scale. Both must outlive their use.
  // The misfit along each has `direction_variance` times the dispersion as its variance.
  void set_profiles(const Profiles& profiles, const PaddedMatrix* directions,
                    double direction_variance = 1);

  // Sets `mixture` and `mean`.
  void expect(const SignatureSet& set);
  // Moves the set's unknowns to their mode, and sets its score and the members' covariance.
  // `slack` multiplies the length of the last step that is accepted.
  void optimise(SignatureSet& set, const SetPrior& prior, double slack = 1);
  // Sets the whole covariance, `gradient`, `information`, `unique_information` and `displacement`.
  void linearise(const SignatureSet& set, const SetPrior& prior, Weighting weighting);
  // Appends the moves whose predicted score is above `threshold`. Calls linearise().
  void screen(const SignatureSet& set, const SetPrior& prior, double threshold,
              std::vector<Move>& moves);
  // After linearise(): sets `lookalike_distance`, the standard errors at which a signature outside
  // the set is preferred to each of its look-alikes, `margin` standard deviations over.
  void weigh_lookalikes(const SignatureSet& set, const SetPrior& prior, double margin);
  // The set after a move from the last screen(), with its unknowns as the linear model predicts.
  SignatureSet apply(const SignatureSet& set, const Move& move) const;
  // Adds the mutations that each member accounts for, by one E-step.
  void attribute(const SignatureSet& set, double weight, double* exposures);
  // A few EM steps on the shares, from their expected values, with the counts scaled to
  // `mutations`. Returns the log of likelihood times Dirichlet prior. Far cheaper than optimise().
  double fit_roughly(SignatureSet& set, double mutations, double prior_mutations);

  // Between the relative changes of two members' shares.
  double member_covariance(int a, int b) const {
    return covariance[(direction_count + a) * kStride + direction_count + b];
  }
  // The prior's curvature in a member's relative change, the others being free.
  double member_prior_curvature(int member) const;

  const Profiles* profiles = nullptr;
  const PaddedMatrix* directions = nullptr;
  int channels, direction_count = 0;
  double direction_variance = 1;
  double total = 0;  // Mutations.
  int steps = 0;     // Newton steps so far.

  // Per channel. `slope` and `curvature` are of the log likelihood in `mixture`.
  AlignedVector<double> counts, mixture, mean, slope, curvature, bend_scale, scratch;
  // Per signature, for its share: `unique_information` is what the unknowns cannot mimic.
  AlignedVector<double> gradient, information, unique_information, log_odds, lookalike_distance;
  // Per unknown: its fall for each unit of a signature that joins.
  PaddedMatrix displacement;
  // Curvatures are summed in single precision, which is ample for a step or a determinant. These
  // have a column per unknown, and a few more.
  PaddedColumns<float> design, weighted, overlap;
  // Per member: its log share less its centre and the common `shift`, and its prior's precision.
  std::array<double, kMostPresent> deviation, precision;
  double shift = 0, total_precision = 0;
  AlignedVector<double> factor, covariance;  // Unknowns x unknowns, with kStride.
};

}  // namespace sigsift::bayes
