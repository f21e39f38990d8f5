// A profile as a mixture of a few references, with a cost for each one that is used.
#pragma once

#include <vector>

#include "common/matrix_view.h"

namespace sigsift {

// The cheapest mixture has the least
//   misfit_weight x log(1 - cosine^2 + least_misfit) + sum over parts of (part_cost - log
//   prevalence).
struct DecompositionOptions {
  int most_parts = 4;
  double misfit_weight = 8;
  // A discovered profile is not known to better than a cosine of about 0.99.
  double least_misfit = 0.02;
  double part_cost = 2;
  double least_prevalence = 0.002;
  int beam = 30;  // mixtures of each size that are extended
};

// Each reference's amount in the cheapest mixture that a beam search finds.
std::vector<double> decompose(const double* profile, MatrixView<const double> references,
                              const double* prevalences, const DecompositionOptions& options);

}  // namespace sigsift
