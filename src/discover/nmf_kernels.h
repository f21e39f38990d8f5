// Coordinate descent on one Factor with the other held still, in single precision.
#include "numeric/function_kernels.h"

constexpr int kWidth = kLanes<float>;
// A block of problems fills a cache line, so its vectors are worked on together.
constexpr int kBlock = FactorCells::kBlock, kVectors = kBlock / kWidth;
// Expected counts are kept above this, where the Poisson loss has a finite slope.
constexpr float kLeastMean = 1e-4F;
constexpr float kTiny = 1e-30F;

SIGSIFT_INLINE void store_block(float* to, const Floats* values) {
  SIGSIFT_UNROLL
  for (int v = 0; v < kVectors; ++v) store(to + v * kWidth, values[v]);
}

// The model's counts for the block of problems that begins at `first`, laid out like its cells.
SIGSIFT_INLINE void predict(const Factor& factor, const Factor& other, int first, float* means) {
  constexpr int kCells = 8 / kVectors;  // may run into the padding of `other` and of `means`
  for (int cell = 0; cell < factor.cells.length(); cell += kCells) {
    Floats totals[kCells][kVectors] = {};
    for (int k = 0; k < factor.components; ++k) {
      SIGSIFT_UNROLL
      for (int i = 0; i < kCells; ++i) {
        accumulate(totals[i], other.values[k][cell + i], factor.values[k] + first);
      }
    }
    SIGSIFT_UNROLL
    for (int i = 0; i < kCells; ++i) store_block(means + (cell + i) * kBlock, totals[i]);
  }
}

// Row k of a matrix that all problems share, times their values.
SIGSIFT_INLINE Floats coupled(const Rows& matrix, const Factor& factor, int k, int first) {
  Floats even{}, odd{};
  int j = 0;
  for (; j + 1 < factor.components; j += 2) {
    even += matrix[k][j] * load(factor.values[j] + first);
    odd += matrix[k][j + 1] * load(factor.values[j + 1] + first);
  }
  if (j < factor.components) even += matrix[k][j] * load(factor.values[j] + first);
  return even + odd;
}

// The minimum of the loss's local quadratic plus the penalty, along component k.
SIGSIFT_INLINE Floats penalised_step(Factor& factor, int k, int first, Floats slope,
                                     Floats curvature) {
  const Penalty& penalty = factor.penalty;
  const Floats weight = load(penalty.weight[0] + first);
  slope += weight * coupled(penalty.coupling, factor, k, first) + load(penalty.slope[k] + first);
  curvature += weight * penalty.coupling[k][k];
  store(factor.curvature[k] + first, curvature);
  const Floats spread = curvature > kTiny ? 1.0F / curvature : Floats{};
  const Floats free = load(factor.values[k] + first) - slope * spread;
  // The positive root of x^2 - free x - push, in the form that does not cancel.
  const Floats push = load(penalty.barrier[k] + first) * spread;
  const Floats far = 0.5F * (sqrt_of(free * free + 4.0F * push) + magnitude(free));
  return free >= 0.0F ? far : push / (far + kTiny);
}

// products[k] = the sum over cells of row k of `loadings` x the cell, for k from `from` up to `to`.
// `cells` and `products` hold a block for each. May run into the padding of `products`.
SIGSIFT_INLINE void weigh_cells(const float* cells, int n_cells, const Rows& loadings, int from,
                                int to, float* products) {
  constexpr int kComponents = 10 / kVectors;
  for (int k = from; k < to; k += kComponents) {
    Floats totals[kComponents][kVectors] = {};
    const float* loading[kComponents];
    SIGSIFT_UNROLL
    for (int i = 0; i < kComponents; ++i) loading[i] = loadings[std::min(k + i, to - 1)];
    for (int cell = 0; cell < n_cells; ++cell) {
      SIGSIFT_UNROLL
      for (int i = 0; i < kComponents; ++i) {
        accumulate(totals[i], loading[i][cell], cells + cell * kBlock);
      }
    }
    SIGSIFT_UNROLL
    for (int i = 0; i < kComponents; ++i) store_block(products + (k + i) * kBlock, totals[i]);
  }
}

