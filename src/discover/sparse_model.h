// A cohort in which each sample carries a few of the signatures.
//
// - A sample carries a signature with a probability, its prevalence. The signature's share of the
//   sample then follows a gamma distribution. Both are learned.
// - Counts are negative binomial. Each signature's part of a count varies by itself, with one
//   dispersion for the cohort, so no sample weighs more than one of a few thousand mutations.
// - Profiles have the priors of roughness.h and overlap.h.
//
// The evidence is the log probability of the counts, with the exposures and the new profiles
// integrated out by Laplace's method. It is what decides on the number of signatures.
#pragma once

#include <array>
#include <vector>

#include "discover/options.h"
#include "numeric/padded_matrix.h"

namespace sigsift {

// The counts and their noise. The evidence of two models compares only under the same noise.
struct SparseCohort {
  // Takes the columns `chosen` of `catalog`, none of them empty.
  SparseCohort(MatrixView<const double> catalog, const std::vector<int>& chosen,
               const ExtractionOptions& options);

  int samples() const { return counts.cols(); }

  int channels;
  PaddedMatrix counts;       // with the pseudocount, also in the padding
  PaddedMatrix dispersions;  // of each count: its variance is mean + dispersion x mean^2
  std::vector<double> mutations, pseudocounts;
  double dispersion = 1;  // of one signature's part of a count
};

// The signatures that one sample carries.
struct Carried {
  static constexpr int kMost = 32;

  int position(int signature) const {
    return static_cast<int>(std::find(signatures.data(), signatures.data() + size, signature) -
                            signatures.data());
  }
  bool has(int signature) const { return position(signature) < size; }
  double exposure(int signature) const {
    return has(signature) ? exposures[position(signature)] : 0;
  }
  void add(int signature, double exposure) {
    if (size == kMost) return;
    signatures[size] = signature;
    exposures[size++] = exposure;
  }
  void drop(int position) {
    signatures[position] = signatures[--size];
    exposures[position] = exposures[size];
  }

  int size = 0;
  std::array<int, kMost> signatures{};
  std::array<double, kMost> exposures{};
  double deviance = 0;
  double weight = 1;  // below 1 for a sample that fits unusually badly
};

// How a signature is spread over the cohort.
struct Occurrence {
  Occurrence(double carriers, double samples, double mean_share, double shape);

  double carriers, mean_share, shape;
  double log_odds;     // of being carried
  double log_absence;  // the log probability of not being carried
  double log_scale;    // the log of the constant in the density of the share
};

struct SparseModel {
  int size() const { return profiles.cols(); }
  int n_new() const { return size() - n_known; }

  // Appends a signature that no sample carries yet.
  void add(const double* profile, int channels, const Occurrence& occurrence);
  void remove(int signature);

  int n_known = 0;        // the first signatures, whose profiles never change
  PaddedMatrix profiles;  // channels x signatures
  // How closely the counts fix each value of a profile, if all else is known: 1 / variance.
  PaddedMatrix information;
  std::vector<Occurrence> occurrences;
  std::vector<Carried> samples;
  double profiles_cost = 0;  // their part in minus the evidence, as of the last round
  double evidence = 0;
};

// Sums over samples, for a step on the profiles.
struct ProfileSums {
  ProfileSums() = default;
  ProfileSums(int channels, int signatures)
      : gradient(channels, signatures), hessian(channels, signatures * (signatures + 1) / 2) {}

  static int pair(int k, int l) { return k > l ? k * (k + 1) / 2 + l : l * (l + 1) / 2 + k; }

  PaddedMatrix gradient;  // of the log evidence
  PaddedMatrix hessian;   // of its negative, within each channel; a column per pair()
};

// Sums over samples, from a choice of what each carries.
struct ChoiceSums {
  ChoiceSums() = default;
  explicit ChoiceSums(int signatures) : carriers(signatures) {}

  double evidence = 0;
  std::vector<double> carriers;  // expected
};

}  // namespace sigsift
