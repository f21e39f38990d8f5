// Kernel file: see numeric/compile_kernels.h.

// clang-format off
#include "numeric/linear_kernels.h"
#include "numeric/gram_inverse_kernels.h"
#include "numeric/quadratic_kernels.h"
#include "numeric/likelihood_kernels.h"
#include "fit/projection_kernels.h"
// clang-format on

// Makes the choices of the plain procedure, which refits without every signature at every step,
// but finishes only the refits that can win. The signatures that have a share and may be removed
// are the contenders; those without a share are idle.
class EmFitter final : public SampleFitter {
 public:
  explicit EmFitter(const EmProblem& problem)
      : problem_(problem),
        count_(problem.signatures.cols()),
        solver_(problem.signatures, problem.channels),
        model_(std::make_unique<Model>(problem.signatures)),
        projection_(problem.signatures),
        shares_(padded(count_)),
        warm_start_(padded(count_)),
        removals_(count_),
        removal_shares_(count_, count_) {}

  void set_sample(int sample) override {
    has_warm_start_ = false;
    const SignatureRules& rules = problem_.options.rules;
    if (rules.candidates.data == nullptr && !candidates_.empty()) return;
    candidates_.clear();
    for (int k = 0; k < count_; ++k) {
      if (rules.is_candidate(k, sample)) candidates_.push_back(k);
    }
    impossible_.clear();
    for (int i = 0; i < problem_.channels; ++i) {
      bool possible = false;
      for (std::size_t a = 0; a < candidates_.size() && !possible; ++a) {
        possible = problem_.signatures.column(candidates_[a])[i] > kLeastProbability;
      }
      if (!possible) impossible_.push_back(i);
    }
  }

  void expect_resamples(const double* counts) override {
    solver_.set_counts(counts);
    solver_.use(*model_);
    solver_.start_cold(candidates_);
    solver_.solve(candidates_, 0);
    copy(solver_.shares(), count_, warm_start_.data());
    has_warm_start_ = true;
  }

  FitStatus fit(const double* counts, double* exposures) override {
    allowed_ = candidates_;
    solver_.set_counts(counts);
    solver_.use(*model_);
    if (has_warm_start_) {
      solver_.start_from(warm_start_.data());
    } else {
      solver_.start_cold(allowed_);
    }
    const LikelihoodSolver::Outcome full = solver_.solve(allowed_, 0);
    copy(solver_.shares(), count_, shares_.data());
    cosine_ = full.cosine;
    kkt_ = full.kkt;
    if (problem_.options.prune > 0) prune(full.cosine - problem_.options.prune);

    double unexplained = 0;
    for (const int i : impossible_) unexplained += counts[i];
    write_exposures(std::accumulate(counts, counts + problem_.channels, 0.0) - unexplained,
                    exposures);
    return {solver_.iterations(), kkt_, kkt_ <= LikelihoodSolver::kTolerance, unexplained > 0};
  }

 private:
  // Cosines closer than this are equal, given how exactly the maxima are found.
  static constexpr double kTie = 1e-10;
  static constexpr double kUnknown = 2;  // Above every cosine.

  using Model = LikelihoodSolver::Model;

  // What is known of the refit without a signature.
  struct Removal {
    LikelihoodSolver::Outcome outcome;
    double cost;  // The likelihood that it is expected to lose, up to a factor.
    // Where its last refit ended, if it has had one, and the costs of the removals made since.
    std::unique_ptr<Model> model;
    double lag;

    bool is_known() const { return outcome.ceiling < kUnknown; }
    void forget() { outcome = {0, kUnknown, true, 0}; }
  };

  void prune(double least_cosine) {
    for (const int k : allowed_) {
      removals_[k].forget();
      release_model(removals_[k]);
    }
    list_contenders();
    projection_.clear();
    int removed = -1;
    while (allowed_.size() > 1) {
      projection_.update(allowed_, removed, solver_.profile());
      // Removing an idle signature changes nothing, so a contender must beat the present fit.
      const int idle = first_idle();
      const int best = best_removal(idle < 0 ? least_cosine : cosine_ + kTie);
      if (best < 0 && idle < 0) return;
      removed = best < 0 ? idle : best;
      allowed_.erase(std::find(allowed_.begin(), allowed_.end(), removed));
      for (const int k : contenders_) {
        if (k != removed && removal_shares_.column(k)[removed] > 0) removals_[k].forget();
      }
      if (best >= 0) adopt_refit_without(best);
    }
  }

  void adopt_refit_without(int signature) {
    Removal& made = removals_[signature];
    cosine_ = made.outcome.cosine;
    copy(removal_shares_.column(signature), count_, shares_.data());
    model_.swap(made.model);
    for (const int k : contenders_) {
      removals_[k].lag += made.cost;
      if (shares_[k] > 0) continue;
      removals_[k].forget();
      release_model(removals_[k]);
    }
    list_contenders();
  }

