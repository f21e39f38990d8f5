// Kernel file (see numeric/compile_kernels.h); needs gram_inverse_kernels.h.

// No mixture of some signatures is closer to a profile than its least-squares projection on them,
// which so caps the cosine of every refit.
class ProjectionBound {
 public:
  explicit ProjectionBound(const PaddedMatrix& signatures)
      : signatures_(signatures),
        inverse_(signatures),
        started_(signatures),
        products_(padded(signatures.cols() + 1)),
        coefficients_(products_.size()) {}

  // Nearly as many signatures as channels can match any profile, and the bound says nothing.
  void clear() {
    usable_ = false;
    next_try_ = signatures_.length() * 3 / 4;
  }

  // Follows a set that has lost at most the signature `removed` since the last call.
  void update(const std::vector<int>& allowed, int removed, const double* profile) {
    if (usable_) {
      const int position = inverse_.position_of(removed);
      inverse_.drop(position);
      products_[position] = products_[inverse_.size()];
    } else if (static_cast<int>(allowed.size()) > next_try_ || !start(allowed, profile)) {
      return;
    }
    inverse_.solve(products_.data(), coefficients_.data());
    explained_ = short_dot(products_.data(), coefficients_.data(), inverse_.size());
  }

  // Whether no mixture without `signature` can reach `cosine`.
  bool rules_out(int signature, double cosine) const {
    if (!usable_ || cosine <= 0) return false;
    const int position = inverse_.position_of(signature);
    const double lost =
        coefficients_[position] * coefficients_[position] / inverse_.diagonal(position);
    return explained_ - lost < (cosine * cosine - kRounding) * squared_norm_;
  }

 private:
  // Of a signature's squared norm, what the others must leave for kRounding to hold.
  static constexpr double kLeastRest = 1e-4, kRounding = 1e-6;

  bool start(const std::vector<int>& allowed, const double* profile) {
    const int length = signatures_.length();
    next_try_ = static_cast<int>(allowed.size()) * 3 / 4;
    if (allowed != started_set_) {
      std::fill_n(inverse_.restart(), length, 1.0);
      for (const int k : allowed) {
        inverse_.consider(k);
        if (inverse_.project() < kLeastRest * inverse_.squared_norm()) return false;
        inverse_.admit();
      }
      started_.assign(inverse_);
      started_set_ = allowed;
    } else {
      inverse_.assign(started_);
    }
    dots(signatures_, inverse_.members(), inverse_.size(), profile, products_.data());
    squared_norm_ = dot(profile, profile, length);
    return usable_ = true;
  }

  const PaddedMatrix& signatures_;
  GramInverse inverse_;
  // The last start, which the next sample is likely to share.
  GramInverse started_;
  std::vector<int> started_set_;
  AlignedVector<double> products_, coefficients_;
  double explained_ = 0, squared_norm_ = 0;
  bool usable_ = false;
  int next_try_ = 0;  // The size of set at which to start, or to try again after failing to.
};
