// Kernel file (see compile_kernels.h): one sample of a SparseModel, with the profiles held still.
#include "numeric/function_kernels.h"
#include "numeric/linear_kernels.h"

class SampleSolver {
 public:
  SampleSolver(const SparseCohort& cohort, const SparseModel& model,
               const ExtractionOptions& options)
      : cohort_(cohort),
        model_(model),
        options_(options),
        profiles_(model.profiles),
        length_(profiles_.length()),
        means_(length_),
        weights_(length_),
        residuals_(length_),
        scratch_(length_),
        odds_(model.size()),
        entering_(model.size()) {}

  // A Newton step on the exposures, and the sample's part in the next step on the profiles.
  void step(int sample, Carried& carried, ProfileSums& sums) {
    begin(sample, carried);
    newton_step(carried);
    const int n = carried.size;
    const int* chosen = carried.signatures.data();
    const double* exposures = carried.exposures.data();
    mix(profiles_, chosen, exposures, n, scratch_.data());
    for (int i = 0; i < length_; i += kStep) {
      const Doubles change = load(&scratch_[i]) + pseudocount_ - load(&means_[i]);
      store(&residuals_[i], load(&residuals_[i]) - load(&weights_[i]) * change);
    }
    invert(n);
    // The prior on the shares acts on a profile twice: by the part of the residual that it keeps
    // the exposures from fitting, and by the volume that it gives them. The first is taken back
    // and the second scaled down as far as `effective_carriers` asks.
    Small unshrunk, amounts;
    for (int a = 0; a < n; ++a) amounts[a] = prior_slope(chosen[a], exposures[a]);
    for (int a = 0; a < n; ++a)
      unshrunk[a] = short_dot(&covariance_[a * kStride], amounts.data(), n);
    for (int a = 0; a < n; ++a) {
      const int k = chosen[a];
      if (k < model_.n_known) continue;
      const double influence = std::min(1.0, options_.effective_carriers / occurrence(k).carriers);
      for (int b = 0; b < n; ++b) {
        amounts[b] =
            (1 - influence) * exposures[a] * unshrunk[b] + influence * covariance_[a * kStride + b];
      }
      mix(profiles_, chosen, amounts.data(), n, scratch_.data());
      double* gradient = sums.gradient.column(k);
      for (int i = 0; i < length_; i += kStep) {
        const Doubles pull =
            exposures[a] * load(&residuals_[i]) - load(&weights_[i]) * load(&scratch_[i]);
        store(gradient + i, load(gradient + i) + pull);
      }
      for (int b = 0; b <= a; ++b) {
        if (chosen[b] < model_.n_known) continue;
        add_scaled(sums.hessian.column(ProfileSums::pair(k, chosen[b])),
                   exposures[a] * exposures[b] + covariance_[a * kStride + b], weights_.data(),
                   length_);
      }
    }
  }

  // Adds and drops signatures, one at a time, for as long as the evidence rises.
  void choose(int sample, Carried& carried, ChoiceSums& sums) {
    begin(sample, carried);
    double evidence = converge(carried);
    for (int change = 0;; ++change) {
      const int k = weigh_signatures(carried);
      if (k < 0 || change == Carried::kMost) break;
      Carried trial = carried;
      flip(k, trial);
      const double trial_evidence = converge(trial);
      if (trial_evidence <= evidence) {
        odds_[k] = trial_evidence - evidence;
        break;
      }
      carried = trial;
      evidence = trial_evidence;
    }
    // The sets that differ from the chosen one by one signature add to its probability.
    double neighbours = 1;
    for (int k = 0; k < model_.size(); ++k) {
      const double flipped = odds_[k] < -12 ? 0 : std::exp(std::min(odds_[k], 0.0));
      neighbours *= 1 + flipped;
      sums.carriers[k] += (carried.has(k) ? 1 : flipped) / (1 + flipped);
      evidence += occurrence(k).log_absence;
    }
    sums.evidence += evidence + std::log(neighbours);
  }

 private:
  static constexpr int kStep = kLanes<double>;
  static constexpr int kStride = padded(Carried::kMost);
  static constexpr int kMostNewtonSteps = 12;
  static constexpr double kNegligibleGain = 0.1;
  static constexpr double kHalfLogTwoPi = 0.9189385332;
  static constexpr double kNever = -1e300;
  using Small = std::array<double, kStride>;
  using Square = std::array<double, static_cast<std::size_t>(kStride) * kStride>;

