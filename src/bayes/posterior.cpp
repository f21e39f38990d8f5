#include "bayes/posterior.h"

#include <stdexcept>

#include "bayes/burden.h"

namespace sigsift::bayes {
namespace {

SearchReach shortened(const SearchReach& reach, double behind, const Options& options) {
  const double part = 1 - behind / (2 * options.kind_reach);
  const auto scaled = [&](int most) {
    return static_cast<int>(std::ceil(most * std::exp(-behind / 2)));
  };
  return {reach.scored * part, reach.expanded * part, scaled(reach.expansions), scaled(reach.sets)};
}

}  // namespace

void SamplePrior::assign(const Prior& whole, int stratum) {
  prior = &whole;
  weights = whole.weights[stratum];
  kinds.clear();
  for (const Kind& kind : whole.kinds) kinds.push_back(&kind);
}

SampleSolver::SampleSolver(const Problem& problem, std::function<void()> checkpoint)
    : problem_(problem), search_(std::move(checkpoint)), likelihood_ratios_(problem.type_count()) {
  for (const Reference& reference : problem.references) {
    evidence_.emplace_back(reference.profiles->channels, reference.profiles->count());
  }
}

const Form& SampleSolver::form(const KindPosterior& under, int type) const {
  return prior_->prior->forms[prior_->kinds[under.kind]->form][type];
}

Evidence& SampleSolver::evidence(const KindPosterior& under, int type) {
  const Form& chosen = form(under, type);
  // With few mutations, counting noise dwarfs a tumour's own misfit. It fades in, so that one more
  // mutation makes no jump.
  const double dispersion = prior_->kinds[under.kind]->types[type].usual.dispersion;
  const double visible = evidence_[type].total * dispersion / problem_.options.least_visible_misfit;
  evidence_[type].set_profiles(*chosen.profiles,
                               visible > 1.001 ? chosen.directions.get() : nullptr,
                               std::min(visible - 1, 1.0));
  return evidence_[type];
}

void SampleSolver::solve(const Sample& sample, const SamplePrior& prior, const SearchReach& reach) {
  const Options& options = problem_.options;
  sample_ = &sample;
  prior_ = &prior;
  types_.clear();
  // Substitutions have the most look-alikes, so they are searched when the others have spoken.
  for (int type = problem_.type_count() - 1; type >= 0; --type) {
    if (sample.columns[type].mutations == 0) continue;
    types_.push_back(type);
    evidence_[type].set_counts(sample.columns[type].counts);
  }

  choose_kinds();
  if (posteriors_.size() < candidates_.size()) posteriors_.resize(candidates_.size());
  ranked_.clear();
  best_of_kinds_.clear();
  SearchReach climb = options.climb;
  for (const Candidate& candidate : candidates_) {
    KindPosterior& under = *ranked_.emplace_back(&posteriors_[ranked_.size()]);
    under.kind = candidate.kind;
    under.log_prior = candidate.log_prior;
    search(under, climb, true);
    climb.needed = std::max(climb.needed, under.log_weight - options.kind_reach);
  }
  rank();

  // The further a kind is behind, the fewer of its sets matter.
  const double top = ranked_[0]->log_weight;
  for (const KindPosterior* under : ranked_) {
    if (top - under->log_weight > options.kind_reach) break;
    best_of_kinds_.push_back(under->sets[types_.back()].best());
  }
  for (KindPosterior* under : ranked_) {
    const double behind = top - under->log_weight;
    if (behind > options.kind_reach) break;
    search(*under, shortened(reach, behind, options), false);
    // Another kind's best set may have shown that this one is not so far behind after all.
    const double still_behind = std::max(top - under->log_weight, 0.0);
    if (behind - still_behind > options.kind_reach / 2) {
      search(*under, shortened(reach, still_behind, options), false);
    }
  }
  rank();
}

void SampleSolver::choose_kinds() {
  const Options& options = problem_.options;
  candidates_.clear();
  SignatureSet set;
  for (int kind = 0; kind < static_cast<int>(prior_->kinds.size()); ++kind) {
    if (!(prior_->weights[kind] > 0)) continue;
    const double log_prior = std::log(prior_->weights[kind]) +
                             burden_log_likelihood(*sample_, *prior_->kinds[kind], options);
    double score = log_prior;
    for (const int type : types_) score += fit_roughly(kind, type, set);
    candidates_.push_back({kind, log_prior, score});
  }
  std::stable_sort(candidates_.begin(), candidates_.end(),
                   [](const auto& a, const auto& b) { return a.rough_score > b.rough_score; });
  const double threshold = candidates_[0].rough_score - options.rough_reach;
  // A rough fit has no room for a foreign process, so it must not rule out what the tissue makes
  // likely. Without a tissue, no kind stands out so.
  const std::vector<double>& weights = prior_->weights;
  const bool has_favourites = std::any_of(weights.begin() + 1, weights.end(), [&](double weight) {
    return weight > options.favourite_weight;
  });
  int kept = 0, others = 0;
  for (const Candidate& candidate : candidates_) {
    const bool is_likely =
        candidate.kind == 0 || (has_favourites && weights[candidate.kind] > options.likely_weight);
    if (is_likely || (candidate.rough_score > threshold && ++others <= options.most_rough_kinds)) {
      candidates_[kept++] = candidate;
    }
  }
  candidates_.resize(kept);
  // The unlearned kind comes second: where it is the best, the others need hardly be searched.
  std::stable_partition(candidates_.begin() + 1, candidates_.end(),
                        [](const Candidate& candidate) { return candidate.kind == 0; });
}

double SampleSolver::fit_roughly(int kind, int type, SignatureSet& set) {
  const Options& options = problem_.options;
  Evidence& evidence = evidence_[type];
  evidence.set_profiles(*prior_->prior->forms[prior_->kinds[kind]->form][type].profiles, nullptr);
  set = prior_->kinds[kind]->types[type].usual;
  return evidence.fit_roughly(set, evidence.total / (1 + evidence.total / options.rough_mutations),
                              options.rough_prior_mutations);
}

// The forced signatures and those of the usual that a rough fit uses; or else the closest.
SignatureSet SampleSolver::first_guess(int kind, int type) {
  constexpr double kPlainShare = 0.05;
  const Kind::OfType& of_type = prior_->kinds[kind]->types[type];
  const Reference& reference = problem_.references[type];
  const Column& column = sample_->columns[type];
  SignatureSet rough, set;
  fit_roughly(kind, type, rough);
  set.dispersion = rough.dispersion;
  for (const int k : reference.profiles->all) {
    const int member = reference.forced[k] ? rough.find(k) : -1;
    if (reference.forced[k]) set.add(k, member < 0 ? kPlainShare : rough.shares[member]);
  }
  for (int i = 0; i < rough.size && set.size < kMostPresent; ++i) {
    const int k = rough.signatures[i];
    const bool is_plain = of_type.presence[k] > 0.5 || rough.shares[i] > kPlainShare;
    if (is_plain && column.allows(k) && !reference.forced[k]) set.add(k, rough.shares[i]);
  }
  if (set.size > 0) return set;
  int closest = 0;
  double most = -1;
  for (const int k : reference.profiles->all) {
    if (!column.allows(k)) continue;
    double affinity = 0;
    for (int c = 0; c < reference.profiles->channels; ++c) {
      affinity += std::sqrt(reference.profiles->values.column(k)[c] * column.counts[c]);
    }
    if (affinity > most) std::tie(most, closest) = std::pair(affinity, k);
  }
  set.add(closest, 1);
  return set;
}

// The types are searched in turn, each with the odds of the families that those before it left.
// That gives the evidence by the chain rule. A second pass tells the earlier types of the later.
void SampleSolver::search(KindPosterior& under, const SearchReach& reach, bool first_time) {
  const Kind& kind = *prior_->kinds[under.kind];
  under.priors.resize(problem_.type_count());
  under.sets.resize(problem_.type_count());
  under.family_odds = kind.types[0].set_prior.odds;
  under.log_weight = under.log_prior;
  const auto scale_odds = [&](int type, bool divide) {
    for (int family = 0; family < problem_.family_count(); ++family) {
      const double ratio = likelihood_ratios_[type][family];
      under.family_odds[family] *= divide ? 1 / ratio : ratio;
    }
  };
  for (const int type : types_) {
    // What the last type must score is known only once the others have scored.
    SearchReach own = reach;
    own.needed = type == types_.back() ? reach.needed - under.log_weight : SearchReach{}.needed;
    search_type(under, type, first_time ? first_guess(under.kind, type) : under.sets[type].best(),
                own);
    under.log_weight += under.sets[type].log_evidence;
    weigh_families(under, type, likelihood_ratios_[type]);
    scale_odds(type, false);
  }
  for (const int type : types_) {
    if (first_time || type == types_.back()) break;
    scale_odds(type, true);
    search_type(under, type, under.sets[type].best(), reach);
    weigh_families(under, type, likelihood_ratios_[type]);
    scale_odds(type, false);
  }
}

void SampleSolver::search_type(KindPosterior& under, int type, const SignatureSet& start,
                               const SearchReach& reach) {
  starts_.assign(1, start);
  // What is best under another kind may lie beyond a valley that no search here would cross.
  if (type == types_.back()) {
    for (const SignatureSet& other : best_of_kinds_) starts_.emplace_back(other).misfit = {};
  }
  SetPrior& prior = under.priors[type] = prior_->kinds[under.kind]->types[type].set_prior;
  for (int family = 0; family < problem_.family_count(); ++family) {
    const double odds = under.family_odds[family];
    if (odds != prior.odds[family]) prior.set_family_odds(family, odds);
  }
  if (const Column& column = sample_->columns[type]; column.candidates != nullptr) {
    for (const int k : problem_.references[type].profiles->all) {
      if (column.allows(k)) continue;
      if (problem_.options.barred_are_known_absent) {
        prior.log_odds[k] = kExcluded;
      } else {
        prior.remove_signature(k);
      }
    }
  }
  search_.run(evidence(under, type), prior, starts_, reach, under.sets[type]);
}

// How much a type's counts raise the odds that each family is at work.
void SampleSolver::weigh_families(const KindPosterior& under, int type,
                                  std::vector<double>& ratios) {
  // A search scores no set without a family that is this certain, so more cannot be told.
  constexpr double kLeastDoubt = 1e-4;
  const SetPrior& prior = under.priors[type];
  seen_.assign(problem_.family_count(), 0);
  add_family_probabilities(under.sets[type], *prior.families, 1, seen_);
  ratios = prior.unseen;
  for (int family = 0; family < problem_.family_count(); ++family) {
    if (seen_[family] == 0) continue;
    const double odds = prior.odds[family];
    ratios[family] += (1 / odds + prior.unseen[family]) * seen_[family] /
                      std::max(1 - seen_[family], kLeastDoubt);
  }
}

void SampleSolver::rank() {
  std::stable_sort(ranked_.begin(), ranked_.end(),
                   [](const auto* a, const auto* b) { return a->log_weight > b->log_weight; });
  double total = 0;
  for (KindPosterior* under : ranked_) {
    total += under->probability = std::exp(under->log_weight - ranked_[0]->log_weight);
  }
  if (!(total > 0)) throw std::runtime_error("No set of signatures has a finite score.");
  for (KindPosterior* under : ranked_) under->probability /= total;
}

}  // namespace sigsift::bayes
