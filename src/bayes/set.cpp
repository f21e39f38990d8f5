#include "bayes/set.h"

#include <numeric>
#include <utility>

namespace sigsift::bayes {
namespace {

// The part of every signature that is spread evenly over the channels.
constexpr double kLeak = 1e-7;

}  // namespace

Profiles::Profiles(MatrixView<const double> signatures)
    : channels(signatures.rows),
      values(signatures),
      by_channel(signatures.cols, signatures.rows),
      all(signatures.cols) {
  std::iota(all.begin(), all.end(), 0);
  for (const int signature : all) refresh(signature);
}

void Profiles::refresh(int signature) {
  double* profile = values.column(signature);
  const double scale = (1 - kLeak) / std::accumulate(profile, profile + channels, 0.0);
  const double leak = kLeak / channels;
  for (int c = 0; c < channels; ++c) {
    profile[c] = profile[c] * scale + leak;
    by_channel.column(c)[signature] = static_cast<float>(profile[c]);
  }
}

void Profiles::copy_signature(const Profiles& from, int signature) {
  for (int c = 0; c < channels; ++c) {
    values.column(signature)[c] = from.values.column(signature)[c];
    by_channel.column(c)[signature] = from.by_channel.column(c)[signature];
  }
}

void SignatureSet::add(int signature, double share) {
  signatures[size] = signature;
  shares[size++] = share;
  key ^= signature_key(signature);
}

void SignatureSet::remove(int member) {
  key ^= signature_key(signatures[member]);
  --size;
  signatures[member] = signatures[size];
  shares[member] = shares[size];
}

int SignatureSet::find(int signature) const {
  for (int member = 0; member < size; ++member) {
    if (signatures[member] == signature) return member;
  }
  return -1;
}

double SignatureSet::total_share() const {
  return std::accumulate(shares.begin(), shares.begin() + size, 0.0);
}

SetPrior::SetPrior(const Families& families)
    : families(&families),
      log_odds(families.of.size()),
      forced(families.of.size()),
      centre(padded(static_cast<int>(families.of.size()))),
      precision(centre.size(), 1e-6),
      odds(families.members.size()),
      unseen(odds.size(), 1.0),
      entry(odds.size()) {}

void SetPrior::set_family_odds(int family, double new_odds) {
  const double old_odds = std::exchange(odds[family], new_odds), none = unseen[family];
  log_empty +=
      std::log((1 + new_odds * none) * (1 + old_odds) / ((1 + new_odds) * (1 + old_odds * none)));
  entry[family] = std::log(new_odds * none / (1 + new_odds * none));
}

void SetPrior::remove_signature(int signature) {
  const int family = families->of[signature];
  const double family_odds = odds[family];
  set_family_odds(family, 0);
  log_odds[signature] = kExcluded;
  unseen[family] = 1;
  for (const int k : families->members[family]) unseen[family] /= 1 + std::exp(log_odds[k]);
  set_family_odds(family, family_odds);
}

double SetPrior::log_probability(const SignatureSet& set) const {
  double total = log_empty;
  for (int member = 0; member < set.size; ++member) {
    const int k = set.signatures[member];
    total += log_odds[k];
    if (families->is_first_of_its_family(set, member)) total += entry[families->of[k]];
  }
  return total;
}

double SetPrior::log_odds_in(const SignatureSet& set, int signature) const {
  const int family = families->of[signature];
  for (int member = 0; member < set.size; ++member) {
    const int other = set.signatures[member];
    if (other != signature && families->of[other] == family) return log_odds[signature];
  }
  return log_odds[signature] + entry[family];
}

}  // namespace sigsift::bayes
