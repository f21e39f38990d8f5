// One sample's posterior over kinds of tumour and, within each, over sets of signatures.
#pragma once

#include <vector>

#include "bayes/prior.h"
#include "bayes/search.h"

namespace sigsift::bayes {

// A prior as one sample sees it. In a cohort, that is without the sample's own part in it.
struct SamplePrior {
  void assign(const Prior& whole, int stratum);

  const Prior* prior = nullptr;
  std::vector<const Kind*> kinds;
  std::vector<double> weights;
};

// The posterior under one kind. Vectors are per type, and unset for a type without mutations.
struct KindPosterior {
  int kind = 0;
  double log_prior = 0;  // With the burden.
  double log_weight = 0, probability = 0;
  std::vector<SetPrior> priors;  // With what the other types say of each family.
  std::vector<SetPosterior> sets;
  std::vector<double> family_odds;  // Posterior.
};

// Each worker has one.
class SampleSolver {
 public:
  SampleSolver(const Problem& problem, std::function<void()> checkpoint);

  // Both arguments must outlive the use of the results.
  void solve(const Sample& sample, const SamplePrior& prior, const SearchReach& reach);

  // The likeliest first.
  const std::vector<KindPosterior*>& kinds() const { return ranked_; }
  const Form& form(const KindPosterior& under, int type) const;
  // Ready for the sample's counts of that type, under that kind.
  Evidence& evidence(const KindPosterior& under, int type);
  Evidence& evidence(int type) { return evidence_[type]; }
  const Sample& sample() const { return *sample_; }
  const SamplePrior& prior() const { return *prior_; }

 private:
  struct Candidate {
    int kind;
    double log_prior, rough_score;
  };

  void choose_kinds();
  double fit_roughly(int kind, int type, SignatureSet& set);
  SignatureSet first_guess(int kind, int type);
  void search(KindPosterior& under, const SearchReach& reach, bool first_time);
  void search_type(KindPosterior& under, int type, const SignatureSet& start,
                   const SearchReach& reach);
  void weigh_families(const KindPosterior& under, int type, std::vector<double>& ratios);
  void rank();

  const Problem& problem_;
  const Sample* sample_ = nullptr;
  const SamplePrior* prior_ = nullptr;
  std::vector<int> types_;  // Those with mutations, in the order of their search.
  std::vector<Evidence> evidence_;
  SetSearch search_;
  std::vector<Candidate> candidates_;
  std::vector<KindPosterior> posteriors_;
  std::vector<KindPosterior*> ranked_;
  std::vector<std::vector<double>> likelihood_ratios_;  // Per type and family.
  std::vector<SignatureSet> best_of_kinds_;             // Of the type that is searched last.
  std::vector<SignatureSet> starts_;
  std::vector<double> seen_;
};

}  // namespace sigsift::bayes
