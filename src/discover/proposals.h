// Changes to a SparseModel that are worth a trial. Each returns a model that is yet to be fitted.
#pragma once

#include "discover/sparse_fit.h"

namespace sigsift {

// What a model leaves of each count, in standard deviations: channels x samples.
Eigen::MatrixXf standard_residuals(const SparseFitter& fitter, const SparseModel& model);

// The pattern that stands out most in the residuals of a signature's carriers.
struct Split {
  int signature;
  double strength;         // its variance, over the most that noise would give
  Eigen::ArrayXd pattern;  // one standard deviation of it, as a change of the profile
};

Split find_split(const SparseFitter& fitter, const SparseModel& model,
                 const Eigen::MatrixXf& residuals, int signature);

// Two signatures in place of one, on either side of it. A known one stays, beside the new.
SparseModel with_split(const SparseFitter& fitter, SparseModel model, const Split& split);

// A new signature: what the model leaves of one sample.
SparseModel with_leftover(const SparseFitter& fitter, SparseModel model, int sample);

// A new signature, carried by the samples whose evidence it raises.
SparseModel with_profile(SparseFitter& fitter, SparseModel model, const double* profile);

// One signature less. Its mutations go to the mixture of others that is most like it.
SparseModel without(const SparseFitter& fitter, SparseModel model, int signature);

// Takes other signatures' peaks out of a signature, and gives its carriers those signatures.
SparseModel with_unblended(const SparseFitter& fitter, SparseModel model, int signature);

// Another profile for a signature, with the same carriers.
SparseModel with_replaced(const SparseFitter& fitter, SparseModel model, int signature,
                          const double* profile);

}  // namespace sigsift
