// Kernel file (see compile_kernels.h); needs quadratic_kernels.h.

// Maximises the multinomial likelihood of a mixture of signatures, by minimising
//   sum(x) - sum(p * log(S x))  over x >= 0,
// for a profile p. Columns of S sum to 1, so the minimum has sum(x) = 1. S has no zeros.
//
// An EM step corrects shares that are far too small, which Newton's method would only double. Other
// steps minimise a quadratic model, whose Hessian is kept for as long as it is still close.
class LikelihoodSolver {
 public:
  struct Outcome {
    double cosine;   // Of the fit with the profile.
    double ceiling;  // On the cosine of the maximum; the same unless the solver gave up.
    bool gave_up;
    double kkt;
  };

  static constexpr double kTolerance = 1e-10;

  // Shares with a Hessian from near them, from which the solver can resume.
  struct Model {
    explicit Model(const PaddedMatrix& signatures) : free(signatures), scale(signatures.length()) {}

    void assign(const Model& other) {
      free.assign(other.free);
      copy(other.scale.data(), static_cast<int>(scale.size()), scale.data());
      usable = other.usable;
    }

    ActiveSet free;
    AlignedVector<double> scale;  // 1 / mixture where the Hessian was taken.
    bool usable = false;
  };

  LikelihoodSolver(const PaddedMatrix& signatures, int channels)
      : signatures_(signatures),
        channels_(channels),
        length_(signatures.length()),
        profile_(length_),
        mixture_(length_),
        proposal_(length_),
        reciprocal_(length_),
        ratio_(length_),
        model_ratio_(length_),
        shares_(padded(signatures.cols())),
        previous_(shares_.size()),
        gradient_(shares_.size()),
        packed_(padded(signatures.cols() + 1)),
        used_(signatures.cols() + 1),
        entrants_(signatures.cols() + 1) {}

  const double* profile() const { return profile_.data(); }
  const double* shares() const { return shares_.data(); }
  int iterations() const { return iterations_; }

  void set_counts(const double* counts) {
    std::copy_n(counts, channels_, profile_.data());
    Doubles total{};
    for (int i = 0; i < length_; i += kStep) total += load(profile() + i);
    const double scale = 1 / sum(total);
    for (int i = 0; i < length_; i += kStep) store(&profile_[i], scale * load(profile() + i));
    profile_norm_ = std::sqrt(dot(profile(), profile(), length_));
    iterations_ = 0;
  }

  // The model that the calls to come start from and update.
  void use(Model& model) { model_ = &model; }

  void start_from(const double* shares) {
    copy(shares, signatures_.cols(), shares_.data());
    model_->usable = false;
  }

  // Starts from the few signatures that an EM step from equal shares favours.
  void start_cold(const std::vector<int>& allowed) {
    clear_shares();
    const int count = static_cast<int>(allowed.size()), kept = std::min(count, kColdStartSize);
    for (const int k : allowed) shares_[k] = 1.0 / count;
    mix_shares(allowed);
    evaluate();
    std::copy_n(allowed.data(), count, entrants_.data());
    sort_entrants(count, kept);
    clear_shares();
    for (int a = 0; a < kept; ++a) shares_[entrants_[a]] = 1.0 / kept;
    model_->usable = false;
  }

  // Starts from a usable model, less the signatures that are no longer `allowed`.
  void resume(const std::vector<int>& allowed) {
    clear_shares();
    for (const int k : allowed) shares_[k] = 1;
    ActiveSet& free = model_->free;
    int barred = 0;
    for (int a = 0; a < free.size(); ++a) {
      entrants_[barred] = free.members()[a];
      barred += shares_[free.members()[a]] == 0;
    }
    for (int a = 0; a < barred; ++a) free.expel(entrants_[a]);
    if (!take_model_amounts()) return start_cold(allowed);
    model_age_ = 0;
  }

  // Makes the model usable, and its Hessian that of `shares`.
  void refresh_model(const std::vector<int>& allowed, const double* shares) {
    copy(shares, signatures_.cols(), shares_.data());
    mix_shares(allowed);
    if (!model_->usable || drift(mixture_.data()) > kFreshDrift) {
      evaluate();
      rebuild_model(allowed);
    }
  }

