// Learns a prior from a cohort by EM. The atlas and a laboratory's prior are both made here.
#pragma once

#include <vector>

#include "bayes/statistics.h"

namespace sigsift::bayes {

class Cohort {
 public:
  // `samples` are places in the problem. `start` must outlive the cohort.
  Cohort(const Problem& problem, const Prior& start, const std::vector<int>& samples);

  // A sample's prior, without its own part in it. `own_kinds` is where its own kinds are kept.
  void prior_for(std::size_t member, SamplePrior& prior, std::vector<Kind>& own_kinds) const;
  // The E-step of one member, which the solver has just solved. Safe beside other members'.
  void record(std::size_t member, const SampleSolver& solver);
  // The M-step. `solver` lends its scratch space.
  void learn(SampleSolver& solver);

  // More are needed where kinds had to be made from nothing.
  int rounds() const;
  const Prior& prior() const { return prior_; }

 private:
  struct Membership {
    int kind;
    double probability;
    Statistics statistics;
  };
  struct Member {
    const Sample* sample;
    std::vector<Membership> kinds;   // The likeliest first.
    std::vector<SignatureSet> best;  // Per type, under that one.
  };

  void make_children(int parent, std::vector<int>& child_forms);
  void learn_kind(int index, const Member* left_out, Kind& kind) const;
  void learn_weights(int stratum, const Member* left_out, std::vector<double>& weights) const;
  void learn_forms(int type, Evidence& evidence);

  const Problem& problem_;
  const Prior& start_;
  Prior prior_;
  std::vector<Member> members_;
  std::vector<Statistics> statistics_;            // Per kind.
  std::vector<std::vector<double>> kind_counts_;  // Per stratum and kind.
  int rounds_done_ = 0;
};

}  // namespace sigsift::bayes
