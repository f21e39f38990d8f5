// The vocabulary of kernels, compiled once per instruction set by compile_kernels.h. Vectors take
// the arithmetic operators, comparisons and `mask ? a : b`, with scalars broadcast.

using Doubles = double __attribute__((vector_size(SIGSIFT_VECTOR_BYTES)));
using Floats = float __attribute__((vector_size(SIGSIFT_VECTOR_BYTES)));

template <class T>
constexpr int kLanes = SIGSIFT_VECTOR_BYTES / sizeof(T);

SIGSIFT_INLINE Doubles broadcast(double x) { return x - Doubles{}; }
SIGSIFT_INLINE Floats broadcast(float x) { return x - Floats{}; }

template <class T>
using Vector = decltype(broadcast(T{}));

template <class T>
SIGSIFT_INLINE Vector<T> load(const T* from) {
  Vector<T> x;
  std::memcpy(&x, from, sizeof x);
  return x;
}

template <class T>
SIGSIFT_INLINE void store(T* to, Vector<T> x) {
  std::memcpy(to, &x, sizeof x);
}

template <class V>
SIGSIFT_INLINE V maximum(V a, V b) {
  return a > b ? a : b;
}

template <class V>
SIGSIFT_INLINE V minimum(V a, V b) {
  return a < b ? a : b;
}

#if SIGSIFT_VECTOR_BYTES == 32
// Against a constant, GCC makes two instructions of the comparison above.
SIGSIFT_INLINE Doubles maximum(Doubles a, Doubles b) { return _mm256_max_pd(a, b); }
SIGSIFT_INLINE Floats maximum(Floats a, Floats b) { return _mm256_max_ps(a, b); }
#endif

template <class V>
SIGSIFT_INLINE V magnitude(V x) {
  return maximum(x, -x);
}

SIGSIFT_INLINE double sum(Doubles x) {
#if SIGSIFT_VECTOR_BYTES == 64
  const __m256d four = __m256d{x[0], x[1], x[2], x[3]} + __m256d{x[4], x[5], x[6], x[7]};
  const __m128d two = _mm256_castpd256_pd128(four) + _mm256_extractf128_pd(four, 1);
#elif SIGSIFT_VECTOR_BYTES == 32
  const __m128d two = _mm256_castpd256_pd128(x) + _mm256_extractf128_pd(x, 1);
#else
  const Doubles two = x;
#endif
  return two[0] + two[1];
}

SIGSIFT_INLINE float sum(Floats x) {
  using Four = float __attribute__((vector_size(16)));
  Four parts[SIGSIFT_VECTOR_BYTES / sizeof(Four)];
  std::memcpy(parts, &x, sizeof x);
  Four four = parts[0];
  SIGSIFT_UNROLL
  for (int i = 1; i < kLanes<float> / 4; ++i) four += parts[i];
  return (four[0] + four[2]) + (four[1] + four[3]);
}

// Writes the sums of four vectors, for little more than the cost of one.
SIGSIFT_INLINE void store_sums(double* to, Doubles a, Doubles b, Doubles c, Doubles d) {
#if SIGSIFT_VECTOR_BYTES == 64
  const Doubles ab = _mm512_maskz_unpacklo_pd(0xff, a, b) + _mm512_maskz_unpackhi_pd(0xff, a, b);
  const Doubles cd = _mm512_maskz_unpacklo_pd(0xff, c, d) + _mm512_maskz_unpackhi_pd(0xff, c, d);
  const Doubles all = _mm512_permutex2var_pd(ab, __m512i{0, 1, 8, 9, 4, 5, 12, 13}, cd) +
                      _mm512_permutex2var_pd(ab, __m512i{2, 3, 10, 11, 6, 7, 14, 15}, cd);
  _mm256_storeu_pd(
      to, __m256d{all[0], all[1], all[2], all[3]} + _mm512_maskz_extractf64x4_pd(0xf, all, 1));
#elif SIGSIFT_VECTOR_BYTES == 32
  const Doubles ab = _mm256_hadd_pd(a, b), cd = _mm256_hadd_pd(c, d);
  store(to, _mm256_permute2f128_pd(ab, cd, 0x21) + _mm256_blend_pd(ab, cd, 0xc));
#else
  store(to, Doubles{a[0], b[0]} + Doubles{a[1], b[1]});
  store(to + 2, Doubles{c[0], d[0]} + Doubles{c[1], d[1]});
#endif
}

