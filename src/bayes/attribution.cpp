#include "bayes/attribution.h"

namespace sigsift::bayes {
namespace {

constexpr double kNegligibleKind = 0.01;

// The signatures that are more likely than not. Where look-alikes split the evidence for a family
// that is, its likeliest member stands for it.
SignatureSet called_set(const SampleSolver& solver, int type) {
  const Families& families = *solver.kinds()[0]->priors[type].families;
  std::vector<double> probability(families.of.size()), shares(probability);
  std::vector<double> seen(families.members.size());
  for (const KindPosterior* under : solver.kinds()) {
    add_family_probabilities(under->sets[type], families, under->probability, seen);
    for (const SetPosterior::Visit& visit : under->sets[type].visits) {
      const double weight = under->probability * visit.probability;
      for (int i = 0; i < visit.set.size; ++i) {
        probability[visit.set.signatures[i]] += weight;
        shares[visit.set.signatures[i]] += weight * visit.set.shares[i];
      }
    }
  }
  const auto is_less_likely = [&](int a, int b) { return probability[a] < probability[b]; };
  SignatureSet set;
  for (int k = 0; k < static_cast<int>(probability.size()) && set.size < kMostPresent; ++k) {
    const std::vector<int>& family = families.members[families.of[k]];
    const bool leads = seen[families.of[k]] > 0.5 &&
                       k == *std::max_element(family.begin(), family.end(), is_less_likely);
    if (probability[k] > 0.5 || leads) set.add(k, shares[k] / probability[k]);
  }
  return set;
}

}  // namespace

bool attribute_mutations(SampleSolver& solver, int type, double* exposures) {
  SignatureSet called = called_set(solver, type);
  const SignatureSet& best = solver.kinds()[0]->sets[type].best();
  bool converged = best.converged && best.size < kMostPresent;
  // A few mutations can leave every signature less likely than not.
  if (called.size == 0) called = best;
  const double least = kNegligibleKind * solver.kinds()[0]->probability;
  double total = 0;
  for (const KindPosterior* under : solver.kinds()) {
    if (under->probability > least) total += under->probability;
  }
  for (const KindPosterior* under : solver.kinds()) {
    if (under->probability <= least) break;
    SignatureSet set = called;
    set.dispersion = under->sets[type].best().dispersion;
    set.misfit = under->sets[type].best().misfit;
    Evidence& evidence = solver.evidence(*under, type);
    evidence.optimise(set, under->priors[type]);
    evidence.attribute(set, under->probability / total, exposures);
    converged = converged && set.converged;
  }
  return converged;
}

}  // namespace sigsift::bayes
