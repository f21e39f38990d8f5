// Kernel file (see compile_kernels.h): small dense algebra on chosen columns of a PaddedMatrix.
// `chosen` holds `n` column numbers. Vectors over the rows have the matrix's padded length.

template <int kVectors>
SIGSIFT_INLINE void mix_rows(const PaddedMatrix& matrix, const int* chosen, const double* amounts,
                             int n, int row, double* mixture) {
  Doubles totals[kVectors] = {};
  for (int k = 0; k < n; ++k) {
    const double* column = matrix.column(chosen[k]) + row;
    SIGSIFT_UNROLL
    for (int v = 0; v < kVectors; ++v) totals[v] += amounts[k] * load(column + v * kLanes<double>);
  }
  SIGSIFT_UNROLL
  for (int v = 0; v < kVectors; ++v) store(mixture + row + v * kLanes<double>, totals[v]);
}

// mixture = the sum of amounts[k] * column chosen[k]
inline void mix(const PaddedMatrix& matrix, const int* chosen, const double* amounts, int n,
                double* mixture) {
  constexpr int kStep = kLanes<double>;
  const int length = matrix.length();
  int row = 0;
  for (; row + 12 * kStep <= length; row += 12 * kStep) {
    mix_rows<12>(matrix, chosen, amounts, n, row, mixture);
  }
  for (; row + 4 * kStep <= length; row += 4 * kStep) {
    mix_rows<4>(matrix, chosen, amounts, n, row, mixture);
  }
  for (; row < length; row += kStep) mix_rows<1>(matrix, chosen, amounts, n, row, mixture);
}

template <int kColumns>
SIGSIFT_INLINE void dots_block(const PaddedMatrix& matrix, const int* chosen, int n,
                               const double* x, double* products) {
  const double* columns[kColumns];
  SIGSIFT_UNROLL
  for (int c = 0; c < kColumns; ++c) columns[c] = matrix.column(chosen[std::min(c, n - 1)]);
  Doubles totals[kColumns] = {};
  for (int i = 0; i < matrix.length(); i += kLanes<double>) {
    const Doubles values = load(x + i);
    SIGSIFT_UNROLL
    for (int c = 0; c < kColumns; ++c) totals[c] += values * load(columns[c] + i);
  }
  SIGSIFT_UNROLL
  for (int c = 0; c < kColumns; c += 4) {
    store_sums(products + c, totals[c], totals[c + 1], totals[c + 2], totals[c + 3]);
  }
}

// products[k] = x . column chosen[k]. Also overwrites `products` up to the next multiple of 4.
inline void dots(const PaddedMatrix& matrix, const int* chosen, int n, const double* x,
                 double* products) {
  int k = 0;
  for (; k + 4 < n; k += 8) dots_block<8>(matrix, chosen + k, n - k, x, products + k);
  if (k < n) dots_block<4>(matrix, chosen + k, n - k, x, products + k);
}

template <int kRight>
SIGSIFT_INLINE void cross_block(const PaddedMatrix& left, const PaddedMatrix& right, int first,
                                PaddedMatrix& products) {
  for (int k = 0; k < left.cols(); k += 4) {
    const double* columns[4];
    SIGSIFT_UNROLL
    for (int c = 0; c < 4; ++c) columns[c] = left.column(std::min(k + c, left.cols() - 1));
    Doubles totals[kRight][4] = {};
    for (int i = 0; i < left.length(); i += kLanes<double>) {
      SIGSIFT_UNROLL
      for (int r = 0; r < kRight; ++r) {
        const Doubles values = load(right.column(first + r) + i);
        SIGSIFT_UNROLL
        for (int c = 0; c < 4; ++c) totals[r][c] += values * load(columns[c] + i);
      }
    }
    SIGSIFT_UNROLL
    for (int r = 0; r < kRight; ++r) {
      store_sums(products.column(first + r) + k, totals[r][0], totals[r][1], totals[r][2],
                 totals[r][3]);
    }
  }
}

// products = left' right, for the first `n` columns of `right`. Junk may enter the padding.
inline void cross_products(const PaddedMatrix& left, const PaddedMatrix& right, int n,
                           PaddedMatrix& products) {
  int first = 0;
  // Only AVX-512 has the registers for sixteen sums.
  for (; kLanes<double> == 8 && first + 4 <= n; first += 4)
    cross_block<4>(left, right, first, products);
  for (; first + 2 <= n; first += 2) cross_block<2>(left, right, first, products);
  if (first < n) cross_block<1>(left, right, first, products);
}

SIGSIFT_INLINE void multiply(const double* x, const double* y, int length, double* product) {
  for (int i = 0; i < length; i += kLanes<double>) store(product + i, load(x + i) * load(y + i));
}

// The lower triangle of S' diag(weights) S, with entry (a, b <= a) at gram[a * stride + b]. What
// lies above the diagonal is overwritten with junk. `stride` is at least padded(n).
inline void weighted_gram(const PaddedMatrix& matrix, const int* chosen, int n,
                          const double* weights, double* scratch, double* gram, int stride) {
  for (int a = 0; a < n; ++a) {
    multiply(weights, matrix.column(chosen[a]), matrix.length(), scratch);
    dots(matrix, chosen, a + 1, scratch, gram + a * stride);
  }
}

// Replaces a lower triangle laid out as above by its Cholesky factor L, with 1 / L(a, a) on the
// diagonal. False if the matrix is not positive definite.
inline bool cholesky(double* lower, int n, int stride) {
  for (int b = 0; b < n; ++b) {
    double* pivot_row = lower + b * stride;
    // By columns, so that the rows' sums are independent and overlap in the processor.
    for (int a = b; a < n; ++a) {
      double* row = lower + a * stride;
      double rest = row[b];
      for (int c = 0; c < b; ++c) rest -= row[c] * pivot_row[c];
      if (a == b && !(rest > 0)) return false;
      row[b] = a == b ? 1 / std::sqrt(rest) : rest * pivot_row[b];
    }
  }
  return true;
}

// x = inverse(L) x
inline void forward_solve(const double* factor, int n, int stride, double* x) {
  for (int a = 0; a < n; ++a) {
    const double* row = factor + a * stride;
    double rest = x[a];
    for (int b = 0; b < a; ++b) rest -= row[b] * x[b];
    x[a] = rest * row[a];
  }
}

// x = inverse(L L') x
inline void cholesky_solve(const double* factor, int n, int stride, double* x) {
  forward_solve(factor, n, stride, x);
  for (int a = n - 1; a >= 0; --a) {
    const double* row = factor + a * stride;
    const double solved = x[a] *= row[a];
    for (int b = 0; b < a; ++b) x[b] -= row[b] * solved;
  }
}
