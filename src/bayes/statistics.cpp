#include "bayes/statistics.h"

#include "bayes/burden.h"

namespace sigsift::bayes {
namespace {

constexpr double kNegligibleSet = 1e-4;

void add_set(const SetPosterior& sets, const SetPosterior::Visit& visit, const SetPrior& prior,
             Statistics::OfType& statistics) {
  const SignatureSet& set = visit.set;
  std::array<double, kMostPresent> part{}, log_share{}, with_shift{};
  double total_precision = 0, shift = 0, shift_variance = 0;
  for (int i = 0; i < set.size; ++i) total_precision += prior.precision[set.signatures[i]];
  for (int i = 0; i < set.size; ++i) {
    part[i] = prior.precision[set.signatures[i]] / total_precision;
    log_share[i] = std::log(set.shares[i]);
    shift += part[i] * (log_share[i] - prior.centre[set.signatures[i]]);
  }
  for (int i = 0; i < set.size; ++i) {
    for (int j = 0; j < set.size; ++j) with_shift[i] += part[j] * sets.covariance(visit, i, j);
    shift_variance += part[i] * with_shift[i];
  }
  for (int i = 0; i < set.size; ++i) {
    const double variance =
        sets.covariance(visit, i, i) - 2 * with_shift[i] + shift_variance + 1 / total_precision;
    statistics.log_share[set.signatures[i]].add(Normal{log_share[i] - shift, variance},
                                                visit.probability);
  }
  statistics.shift.add(Normal{shift, 0}, visit.probability);
  statistics.log_dispersion.add(Normal{std::log(set.dispersion), set.dispersion_variance},
                                visit.probability);
}

// `shift` is added to every value in the statistics.
Normal updated(const Normal& before, const Moments& statistics, double shift, double strength,
               double least_sd, const Options& options) {
  if (statistics.weight < 1e-6) return before;
  const double observed = statistics.sum / statistics.weight;
  const double held = std::isnan(before.mean) ? 0 : strength * options.centre_strength;
  const double pull =
      held > 0 ? (before.mean - shift - observed) * held / (held + statistics.weight) : 0;
  const double squares =
      statistics.squares - statistics.sum * observed + statistics.weight * pull * pull;
  const double spread = strength * options.variance_strength;
  return {observed + shift + pull,
          std::max((squares + spread * before.variance) / (statistics.weight + spread),
                   least_sd * least_sd)};
}

// `doubted` successes beyond those expected count for half, and fewer for less still.
double updated(double before, double successes, double trials, double strength, double doubted) {
  if (before == 0 || before >= kAlmostOne) return before;
  trials = std::max(trials, 0.0);
  successes = std::clamp(successes, 0.0, trials);
  const double excess = successes - before * trials;
  if (excess > 0) successes -= excess * doubted / (excess + doubted);
  return (successes + strength * before) / (trials + strength);
}

}  // namespace

void Moments::add(const Normal& value, double part) {
  weight += part;
  sum += part * value.mean;
  squares += part * (value.mean * value.mean + value.variance);
}

void Moments::add(const Moments& other, double part) {
  weight += part * other.weight;
  sum += part * other.sum;
  squares += part * other.squares;
}

Statistics::Statistics(const Problem& problem) : at_work(problem.family_count()) {
  for (const Reference& reference : problem.references) {
    const int count = reference.profiles->count();
    types.push_back({std::vector<double>(count), std::vector<Moments>(count), {}, {}, {}});
  }
}

Statistics::Statistics(const Problem& problem, const SampleSolver& solver,
                       const KindPosterior& under)
    : Statistics(problem) {
  samples = 1;
  for (int family = 0; family < problem.family_count(); ++family) {
    at_work[family] = under.family_odds[family] / (1 + under.family_odds[family]);
  }
  const Sample& sample = solver.sample();
  for (int type = 0; type < problem.type_count(); ++type) {
    const double mutations = sample.columns[type].mutations;
    if (const double denominator = burden_denominator(sample, type); !std::isnan(denominator)) {
      const BurdenEvidence burden = burden_evidence(
          mutations, denominator, solver.prior().kinds[under.kind]->types[type].log_burden,
          problem.options);
      types[type].log_burden.add(burden.log_rate, burden.typical);
    }
    if (mutations == 0) continue;
    const Reference& reference = problem.references[type];
    for (const int k : reference.profiles->all) {
      if (sample.columns[type].allows(k) || problem.options.barred_are_known_absent) {
        types[type].trials[k] = at_work[reference.families.of[k]];
      }
    }
    for (const SetPosterior::Visit& visit : under.sets[type].visits) {
      if (visit.probability < kNegligibleSet) continue;
      add_set(under.sets[type], visit, under.priors[type], types[type]);
    }
  }
}

void Statistics::add(const Statistics& other, double weight) {
  samples += weight * other.samples;
  for (std::size_t f = 0; f < at_work.size(); ++f) at_work[f] += weight * other.at_work[f];
  for (std::size_t type = 0; type < types.size(); ++type) {
    OfType& own = types[type];
    const OfType& added = other.types[type];
    for (std::size_t k = 0; k < own.log_share.size(); ++k) {
      own.trials[k] += weight * added.trials[k];
      own.log_share[k].add(added.log_share[k], weight);
    }
    own.shift.add(added.shift, weight);
    own.log_dispersion.add(added.log_dispersion, weight);
    own.log_burden.add(added.log_burden, weight);
  }
}

void update(Kind& kind, const Statistics& statistics, double strength, const Options& options) {
  const double held = strength * options.prevalence_strength;
  const double doubted = kind.learned ? options.doubted_carriers : 0;
  for (std::size_t f = 0; f < kind.prevalence.size(); ++f) {
    kind.prevalence[f] =
        updated(kind.prevalence[f], statistics.at_work[f], statistics.samples, held, doubted);
  }
  for (std::size_t type = 0; type < kind.types.size(); ++type) {
    Kind::OfType& of_type = kind.types[type];
    const Statistics::OfType& seen = statistics.types[type];
    const Families& families = *of_type.set_prior.families;
    // The mean shift goes into the centres, so that they stay log shares.
    const double shift = seen.shift.weight > 1e-6 ? seen.shift.sum / seen.shift.weight : 0;
    for (std::size_t k = 0; k < of_type.chance.size(); ++k) {
      const int family = families.of[k];
      if (of_type.chance[k] == 0 || kind.prevalence[family] == 0) continue;
      of_type.chance[k] =
          updated(of_type.chance[k], seen.log_share[k].weight, seen.trials[k], held, doubted);
      const Normal share = updated({of_type.centre[k], of_type.variance[k]}, seen.log_share[k],
                                   shift, strength, options.least_share_sd, options);
      of_type.centre[k] = share.mean;
      of_type.variance[k] = share.variance;
    }
    of_type.log_dispersion = updated(of_type.log_dispersion, seen.log_dispersion, 0, strength,
                                     options.least_dispersion_sd, options);
    of_type.log_burden =
        updated(of_type.log_burden, seen.log_burden, 0, strength, options.least_burden_sd, options);
  }
}

}  // namespace sigsift::bayes