  // Gives up as soon as it is clear that the maximum's cosine is below `bar`.
  Outcome solve(const std::vector<int>& allowed, double bar) {
    mix_shares(allowed);
    for (int round = 0;; ++round) {
      Gradient gradient = evaluate();
      if (gradient.kkt <= kTolerance || round == kMostRounds) {
        const int entrants = find_entrants(allowed, ratio_.data());
        for (int a = 0; a < entrants; ++a) {
          gradient.kkt = std::max(gradient.kkt, -gradient_[entrants_[a]]);
        }
        if (gradient.kkt <= kTolerance || round == kMostRounds) {
          const double cosine = compare(mixture_.data()).cosine;
          return {cosine, cosine, false, gradient.kkt};
        }
      }
      ++iterations_;
      if (gradient.steepest < -kEmGradient) {
        em_step(allowed);
        continue;
      }
      double drifted = model_->usable ? drift(mixture_.data()) : kMostDrift;
      if (is_stale(drifted)) {
        drifted = 0;
        if (!rebuild_model(allowed)) continue;
      }
      ++model_age_;
      const bool settled = propose(allowed);
      const Step step = assess_step();
      if (step.length < 1) {
        take_part_of_step(step.length, allowed);
        continue;
      }
      if (bar > 0 && step.largest_change < kMostDrift) {
        const auto [cosine, norm] = compare(proposal_.data());
        const double ceiling =
            cosine + (cosine < bar ? cosine_error(cosine, norm, drifted + step.largest_change) : 0);
        // A signature that has yet to enter could move the fit much further than this step did.
        if (ceiling < bar && (settled || find_model_entrants(allowed) == 0)) {
          return {cosine, ceiling, true, gradient.kkt};
        }
      }
      mixture_.swap(proposal_);
      used_count_ = model_->free.size();
      std::copy_n(model_->free.members(), used_count_, used_.data());
    }
  }

 private:
  static constexpr int kStep = kLanes<double>;
  static constexpr int kMostRounds = 1000;
  static constexpr int kColdStartSize = 12;
  static constexpr int kMostEntrants = 16;  // Tried in one step.
  static constexpr double kEmGradient = 0.5;
  // Drift is the largest relative change of an observed channel since the Hessian was taken.
  static constexpr double kMostDrift = 0.4, kFreshDrift = 0.005;
  static constexpr int kModelAge = 4;  // Steps after which only a fresh Hessian is kept.
  // A column is a mixture of the others if less of its squared norm is left than this.
  static constexpr double kDependent = 1e-8;

  struct Gradient {
    double kkt, steepest;
  };

  struct Comparison {
    double cosine, norm;
  };

  struct Step {
    double length, largest_change;
  };

  void clear_shares() {
    for (int k = 0; k < signatures_.cols(); k += kStep) store(&shares_[k], Doubles{});
  }

  bool take_model_amounts() {
    clear_shares();
    double total = 0;
    for (int a = 0; a < model_->free.size(); ++a) {
      total += shares_[model_->free.members()[a]] = model_->free.amounts()[a];
    }
    return total > 0;
  }

  void mix_shares(const std::vector<int>& allowed) {
    int count = 0;
    for (const int k : allowed) {
      used_[count] = k;
      packed_[count] = shares_[k];
      count += shares_[k] > 0;
    }
    used_count_ = count;
    mix(signatures_, used_.data(), packed_.data(), count, mixture_.data());
  }

  // A mixture as a divisor: the padding would give 0 / 0.
  static SIGSIFT_INLINE Doubles divisor(const double* mixture) {
    return maximum(load(mixture), broadcast(1e-150));
  }

  SIGSIFT_INLINE Doubles where_observed(int i, Doubles x) const {
    return load(profile() + i) > 0 ? x : Doubles{};
  }

  // The gradient of the signatures in use.
  Gradient evaluate() {
    for (int i = 0; i < length_; i += kStep) {
      const Doubles reciprocal = 1 / divisor(&mixture_[i]);
      store(&reciprocal_[i], reciprocal);
      store(&ratio_[i], load(profile() + i) * reciprocal);
    }
    dots(signatures_, used_.data(), used_count_, ratio_.data(), packed_.data());
    double steepest = 0, highest = 0;
    for (int a = 0; a < used_count_; ++a) {
      const double gradient = gradient_[used_[a]] = 1 - packed_[a];
      steepest = std::min(steepest, gradient);
      highest = std::max(highest, gradient);
    }
    return {std::max(highest, -steepest), steepest};
  }

