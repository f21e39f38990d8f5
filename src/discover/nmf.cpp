#include "discover/nmf.h"

#include <numeric>

#define SIGSIFT_KERNELS "discover/nmf_kernels.h"
#include "numeric/compile_kernels.h"

namespace sigsift {
namespace {

// After each round of sweeps the objective is checked and the prior is brought up to date.
constexpr int kRound = 10;
// The fit ends when two rounds in a row change the objective by less than this part of the loss.
constexpr double kTolerance = 5e-5;
// Or by less than this much log-likelihood.
constexpr double kLeastEvidence = 0.05;
// Or by less than this part of the loss that counting noise does not explain. With such misfit, a
// fit goes on polishing the largest samples long after the signatures have settled.
constexpr double kMisfitTolerance = 4e-4;
constexpr double kMostMomentum = 0.98;
constexpr int kSweepsPerGrowth = 3;
// Passes over the components in a least-squares sweep. The signatures are few, so theirs are cheap.
constexpr int kExposurePasses = 2;
constexpr int kSignaturePasses = 6;

void scale_component(Factor& factor, int k, float by) {
  for (Rows* rows : {&factor.values, &factor.previous, &factor.start}) {
    for (int p = 0; p < factor.problems; ++p) (*rows)[k][p] *= by;
  }
}

// The prior is estimated from the fit that it steers. With few samples the two can chase each other
// in a circle: the loss goes up and down while the gain of a round stays large. The updates of the
// prior are then shortened, which leaves the solution where it is.
class Damping {
 public:
  void observe(double loss_change, double gain) {
    reversals_ += loss_change * last_change_ < 0;
    last_change_ = loss_change;
    if (gain < 0.9 * least_gain_) {
      least_gain_ = gain;
      reversals_ = 0;
    } else if (reversals_ == kMostReversals) {
      step_ /= 2;
      least_gain_ = HUGE_VAL;
    }
  }

  void shorten(const Penalty& old, Factor& updated) const {
    for (Rows Penalty::*term : {&Penalty::coupling, &Penalty::slope, &Penalty::barrier}) {
      for (int k = 0; k < updated.components; ++k) {
        float* to = (updated.penalty.*term)[k];
        const float* from = (old.*term)[k];
        for (int p = 0; p < (old.*term).length(); ++p) to[p] = from[p] + step_ * (to[p] - from[p]);
      }
    }
  }

  bool is_active() const { return step_ < 1; }

 private:
  static constexpr int kMostReversals = 4;

