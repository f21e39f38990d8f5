// The active-set iteration of nnls.h. A signature enters by one Gram-Schmidt step and leaves by one
// Householder reflection, so there is no triangular solve and every loop is a whole vector wide.

// Below this squared distance from the span of the active signatures, one adds nothing to them.
constexpr double kDependent = 1e-13;
constexpr double kEnterTolerance = 1e-12;
constexpr double kKktTolerance = 1e-9;

template <int Vectors>
SIGSIFT_INLINE int combine_blocks(const PaddedMatrix& columns, const double* factors, int count,
                                  int from, double* out) {
  constexpr int kWidth = Vectors * kLanes<double>;
  for (; from + kWidth <= columns.length(); from += kWidth) {
    Doubles total[Vectors];
    SIGSIFT_UNROLL
    for (int v = 0; v < Vectors; ++v) total[v] = load(out + from + v * kLanes<double>);
    for (int col = 0; col < count; ++col) {
      const double* column = columns.column(col) + from;
      SIGSIFT_UNROLL
      for (int v = 0; v < Vectors; ++v)
        total[v] += factors[col] * load(column + v * kLanes<double>);
    }
    SIGSIFT_UNROLL
    for (int v = 0; v < Vectors; ++v) store(out + from + v * kLanes<double>, total[v]);
  }
  return from;
}

// Adds the first `count` columns, each times its factor, to `out`.
void add_columns(const PaddedMatrix& columns, const double* factors, int count, double* out) {
  int done = combine_blocks<8>(columns, factors, count, 0, out);
  done = combine_blocks<2>(columns, factors, count, done, out);
  combine_blocks<1>(columns, factors, count, done, out);
}

struct NnlsSolver {
  const NnlsDesign& design;
  const NnlsProblem& problem;
  double* weights;
  NnlsWorkspace& work;
  int length = design.length();
  int size = 0;
  int steps = 0;

  // Moves the target along a unit vector in the layout of the basis.
  SIGSIFT_INLINE void move(const double* direction, double distance) {
    add_scaled(work.descent.data(), -distance, direction, length);
    add_scaled(work.target.data(), distance, direction + length, length);
  }

  void enter(int signature) {
    work.eligible[signature] = 0;
    double* fresh = work.basis.column(size);
    const double* products = design.gram.column(signature);
    for (int i = 0; i < length; i += kLanes<double>) {
      store(fresh + i, load(products + i));
      store(fresh + length + i, Doubles{});
    }
    for (int i = 0; i < size; ++i) work.factors[i] = -work.basis.column(i)[signature];
    add_columns(work.basis, work.factors.data(), size, fresh);
    if (fresh[signature] < kDependent || size + 1 == work.basis.cols()) {
      weights[signature] = 0;
      return;
    }
    const double scale = 1 / std::sqrt(fresh[signature]);
    for (int i = 0; i < 2 * length; i += kLanes<double>) store(fresh + i, scale * load(fresh + i));
    const double distance = work.descent[signature] * scale;
    move(fresh, distance);
    // The entering signature's own coefficient, left until now to keep scalar stores out of the
    // way of the vector loads above.
    fresh[length + signature] = scale;
    work.target[signature] = distance * scale;
    work.active[size++] = signature;
    ++steps;
  }

  void leave(int position) {
    const int signature = work.active[position];
    double* factors = work.factors.data();
    double squares = 0;
    for (int i = 0; i < size; ++i) {
      factors[i] = work.basis.column(i)[length + signature];
      squares += factors[i] * factors[i];
    }
    const double scale = 1 / std::sqrt(squares);
    for (int i = 0; i < size; ++i) factors[i] *= scale;

    // The one direction of the basis that needs this signature.
    double* lost = work.basis.column(size);
    for (int i = 0; i < 2 * length; i += kLanes<double>) store(lost + i, Doubles{});
    add_columns(work.basis, factors, size, lost);
    move(lost, -work.target[signature] * scale);

    // Reflect it onto the last column, which is then dropped.
    --size;
    add_scaled(lost, std::copysign(1.0, factors[size]), work.basis.column(size), 2 * length);
    const double reflection = -1 / (1 + std::abs(factors[size]));
    for (int i = 0; i < size; ++i) {
      add_scaled(work.basis.column(i), reflection * factors[i], lost, 2 * length);
      work.basis.column(i)[length + signature] = 0;
    }
    work.active[position] = work.active[size];
    weights[signature] = work.target[signature] = 0;
    work.eligible[signature] = 1;
    ++steps;
  }