  const Occurrence& occurrence(int k) const { return model_.occurrences[k]; }
  double barrier(int k) const { return occurrence(k).shape - 1; }
  double rate(int k) const { return occurrence(k).shape / (occurrence(k).mean_share * mutations_); }
  double prior_slope(int k, double exposure) const { return rate(k) - barrier(k) / exposure; }

  // The log of the odds of carrying k, times the density of its exposure.
  double log_prior(int k, double exposure) const {
    return occurrence(k).log_odds + occurrence(k).log_scale - log_mutations_ +
           barrier(k) * std::log(exposure / mutations_) - rate(k) * exposure;
  }

  void begin(int sample, Carried& carried) {
    counts_ = cohort_.counts.column(sample);
    dispersions_ = cohort_.dispersions.column(sample);
    pseudocount_ = cohort_.pseudocounts[sample];
    mutations_ = cohort_.mutations[sample];
    log_mutations_ = std::log(mutations_);
    if (carried.size > 0) return;
    int commonest = 0;
    for (int k = 1; k < model_.size(); ++k) {
      if (occurrence(k).carriers > occurrence(commonest).carriers) commonest = k;
    }
    carried.add(commonest, mutations_);
  }

  void predict(const Carried& carried) {
    mix(profiles_, carried.signatures.data(), carried.exposures.data(), carried.size,
        means_.data());
    for (int i = 0; i < length_; i += kStep) {
      const Doubles mean = load(&means_[i]) + pseudocount_;
      const Doubles inflation = 1 + load(dispersions_ + i) * mean;
      const Doubles precision = 1 / (mean * inflation), inverse = precision * inflation;
      const Doubles weight = carried.weight * precision;
      store(&means_[i], mean);
      // The larger of the observed and the expected curvature keeps a step from overshooting.
      store(&weights_[i], weight * maximum(load(counts_ + i), mean) * inverse);
      store(&residuals_[i], weight * (load(counts_ + i) - mean));
    }
  }

  // Fisher scoring. Leaves the Hessian's Cholesky factor, and returns the expected gain.
  double newton_step(Carried& carried) {
    predict(carried);
    const int n = carried.size;
    const int* chosen = carried.signatures.data();
    Small gradient, move;
    dots(profiles_, chosen, n, residuals_.data(), gradient.data());
    weighted_gram(profiles_, chosen, n, weights_.data(), scratch_.data(), factor_.data(), kStride);
    for (int a = 0; a < n; ++a) {
      const double exposure = carried.exposures[a];
      move[a] = gradient[a] -= prior_slope(chosen[a], exposure);
      // An exposure that is pressed toward zero meets the barrier's curvature ahead of it.
      double& diagonal = factor_[a * kStride + a];
      diagonal = diagonal * (1 + 1e-9) +
                 (barrier(chosen[a]) / exposure + std::max(-gradient[a], 0.0)) / exposure;
    }
    cholesky(factor_.data(), n, kStride);
    cholesky_solve(factor_.data(), n, kStride, move.data());
    double length = 1, gain = 0;
    for (int a = 0; a < n; ++a) {
      const double furthest = -0.9 * carried.exposures[a];
      if (length * move[a] < furthest) length = furthest / move[a];
      gain += 0.5 * gradient[a] * move[a];
    }
    for (int a = 0; a < n; ++a) carried.exposures[a] += length * move[a];
    return gain;
  }

  void invert(int n) {
    for (int a = 0; a < n; ++a) {
      double* row = &covariance_[a * kStride];
      std::fill_n(row, n, 0.0);
      row[a] = 1;
      cholesky_solve(factor_.data(), n, kStride, row);
    }
  }

  // Goes to the mode, and returns the log evidence of this set of signatures.
  double converge(Carried& carried) {
    for (int i = 0; i < kMostNewtonSteps && newton_step(carried) > kNegligibleGain;) ++i;
    predict(carried);
    Doubles half_deviance{};
    for (int i = 0; i < length_; i += kStep) {
      const Doubles count = load(counts_ + i), mean = load(&means_[i]);
      const Doubles size = 1 / load(dispersions_ + i);
      half_deviance +=
          count * log_of(count / mean) - (count + size) * log_of((count + size) / (mean + size));
    }
    carried.deviance = 2 * sum(half_deviance);
    const double scale = options_.outlier_scale * cohort_.channels;
    const double excess =
        std::max(carried.deviance - options_.usual_deviance * cohort_.channels, 0.0);
    carried.weight = scale / (scale + excess);
    double evidence = -0.5 * (carried.deviance - excess - scale * std::log(carried.weight));
    for (int a = 0; a < carried.size; ++a) {
      evidence += log_prior(carried.signatures[a], carried.exposures[a]) + kHalfLogTwoPi +
                  std::log(factor_[a * kStride + a]);
    }
    return evidence;
  }

