#include "bayes/share_moments.h"

#include "bayes/options.h"
#include "bayes/share_mixture.h"

namespace sigsift::bayes {

int number_kept(const double* probability, int signatures, std::vector<int>& places) {
  int kept = 0;
  places.resize(signatures);
  for (int k = 0; k < signatures; ++k) {
    places[k] = probability[k] >= kLeastKeptProbability ? kept++ : -1;
  }
  return kept;
}

SumInterval sum_interval(const int* moments, const double* probability,
                         const std::vector<int>& places, const std::vector<int>& members,
                         double level) {
  double mean = 0, square = 0, rounding = 0, likeliest = 0;
  for (const int a : members) {
    if (places[a] < 0) continue;
    mean += kMomentUnit * moments[mean_place(places[a])];
    likeliest = std::max(likeliest, probability[a]);
    for (const int b : members) {
      if (places[b] < 0) continue;
      square += kMomentUnit * moments[product_place(places[a], places[b])];
      rounding += 2 * kMomentUnit;
    }
  }
  if (!(mean > 0 && square > 0)) return {0, 0, 0};
  // By Cauchy and Schwarz, a sum that varies little is seldom zero, even if each member often is.
  const double present = std::min(std::max(likeliest, mean * mean / square), 1.0);
  const double share = mean / present, tail = (1 - level) / 2;
  ShareMixture mixture;
  mixture.add(present, share, std::max(square / present - share * share - rounding, 0.0));
  if (present < Options().present) return {std::min(mean, 1.0), 0, mixture.quantile(1 - tail)};
  return {std::min(mean, 1.0), mixture.quantile_if_present(tail),
          mixture.quantile_if_present(1 - tail)};
}

}  // namespace sigsift::bayes