  // Lists the unused signatures that would raise the likelihood, given profile / mixture, and sets
  // their gradient. Returns their number.
  int find_entrants(const std::vector<int>& allowed, const double* ratio) {
    int* entrants = entrants_.data();
    int unused = 0, count = 0;
    for (const int k : allowed) {
      entrants[unused] = k;
      unused += shares_[k] == 0;
    }
    dots(signatures_, entrants, unused, ratio, packed_.data());
    for (int a = 0; a < unused; ++a) {
      if (packed_[a] <= 1 + kTolerance / 2) continue;
      gradient_[entrants[a]] = 1 - packed_[a];
      entrants[count++] = entrants[a];
    }
    return count;
  }

  // The same by the model, at the proposal.
  int find_model_entrants(const std::vector<int>& allowed) {
    const double* weights = model_->free.inverse().weights();
    for (int i = 0; i < length_; i += kStep) {
      const Doubles step = load(&proposal_[i]) - load(&mixture_[i]);
      store(&model_ratio_[i], load(&ratio_[i]) - load(weights + i) * step);
    }
    return find_entrants(allowed, model_ratio_.data());
  }

  void em_step(const std::vector<int>& allowed) {
    for (int a = 0; a < used_count_; ++a) shares_[used_[a]] *= 1 - gradient_[used_[a]];
    mix_shares(allowed);
    model_->usable = false;
  }

  bool is_stale(double drifted) const {
    return drifted >= kMostDrift || (model_age_ >= kModelAge && drifted > kFreshDrift) ||
           model_age_ >= 3 * kModelAge;
  }

  double drift(const double* mixture) const {
    Doubles most{};
    for (int i = 0; i < length_; i += kStep) {
      const Doubles change = where_observed(i, load(mixture + i) * load(&model_->scale[i]) - 1);
      most = maximum(most, magnitude(change));
    }
    return largest(most);
  }

  // Takes the Hessian at the current shares. Signatures that the observed channels cannot tell
  // apart trade shares until one is out; the result is then false, and the gradient out of date.
  bool rebuild_model(const std::vector<int>& allowed) {
    ActiveSet& free = model_->free;
    GramInverse& inverse = free.inverse();
    double* weights = inverse.restart();
    for (int i = 0; i < length_; i += kStep) {
      const Doubles scale = load(&reciprocal_[i]);
      store(&model_->scale[i], scale);
      store(weights + i, load(&ratio_[i]) * scale);
    }
    bool independent = true;
    for (const int k : allowed) {
      if (shares_[k] == 0) continue;
      inverse.consider(k);
      double share = shares_[k];
      while (share > 0 && inverse.project() <= kDependent * inverse.squared_norm()) {
        const double slope =
            gradient_[k] - short_dot(inverse.coefficients(), pack_gradient(), free.size());
        share = free.trade(share, slope < -kTolerance / 4 ? 1 : -1);
        independent = false;
      }
      if (share > 0) free.admit(share);
    }
    model_->usable = true;
    model_age_ = 0;
    if (independent) return true;
    if (!take_model_amounts()) start_cold(allowed);
    mix_shares(allowed);
    return false;
  }

  double* pack_gradient() {
    for (int a = 0; a < model_->free.size(); ++a) packed_[a] = gradient_[model_->free.members()[a]];
    return packed_.data();
  }

  // Puts the `sorted` steepest of `count` entrants first.
  void sort_entrants(int count, int sorted) {
    for (int a = 0; a < sorted; ++a) {
      int steepest = a;
      for (int b = a + 1; b < count; ++b) {
        if (gradient_[entrants_[b]] < gradient_[entrants_[steepest]]) steepest = b;
      }
      std::swap(entrants_[a], entrants_[steepest]);
    }
  }

  // Moves the shares toward the model's minimum; their mixture is the proposal. True if no
  // signature had to enter, for then that minimum is reached.
  bool propose(const std::vector<int>& allowed) {
    ActiveSet& free = model_->free;
    GramInverse& inverse = free.inverse();
    previous_.swap(shares_);
    free.minimise(pack_gradient());
    mix_model_amounts();
    const int count = find_model_entrants(allowed), tried = std::min(count, kMostEntrants);
    if (count == 0) return true;
    sort_entrants(count, tried);
    for (int a = 0; a < tried; ++a) {
      const int k = entrants_[a];
      if (inverse.position_of(k) < free.size()) continue;
      inverse.consider(k);
      // Those that entered before it have changed its gradient.
      const double slope = gradient_[k] + (inverse.product_with(free.amounts()) -
                                           dot(inverse.weighted(), proposal_.data(), length_));
      if (slope < -kTolerance / 2) free.slide(0, slope);
    }
    mix_model_amounts();
    return false;
  }