  // Walks the weights to the target, letting go of each signature that reaches zero on the way.
  void settle() {
    const double* target = work.target.data();
    while (true) {
      int blocking = -1;
      double reach = 2;
      for (int position = 0; position < size; ++position) {
        const int j = work.active[position];
        if (target[j] > 0) continue;
        const double fraction = weights[j] > 0 ? weights[j] / (weights[j] - target[j]) : 0;
        if (fraction < reach) {
          reach = fraction;
          blocking = position;
        }
      }
      if (blocking < 0) break;
      for (int i = 0; i < length; i += kLanes<double>) {
        store(weights + i, load(weights + i) + reach * (load(target + i) - load(weights + i)));
      }
      leave(blocking);
    }
    for (int i = 0; i < length; i += kLanes<double>) store(weights + i, load(target + i));
  }

  // The first of the eligible signatures with the steepest descent, or -1 if none is above `floor`.
  int steepest(double floor) const {
    Doubles top{};
    for (int i = 0; i < length; i += kLanes<double>) {
      top = maximum(top, load(&work.descent[i]) * load(&work.eligible[i]));
    }
    double best = floor;
    SIGSIFT_UNROLL
    for (int lane = 0; lane < kLanes<double>; ++lane) best = std::max(best, top[lane]);
    if (best <= floor) return -1;
    Doubles index{};
    SIGSIFT_UNROLL
    for (int lane = 0; lane < kLanes<double>; ++lane) index[lane] = lane;
    Doubles found = broadcast(static_cast<double>(length));
    for (int i = 0; i < length; i += kLanes<double>, index += kLanes<double>) {
      const Doubles descent = load(&work.descent[i]) * load(&work.eligible[i]);
      found = minimum(found, descent == best ? index : found);
    }
    double first = length;
    SIGSIFT_UNROLL
    for (int lane = 0; lane < kLanes<double>; ++lane) first = std::min(first, found[lane]);
    return static_cast<int>(first);
  }

  // Builds a fresh basis for the signatures that the weights use.
  void start() {
    size = 0;
    for (int i = 0; i < length; i += kLanes<double>) {
      store(weights + i, load(weights + i) * load(problem.allowed + i));
      store(&work.target[i], Doubles{});
      store(&work.descent[i], load(problem.products + i));
      store(&work.eligible[i], load(problem.allowed + i));
    }
    for (int j = 0; j < design.n_signatures(); ++j) {
      if (weights[j] > 0) enter(j);
    }
    settle();
  }

  // Judges the weights from scratch, free of the rounding that the updates have gathered.
  NnlsResult verify(double profile_norm) {
    double* descent = work.descent.data();
    std::copy_n(problem.products, length, descent);
    for (int position = 0; position < size; ++position) {
      const int j = work.active[position];
      add_scaled(descent, -weights[j], design.gram.column(j), length);
    }
    Doubles worst{};
    for (int i = 0; i < length; i += kLanes<double>) {
      const Doubles slope = load(descent + i) * load(problem.allowed + i);
      worst = maximum(worst, load(weights + i) > 0 ? magnitude(slope) : slope);
    }
    NnlsResult result;
    for (int lane = 0; lane < kLanes<double>; ++lane)
      result.kkt = std::max(result.kkt, worst[lane]);
    if (profile_norm > 0) result.kkt /= profile_norm;
    const double explained =
        dot<double>(weights, problem.products, length) + dot(weights, descent, length);
    result.residual_squares = std::max(problem.squares - explained, 0.0);
    result.steps = steps;
    // A signature turned away as dependent can keep a slope of up to this.
    result.converged = result.kkt < std::sqrt(kDependent);
    return result;
  }
};

NnlsResult solve(const NnlsDesign& design, const NnlsProblem& problem, double* weights,
                 NnlsWorkspace& workspace) {
  constexpr int kAttempts = 3;
  const double profile_norm = std::sqrt(problem.squares);
  NnlsSolver solver{design, problem, weights, workspace};
  NnlsResult result;
  // Nearly collinear signatures can spoil the basis on their way through it. Then start afresh.
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    solver.start();
    for (int entries = 0; entries < 10 * design.n_signatures(); ++entries) {
      const int signature = solver.steepest(kEnterTolerance * profile_norm);
      if (signature < 0) break;
      solver.enter(signature);
      solver.settle();
    }
    result = solver.verify(profile_norm);
    if (result.kkt < kKktTolerance) break;
  }
  return result;
}
