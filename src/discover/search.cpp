#include "discover/search.h"

namespace sigsift {
namespace {

// A change must gain this much, so that the search does not go in circles.
constexpr double kLeastGain = 2;
// A gain or loss of this much per sample is beyond what further fitting could change.
constexpr double kDecisive = 1;
// An offered profile is taken for one of the model's signatures above the first cosine, and is
// tried in that signature's place above the second.
constexpr double kSameCosine = 0.95, kRivalCosine = 0.7;
constexpr double kUnchangedCosine = 0.99;
// A small resample of a large cohort is expected to find a signature only with this many carriers.
constexpr double kAmpleCarriers = 10;
constexpr double kLeastStrength = 1.5;  // of a split that is plainly more than noise
constexpr int kStepsBeyond = 2;         // signatures that the evidence curve adds to the model

double cosine(const double* x, const double* y, int channels) {
  const Eigen::Map<const Eigen::VectorXd> a(x, channels), b(y, channels);
  return a.dot(b) / (a.norm() * b.norm());
}

// The sample that fits worst, of those not tried; or -1.
int worst_sample(const SparseModel& model, const std::vector<bool>& tried) {
  int worst = -1;
  for (int sample = 0; sample < static_cast<int>(tried.size()); ++sample) {
    if (tried[sample]) continue;
    if (worst < 0 || model.samples[sample].deviance > model.samples[worst].deviance) worst = sample;
  }
  return worst;
}

}  // namespace

SignatureSearch::SignatureSearch(SparseCohort cohort, MatrixView<const double> known,
                                 MatrixView<const double> start, const ExtractionOptions& options,
                                 Executor& executor)
    : options_(options), fitter_(std::move(cohort), options, executor) {
  const SparseCohort& data = fitter_.cohort();
  const Occurrence common(0.5 * data.samples(), data.samples(), 0.2, options.least_shape);
  model_.n_known = known.cols;
  model_.samples.resize(data.samples());
  for (const MatrixView<const double>& given : {known, start}) {
    for (int k = 0; k < given.cols; ++k) model_.add(given.column(k), data.channels, common);
  }
  Eigen::ArrayXd spectrum = Eigen::ArrayXd::Zero(data.channels);
  for (int sample = 0; sample < data.samples(); ++sample) {
    spectrum += fitter_.column(data.counts, sample) / data.mutations[sample];
  }
  if (model_.size() == 0) model_.add(spectrum.data(), data.channels, common);
  fitter_.choose(model_);
  for (int i = 0; i < 3; ++i) fitter_.update_noise(model_);
  settle();
  // If the known signatures explain almost nothing, the cohort's spectrum is the first proposal.
  const bool is_lost = model_.n_new() == 0 && data.dispersion >= options.largest_dispersion;
  if (is_lost && accept(with_profile(fitter_, model_, spectrum.data()))) settle();
}

SignatureSearch::Nearest SignatureSearch::nearest(const double* profile, int count) const {
  Nearest best;
  for (int k = 0; k < count; ++k) {
    const double value = cosine(profile, model_.profiles.column(k), cohort().channels);
    if (value > best.cosine) best = {k, value};
  }
  return best;
}

bool SignatureSearch::has_room(const SparseModel& model) const {
  return model.n_new() < std::min(cohort().channels, cohort().samples());
}

Split SignatureSearch::strongest_split(const SparseModel& model,
                                       const std::vector<bool>& tried) const {
  const Eigen::MatrixXf residuals = standard_residuals(fitter_, model);
  Split best{-1, 0, {}};
  for (int k = 0; k < model.size(); ++k) {
    if (tried[k]) continue;
    Split candidate = find_split(fitter_, model, residuals, k);
    if (candidate.strength > best.strength) best = std::move(candidate);
  }
  return best;
}

bool SignatureSearch::accept(SparseModel trial, double allowance) {
  const double goal = model_.evidence + kLeastGain - allowance;
  fitter_.fit(trial, options_.trial_rounds, goal);
  const bool is_unused = trial.size() > model_.size() && trial.occurrences.back().carriers < 0.5;
  if (!(trial.evidence > goal) || is_unused) return false;
  // What is left to gain here must not be credited to the next change.
  if (trial.evidence < goal + kDecisive * cohort().samples()) {
    fitter_.fit(trial, options_.settling_rounds);
  }
  model_ = std::move(trial);
  return true;
}

// A missing signature passes for noise, which then hides it. So the best split is judged once more,
// under the noise that it leaves.
bool SignatureSearch::split_under_own_noise() {
  const Split best = strongest_split(model_, std::vector<bool>(model_.size()));
  if (best.strength < kLeastStrength || !has_room(model_)) return false;
  SparseModel trial = with_split(fitter_, model_, best);
  fitter_.fit(trial, options_.settling_rounds);
  fitter_.update_noise(trial);
  fitter_.fit(model_, options_.trial_rounds);
  if (accept(std::move(trial))) return true;
  settle();
  return false;
}

// Splitting a signature finds those that many samples carry. One sample's residual finds rare ones.
bool SignatureSearch::grow() {
  const int before = model_.size();
  std::vector<bool> seeded(cohort().samples()), split;
  int failed_splits = 0, failed_seeds = 0;
  while (std::min(failed_splits, failed_seeds) < options_.patience && has_room(model_)) {
    const int size = model_.size();
    if (failed_splits++ < options_.patience) {
      split.resize(size);
      const Split best = strongest_split(model_, split);
      if (best.signature >= 0 && accept(with_split(fitter_, model_, best))) {
        failed_splits = 0;
      } else if (best.signature >= 0) {
        split[best.signature] = true;
      }
    }
    if (failed_seeds++ < options_.patience && has_room(model_)) {
      const int worst = worst_sample(model_, seeded);
      if (worst >= 0) seeded[worst] = true;
      if (worst >= 0 && accept(with_leftover(fitter_, model_, worst))) failed_seeds = 0;
    }
    if (model_.size() > size) fitter_.update_noise(model_);
  }
  return split_under_own_noise() || model_.size() > before;
}

void SignatureSearch::unblend() {
  for (int k = model_.n_known; k < model_.size(); ++k) {
    SparseModel trial = with_unblended(fitter_, model_, k);
    if (cosine(trial.profiles.column(k), model_.profiles.column(k), cohort().channels) >
        kUnchangedCosine)
      continue;
    int added = 0;
    for (int sample = 0; sample < cohort().samples(); ++sample) {
      added += trial.samples[sample].size > model_.samples[sample].size;
    }
    accept(std::move(trial), options_.unblending_allowance * added);
  }
}

void SignatureSearch::prune() {
  support_.assign(model_.size(), 0);
  for (int k = model_.size() - 1; k >= model_.n_known && model_.size() > 1; --k) {
    const bool must_go = model_.occurrences[k].carriers < 0.5 ||
                         nearest(model_.profiles.column(k), k).cosine > options_.duplicate_cosine;
    SparseModel trial = without(fitter_, model_, k);
    fitter_.fit(trial, 1);
    support_[k] = model_.evidence - trial.evidence;
    const bool may_go = support_[k] < kDecisive * cohort().samples();
    if ((must_go || may_go) && accept(std::move(trial), must_go ? HUGE_VAL : 2 * kLeastGain)) {
      support_.erase(support_.begin() + k);
      if (must_go) fitter_.fit(model_, options_.settling_rounds);
    }
  }
}

void SignatureSearch::settle() {
  fitter_.fit(model_, options_.settling_rounds);
  fitter_.update_noise(model_);
  fitter_.fit(model_, 1);
}

void SignatureSearch::offer(MatrixView<const double> profiles) {
  for (int i = 0; i < profiles.cols && has_room(model_); ++i) {
    const double* profile = profiles.column(i);
    const Nearest rival = nearest(profile, model_.size());
    if (rival.cosine > kSameCosine || accept(with_profile(fitter_, model_, profile))) continue;
    if (rival.cosine > kRivalCosine && rival.signature >= model_.n_known) {
      accept(with_replaced(fitter_, model_, rival.signature, profile));
    }
  }
}

void SignatureSearch::run(int cycles) {
  for (int cycle = 0; cycle < cycles && (grow() || cycle == 0); ++cycle) {
    settle();
    unblend();
    settle();
    prune();
  }
}

void SignatureSearch::confirm(const std::vector<MatrixView<const double>>& resamples,
                              double resampled) {
  const int before = model_.size();
  for (int k = before - 1; k >= model_.n_known && model_.size() > 1; --k) {
    if (resampled < 0.5 && resampled * model_.occurrences[k].carriers < kAmpleCarriers) continue;
    const auto confirms = [&](MatrixView<const double> found) {
      for (int l = 0; l < found.cols; ++l) {
        if (cosine(found.column(l), model_.profiles.column(k), found.rows) >=
            options_.confirming_cosine)
          return true;
      }
      return false;
    };
    const std::size_t votes = std::count_if(resamples.begin(), resamples.end(), confirms);
    if (2 * votes < resamples.size()) model_ = without(fitter_, model_, k);
  }
  if (model_.size() == before) return;
  settle();
  prune();
}

std::map<int, double> SignatureSearch::evidence_curve() {
  std::map<int, double> curve{{model_.n_new(), 0}};
  SparseModel other = model_;
  std::vector<double> support = support_;
  while (other.n_new() > 0 && other.size() > 1) {
    const auto weakest = std::min_element(support.begin() + other.n_known, support.end());
    other = without(fitter_, other, static_cast<int>(weakest - support.begin()));
    support.erase(weakest);
    fitter_.fit(other, other.size() + kStepsBeyond < model_.size() ? 2 : options_.trial_rounds);
    curve[other.n_new()] = other.evidence - model_.evidence;
  }
  other = model_;
  for (int step = 0; step < kStepsBeyond && has_room(other); ++step) {
    const Split split = strongest_split(other, std::vector<bool>(other.size()));
    SparseModel best =
        with_leftover(fitter_, other, worst_sample(other, std::vector<bool>(cohort().samples())));
    fitter_.fit(best, options_.trial_rounds);
    if (split.signature >= 0) {
      other = with_split(fitter_, other, split);
      fitter_.fit(other, options_.trial_rounds, best.evidence);
    }
    if (split.signature < 0 || best.evidence > other.evidence) other = std::move(best);
    curve[other.n_new()] = other.evidence - model_.evidence;
  }
  return curve;
}

}  // namespace sigsift