  void release_model(Removal& removal) {
    if (removal.model) spare_models_.push_back(std::move(removal.model));
  }

  bool is_removable(int k) const { return !problem_.options.rules.keep[k]; }

  int first_idle() const {
    for (const int k : allowed_) {
      if (shares_[k] == 0 && is_removable(k)) return k;
    }
    return -1;
  }

  // The cheapest come first, since they are the likely winners.
  void list_contenders() {
    contenders_.clear();
    solver_.use(*model_);
    solver_.refresh_model(allowed_, shares_.data());
    const GramInverse& inverse = model_->free.inverse();
    for (const int k : allowed_) {
      if (shares_[k] == 0 || !is_removable(k)) continue;
      const int position = inverse.position_of(k);
      removals_[k].cost =
          position < inverse.size() ? shares_[k] * shares_[k] / inverse.diagonal(position) : 0;
      auto place = contenders_.begin();
      while (place != contenders_.end() && removals_[*place].cost <= removals_[k].cost) ++place;
      contenders_.insert(place, k);
    }
  }

  // Gives a rough refit to each contender that might leave a cosine above `least`, and ranks those
  // that still might, by that estimate.
  void list_finalists(double least) {
    finalists_.clear();
    double bar = least;
    for (const int k : contenders_) {
      const LikelihoodSolver::Outcome& outcome = removals_[k].outcome;
      if (!removals_[k].is_known() && !projection_.rules_out(k, bar)) refit_without(k, kUnknown);
      if (outcome.ceiling <= least) continue;
      bar = std::max(bar, outcome.cosine - (outcome.ceiling - outcome.cosine));
      auto place = finalists_.begin();
      while (place != finalists_.end() && removals_[*place].outcome.cosine >= outcome.cosine) {
        ++place;
      }
      finalists_.insert(place, k);
    }
  }

  // The contender whose removal leaves the highest cosine, if that is above `least`; else -1.
  int best_removal(double least) {
    list_finalists(least);
    int best = -1;
    for (const int k : finalists_) {
      const LikelihoodSolver::Outcome& outcome = removals_[k].outcome;
      const double bar =
          best < 0 ? least
                   : std::max(least, removals_[best].outcome.cosine + (k < best ? -kTie : kTie));
      if (outcome.ceiling > bar && outcome.gave_up) {
        if (projection_.rules_out(k, bar)) continue;
        refit_without(k, bar);
      }
      if (outcome.ceiling > bar) best = k;
    }
    return best;
  }

  // Starts from the present fit or from the last refit without this signature, whichever is nearer.
  void refit_without(int signature, double bar) {
    // A checkpoint reads the clock, which costs a twentieth of a small refit.
    if (++refits_ % 16 == 0) checkpoint();
    Removal& removal = removals_[signature];
    if (!removal.model) {
      removal.model = spare_model();
      removal.model->assign(*model_);
    } else if (!removal.model->usable || removal.lag > 2 * removal.cost) {
      removal.model->assign(*model_);
    }
    removal.lag = 0;
    others_ = allowed_;
    others_.erase(std::find(others_.begin(), others_.end(), signature));
    solver_.use(*removal.model);
    solver_.resume(others_);
    removal.outcome = solver_.solve(others_, bar);
    copy(solver_.shares(), count_, removal_shares_.column(signature));
    if (!removal.outcome.gave_up) kkt_ = std::max(kkt_, removal.outcome.kkt);
  }

  std::unique_ptr<Model> spare_model() {
    if (spare_models_.empty()) return std::make_unique<Model>(problem_.signatures);
    std::unique_ptr<Model> model = std::move(spare_models_.back());
    spare_models_.pop_back();
    return model;
  }

  void write_exposures(double mutations, double* exposures) {
    // If the counts are exactly a mixture, absent signatures keep shares near the tolerance.
    const double least_share = std::min(1e-7, 1e-3 / mutations);
    double total = 0;
    for (const int k : allowed_) total += exposures[k] = shares_[k] < least_share ? 0 : shares_[k];
    for (const int k : allowed_) exposures[k] *= mutations / total;
  }

  const EmProblem& problem_;
  int count_;
  LikelihoodSolver solver_;
  std::vector<int> candidates_, allowed_, others_;
  std::vector<int> impossible_;  // Channels that no candidate can produce.

  std::unique_ptr<Model> model_;  // Of the present fit.
  ProjectionBound projection_;
  AlignedVector<double> shares_, warm_start_;
  bool has_warm_start_ = false;
  double cosine_ = 0;
  double kkt_ = 0;  // The worst of all finished fits, since any of them can sway a choice.

  std::vector<int> contenders_, finalists_;
  std::vector<std::unique_ptr<Model>> spare_models_;
  std::vector<Removal> removals_;
  PaddedMatrix removal_shares_;
  unsigned refits_ = 0;
};

inline std::unique_ptr<SampleFitter> make_em_fitter(const EmProblem& problem) {
  return std::make_unique<EmFitter>(problem);
}
