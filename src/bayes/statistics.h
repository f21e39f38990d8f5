// The sufficient statistics of a kind of tumour: sums of its samples' posterior expectations.
#pragma once

#include <vector>

#include "bayes/posterior.h"

namespace sigsift::bayes {

struct Moments {
  void add(const Normal& value, double part);
  void add(const Moments& other, double part);

  double weight = 0, sum = 0, squares = 0;
};

struct Statistics {
  struct OfType {
    std::vector<double> trials;      // Per signature: the samples that could have shown it.
    std::vector<Moments> log_share;  // Per signature, less the common shift.
    Moments shift, log_dispersion, log_burden;
  };

  explicit Statistics(const Problem& problem);
  // Of one sample, as if it were of that kind.
  Statistics(const Problem& problem, const SampleSolver& solver, const KindPosterior& under);
  void add(const Statistics& other, double weight);

  double samples = 0;
  std::vector<double> at_work;  // Per family.
  std::vector<OfType> types;
};

// Moves `kind` toward the statistics. `strength` multiplies the strengths in the options.
void update(Kind& kind, const Statistics& statistics, double strength, const Options& options);

}  // namespace sigsift::bayes
