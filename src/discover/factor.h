// One factor of counts = signatures x exposures, laid out for the kernels. Given the other factor
// it falls apart into independent problems, one per sample for the exposures and one per channel
// for the signatures. Each problem takes a vector lane, so one code updates either factor.
#pragma once

#include "numeric/padded_matrix.h"

namespace sigsift {

// Marks a count that the fit must not see.
constexpr float kHeldOut = -1;

// A value per component and problem. Rows are padded with zeros.
struct Rows : PaddedColumns<float> {
  Rows(int components, int problems) : PaddedColumns(problems, components) {}

  float* operator[](std::size_t component) { return column(component); }
  const float* operator[](std::size_t component) const { return column(component); }
};

// The counts as one factor sees them: for each block of problems, their cells one after another.
class FactorCells {
 public:
  static constexpr int kBlock = padded<float>(1);

  FactorCells(int problems, int cells)
      : length_((cells + 3) / 4 * 4),
        values_(static_cast<std::size_t>(padded<float>(problems)) * length_) {}

  // Cells per problem, padding included.
  int length() const { return length_; }
  float& at(int problem, int cell) { return values_[offset(problem) + cell * kBlock]; }
  // The next cell of a problem is kBlock further on.
  const float* first(int problem) const { return &values_[offset(problem)]; }

 private:
  std::size_t offset(std::size_t problem) const {
    return problem / kBlock * kBlock * length_ + problem % kBlock;
  }

  int length_;
  AlignedVector<float> values_;
};

// What is added to the loss for a problem p with values x:
//   weight[p] x' coupling x / 2 + sum over k of (slope[k][p] x[k] - barrier[k][p] log x[k]).
struct Penalty {
  Penalty(int components, int problems)
      : coupling(components, components),
        weight(1, problems),
        slope(components, problems),
        barrier(components, problems) {}

  Rows coupling, weight, slope, barrier;
};

struct Factor {
  Factor(int components, int n_fixed, int problems, int n_cells)
      : components(components),
        n_fixed(n_fixed),
        problems(problems),
        cells(problems, n_cells),
        values(components, problems),
        previous(values),
        start(values),
        curvature(values),
        gram(components, components),
        squared_loadings(components, n_cells),
        penalty(components, problems) {}

  int components;
  int n_fixed;  // the first components are never updated
  int problems;
  FactorCells cells;
  Rows values;
  Rows previous;          // the values before the last extrapolation
  Rows start;             // and after it
  Rows curvature;         // of the objective along each value, at its last update
  Rows gram;              // of the other factor, for least squares
  Rows squared_loadings;  // the other factor's values, squared, for the losses of counts
  Penalty penalty;
};

// The floats that a sweep works in: a block for each cell, twice, and for each component.
constexpr std::size_t sweep_scratch(std::size_t cells, std::size_t components) {
  return FactorCells::kBlock * (2 * padded<float>(static_cast<int>(cells)) + components + 16);
}

enum class Loss {
  kFrobenius,
  kPoisson,  // the generalised Kullback-Leibler divergence
  // Variance is mean + dispersion x mean^2. The only loss that honours kHeldOut.
  kNegativeBinomial
};

struct Noise {
  Loss loss = Loss::kPoisson;
  float dispersion = 0;
};

}  // namespace sigsift
