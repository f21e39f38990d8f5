#include "bayes/prior.h"

#include <numeric>

namespace sigsift::bayes {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

// The effective number of channels, as a part of all.
double flatness(const double* profile, int channels) {
  double entropy = 0;
  for (int c = 0; c < channels; ++c) entropy -= profile[c] * std::log(profile[c]);
  return std::exp(entropy) / channels;
}

std::size_t family_size(const Problem& problem, int family) {
  std::size_t size = 0;
  for (const Reference& type : problem.references) size += type.families.members[family].size();
  return size;
}

Kind::OfType unlearned_type(const Problem& problem, const Reference& reference) {
  const Options& options = problem.options;
  const Profiles& profiles = *reference.profiles;
  Kind::OfType of_type;
  for (const int k : profiles.all) {
    const bool alone = family_size(problem, reference.families.of[k]) == 1;
    const bool occasional = reference.roles[k] == Role::kOccasional;
    of_type.chance.push_back(alone        ? kAlmostOne
                             : occasional ? options.occasional_chance
                                          : options.core_chance);
    const double excess =
        flatness(profiles.values.column(k), profiles.channels) - options.typical_flatness;
    of_type.centre.push_back(std::log(options.typical_share) +
                             options.share_slope_on_flatness * excess);
  }
  of_type.variance.assign(profiles.count(), options.share_sd * options.share_sd);
  of_type.log_dispersion = {std::log(options.typical_dispersion),
                            options.dispersion_sd * options.dispersion_sd};
  of_type.log_burden = {kUnknown, options.burden_sd * options.burden_sd};
  return of_type;
}

// By the first type that has a member of the family.
double unlearned_prevalence(const Problem& problem, int family) {
  const Options& options = problem.options;
  for (const Reference& reference : problem.references) {
    if (reference.families.members[family].empty()) continue;
    const Role role = reference.roles[reference.families.members[family][0]];
    if (role == Role::kClock) return options.clock_prevalence;
    return std::min(options.families_per_tumour / reference.profiles->count(),
                    options.most_prevalence) *
           (role == Role::kArtefact ? options.artefact_discount : 1);
  }
  return options.most_prevalence;
}

void fill(std::vector<double>& values, const std::vector<double>& defaults) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) values[i] = defaults[i];
  }
}

void find_usual(Kind::OfType& of_type, const Reference& reference, const Options& options) {
  SignatureSet& usual = of_type.usual = SignatureSet();
  for (const int k : reference.profiles->all) {
    if (of_type.presence[k] > options.usual_chance && usual.size < kMostPresent / 2) {
      usual.add(k, of_type.presence[k] * std::exp(of_type.centre[k]));
    }
  }
  const double total = usual.total_share();
  for (int i = 0; i < usual.size; ++i) usual.shares[i] /= total;
  usual.dispersion = std::exp(of_type.log_dispersion.mean);
}

}  // namespace

Prior unlearned_prior(const Problem& problem) {
  Prior prior;
  Kind& kind = prior.kinds.emplace_back();
  std::vector<Form>& form = prior.forms.emplace_back();
  for (int family = 0; family < problem.family_count(); ++family) {
    kind.prevalence.push_back(unlearned_prevalence(problem, family));
  }
  for (const Reference& reference : problem.references) {
    kind.types.push_back(unlearned_type(problem, reference));
    form.push_back({reference.profiles, reference.profiles, nullptr});
  }
  prepare(kind, kind, problem);
  return prior;
}

std::vector<double> with_unlearned_weight(std::vector<double> weights, const Options& options) {
  weights[0] = std::max(weights[0], options.unlearned_weight);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

void fill_unknown(Kind& kind, const Kind& unlearned) {
  fill(kind.prevalence, unlearned.prevalence);
  for (std::size_t type = 0; type < kind.types.size(); ++type) {
    Kind::OfType& of_type = kind.types[type];
    const Kind::OfType& defaults = unlearned.types[type];
    fill(of_type.chance, defaults.chance);
    fill(of_type.centre, defaults.centre);
    fill(of_type.variance, defaults.variance);
    if (std::isnan(of_type.log_dispersion.mean)) of_type.log_dispersion = defaults.log_dispersion;
    if (std::isnan(of_type.log_burden.mean)) of_type.log_burden = defaults.log_burden;
  }
}

void prepare(Kind& kind, const Kind& unlearned, const Problem& problem) {
  const double foreign = problem.options.foreign_weight;
  for (int type = 0; type < problem.type_count(); ++type) {
    const Reference& reference = problem.references[type];
    Kind::OfType& of_type = kind.types[type];
    SetPrior& prior = of_type.set_prior = SetPrior(reference.families);
    prior.forced = reference.forced;
    prior.log_dispersion = of_type.log_dispersion;
    of_type.presence.resize(of_type.chance.size());
    for (int family = 0; family < problem.family_count(); ++family) {
      // The family is at work as it is in this kind, or as it might be in any tumour.
      const double own = (1 - foreign) * kind.prevalence[family];
      const double other = foreign * unlearned.prevalence[family];
      const double stated = problem.stated_prevalence[family];
      const double prevalence = std::isnan(stated) ? own + other : stated;
      for (const int k : reference.families.members[family]) {
        const double anywhere = unlearned.types[type].chance[k];
        const double chance = std::isnan(stated)
                                  ? (own * of_type.chance[k] + other * anywhere) / (own + other)
                                  : anywhere;
        const double bounded = std::min(chance, kAlmostOne);
        prior.log_odds[k] = std::log(bounded / (1 - bounded));
        prior.unseen[family] *= 1 - bounded;
        prior.centre[k] = of_type.centre[k];
        prior.precision[k] = 1 / of_type.variance[k];
        of_type.presence[k] = prevalence * bounded;
      }
      prior.set_family_odds(family, prevalence / (1 - prevalence));
    }
    find_usual(of_type, reference, problem.options);
  }
}

}  // namespace sigsift::bayes
