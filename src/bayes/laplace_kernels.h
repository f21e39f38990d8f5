// Part of evidence_kernels.h: the mode of one set, and its evidence.

constexpr auto kInOrder = [] {
  std::array<int, kStride> numbers{};
  for (int i = 0; i < kStride; ++i) numbers[i] = i;
  return numbers;
}();

SIGSIFT_INLINE double direction_precision(const Evidence& e, const SignatureSet& set) {
  return 1 / (set.dispersion * e.direction_variance);
}

inline void expect_counts(Evidence& e, const SignatureSet& set) {
  const int length = e.profiles->values.length();
  double amounts[kMostPresent];
  for (int i = 0; i < set.size; ++i) amounts[i] = e.total * set.shares[i];
  mix(e.profiles->values, set.signatures.data(), amounts, set.size, e.mixture.data());
  if (e.direction_count == 0) return copy(e.mixture.data(), length, e.mean.data());
  mix(*e.directions, kInOrder.data(), set.misfit.data(), e.direction_count, e.mean.data());
  for (int c = 0; c < length; c += kWidth) {
    store(&e.mean[c], load(&e.mixture[c]) * exp_of(load(&e.mean[c])));
  }
}

SIGSIFT_INLINE void differentiate(Evidence& e, double dispersion, Weighting weighting) {
  // However small its mean, an empty channel costs a newcomer no more than its own expected count.
  constexpr double kEmptyChannelCurvature = 0.3;
  for (int c = 0; c < e.profiles->values.length(); c += kWidth) {
    const Doubles count = load(&e.counts[c]), mean = load(&e.mean[c]) + kTiny;
    const Doubles mixture = load(&e.mixture[c]) + kTiny;
    const Doubles scaled = 1 / (mixture * mixture * (1 + mean * dispersion));
    store(&e.slope[c], (count - mean) * mixture * scaled);
    const Doubles expected = mean * scaled;
    const Doubles capped = minimum(expected, broadcast(kEmptyChannelCurvature));
    store(&e.curvature[c], weighting == Weighting::kObserved ? count * scaled
                           : weighting == Weighting::kEqual  ? broadcast(1.0)
                                                             : (count > 0 ? expected : capped));
  }
}

// The log shares' common shift has a flat prior, and is integrated out.
inline void find_deviations(Evidence& e, const SignatureSet& set, const SetPrior& prior) {
  double logs[kMostPresent];
  std::fill_n(logs, padded(set.size), 1.0);
  std::copy_n(set.shares.begin(), set.size, logs);
  for (int i = 0; i < set.size; i += kWidth) store(logs + i, log_of(load(logs + i)));
  e.shift = e.total_precision = 0;
  for (int i = 0; i < set.size; ++i) {
    e.total_precision += e.precision[i] = prior.precision[set.signatures[i]];
    e.deviation[i] = logs[i] - prior.centre[set.signatures[i]];
    e.shift += e.precision[i] * e.deviation[i];
  }
  e.shift /= e.total_precision;
  for (int i = 0; i < set.size; ++i) e.deviation[i] -= e.shift;
}

// Sets `design`: the change of the mixture with each unknown, times the root of the curvature,
// which is left in `scratch`.
inline void find_design(Evidence& e, const SignatureSet& set, Weighting weighting) {
  const int length = e.profiles->values.length(), first = e.direction_count;
  const auto scale_column = [length](const double* from, const double* by, double amount,
                                     float* to) {
    for (int c = 0; c < length; c += kWidth) {
      store_narrowed(to + c, load(from + c) * load(by + c) * amount);
    }
  };
  double *roots = e.scratch.data(), *bends = e.bend_scale.data();
  const double *curvature = e.curvature.data(), *means = e.mean.data(), *mixture = e.mixture.data();
  const double dispersion = set.dispersion;
  for (int c = 0; c < length; c += kWidth) {
    const Doubles root = sqrt_of(load(curvature + c)), mean = load(means + c);
    store(roots + c, root);
    if (first == 0) continue;
    // Misfit is on the log scale, where an empty channel has curvature too.
    store(bends + c, weighting == Weighting::kObserved ? sqrt_of(mean / (1 + mean * dispersion))
                                                       : root * load(mixture + c));
  }
  for (int j = 0; j < first; ++j)
    scale_column(e.directions->column(j), bends, 1, e.design.column(j));
  for (int i = 0; i < set.size; ++i) {
    scale_column(e.profiles->values.column(set.signatures[i]), roots, e.total * set.shares[i],
                 e.design.column(first + i));
  }
}

// The lower triangle of design' design, in blocks of two rows and four columns. Junk enters above
// the diagonal, and in the row after the last.
inline void find_gram(Evidence& e, int unknowns) {
  const int length = e.design.length();
  for (int a = 0; a < unknowns; a += 2) {
    const float* rows = e.design.column(a);
    for (int b = 0; b <= a; b += 4) {
      const float* columns = e.design.column(b);
      Floats upper[4] = {}, lower[4] = {};
      for (int c = 0; c < length; c += kLanes<float>) {
        const Floats x = load(rows + c), y = load(rows + length + c);
        SIGSIFT_UNROLL
        for (int i = 0; i < 4; ++i) {
          const Floats column = load(columns + i * length + c);
          upper[i] += x * column;
          lower[i] += y * column;
        }
      }
      store_sums(&e.factor[a * kStride + b], upper[0], upper[1], upper[2], upper[3]);
      store_sums(&e.factor[(a + 1) * kStride + b], lower[0], lower[1], lower[2], lower[3]);
    }
  }
}