// Turns a block's `means` into the slopes of the loss along each cell, and writes its curvatures.
template <bool Dispersed>
SIGSIFT_INLINE void expand_loss(const float* counts, int n_cells, float dispersion, float* means,
                                float* curvatures) {
  for (int at = 0; at < n_cells * kBlock; at += kWidth) {
    const Floats count = load(counts + at), mean = maximum(load(means + at), broadcast(kLeastMean));
    // The larger of the observed and the expected curvature keeps the step from overshooting.
    Floats larger = maximum(count, mean);
    Floats precision;
    if constexpr (Dispersed) {
      const Floats inflation = 1.0F + dispersion * mean;
      precision = count < 0.0F ? Floats{} : rough_reciprocal(mean * inflation);
      larger *= inflation;
    } else {
      precision = rough_reciprocal(mean);
    }
    store(means + at, precision * (mean - count));
    store(curvatures + at, precision * larger * precision);
  }
}

// One pass over the components, on the loss's quadratic expansion at the current values.
template <bool Dispersed>
void sweep_counts(Factor& factor, const Factor& other, float dispersion, float* scratch) {
  constexpr int kCells = std::max(4 / kVectors, 2);
  const int n_cells = factor.cells.length();
  float* slopes = scratch;
  float* curvatures = slopes + n_cells * kBlock;
  float* along_components = curvatures + n_cells * kBlock;
  for (int k = factor.n_fixed; k < factor.components; ++k) {
    for (int cell = 0; cell < n_cells; cell += kWidth) {
      const Floats loading = load(other.values[k] + cell);
      store(factor.squared_loadings[k] + cell, loading * loading);
    }
  }
  for (int first = 0; first < factor.problems; first += kBlock) {
    predict(factor, other, first, slopes);
    expand_loss<Dispersed>(factor.cells.first(first), n_cells, dispersion, slopes, curvatures);
    weigh_cells(curvatures, n_cells, factor.squared_loadings, factor.n_fixed, factor.components,
                along_components);
    Floats change[kVectors] = {};
    const float* changed = other.values[0];
    for (int k = factor.n_fixed; k < factor.components; ++k) {
      const float* loading = other.values[k];
      Floats slope[kCells][kVectors] = {};
      for (int cell = 0; cell < n_cells; cell += kCells) {
        SIGSIFT_UNROLL
        for (int i = 0; i < kCells; ++i) {
          const float last_loading = changed[cell + i], own_loading = loading[cell + i];
          SIGSIFT_UNROLL
          for (int v = 0; v < kVectors; ++v) {
            // The last component's step reaches the slopes only now, which saves a pass.
            const int at = (cell + i) * kBlock + v * kWidth;
            const Floats moved =
                load(slopes + at) + last_loading * load(curvatures + at) * change[v];
            slope[i][v] += own_loading * moved;
            store(slopes + at, moved);
          }
        }
      }
      SIGSIFT_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        SIGSIFT_UNROLL
        for (int i = 1; i < kCells; ++i) slope[0][v] += slope[i][v];
        const int at = first + v * kWidth;
        const Floats curvature = load(along_components + k * kBlock + v * kWidth);
        const Floats next = penalised_step(factor, k, at, slope[0][v], curvature);
        change[v] = next - load(factor.values[k] + at);
        store(factor.values[k] + at, next);
      }
      changed = loading;
    }
  }
}

// The products of the other factor's components, for the rows that are not fixed.
inline void update_gram(Factor& factor, const Factor& other) {
  for (int k = factor.n_fixed; k < factor.components; ++k) {
    for (int j = 0; j <= k; j += 4) {
      Floats totals[4][kVectors] = {};
      for (int at = 0; at < other.values.length(); at += kBlock) {
        SIGSIFT_UNROLL
        for (int i = 0; i < 4; ++i) {
          const float* row = other.values[std::min(j + i, k)];
          SIGSIFT_UNROLL
          for (int v = 0; v < kVectors; ++v) {
            totals[i][v] += load(other.values[k] + at + v * kWidth) * load(row + at + v * kWidth);
          }
        }
      }
      SIGSIFT_UNROLL
      for (int i = 0; i < 4; ++i) {
        SIGSIFT_UNROLL
        for (int v = 1; v < kVectors; ++v) totals[i][0] += totals[i][v];
        if (j + i <= k) factor.gram[k][j + i] = factor.gram[j + i][k] = sum(totals[i][0]);
      }
    }
  }
}