#if SIGSIFT_VECTOR_BYTES > 16
// Eight numbers with the same sum.
SIGSIFT_INLINE __m256 eight(Floats x) {
  __m256 parts[SIGSIFT_VECTOR_BYTES / 32];
  std::memcpy(parts, &x, sizeof x);
  return SIGSIFT_VECTOR_BYTES == 32 ? parts[0] : parts[0] + parts[SIGSIFT_VECTOR_BYTES / 64];
}
#endif

SIGSIFT_INLINE void store_sums(double* to, Floats a, Floats b, Floats c, Floats d) {
#if SIGSIFT_VECTOR_BYTES == 16
  to[0] = sum(a), to[1] = sum(b), to[2] = sum(c), to[3] = sum(d);
#else
  const __m256 all =
      _mm256_hadd_ps(_mm256_hadd_ps(eight(a), eight(b)), _mm256_hadd_ps(eight(c), eight(d)));
  _mm256_storeu_pd(to,
                   _mm256_cvtps_pd(_mm256_castps256_ps128(all) + _mm256_extractf128_ps(all, 1)));
#endif
}

SIGSIFT_INLINE void store_narrowed(float* to, Doubles x) {
  using Narrow = float __attribute__((vector_size(SIGSIFT_VECTOR_BYTES / 2)));
  const Narrow narrow = __builtin_convertvector(x, Narrow);
  std::memcpy(to, &narrow, sizeof narrow);
}

SIGSIFT_INLINE Doubles load_widened(const float* from) {
  float __attribute__((vector_size(SIGSIFT_VECTOR_BYTES / 2))) narrow;
  std::memcpy(&narrow, from, sizeof narrow);
  return __builtin_convertvector(narrow, Doubles);
}

SIGSIFT_INLINE void store_widened(double* to, Floats x) {
  using Narrow = float __attribute__((vector_size(SIGSIFT_VECTOR_BYTES / 2)));
  Narrow halves[2];
  std::memcpy(halves, &x, sizeof x);
  store(to, __builtin_convertvector(halves[0], Doubles));
  store(to + kLanes<double>, __builtin_convertvector(halves[1], Doubles));
}

SIGSIFT_INLINE double largest(Doubles x) {
#if SIGSIFT_VECTOR_BYTES == 64
  const __m256d four = maximum(__m256d{x[0], x[1], x[2], x[3]}, __m256d{x[4], x[5], x[6], x[7]});
  const __m128d two = maximum(_mm256_castpd256_pd128(four), _mm256_extractf128_pd(four, 1));
#elif SIGSIFT_VECTOR_BYTES == 32
  const __m128d two = maximum(_mm256_castpd256_pd128(x), _mm256_extractf128_pd(x, 1));
#else
  const Doubles two = x;
#endif
  return maximum(two[0], two[1]);
}

// Arrays below are padded() with zeros, and `length` includes the padding.

template <class T>
SIGSIFT_INLINE T dot(const T* x, const T* y, int length) {
  Vector<T> total{};
  for (int i = 0; i < length; i += kLanes<T>) total += load(x + i) * load(y + i);
  return sum(total);
}

// y += scale * x
template <class T>
SIGSIFT_INLINE void add_scaled(T* y, T scale, const T* x, int length) {
  for (int i = 0; i < length; i += kLanes<T>) store(y + i, load(y + i) + scale * load(x + i));
}

// totals += scale * block, for a block of as many vectors as there are totals.
template <class T, int Vectors>
SIGSIFT_INLINE void accumulate(Vector<T> (&totals)[Vectors], T scale, const T* block) {
  SIGSIFT_UNROLL
  for (int v = 0; v < Vectors; ++v) totals[v] += scale * load(block + v * kLanes<T>);
}

// Copies whole vectors, so up to the padded length.
template <class T>
SIGSIFT_INLINE void copy(const T* from, int length, T* to) {
  for (int i = 0; i < length; i += kLanes<T>) store(to + i, load(from + i));
}

// A dot product that ignores what the padding holds.
SIGSIFT_INLINE double short_dot(const double* x, const double* y, int length) {
  static constexpr double kLaneNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
  Doubles total{};
  for (int i = 0; i < length; i += kLanes<double>) {
    total += load(kLaneNumbers) < static_cast<double>(length - i) ? load(x + i) * load(y + i)
                                                                  : Doubles{};
  }
  return sum(total);
}