// Sets the factor of the log posterior's curvature.
inline void factorise(Evidence& e, const SignatureSet& set, const SetPrior& prior,
                      Weighting weighting) {
  // Keeps duplicate signatures factorisable at any count.
  constexpr double kMargin = 1 + 4e-6;
  const int first = e.direction_count, unknowns = first + set.size;
  expect_counts(e, set);
  differentiate(e, set.dispersion, weighting);
  find_deviations(e, set, prior);
  find_design(e, set, weighting);
  find_gram(e, unknowns);
  for (int j = 0; j < unknowns; ++j) e.factor[j * (kStride + 1)] *= kMargin;
  for (int j = 0; j < first; ++j) e.factor[j * (kStride + 1)] += direction_precision(e, set);
  for (int i = 0; i < set.size; ++i) {
    double* row = &e.factor[(first + i) * kStride + first];
    const double part = e.precision[i] / e.total_precision;
    for (int j = 0; j < i; ++j) row[j] -= part * e.precision[j];
    row[i] += e.member_prior_curvature(i);
  }
  cholesky(e.factor.data(), unknowns, kStride);
}

// The covariance of the unknowns from `first` up to `end`, which must be the last.
inline void invert(Evidence& e, int first, int end) {
  double* inverse = e.covariance.data();
  // Row j gets column j of the factor's inverse, from the diagonal on.
  for (int i = first; i < end; ++i) {
    const double* row = &e.factor[i * kStride];
    for (int j = first; j < i; ++j) {
      double rest = 0;
      for (int l = j; l < i; ++l) rest -= row[l] * inverse[j * kStride + l];
      inverse[j * kStride + i] = rest * row[i];
    }
    inverse[i * kStride + i] = row[i];
  }
  for (int j = first; j < end; ++j) {
    for (int i = j; i < end; ++i) {
      double product = 0;
      for (int l = i; l < end; ++l) product += inverse[j * kStride + l] * inverse[i * kStride + l];
      inverse[j * kStride + i] = inverse[i * kStride + j] = product;
    }
  }
}

// Without the terms that are the same for every set. Stirling's series is written out so that
// nothing large cancels, at any count or dispersion.
inline double log_likelihood(const Evidence& e, double dispersion) {
  const double size = 1 / dispersion;
  const auto remainder = [](auto x) { return x / (12 * x * x + 0.4); };
  Doubles total{};
  for (int c = 0; c < e.profiles->values.length(); c += kWidth) {
    const Doubles count = load(&e.counts[c]), mean = load(&e.mean[c]) + kTiny;
    const Doubles ratio = (count + size) / (mean + size);
    total += size * log_of(ratio) + count * log_of(ratio * mean / maximum(count, broadcast(1.0))) -
             0.5 * log_of(1 + count * dispersion) + (remainder(count + size) - remainder(size));
  }
  return sum(total);
}

struct DispersionStep {
  double gradient, information;  // In its log.
};

// After factorise(). The unknowns use up degrees of freedom, as in restricted maximum likelihood.
inline DispersionStep dispersion_step(const Evidence& e, const SignatureSet& set,
                                      const SetPrior& prior) {
  const double size = 1 / set.dispersion;
  Doubles slope{}, weights{}, squares{};
  for (int c = 0; c < e.profiles->values.length(); c += kWidth) {
    const Doubles count = load(&e.counts[c]), mean = load(&e.mean[c]);
    const Doubles raised = count + size, both = 1 / ((mean + size) * raised);
    const Doubles per_mean = both * raised, per_count = both * (mean + size);
    slope += log_of(raised * per_mean) + (mean - count) * per_mean +
             0.5 * count * per_count * set.dispersion +
             (set.dispersion * set.dispersion - per_count * per_count) * (1. / 12);
    // The part of a count's variance that comes from the dispersion.
    const Doubles part = mean * per_mean;
    weights += part;
    squares += part * part;
  }
  DispersionStep step{-size * sum(slope), sum(squares) / 2};
  const double precision = direction_precision(e, set);
  double fitted = set.size;
  for (int j = 0; j < e.direction_count; ++j) {
    const double root = e.factor[j * (kStride + 1)], learned = 1 - root * root * precision;
    fitted += learned;
    step.gradient += (set.misfit[j] * set.misfit[j] * precision - learned) / 2;
    step.information += learned * learned / 2;
  }
  step.gradient += std::min(fitted, e.channels / 2.0) * sum(squares) / (2 * sum(weights));
  step.gradient -=
      (std::log(set.dispersion) - prior.log_dispersion.mean) / prior.log_dispersion.variance;
  step.information += 1 / prior.log_dispersion.variance;
  return step;
}