// Least squares needs the counts only through their products with the other factor, so further
// passes over the components are cheap.
void sweep_squares(Factor& factor, const Factor& other, int passes, float* products) {
  const int n = factor.components;
  const Rows& gram = factor.gram;
  update_gram(factor, other);
  for (int first = 0; first < factor.problems; first += kBlock) {
    weigh_cells(factor.cells.first(first), factor.cells.length(), other.values, factor.n_fixed, n,
                products);
    for (int pass = 0; pass < passes; ++pass) {
      for (int k = factor.n_fixed; k < n; ++k) {
        if (gram[k][k] < kTiny) continue;
        Floats even[kVectors] = {}, odd[kVectors] = {};
        int j = 0;
        for (; j + 1 < n; j += 2) {
          accumulate(even, gram[k][j], factor.values[j] + first);
          accumulate(odd, gram[k][j + 1], factor.values[j + 1] + first);
        }
        if (j < n) accumulate(even, gram[k][j], factor.values[j] + first);
        const float curvature = gram[k][k], spread = 1 / curvature;
        SIGSIFT_UNROLL
        for (int v = 0; v < kVectors; ++v) {
          const int at = first + v * kWidth;
          const Floats descent = load(products + k * kBlock + v * kWidth) - (even[v] + odd[v]);
          store(factor.values[k] + at,
                maximum(load(factor.values[k] + at) + descent * spread, Floats{}));
          store(factor.curvature[k] + at, broadcast(curvature));
        }
      }
    }
  }
}

void sweep(Factor& factor, const Factor& other, const Noise& noise, int passes, float* scratch) {
  switch (noise.loss) {
    case Loss::kFrobenius:
      return sweep_squares(factor, other, passes, scratch);
    case Loss::kPoisson:
      return sweep_counts<false>(factor, other, 0, scratch);
    case Loss::kNegativeBinomial:
      return sweep_counts<true>(factor, other, noise.dispersion, scratch);
  }
}

// Carries the values on in the direction of their last move. Returns how far the last sweep agreed
// with that direction: below zero, the momentum has overshot.
double extrapolate(Factor& factor, float momentum) {
  Floats agreement{};
  for (int k = factor.n_fixed; k < factor.components; ++k) {
    for (int first = 0; first < factor.problems; first += kWidth) {
      const Floats value = load(factor.values[k] + first);
      const Floats move = value - load(factor.previous[k] + first);
      agreement +=
          load(factor.curvature[k] + first) * move * (value - load(factor.start[k] + first));
      const Floats ahead = maximum(value + momentum * move, 0.5F * value);
      store(factor.previous[k] + first, value);
      store(factor.start[k] + first, ahead);
      store(factor.values[k] + first, ahead);
    }
  }
  return sum(agreement);
}

// Half the sum of squares, or half the deviance, in all and for each problem.
double total_loss(const Factor& factor, const Factor& other, const Noise& noise, float* means,
                  float* by_problem) {
  double total = 0;
  for (int first = 0; first < factor.problems; first += kWidth) {
    if (first % kBlock == 0) predict(factor, other, first, means);
    const float* counts = factor.cells.first(first);
    Floats part{};
    for (int cell = 0; cell < factor.cells.length(); ++cell) {
      const Floats count = load(counts + cell * kBlock);
      Floats mean = load(means + cell * kBlock + first % kBlock);
      if (noise.loss == Loss::kFrobenius) {
        part += 0.5F * (count - mean) * (count - mean);
        continue;
      }
      mean = maximum(mean, broadcast(kLeastMean));
      Floats loss = count * log_of(maximum(count, broadcast(kLeastMean)) / mean);
      if (noise.dispersion > 0) {
        const float size = 1 / noise.dispersion;
        loss -= (count + size) * log_of((maximum(count, Floats{}) + size) / (mean + size));
      } else {
        loss += mean - count;
      }
      part += count < 0.0F ? Floats{} : loss;
    }
    store(by_problem + first, part);
    total += sum(part);
  }
  return total;
}

double total_penalty(const Factor& factor) {
  const Penalty& penalty = factor.penalty;
  double total = 0;
  for (int first = 0; first < factor.problems; first += kWidth) {
    const Floats half_weight = 0.5F * load(penalty.weight[0] + first);
    Floats part{};
    for (int k = 0; k < factor.components; ++k) {
      const Floats value = load(factor.values[k] + first);
      part += value * (half_weight * coupled(penalty.coupling, factor, k, first) +
                       load(penalty.slope[k] + first));
      part -= load(penalty.barrier[k] + first) * log_of(value + kTiny);
    }
    total += sum(part);
  }
  return total;
}