  float step_ = 1;
  double last_change_ = 0, least_gain_ = HUGE_VAL;
  int reversals_ = 0;  // since the gain last fell
};

void update_damped(const PriorOptions& prior, const Damping& damping, Factor& signatures,
                   Factor& exposures) {
  if (!damping.is_active()) return update_prior(prior, signatures, exposures);
  const Penalty of_signatures = signatures.penalty, of_exposures = exposures.penalty;
  update_prior(prior, signatures, exposures);
  damping.shorten(of_signatures, signatures);
  damping.shorten(of_exposures, exposures);
}

}  // namespace

Nmf::Nmf(MatrixView<const double> counts, int n_known, int n_new, const Noise& noise)
    : signatures_(n_known + n_new, n_known, counts.rows, counts.cols),
      exposures_(n_known + n_new, 0, counts.cols, counts.rows),
      noise_(noise),
      scratch_(sweep_scratch(std::max(counts.rows, counts.cols), n_known + n_new)),
      sample_losses_(padded<float>(counts.cols)) {
  // The prior weighs samples and channels by the inverse of their Poisson variance.
  std::vector<double> spectrum(counts.rows, 1);
  for (int sample = 0; sample < counts.cols; ++sample) {
    double burden = 1;
    for (int channel = 0; channel < counts.rows; ++channel) {
      const double count = counts(channel, sample);
      signatures_.cells.at(channel, sample) = exposures_.cells.at(sample, channel) = count;
      burden += std::max(count, 0.0);
      spectrum[channel] += std::max(count, 0.0);
      rounding_ += noise.loss == Loss::kFrobenius ? 1e-12 * count * count : 2e-8 * std::abs(count);
    }
    exposures_.penalty.weight[0][sample] = 1 / burden;
  }
  const double total = std::accumulate(spectrum.begin(), spectrum.end(), 0.0);
  for (int channel = 0; channel < counts.rows; ++channel) {
    signatures_.penalty.weight[0][channel] = total / spectrum[channel];
  }
}

void Nmf::sweep(Executor& executor) {
  const auto sweep_factor = SIGSIFT_DISPATCH(sweep);
  sweep_factor(exposures_, signatures_, noise_, kExposurePasses, scratch_.data());
  if (has_new()) sweep_factor(signatures_, exposures_, noise_, kSignaturePasses, scratch_.data());
  executor.checkpoint();
}

double Nmf::loss() {
  return SIGSIFT_DISPATCH(total_loss)(exposures_, signatures_, noise_, scratch_.data(),
                                      sample_losses_.data());
}

double Nmf::penalty() const {
  if (noise_.loss == Loss::kFrobenius) return 0;
  return SIGSIFT_DISPATCH(total_penalty)(signatures_) + SIGSIFT_DISPATCH(total_penalty)(exposures_);
}

void Nmf::normalise_signatures() {
  const int channels = signatures_.problems;
  for (int k = signatures_.n_fixed; k < signatures_.components; ++k) {
    const float total = std::accumulate(signature(k), signature(k) + channels, 0.0F);
    scale_component(exposures_, k, total);
    if (total > 1e-20F) {
      scale_component(signatures_, k, 1 / total);
    } else {
      // A signature that has died starts again, flat and unused.
      std::fill_n(signature(k), channels, 1.0F / channels);
    }
  }
}

void Nmf::grow(RandomStream& random, Executor& executor) {
  const int components = signatures_.components;
  for (int k = signatures_.n_fixed; k < components; ++k) {
    signatures_.components = exposures_.components = k;
    loss();
    int drawn = 0;
    double highest = 0;
    for (int sample = 0; sample < exposures_.problems; ++sample) {
      const double key = sample_losses_[sample] / -std::log(random.uniform());
      if (key > highest) {
        highest = key;
        drawn = sample;
      }
    }
    for (int channel = 0; channel < signatures_.problems; ++channel) {
      float mean = 0;
      for (int j = 0; j < k; ++j) mean += signature(j)[channel] * exposure(j)[drawn];
      const float left = std::max(exposures_.cells.at(drawn, channel) - mean, 0.0F);
      // The rest keeps every channel above zero.
      signature(k)[channel] = left + 0.1 * mean + random.uniform();
    }
    signatures_.components = exposures_.components = k + 1;
    normalise_signatures();
    if (k == 0) {
      const float* per_mutation = exposures_.penalty.weight[0];
      for (int sample = 0; sample < exposures_.problems; ++sample) {
        exposure(0)[sample] = 1 / per_mutation[sample];
      }
    }
    for (int i = 0; i < kSweepsPerGrowth; ++i) sweep(executor);
  }
}

NmfStatus Nmf::fit(int max_sweeps, const PriorOptions& prior, Executor& executor) {
  const auto extrapolate = SIGSIFT_DISPATCH(extrapolate);
  const bool with_prior = noise_.loss != Loss::kFrobenius;
  const double counting_loss = with_prior ? 0.5 * signatures_.problems * exposures_.problems : 0;
  for (Factor* factor : {&signatures_, &exposures_}) {
    factor->previous = factor->start = factor->values;
  }
  normalise_signatures();
  NmfStatus status{loss()};
  double most_momentum = kMostMomentum;
  int streak = 0;  // sweeps since the momentum last overshot
  int calm_rounds = 0;
  Damping damping;
  while (status.sweeps < max_sweeps && !status.converged) {
    if (with_prior && status.sweeps > 0) update_damped(prior, damping, signatures_, exposures_);
    const double loss_before = status.loss, before = loss_before + penalty();
    for (int i = 0; i < kRound; ++i) {
      sweep(executor);
      const float momentum = std::min(streak / (streak + 3.0), most_momentum);
      const double agreement =
          extrapolate(signatures_, momentum) + extrapolate(exposures_, momentum);
      streak = agreement < 0 ? 0 : streak + 1;
    }
    status.sweeps += kRound;
    status.loss = loss();
    const double gain = before - status.loss - penalty();
    const double negligible =
        std::max({kTolerance * status.loss, kMisfitTolerance * (status.loss - counting_loss),
                  with_prior ? kLeastEvidence : 0, rounding_});
    if (gain < -negligible) {
      streak = 0;
      most_momentum = std::max(2 * most_momentum - 1, 0.0);
    }
    damping.observe(status.loss - loss_before, std::abs(gain));
    calm_rounds = std::abs(gain) <= negligible ? calm_rounds + 1 : 0;
    status.converged = calm_rounds == 2;
    normalise_signatures();
  }
  return status;
}

}  // namespace sigsift