// The set's score where factorise() left it, as if that were the mode.
inline double laplace_score(const Evidence& e, const SignatureSet& set, const SetPrior& prior) {
  const double offset = std::log(set.dispersion) - prior.log_dispersion.mean;
  double squares = offset * offset / prior.log_dispersion.variance;
  double narrowing = set.dispersion_variance / (prior.log_dispersion.variance * e.total_precision);
  double log_narrowing = 0;
  for (int j = 0; j < e.direction_count + set.size; ++j) {
    const int member = j - e.direction_count;
    const double precision = member < 0 ? direction_precision(e, set) : e.precision[member];
    const double deviation = member < 0 ? set.misfit[j] : e.deviation[member];
    const double root = e.factor[j * (kStride + 1)];
    squares += precision * deviation * deviation;
    narrowing *= root * root * precision;
    if (narrowing < 1e-200) {
      log_narrowing += std::log(narrowing);
      narrowing = 1;
    }
  }
  return log_likelihood(e, set.dispersion) + (log_narrowing + std::log(narrowing) - squares) / 2 +
         prior.log_probability(set);
}

// Of the log posterior, after factorise().
inline void find_gradient(Evidence& e, const SignatureSet& set, double* gradient) {
  const int first = e.direction_count;
  if (first > 0) {
    multiply(e.slope.data(), e.mixture.data(), e.profiles->values.length(), e.scratch.data());
    dots(*e.directions, kInOrder.data(), first, e.scratch.data(), gradient);
  }
  for (int j = 0; j < first; ++j) gradient[j] -= set.misfit[j] * direction_precision(e, set);
  double* of_members = gradient + first;
  dots(e.profiles->values, set.signatures.data(), set.size, e.slope.data(), of_members);
  for (int i = 0; i < set.size; ++i) {
    of_members[i] = of_members[i] * e.total * set.shares[i] - e.precision[i] * e.deviation[i];
  }
}

inline void optimise_set(Evidence& e, SignatureSet& set, const SetPrior& prior, double slack) {
  constexpr int kMostSteps = 80, kUndampedSteps = 6;
  constexpr double kGainTolerance = 0.03, kStepTolerance = 0.2;
  constexpr double kLargestFall = 0.8, kLargestRise = 10, kLargestBend = 0.5;
  constexpr double kLeastDispersion = 1e-9, kMostDispersion = 2;
  const int first = e.direction_count, unknowns = first + set.size;
  double damping = 1, last_step[kStride], last_growth = 0;
  set.converged = false;
  for (int iteration = 0; iteration < kMostSteps && !set.converged; ++iteration, ++e.steps) {
    factorise(e, set, prior, Weighting::kObserved);
    double gradient[kStride], step[kStride];
    find_gradient(e, set, gradient);
    std::copy_n(gradient, unknowns, step);
    cholesky_solve(e.factor.data(), unknowns, kStride, step);
    double gain = 0, fall = kTiny, rise = kTiny, bend = kTiny;
    for (int j = 0; j < unknowns; ++j) gain += step[j] * gradient[j] / 2;
    for (int j = 0; j < first; ++j) bend = std::max(bend, std::abs(step[j]));
    for (int j = first; j < unknowns; ++j) {
      fall = std::max(fall, -step[j]);
      rise = std::max(rise, step[j]);
    }

    // Residuals that the step is about to remove say nothing of the dispersion.
    const DispersionStep noise = dispersion_step(e, set, prior);
    const double excess =
        noise.gradient - (noise.gradient > 0 ? std::min(gain, noise.gradient) : 0);
    const double dispersion =
        std::clamp(set.dispersion * std::clamp(1 + excess / noise.information, 0.2, 20.0),
                   kLeastDispersion, kMostDispersion);
    const double growth = dispersion / set.dispersion - 1;
    gain += growth * noise.gradient / 2;
    set.dispersion_variance = 1 / noise.information;

    set.converged = gain < kGainTolerance * slack * slack &&
                    std::max({fall, rise, std::abs(growth) / 2}) < kStepTolerance * slack;
    if (set.converged || iteration + 1 == kMostSteps) {
      set.score = laplace_score(e, set, prior) + (set.converged ? gain : 0);
    }
    // Steps that go back and forth are shortened, and those that go on one way are let out again.
    double along = growth * last_growth;
    for (int j = 0; j < unknowns && iteration > 0; ++j) along += step[j] * last_step[j];
    if (iteration >= kUndampedSteps)
      damping = along < 0 ? damping / 2 : std::min(damping * 1.3, 1.0);
    std::copy_n(step, unknowns, last_step);
    last_growth = growth;
    const double length =
        damping * std::min({1.0, kLargestFall / fall, kLargestRise / rise, kLargestBend / bend});
    for (int j = 0; j < first; ++j) set.misfit[j] += length * step[j];
    for (int i = 0; i < set.size; ++i) set.shares[i] *= 1 + length * step[first + i];
    set.dispersion *= 1 + damping * growth;
  }
  invert(e, first, unknowns);
}
