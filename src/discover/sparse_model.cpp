#include "discover/sparse_model.h"

#include <numeric>

namespace sigsift {
namespace {

// Samples are scaled down to this many mutations. With dispersion, more add no information.
constexpr double kMostMutations = 1e8;

// At a higher prevalence the prior would stop every sample from dropping a signature.
constexpr double kMostPrevalence = 0.95;

// Stirling's series, for x above 1. std::lgamma is not safe in threads.
double log_gamma(double x) {
  return (x - 0.5) * std::log(x) - x + 0.9189385332 + (1 - 1 / (30 * x * x)) / (12 * x);
}

// A copy with one column more at the end, or without the column `skipped`.
PaddedMatrix resized(const PaddedMatrix& from, int cols, int skipped) {
  PaddedMatrix to(from.length(), cols);
  for (int col = 0, next = 0; col < from.cols(); ++col) {
    if (col != skipped) std::copy_n(from.column(col), from.length(), to.column(next++));
  }
  return to;
}

}  // namespace

SparseCohort::SparseCohort(MatrixView<const double> catalog, const std::vector<int>& chosen,
                           const ExtractionOptions& options)
    : channels(catalog.rows),
      counts(channels, static_cast<int>(chosen.size())),
      dispersions(channels, samples()) {
  for (int sample = 0; sample < samples(); ++sample) {
    const double* from = catalog.column(chosen[sample]);
    const double total = std::accumulate(from, from + channels, 0.0);
    const double kept = std::min(total, kMostMutations);
    mutations.push_back(kept);
    pseudocounts.push_back(
        std::min(options.pseudocount, options.pseudocount_share * kept / channels));
    double* to = counts.column(sample);
    std::fill_n(to, counts.length(), pseudocounts.back());
    for (int channel = 0; channel < channels; ++channel)
      to[channel] += from[channel] * kept / total;
    std::fill_n(dispersions.column(sample), counts.length(), 0.1);
  }
}

Occurrence::Occurrence(double carriers, double samples, double mean_share, double shape)
    : carriers(carriers), mean_share(mean_share), shape(shape) {
  const double prevalence = std::min((carriers + 0.5) / (samples + 1), kMostPrevalence);
  log_absence = std::log1p(-prevalence);
  log_odds = std::log(prevalence) - log_absence;
  log_scale = shape * std::log(shape / mean_share) - log_gamma(shape);
}

void SparseModel::add(const double* profile, int channels, const Occurrence& occurrence) {
  const int signature = size();
  if (signature == 0) profiles = information = PaddedMatrix(channels, 0);
  profiles = resized(profiles, signature + 1, -1);
  information = resized(information, signature + 1, -1);
  const double total = std::accumulate(profile, profile + channels, 0.0);
  for (int channel = 0; channel < channels; ++channel) {
    profiles.column(signature)[channel] = profile[channel] / total;
  }
  occurrences.push_back(occurrence);
}

void SparseModel::remove(int signature) {
  information = resized(information, size() - 1, signature);
  profiles = resized(profiles, size() - 1, signature);
  occurrences.erase(occurrences.begin() + signature);
  for (Carried& sample : samples) {
    if (sample.has(signature)) sample.drop(sample.position(signature));
    for (int a = 0; a < sample.size; ++a) sample.signatures[a] -= sample.signatures[a] > signature;
  }
}

}  // namespace sigsift
