#include "bayes/results.h"

#include <unordered_map>

#include "bayes/attribution.h"
#include "bayes/detection_limit.h"
#include "bayes/share_moments.h"
#include "fit/reconstruction.h"

namespace sigsift::bayes {
namespace {

constexpr std::size_t kMostRivals = 5;
constexpr double kLeastRival = 0.01;

// The shares of a set's members. Each is a ratio of rates, so covariances come by the delta method.
class SetShares {
 public:
  SetShares(const SetPosterior& sets, const SetPosterior::Visit& visit)
      : sets_(sets), visit_(visit) {
    const double total = visit.set.total_share();
    for (int i = 0; i < visit.set.size; ++i) means_[i] = visit.set.shares[i] / total;
    for (int i = 0; i < visit.set.size; ++i) {
      with_total_[i] = 0;
      for (int j = 0; j < visit.set.size; ++j) {
        with_total_[i] += means_[j] * sets.covariance(visit, i, j);
      }
      of_total_ += means_[i] * with_total_[i];
    }
  }

  double mean(int i) const { return means_[i]; }
  double covariance(int i, int j) const {
    return means_[i] * means_[j] *
           (sets_.covariance(visit_, i, j) - with_total_[i] - with_total_[j] + of_total_);
  }

 private:
  const SetPosterior& sets_;
  const SetPosterior::Visit& visit_;
  std::array<double, kMostPresent> means_, with_total_;
  double of_total_ = 0;
};

}  // namespace

ResultWriter::ResultWriter(const Problem& problem, int type, Results& results)
    : problem_(problem),
      reference_(problem.references[type]),
      type_(type),
      results_(results),
      sums_with_(reference_.profiles->count()),
      mixtures_(sums_with_.size() + results.sums.size()),
      limits_(sums_with_.size()) {
  for (int sum = 0; sum < static_cast<int>(results.sums.size()); ++sum) {
    for (const int k : results.sums[sum]) sums_with_[k].push_back(sum);
  }
}

void ResultWriter::write(int sample, SampleSolver& solver,
                         const std::vector<Expectation>& expected) {
  const KindPosterior& likeliest = *solver.kinds()[0];
  SampleResult& summary = results_.samples[sample];
  double* exposures = results_.exposures.column(sample);
  summary.converged = attribute_mutations(solver, type_, exposures);
  summary.dispersion = likeliest.sets[type_].best().dispersion;

  Evidence& evidence = solver.evidence(likeliest, type_);
  summary.steps = evidence.steps;
  summary.mutations = evidence.total;
  const auto judge = [&](const Profiles& profiles) {
    return judge_reconstruction(profiles.values, exposures, evidence.counts.data(),
                                evidence.scratch.data());
  };
  const Reconstruction reconstruction = judge(*reference_.profiles);
  summary.cosine = reconstruction.cosine;
  summary.unexplained =
      reconstruction.poor && judge(*solver.form(likeliest, type_).atlas_profiles).poor;

  list_explanations(solver);
  summary.rivals = rivals();
  for (ShareMixture& mixture : mixtures_) mixture.clear();
  for (const Explanation& explanation : explanations_) add_shares(explanation);
  find_limits(solver);
  for (int row = 0; row < static_cast<int>(mixtures_.size()); ++row) {
    write_row(row, sample, evidence.total, expected);
  }
  keep_moments(sample);
}

// Given that only the kept signatures are present, so that their shares add up to one.
void ResultWriter::keep_moments(int sample) {
  constexpr double kNegligible = 1e-4;
  const double* probability = results_.of_signatures.probability.column(sample);
  moments_.assign(mean_place(number_kept(probability, reference_.profiles->count(), places_)), 0);
  double mass = 0;
  for (const Explanation& explanation : explanations_) {
    if (mass > 0 && explanation.probability < kNegligible) break;
    const SignatureSet& set = explanation.visit->set;
    const auto is_kept = [&](int k) { return places_[k] >= 0; };
    if (!std::all_of(set.signatures.begin(), set.signatures.begin() + set.size, is_kept)) continue;
    const SetShares shares(explanation.under->sets[type_], *explanation.visit);
    mass += explanation.probability;
    for (int i = 0; i < set.size; ++i) {
      moments_[mean_place(places_[set.signatures[i]])] += explanation.probability * shares.mean(i);
      for (int j = 0; j <= i; ++j) {
        moments_[product_place(places_[set.signatures[i]], places_[set.signatures[j]])] +=
            explanation.probability * (shares.covariance(i, j) + shares.mean(i) * shares.mean(j));
      }
    }
  }
  const double scale = 1 / (kMomentUnit * std::max(mass, 1e-200));
  std::vector<int>& kept = results_.samples[sample].moments;
  kept.resize(moments_.size());
  std::transform(moments_.begin(), moments_.end(), kept.begin(), [&](double moment) {
    return static_cast<int>(std::lround(std::clamp(moment * scale, 0.0, 1 / kMomentUnit)));
  });
}

void ResultWriter::list_explanations(const SampleSolver& solver) {
  explanations_.clear();
  for (const KindPosterior* under : solver.kinds()) {
    for (const SetPosterior::Visit& visit : under->sets[type_].visits) {
      const double probability = under->probability * visit.probability;
      // A kind's best set stays however unlikely, so that slight probabilities keep their order.
      const bool is_best = &visit.set == &under->sets[type_].best();
      if (probability > (is_best ? 1e-100 : 1e-9))
        explanations_.push_back({probability, under, &visit});
    }
  }
  std::stable_sort(explanations_.begin(), explanations_.end(),
                   [](const auto& a, const auto& b) { return a.probability > b.probability; });
}

// The same set under several kinds is one rival, with the shares of the likeliest.
Rivals ResultWriter::rivals() const {
  std::vector<Explanation> merged;
  std::unordered_map<std::uint64_t, std::size_t> place;
  for (const Explanation& explanation : explanations_) {
    const auto [found, is_new] = place.emplace(explanation.visit->set.key, merged.size());
    if (is_new) {
      merged.push_back(explanation);
    } else {
      merged[found->second].probability += explanation.probability;
    }
  }
  std::stable_sort(merged.begin(), merged.end(),
                   [](const auto& a, const auto& b) { return a.probability > b.probability; });
  Rivals rivals;
  for (const Explanation& explanation : merged) {
    const bool minor = !rivals.size.empty() && explanation.probability < kLeastRival;
    if (rivals.size.size() == kMostRivals || minor) break;
    const SignatureSet& set = explanation.visit->set;
    rivals.probability.push_back(explanation.probability);
    rivals.size.push_back(set.size);
    for (int i = 0; i < set.size; ++i) {
      rivals.signature.push_back(set.signatures[i]);
      rivals.share.push_back(set.shares[i] / set.total_share());
    }
  }
  return rivals;
}

void ResultWriter::add_shares(const Explanation& explanation) {
  const SignatureSet& set = explanation.visit->set;
  const SetShares shares(explanation.under->sets[type_], *explanation.visit);
  const auto add = [&](std::size_t row, const int* members, int size) {
    double share = 0, variance = 0;
    for (int a = 0; a < size; ++a) {
      share += shares.mean(members[a]);
      for (int b = 0; b < size; ++b) variance += shares.covariance(members[a], members[b]);
    }
    mixtures_[row].add(explanation.probability, size == set.size ? 1 : share,
                       size == set.size ? 0 : std::max(variance, 0.0));
  };

  for (int i = 0; i < set.size; ++i) {
    add(set.signatures[i], &i, 1);
    for (const int sum : sums_with_[set.signatures[i]]) {
      std::array<int, kMostPresent> members;
      int size = 0;
      for (int j = 0; j < set.size; ++j) {
        const std::vector<int>& sums = sums_with_[set.signatures[j]];
        if (std::find(sums.begin(), sums.end(), sum) != sums.end()) members[size++] = j;
      }
      if (members[0] == i) add(sums_with_.size() + sum, members.data(), size);
    }
  }
}

void ResultWriter::find_limits(SampleSolver& solver) {
  // A limit is for what the counts themselves show, however much the prior expects a signature.
  constexpr double kLeastZ = 2, kTypicalZ = 3.5;
  const Options& options = problem_.options;
  const SignatureSet& set = explanations_[0].visit->set;
  const SetPrior& prior = explanations_[0].under->priors[type_];
  const double wanted = std::log(options.present / (1 - options.present)) + options.limit_margin;
  int last = -1;
  double offset = 0;
  const auto threshold = [&](int k, double standard_error) {
    if (k != last) {
      last = k;
      offset = 2 * (wanted - prior.log_odds_in(set, k)) -
               std::log(prior.precision[k] / (kTypicalZ * kTypicalZ));
    }
    // The Bayes factor is exp(z^2 / 2) times the prior's mass within the estimate's error.
    const double deviation = std::log(kTypicalZ * standard_error) - prior.centre[k];
    const double squared_z = offset + prior.precision[k] * deviation * deviation;
    return standard_error * std::sqrt(std::max(squared_z, kLeastZ * kLeastZ));
  };
  Evidence& evidence = solver.evidence(*explanations_[0].under, type_);
  detection_limits(evidence, set, prior, threshold, true, limits_.data());
}

// A signature by itself; for a sum, the candidate among its members that it is most expected to
// show.
int ResultWriter::leading_signature(int row, const Column& column,
                                    const std::vector<Expectation>& expected) const {
  const int count = reference_.profiles->count();
  if (row < count) return row;
  const std::vector<int>& members = results_.sums[row - count];
  const auto lead = [&](int k) {
    return std::pair(column.allows(k), expected[k].probability * expected[k].share);
  };
  return *std::max_element(members.begin(), members.end(),
                           [&](int a, int b) { return lead(a) < lead(b); });
}

void ResultWriter::write_row(int row, int sample, double mutations,
                             const std::vector<Expectation>& expected) {
  const int count = reference_.profiles->count();
  const bool is_sum = row >= count;
  const Findings& findings = is_sum ? results_.of_sums : results_.of_signatures;
  const Sample& whole = problem_.samples[sample];
  const Column& column = whole.columns[type_];
  const int at = is_sum ? row - count : row, leader = leading_signature(row, column, expected);
  const ShareMixture& share = mixtures_[row];
  Finding finding{share.mass(), 0, 0, 0, limits_[leader], false};
  const auto add_member = [&](int k) {
    finding.mutations += results_.exposures(k, sample);
    finding.is_forced = finding.is_forced || reference_.forced[k];
  };
  if (is_sum) {
    std::for_each(results_.sums[at].begin(), results_.sums[at].end(), add_member);
  } else {
    add_member(row);
  }
  const double estimate = finding.share = std::min(finding.mutations / mutations, 1.0);
  if (finding.is_forced) finding.probability = 1;
  if (column.allows(leader)) {
    finding.usual_mutations =
        std::fmax(expected[row].share * mutations, expected[row].per_megabase * whole.megabases);
  }
  const Call call = (is_sum ? call_sum : call_signature)(finding, expected[row], problem_.options);

  // Only what is called present has an interval that leaves out zero. The estimate counts
  // attributed mutations, which can lie outside the interval of the rate.
  const double tail = (1 - problem_.options.level) / 2;
  double lower = 0, upper = 0, limit = finding.detection_limit;
  if (call == Call::kPresent) {
    lower =
        std::clamp(share.quantile_if_present(tail), std::min(1 / mutations, estimate), estimate);
    upper = std::max(share.quantile_if_present(1 - tail), estimate);
    limit = std::fmin(limit, upper);
  } else {
    upper = std::max(share.quantile(1 - tail), estimate);
    if (call == Call::kAbsent) limit = std::max(limit, upper);
  }
  findings.probability(at, sample) = finding.probability;
  findings.detection_limit(at, sample) = limit;
  findings.call(at, sample) = static_cast<unsigned char>(call);
  findings.mean(at, sample) = share.mean();
  findings.lower(at, sample) = lower;
  findings.upper(at, sample) = upper;
}

}  // namespace sigsift::bayes
