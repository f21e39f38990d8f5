// What a fit keeps of a sample's joint posterior, so that any sum of shares can have an interval.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace sigsift::bayes {

// Less likely signatures cannot move a bound of the usual levels, and are not kept.
constexpr double kLeastKeptProbability = 0.005;

// Moments are kept as whole numbers of this unit, which halves their memory.
constexpr double kMomentUnit = 0x1p-30;

// The moments of the kept signatures are packed one signature after another: the mean of its share,
// then the mean products of its share with those of the earlier ones and with itself.
constexpr std::size_t mean_place(std::size_t kept) { return kept * (kept + 3) / 2; }
constexpr std::size_t product_place(std::size_t a, std::size_t b) {
  return mean_place(std::max(a, b)) + 1 + std::min(a, b);
}

// Each signature's place among the kept ones, or -1. Returns their number.
int number_kept(const double* probability, int signatures, std::vector<int>& places);

struct SumInterval {
  double mean, lower, upper;
};

// `places` is from number_kept(). A sum that is surely present has a lower bound above zero.
SumInterval sum_interval(const int* moments, const double* probability,
                         const std::vector<int>& places, const std::vector<int>& members,
                         double level);

}  // namespace sigsift::bayes