  void mix_model_amounts() {
    ActiveSet& free = model_->free;
    take_model_amounts();
    mix(signatures_, free.members(), free.amounts(), free.size(), proposal_.data());
  }

  // How far toward the proposal the objective is sure to fall, without a logarithm:
  // -log(1 + r) is at most -r + r^2 / (2 (1 + min(r, 0))).
  Step assess_step() const {
    Doubles falls{}, rises{}, squares{}, gains{};
    for (int i = 0; i < length_; i += kStep) {
      const Doubles change = relative_change(i);
      falls = maximum(falls, -change);
      rises = maximum(rises, change);
      squares += load(profile() + i) * change * change;
      gains += load(profile() + i) * change - (load(&proposal_[i]) - load(&mixture_[i]));
    }
    const double gain = sum(gains), fall = largest(falls), change = std::max(fall, largest(rises));
    // Near the maximum the gain is lost in rounding, and any step is safe.
    if (change < 1e-6 || sum(squares) < 1.8 * gain * (1 - fall)) return {1, change};
    double length = fall > 0.99 ? 0.99 / fall : 1;
    for (int halvings = 0; halvings < 30 && gain > 0; ++halvings, length /= 2) {
      Doubles excess{};
      for (int i = 0; i < length_; i += kStep) {
        const Doubles r = relative_change(i);
        excess += load(profile() + i) * r * r / (1 + length * minimum(r, Doubles{}));
      }
      if (length * sum(excess) < 1.8 * gain) return {length, change};
    }
    return {0, change};
  }

  SIGSIFT_INLINE Doubles relative_change(int i) const {
    return where_observed(i, (load(&proposal_[i]) - load(&mixture_[i])) * load(&reciprocal_[i]));
  }

  void take_part_of_step(double length, const std::vector<int>& allowed) {
    for (const int k : allowed) shares_[k] = (1 - length) * previous_[k] + length * shares_[k];
    mix_shares(allowed);
    model_->usable = false;
    if (length > 0) return;
    evaluate();
    em_step(allowed);
  }

  // A mixture's cosine with the profile, and its own length.
  Comparison compare(const double* mixture) const {
    Doubles product{}, squares{};
    for (int i = 0; i < length_; i += kStep) {
      product += load(mixture + i) * load(profile() + i);
      squares += load(mixture + i) * load(mixture + i);
    }
    const double norm = std::sqrt(sum(squares));
    return {sum(product) / (norm * profile_norm_), norm};
  }

  // How far the cosine of the maximum can lie above that of the proposal. In each channel the model
  // errs by the step times the Hessian's relative error, which is about twice the channel's drift.
  // This allows twice that again, wholly in the direction that raises the cosine most. Lengths are
  // in the Fisher metric. A channel without mutations has no drift of its own, and gets the most.
  double cosine_error(double cosine, double norm, double most_drift) const {
    const double to_profile = 1 / profile_norm_, to_proposal = cosine / norm;
    Doubles slope{}, error{};
    for (int i = 0; i < length_; i += kStep) {
      const Doubles after = load(&proposal_[i]), before = load(&mixture_[i]);
      const Doubles metric = maximum(after, divisor(&mixture_[i]));
      const Doubles residual = to_profile * load(profile() + i) - to_proposal * after;
      slope += metric * residual * residual;
      const Doubles change = (after - before) / metric;
      const Doubles drift =
          load(profile() + i) > 0
              ? magnitude(change) + magnitude(before * load(&model_->scale[i]) - 1)
              : broadcast(most_drift);
      error += drift * drift * change * (after - before);
    }
    return 4 * std::sqrt(sum(slope) * sum(error)) / norm;
  }

  const PaddedMatrix& signatures_;
  int channels_, length_;
  Model* model_ = nullptr;
  int model_age_ = 0, iterations_ = 0, used_count_ = 0;
  double profile_norm_ = 0;
  // Per channel. `reciprocal_` is 1 / mixture, and `ratio_` is profile / mixture.
  AlignedVector<double> profile_, mixture_, proposal_, reciprocal_, ratio_, model_ratio_;
  AlignedVector<double> shares_, previous_, gradient_;  // Per signature.
  AlignedVector<double> packed_;                        // Scratch, per member of some list.
  std::vector<int> used_, entrants_;
};
