// What is expected of a sample before its counts are seen: a mixture of kinds of tumour.
#pragma once

#include <memory>
#include <vector>

#include "bayes/problem.h"

namespace sigsift::bayes {

// The chance of a signature that is a family by itself.
constexpr double kAlmostOne = 1 - 1e-9;

// A tissue's or a cohort's own form of the signatures of one type.
struct Form {
  std::shared_ptr<const Profiles> profiles;
  // Without a cohort's factors, which must not hide that the cohort holds something new.
  std::shared_ptr<const Profiles> atlas_profiles;
  std::shared_ptr<const PaddedMatrix> directions;  // In which single tumours depart; or null.
};

struct Kind {
  // In one type of mutation. The vectors are per signature.
  struct OfType {
    std::vector<double> chance;            // Of being present when its family is at work.
    std::vector<double> centre, variance;  // Of its log share.
    Normal log_dispersion;
    // Per megabase for the first type, and per mutation of the first for the others. NaN if
    // unknown.
    Normal log_burden;

    // From prepare().
    SetPrior set_prior;
    std::vector<double> presence;  // The chance of being present.
    SignatureSet usual;            // The signatures that it often has, at their expected shares.
  };

  std::vector<double> prevalence;  // Per family. Learning leaves a prevalence or chance of 0 or 1.
  std::vector<OfType> types;       // Per type.
  int form = 0;
  // A kind that was learned is updated by a cohort. Any other stays, and new kinds descend from it.
  bool learned = false;
  int parent = -1;  // If a cohort has updated it: the kind that it was made from.
};

// The first kind is the unlearned one, and the first form is the reference as given.
struct Prior {
  std::vector<Kind> kinds;
  std::vector<std::vector<Form>> forms;      // Per form and type.
  std::vector<std::vector<double>> weights;  // Per stratum and kind.
};

// That kind and that form alone, with no weights.
Prior unlearned_prior(const Problem& problem);

// `weights` has the unlearned kind's first. Returns them with that raised to its least, summing
// to 1.
std::vector<double> with_unlearned_weight(std::vector<double> weights, const Options& options);

// Takes what `kind` has as NaN from the unlearned kind.
void fill_unknown(Kind& kind, const Kind& unlearned);

// Sets the derived fields of a kind.
void prepare(Kind& kind, const Kind& unlearned, const Problem& problem);

}  // namespace sigsift::bayes
