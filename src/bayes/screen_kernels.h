// Part of evidence_kernels.h: the predicted scores of a set's neighbours, from a linear model.

// Each signature's products with `kCount` columns of `weighted`, from the column `first` on.
template <int kCount, bool kSquared = false>
SIGSIFT_INLINE void find_overlaps(Evidence& e, int first) {
  constexpr int kStep = kLanes<float>, kVectors = kStep == 16 ? 1 : 2;
  const PaddedColumns<float>& profiles = e.profiles->by_channel;
  const float* weights = e.weighted.column(first);
  const int stride = e.weighted.length();
  for (int k = 0; k < e.profiles->count(); k += kVectors * kStep) {
    Floats totals[kCount][kVectors] = {};
    for (int c = 0; c < e.channels; ++c) {
      SIGSIFT_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        Floats values = load(profiles.column(c) + k + v * kStep);
        if (kSquared) values *= values;
        SIGSIFT_UNROLL
        for (int j = 0; j < kCount; ++j) totals[j][v] += values * weights[j * stride + c];
      }
    }
    SIGSIFT_UNROLL
    for (int j = 0; j < kCount; ++j) {
      SIGSIFT_UNROLL
      for (int v = 0; v < kVectors; ++v)
        store(e.overlap.column(first + j) + k + v * kStep, totals[j][v]);
    }
  }
}

inline void linearise_set(Evidence& e, const SignatureSet& set, const SetPrior& prior,
                          Weighting weighting) {
  const int unknowns = e.direction_count + set.size;
  factorise(e, set, prior, weighting);
  invert(e, 0, unknowns);

  // After the unknowns' columns come the slope and the curvature.
  float* roots = e.weighted.column(unknowns + 2);
  for (int c = 0; c < e.profiles->values.length(); c += kWidth) {
    const Doubles root = load(&e.scratch[c]) * e.total;
    store_narrowed(e.weighted.column(unknowns) + c, load(&e.slope[c]) * e.total);
    store_narrowed(e.weighted.column(unknowns + 1) + c, root * root);
    store_narrowed(roots + c, root);
  }
  for (int j = 0; j < unknowns; ++j) {
    for (int c = 0; c < e.design.length(); c += kLanes<float>) {
      store(e.weighted.column(j) + c, load(e.design.column(j) + c) * load(roots + c));
    }
  }
  int first = 0;
  for (; first + 2 <= unknowns; first += 5) find_overlaps<5>(e, first);
  if (first <= unknowns) find_overlaps<2>(e, first);
  find_overlaps<1, true>(e, unknowns + 1);

  float covariance[kStride * kStride];
  for (int i = 0; i < unknowns; ++i) {
    std::copy_n(&e.covariance[i * kStride], unknowns + 3, covariance + i * kStride);
  }
  for (int k = 0; k < e.profiles->count(); k += kLanes<float>) {
    const Floats information = load(e.overlap.column(unknowns + 1) + k);
    Floats unique = information;
    for (int i = 0; i < unknowns; i += 4) {
      Floats displacements[4] = {};
      for (int j = 0; j < unknowns; ++j) {
        const Floats overlap = load(e.overlap.column(j) + k);
        SIGSIFT_UNROLL
        for (int v = 0; v < 4; ++v) displacements[v] += overlap * covariance[j * kStride + i + v];
      }
      SIGSIFT_UNROLL
      for (int v = 0; v < 4; ++v) {
        if (i + v >= unknowns) break;
        store_widened(e.displacement.column(i + v) + k, displacements[v]);
        unique -= displacements[v] * load(e.overlap.column(i + v) + k);
      }
    }
    store_widened(&e.gradient[k], load(e.overlap.column(unknowns) + k));
    store_widened(&e.information[k], information);
    store_widened(&e.unique_information[k], maximum(unique, 1e-6F * (information + 1)));
  }
}

// A score test for every signature as an addition to the set without the member `drop`.
inline void screen_additions(const Evidence& e, const SetPrior& prior, int drop, double score,
                             double threshold, std::vector<bayes::Move>& moves) {
  const int count = e.profiles->count();
  const double freed = drop < 0 ? 0 : 1 / e.member_covariance(drop, drop);
  const double* displacements =
      drop < 0 ? nullptr : e.displacement.column(e.direction_count + drop);
  for (int k = 0; k < count; k += kWidth) {
    const Doubles displacement = displacements ? load(displacements + k) : Doubles{};
    const Doubles gradient = load(&e.gradient[k]) + displacement * freed;
    const Doubles information =
        load(&e.unique_information[k]) + displacement * displacement * freed;
    const Doubles before = score + load(&e.log_odds[k]), rise = maximum(gradient, Doubles{});
    const Doubles half_variance = 0.5 / information;
    if (largest(before + rise * rise * half_variance) < threshold) continue;

    // The mode of likelihood times share, then one Newton step on the log share toward the prior.
    const Doubles root =
        (gradient + sqrt_of(gradient * gradient + 4 * information)) * half_variance;
    const Doubles share = minimum(maximum(root, broadcast(1e-9)), broadcast(1.0));
    const Doubles own = load(&prior.precision[k]);
    const Doubles precision = own * e.total_precision / (own + e.total_precision);
    const Doubles deviation = log_of(share) - load(&prior.centre[k]) - e.shift;
    const Doubles squared = information * share * share, curvature = squared + 1 + precision;
    const Doubles slope = gradient * share - squared - precision * deviation;
    const Doubles step = slope / curvature;
    const Doubles predicted = before + gradient * share +
                              (slope * step - squared - precision * deviation * deviation -
                               log_of(curvature / precision)) /
                                  2;
    if (largest(predicted) < threshold) continue;
    for (int lane = 0; lane < kWidth; ++lane) {
      if (predicted[lane] > threshold && e.log_odds[k + lane] > bayes::kExcluded / 2) {
        const double start = std::min(share[lane] * std::exp(step[lane]), 1.0);
        moves.push_back({drop, k + lane, std::max(start, 1e-9), predicted[lane]});
      }
    }
  }
}

