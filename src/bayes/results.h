// From a sample's posterior to what users read: exposures, calls, intervals, rivals and limits.
#pragma once

#include <vector>

#include "bayes/calls.h"
#include "bayes/posterior.h"
#include "bayes/share_mixture.h"

namespace sigsift::bayes {

// The likeliest sets of a sample. Their members follow one another.
struct Rivals {
  std::vector<double> probability;
  std::vector<int> size, signature;
  std::vector<double> share;
};

struct SampleResult {
  double mutations = 0, dispersion = 0;
  double cosine = std::numeric_limits<double>::quiet_NaN();
  int steps = 0;
  bool converged = true;
  bool unexplained = false;
  Rivals rivals;
  std::vector<int> moments;  // See share_moments.h.
};

// Matrices with a column per sample, which arrive as zeros.
struct Findings {
  MatrixView<double> probability, detection_limit, mean, lower, upper;
  MatrixView<unsigned char> call;
};

// For one type of mutation.
struct Results {
  Sums sums;
  MatrixView<double> exposures;
  Findings of_signatures, of_sums;
  std::vector<SampleResult> samples;
};

// Each worker has one per type.
class ResultWriter {
 public:
  ResultWriter(const Problem& problem, int type, Results& results);

  // The solver has just solved `sample`, which has mutations of this type.
  void write(int sample, SampleSolver& solver, const std::vector<Expectation>& expected);

 private:
  struct Explanation {
    double probability;
    const KindPosterior* under;
    const SetPosterior::Visit* visit;
  };

  void list_explanations(const SampleSolver& solver);
  void add_shares(const Explanation& explanation);
  Rivals rivals() const;
  void keep_moments(int sample);
  void find_limits(SampleSolver& solver);
  int leading_signature(int row, const Column& column,
                        const std::vector<Expectation>& expected) const;
  void write_row(int row, int sample, double mutations, const std::vector<Expectation>& expected);

  const Problem& problem_;
  const Reference& reference_;
  int type_;
  Results& results_;
  std::vector<std::vector<int>> sums_with_;  // Per signature.
  std::vector<Explanation> explanations_;    // The likeliest first.
  std::vector<ShareMixture> mixtures_;       // Per signature, then per sum.
  std::vector<double> limits_;               // Per signature.
  std::vector<int> places_;
  std::vector<double> moments_;
};

}  // namespace sigsift::bayes