  // The log odds of carrying k, if the log likelihood of its exposure x, with the other exposures
  // following, is  slope x - curvature x^2 / 2.  Notes the likeliest x.
  double log_odds(int k, double slope, double curvature) {
    const double net = slope - rate(k);
    const double root = std::sqrt(net * net + 4 * curvature * barrier(k));
    const double x = entering_[k] =
        net > 0 ? (net + root) / (2 * curvature) : 2 * barrier(k) / (root - net);
    return x * (slope - 0.5 * curvature * x) + log_prior(k, x) + kHalfLogTwoPi -
           0.5 * std::log(curvature + barrier(k) / (x * x));
  }

  // After converge(): the log odds in favour of adding or dropping each signature. Returns the
  // best if it is worth it, or -1.
  int weigh_signatures(const Carried& carried) {
    const int n = carried.size;
    const double least_curvature = 1e-6 / (mutations_ * mutations_);
    invert(n);
    int best = -1;
    for (int k = 0; k < model_.size(); ++k) {
      const int a = carried.position(k);
      if (n == (a < n ? 1 : Carried::kMost)) {
        odds_[k] = kNever;
      } else if (a < n) {
        const double x = carried.exposures[a];
        const double curvature =
            std::max(1 / covariance_[a * kStride + a] - barrier(k) / (x * x), least_curvature);
        odds_[k] = -log_odds(k, curvature * x + prior_slope(k, x), curvature);
      } else {
        const double* profile = profiles_.column(k);
        Small products;
        multiply(weights_.data(), profile, length_, scratch_.data());
        dots(profiles_, carried.signatures.data(), n, scratch_.data(), products.data());
        forward_solve(factor_.data(), n, kStride, products.data());
        const double curvature =
            dot(scratch_.data(), profile, length_) - short_dot(products.data(), products.data(), n);
        odds_[k] = log_odds(k, dot(residuals_.data(), profile, length_),
                            std::max(curvature, least_curvature));
      }
      if (odds_[k] > (best < 0 ? 0 : odds_[best])) best = k;
    }
    return best;
  }

  // Adds or drops k, and scales the others to make up for it.
  void flip(int k, Carried& carried) const {
    const double entering = carried.has(k) ? 0 : std::min(entering_[k], 0.9 * mutations_);
    if (carried.has(k)) carried.drop(carried.position(k));
    double total = 0;
    for (int a = 0; a < carried.size; ++a) total += carried.exposures[a];
    for (int a = 0; a < carried.size; ++a) carried.exposures[a] *= (mutations_ - entering) / total;
    if (entering > 0) carried.add(k, entering);
  }

  const SparseCohort& cohort_;
  const SparseModel& model_;
  const ExtractionOptions& options_;
  const PaddedMatrix& profiles_;
  int length_;
  const double* counts_ = nullptr;
  const double* dispersions_ = nullptr;
  double pseudocount_ = 0, mutations_ = 0, log_mutations_ = 0;
  AlignedVector<double> means_, weights_, residuals_, scratch_;  // per channel
  std::vector<double> odds_, entering_;                          // per signature
  Square factor_, covariance_;
};

void step_samples(const SparseCohort& cohort, SparseModel& model, const ExtractionOptions& options,
                  int first, int last, ProfileSums& sums) {
  SampleSolver solver(cohort, model, options);
  for (int sample = first; sample < last; ++sample)
    solver.step(sample, model.samples[sample], sums);
}

void choose_for_samples(const SparseCohort& cohort, SparseModel& model,
                        const ExtractionOptions& options, int first, int last, ChoiceSums& sums) {
  SampleSolver solver(cohort, model, options);
  for (int sample = first; sample < last; ++sample) {
    solver.choose(sample, model.samples[sample], sums);
  }
}
