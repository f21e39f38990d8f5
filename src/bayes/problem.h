// What is to be fitted: samples, each with counts of one or more types of mutation.
#pragma once

#include <memory>
#include <vector>

#include "bayes/options.h"
#include "bayes/set.h"

namespace sigsift::bayes {

// How a signature stands in its family, before anything is learned.
enum class Role { kCore, kOccasional, kClock, kArtefact };

// One type of mutation.
struct Reference {
  std::shared_ptr<const Profiles> profiles;
  Families families;  // Numbered alike in all types.
  std::vector<Role> roles;
  std::vector<char> forced;
};

struct Column {
  bool allows(int signature) const { return candidates == nullptr || candidates[signature] != 0; }

  const double* counts = nullptr;   // Null where the type was not measured.
  const int* candidates = nullptr;  // Null for all.
  double mutations = 0;
};

struct Sample {
  double mutations() const {
    double total = 0;
    for (const Column& column : columns) total += column.mutations;
    return total;
  }

  std::vector<Column> columns;  // Per type.
  double megabases;             // NaN if unknown.
  int stratum;                  // Its tissue, or whatever else sets the weights of the kinds.
};

struct Problem {
  int type_count() const { return static_cast<int>(references.size()); }
  int family_count() const { return static_cast<int>(stated_prevalence.size()); }

  std::vector<Reference> references;      // Per type; substitutions come first.
  std::vector<double> stated_prevalence;  // Per family: the user's own, or NaN.
  std::vector<Sample> samples;
  Options options;
};

}  // namespace sigsift::bayes
