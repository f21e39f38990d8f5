// Kernel file (see src/numeric/compile_kernels.h) behind peak.cpp, at the sizes of real fits.
#include "discover/nmf_kernels.h"
#include "numeric/linear_kernels.h"

constexpr int kChains = 12, kSteps = 1000, kChannels = 96, kSignatures = 86, kPresent = 8;
constexpr int kRank = 20, kSamples = 256;
volatile double sink = 0.5;

// Independent multiply-adds on registers: nothing can be faster.
__attribute__((noinline)) void multiply_add() {
  const double scale = sink;
  Doubles chains[kChains];
  SIGSIFT_UNROLL
  for (int i = 0; i < kChains; ++i) chains[i] = broadcast(scale * i);
  for (int step = 0; step < kSteps; ++step) {
    SIGSIFT_UNROLL
    for (int i = 0; i < kChains; ++i) chains[i] = chains[i] * scale + scale;
  }
  SIGSIFT_UNROLL
  for (int i = 1; i < kChains; ++i) chains[0] += chains[i];
  sink = sum(chains[0]) > 0 ? 0.5 : 0.25;
}

void report_rates() {
  const double peak = rate(2.0 * kChains * kSteps * kLanes<double>, multiply_add);
  PaddedMatrix profiles(kChannels, kSignatures), work(kChannels, kPresent + 2);
  PaddedMatrix products(kSignatures, kPresent);
  std::vector<int> chosen(kSignatures);
  std::iota(chosen.begin(), chosen.end(), 0);
  const auto percent = [&](double pairs, const std::function<void()>& kernel) {
    return 100 * rate(2 * pairs * kChannels, kernel) / peak;
  };
  double* out = products.column(0);
  const double mixture =
      percent(kPresent, [&] { mix(profiles, chosen.data(), out, kPresent, work.column(0)); });
  const double hessian = percent(kPresent * (kPresent + 1) / 2.0, [&] {
    weighted_gram(profiles, chosen.data(), kPresent, work.column(0), work.column(1), out, 8);
  });
  const double screen =
      percent(kPresent * kSignatures, [&] { cross_products(profiles, work, kPresent, products); });

  // A sweep does 9 operations per cell and component, in single precision: twice the peak.
  Factor exposures(kRank, 0, kSamples, kChannels), signatures(kRank, 0, kChannels, kSamples);
  AlignedVector<float> scratch(sweep_scratch(kChannels, kRank));
  const double sweep = percent(4.5 * kRank * kSamples / 2, [&] {
    sweep_counts<false>(exposures, signatures, 0, scratch.data());
  });
  std::printf(
      "peak %.0f GFLOP/s; of which mixture %.0f%%, Hessian %.0f%%, screening %.0f%%, KL sweep "
      "%.0f%%\n",
      peak, mixture, hessian, screen, sweep);
}
