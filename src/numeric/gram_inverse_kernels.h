// Kernel file (see compile_kernels.h); needs linear_kernels.h.

// The inverse of S' diag(weights) S over a set of columns of S that changes one at a time.
// Vectors over the members hold padded(size() + 1) values.
class GramInverse {
 public:
  explicit GramInverse(const PaddedMatrix& columns)
      : columns_(columns),
        members_(columns.cols() + 1),
        weights_(columns.length()),
        weighted_(columns.length()),
        products_(padded(columns.cols() + 1)),
        coefficients_(products_.size()) {}

  int size() const { return size_; }
  const int* members() const { return members_.data(); }
  const double* weights() const { return weights_.data(); }
  double diagonal(int position) const { return inverse_.column(position)[position]; }

  // size() for a column that is no member.
  int position_of(int column) const {
    int position = 0;
    while (position < size_ && members_[position] != column) ++position;
    return position;
  }

  // Empties the set, and returns the weights for the caller to fill.
  double* restart() {
    size_ = 0;
    return weights_.data();
  }

  void assign(const GramInverse& other) {
    reserve(other.size_);
    size_ = other.size_;
    std::copy_n(other.members(), size_, members_.data());
    copy(other.weights(), columns_.length(), weights_.data());
    for (int a = 0; a < size_; ++a)
      copy(other.inverse_.column(a), padded(size_), inverse_.column(a));
  }

  // x = inverse * y
  void solve(const double* y, double* x) const {
    for (int b = 0; b <= size_; b += kBlock) {
      Doubles even[kVectors] = {}, odd[kVectors] = {};
      int a = b < size_ ? 0 : size_;
      for (; a + 1 < size_; a += 2) {
        accumulate(even, y[a], inverse_.column(a) + b);
        accumulate(odd, y[a + 1], inverse_.column(a + 1) + b);
      }
      if (a < size_) accumulate(even, y[a], inverse_.column(a) + b);
      SIGSIFT_UNROLL
      for (int v = 0; v < kVectors; ++v) store(x + b + v * kLanes<double>, even[v] + odd[v]);
    }
  }

  // Makes a column the newcomer, to which the next five functions refer.
  void consider(int column) {
    newcomer_ = members_[size_] = column;
    multiply(weights(), columns_.column(column), columns_.length(), weighted_.data());
    dots(columns_, members(), size_ + 1, weighted_.data(), products_.data());
    norm_ = products_[size_];
  }

  const double* weighted() const { return weighted_.data(); }
  double squared_norm() const { return norm_; }

  // Its weighted product with a mixture of the members.
  double product_with(const double* amounts) const {
    return short_dot(products_.data(), amounts, size_);
  }

  // Regresses it on the members: sets coefficients(), and returns the squared norm of the rest.
  double project() {
    solve(products_.data(), coefficients_.data());
    return rest_ = norm_ - product_with(coefficients_.data());
  }

  const double* coefficients() const { return coefficients_.data(); }

  // Follows a project() that left a positive rest.
  void admit() {
    reserve(size_ + 1);
    if (size_ % kBlock == 0) {
      for (int a = 0; a < size_; ++a) clear_block(inverse_.column(a) + size_);
    }
    for (int b = 0; b <= size_; b += kBlock) clear_block(inverse_.column(size_) + b);
    members_[size_] = newcomer_;
    coefficients_[size_++] = -1;
    add_outer_product(1 / rest_);
  }

  // The last member moves into the gap.
  void drop(int position) {
    copy(inverse_.column(position), padded(size_), coefficients_.data());
    add_outer_product(-1 / diagonal(position));
    const int last = --size_;
    copy(inverse_.column(last), padded(last + 1), inverse_.column(position));
    for (int a = 0; a < last; ++a) {
      double* row = inverse_.column(a);
      row[position] = row[last];
      row[last] = 0;
    }
    members_[position] = members_[last];
    products_[position] = products_[last];
  }

 private:
  // The rows of the inverse are worked on in blocks of this many.
  static constexpr int kBlock = padded(1), kVectors = kBlock / kLanes<double>;

  static SIGSIFT_INLINE void clear_block(double* block) {
    SIGSIFT_UNROLL
    for (int v = 0; v < kVectors; ++v) store(block + v * kLanes<double>, Doubles{});
  }

  // Room is made on demand, as few of many columns are ever members together.
  void reserve(int size) {
    if (size <= inverse_.cols()) return;
    const int room = padded(size + size / 4);
    PaddedMatrix larger(room, room);
    for (int a = 0; a < size_; ++a) copy(inverse_.column(a), padded(size_), larger.column(a));
    inverse_ = std::move(larger);
  }

  void add_outer_product(double scale) {
    const double* u = coefficients_.data();
    const int size = size_, stride = inverse_.length();
    for (int b = 0; b < size; b += kBlock) {
      Doubles scaled[kVectors] = {};
      accumulate(scaled, scale, u + b);
      double* block = inverse_.column(0) + b;
      for (int a = 0; a < size; ++a, block += stride) {
        const double factor = u[a];
        SIGSIFT_UNROLL
        for (int v = 0; v < kVectors; ++v) {
          double* entry = block + v * kLanes<double>;
          store(entry, load(entry) + factor * scaled[v]);
        }
      }
    }
  }

  const PaddedMatrix& columns_;
  int size_ = 0;
  std::vector<int> members_;
  PaddedMatrix inverse_;  // Zero from size_ to the end of that block, in each used column.
  AlignedVector<double> weights_, weighted_, products_, coefficients_;
  int newcomer_ = 0;
  double norm_ = 0, rest_ = 0;
};