inline void find_log_odds(Evidence& e, const SignatureSet& set, const SetPrior& prior) {
  const bayes::Families& families = *prior.families;
  for (const int k : e.profiles->all)
    e.log_odds[k] = prior.log_odds[k] + prior.entry[families.of[k]];
  for (int i = 0; i < set.size; ++i) {
    for (const int k : families.members[families.of[set.signatures[i]]]) {
      e.log_odds[k] = prior.log_odds[k];
    }
  }
  for (int i = 0; i < set.size; ++i) e.log_odds[set.signatures[i]] = bayes::kExcluded;
}

inline void screen_moves(Evidence& e, const SignatureSet& set, const SetPrior& prior,
                         double threshold, std::vector<bayes::Move>& moves) {
  // The quadratic model is rough over the whole way to a share of zero.
  constexpr double kDropAllowance = 2;
  // A lone member's share has no prior, but its successor's is judged as if it had.
  constexpr double kLeastFreedom = 0.2;
  linearise_set(e, set, prior, Weighting::kExpected);
  find_log_odds(e, set, prior);
  if (set.size < kMostPresent) screen_additions(e, prior, -1, set.score, threshold, moves);
  for (int i = 0; i < set.size; ++i) {
    const int k = set.signatures[i];
    if (prior.forced[k]) continue;
    const double freedom = std::max(1 - e.precision[i] / e.total_precision, kLeastFreedom);
    const double precision = e.precision[i] * freedom, deviation = e.deviation[i] / freedom;
    const double certainty = 1 / e.member_covariance(i, i);
    const double loss = (certainty - e.member_prior_curvature(i)) / 2 + precision * deviation;
    const double prior_cost =
        (precision * deviation * deviation + std::log(certainty / precision)) / 2;
    const double score = set.score - loss + prior_cost - prior.log_odds_in(set, k);
    if (set.size > 1 && score + kDropAllowance > threshold) {
      moves.push_back({i, -1, 0, score + kDropAllowance});
    }
    screen_additions(e, prior, i, score, threshold, moves);
  }
}

// With a true estimate of z standard errors, the log likelihood ratio to a lookalike of correlation
// r is normal, with a standard deviation of d = z sqrt(1 - r^2) and a mean of d^2 / 2.
inline void find_lookalike_distances(Evidence& e, const SignatureSet& set, const SetPrior& prior,
                                     double margin) {
  constexpr int kBlock = 5;
  const int count = e.profiles->count(), unknowns = e.direction_count + set.size;
  const int first = unknowns + 3;
  find_log_odds(e, set, prior);
  std::fill(e.lookalike_distance.begin(), e.lookalike_distance.end(), 0);
  for (int start = 0; start < count; start += kBlock) {
    const int size = std::min(kBlock, count - start);
    for (int j = 0; j < size; ++j) {
      for (int c = 0; c < e.profiles->values.length(); c += kWidth) {
        store_narrowed(e.weighted.column(first + j) + c,
                       load(e.profiles->values.column(start + j) + c) * load(&e.curvature[c]) *
                           (e.total * e.total));
      }
    }
    find_overlaps<kBlock>(e, first);
    for (int j = 0; j < size; ++j) {
      const int lookalike = start + j;
      if (e.log_odds[lookalike] < bayes::kExcluded / 2) continue;
      float* shared = e.overlap.column(first + j);
      for (int i = 0; i < unknowns; ++i) {
        add_scaled(shared, static_cast<float>(-e.displacement.column(i)[lookalike]),
                   e.overlap.column(i), e.overlap.length());
      }
      shared[lookalike] = 0;
      for (int k = 0; k < count; k += kWidth) {
        const Doubles product = maximum(load_widened(shared + k), Doubles{});
        const Doubles both = load(&e.unique_information[k]) * e.unique_information[lookalike];
        const Doubles room = margin * margin + 2 * (e.log_odds[lookalike] - load(&e.log_odds[k]));
        if (largest(minimum(room, 2 * product * product - both)) <= 0) continue;
        const Doubles apart = maximum(1 - product * product / both, broadcast(1e-4));
        const Doubles distance = (margin + sqrt_of(maximum(room, Doubles{}))) / sqrt_of(apart);
        const Doubles counted =
            minimum(room, 2 * product * product - both) > 0 ? distance : Doubles{};
        store(&e.lookalike_distance[k], maximum(load(&e.lookalike_distance[k]), counted));
      }
    }
  }
}
