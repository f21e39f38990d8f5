// A set of signatures as an explanation of one catalog column, and the prior that it is weighed by.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "numeric/padded_matrix.h"
#include "numeric/random.h"

namespace sigsift::bayes {

constexpr int kMostPresent = 48;
constexpr int kMostDirections = 16;

// The log odds of a signature that a sample may not use.
constexpr double kExcluded = -1e18;

// Signatures in the forms that the kernels read. No entry is zero, so no count is impossible.
struct Profiles {
  explicit Profiles(MatrixView<const double> signatures);
  // Rescales a changed column of `values` to sum to 1, and updates `by_channel`.
  void refresh(int signature);
  void copy_signature(const Profiles& from, int signature);
  int count() const { return values.cols(); }

  int channels;
  PaddedMatrix values;
  PaddedColumns<float> by_channel;  // Their transpose, for screening.
  std::vector<int> all;             // 0, 1, 2, ...
};

struct SignatureSet {
  void add(int signature, double share);
  void remove(int member);
  int find(int signature) const;  // The member that is this signature, or -1.
  double total_share() const;

  int size = 0;
  std::uint64_t key = 0;  // Equal for equal sets, in any order.
  double score = 0;       // Log of prior times evidence.
  bool converged = true;
  double dispersion = 0.01;        // A count's variance is mean + dispersion * mean^2.
  double dispersion_variance = 0;  // Of its log.
  std::array<double, kMostDirections> misfit{};  // Along each direction.
  std::array<int, kMostPresent> signatures;
  std::array<double, kMostPresent> shares;  // Rates, as parts of the sample's total.
};

// What a signature changes in a set's key.
inline std::uint64_t signature_key(int signature) { return RandomStream::mix(signature); }

struct Normal {
  double mean, variance;
};

// Signatures that one process leaves together.
struct Families {
  bool is_first_of_its_family(const SignatureSet& set, int member) const {
    const auto first = set.signatures.begin();
    return std::none_of(first, first + member, [&](int k) { return of[k] == of[first[member]]; });
  }

  std::vector<int> of;                    // Per signature.
  std::vector<std::vector<int>> members;  // Per family; empty where it has none of this type.
};

// A family is at work or not, and if it is, each member is present with a chance of its own. A
// set's log prior is `log_empty`, plus `log_odds` of each member, plus `entry` for each family in
// it. Log shares are normal around their centres, up to a common shift.
struct SetPrior {
  SetPrior() = default;
  // Nothing is at work yet, and no share is preferred.
  explicit SetPrior(const Families& families);
  void set_family_odds(int family, double new_odds);
  // As if the reference lacked it, so that its absence says nothing of its family.
  void remove_signature(int signature);
  double log_probability(const SignatureSet& set) const;
  // The log odds that `signature` adds to `set`, or has in it.
  double log_odds_in(const SignatureSet& set, int signature) const;

  const Families* families = nullptr;
  double log_empty = 0;
  std::vector<double> log_odds;  // Per signature.
  std::vector<char> forced;
  AlignedVector<double> centre, precision;
  // Per family. `unseen` is the chance that it leaves no member when it is at work.
  std::vector<double> odds, unseen, entry;
  Normal log_dispersion{0, 1};
};

}  // namespace sigsift::bayes
