#include "discover/sparse_fit.h"

#include "discover/overlap.h"
#include "discover/roughness.h"

#define SIGSIFT_KERNELS "discover/sample_kernels.h"
#include "numeric/compile_kernels.h"

namespace sigsift {
namespace {

// The blocks depend on the cohort alone, so sums are the same on any number of threads.
constexpr int kLeastBlock = 128;
constexpr int kMostBlocks = 16;
constexpr int kProfilePasses = 3;
constexpr double kMostMomentum = 0.95;
constexpr double kLeastValue = 1e-9;  // of a profile

Eigen::Map<Eigen::ArrayXd> writable(PaddedMatrix& matrix, int col, int rows) {
  return {matrix.column(col), rows};
}

void add_to(PaddedMatrix& total, const PaddedMatrix& part) {
  const int size = total.length() * total.cols();
  writable(total, 0, size) += Eigen::Map<const Eigen::ArrayXd>(part.column(0), size);
}

// The dispersion at which Pearson's statistic meets its degrees of freedom. `spread` is what a
// dispersion of 1 adds to each variance.
double pearson_dispersion(const Eigen::ArrayXd& squares, const Eigen::ArrayXd& variances,
                          const Eigen::ArrayXd& spread, double freedom) {
  double dispersion = 0;
  for (int step = 0; step < 6; ++step) {
    const Eigen::ArrayXd weights = (variances + dispersion * spread).inverse();
    const double statistic = (squares * weights).sum();
    if (statistic <= freedom) break;
    // Newton's method on the statistic's reciprocal, which is close to linear.
    dispersion +=
        statistic * (statistic / freedom - 1) / (squares * spread * weights.square()).sum();
  }
  return dispersion;
}

double weighted_median(std::vector<std::pair<double, double>> values_and_weights) {
  std::sort(values_and_weights.begin(), values_and_weights.end());
  double left = 0;
  for (const auto& item : values_and_weights) left += item.second / 2;
  for (const auto& [value, weight] : values_and_weights) {
    left -= weight;
    if (left < 0) return value;
  }
  return 0;
}

// What the pull takes from a profile's low channels goes to its peak, which only the counts hold
// down. So it fades for a signature with few mutations.
double pull_share(const SparseCohort& cohort, const SparseModel& model, int signature,
                  const ExtractionOptions& options) {
  double mutations = 0;
  if (cohort.samples() < options.small_cohort) {
    // As many as would fix the peak this closely without dispersion or other signatures.
    const double* profile = model.profiles.column(signature);
    const double* peak = std::max_element(profile, profile + cohort.channels);
    mutations = *peak * model.information.column(signature)[peak - profile];
  } else {
    for (const Carried& carried : model.samples) mutations += carried.exposure(signature);
  }
  return std::min(mutations / (options.ample_mutations * cohort.channels), 1.0);
}

}  // namespace

template <class Sums, class Kernel>
std::vector<Sums> SparseFitter::sum_blocks(SparseModel& model, const Sums& zero, Kernel kernel) {
  const std::size_t samples = cohort_.samples();
  const int blocks = std::clamp(cohort_.samples() / kLeastBlock, 1, kMostBlocks);
  std::vector<Sums> sums(blocks);
  executor_.for_each(blocks, [&](std::size_t block, int) {
    sums[block] = zero;
    kernel(cohort_, model, options_, block * samples / blocks, (block + 1) * samples / blocks,
           sums[block]);
  });
  executor_.checkpoint();
  return sums;
}

Eigen::ArrayXd SparseFitter::means(const SparseModel& model, int sample) const {
  const Carried& carried = model.samples[sample];
  Eigen::ArrayXd total = Eigen::ArrayXd::Constant(cohort_.channels, cohort_.pseudocounts[sample]);
  for (int a = 0; a < carried.size; ++a) {
    total += carried.exposures[a] * column(model.profiles, carried.signatures[a]);
  }
  return total;
}

// Steps the exposures, and returns the profiles that would suit them: coordinate descent on the
// likelihood's quadratic and the prior. The last step of a round also sets profiles_cost.
Eigen::ArrayXXd SparseFitter::stepped_profiles(SparseModel& model, bool is_last) {
  const int channels = cohort_.channels;
  std::vector<ProfileSums> blocks =
      sum_blocks(model, ProfileSums(channels, model.size()), SIGSIFT_DISPATCH(step_samples));
  ProfileSums& sums = blocks[0];
  for (std::size_t block = 1; block < blocks.size(); ++block) {
    add_to(sums.gradient, blocks[block].gradient);
    add_to(sums.hessian, blocks[block].hessian);
  }
  Eigen::ArrayXXd profiles(channels, model.size());
  const Overlap overlap(profile_matrix(model), model.n_known, options_.overlap);
  std::vector<BarrierPenalty> penalties;
  for (int k = 0; k < model.size(); ++k) {
    const Eigen::ArrayXd profile = profiles.col(k) = column(model.profiles, k);
    if (k < model.n_known) continue;
    writable(model.information, k, channels) = column(sums.hessian, ProfileSums::pair(k, k));
    const Roughness prior(profile, options_.roughness, pull_share(cohort_, model, k, options_));
    const Eigen::ArrayXd slope =
        prior.slope + overlap.slopes.col(k).array() - overlap.barriers.col(k) / prior.floored;
    // With this Lagrange multiplier, nothing is gained by scaling the profile.
    const double gain = -(slope * profile).sum();
    penalties.emplace_back(profile, slope + gain, prior.curvature);
  }
  Eigen::ArrayXd net, far, change;
  for (int pass = 0; pass < kProfilePasses; ++pass) {
    for (int k = model.n_known; k < model.size(); ++k) {
      const BarrierPenalty& penalty = penalties[k - model.n_known];
      const auto curvature = column(model.information, k) + kLeastValue;
      // The positive root of  curvature x^2 - net x - barrier,  in the form that does not cancel.
      net = curvature * profiles.col(k) + column(sums.gradient, k) - penalty.linear;
      far = 0.5 * ((net.square() + 4 * curvature * penalty.barrier).sqrt() + net.abs());
      change = (net > 0).select(far / curvature, penalty.barrier / (far + kLeastValue)) -
               profiles.col(k);
      profiles.col(k) += change;
      // In the last pass, the gradients of earlier signatures are not read again.
      for (int l = pass + 1 < kProfilePasses ? model.n_known : k + 1; l < model.size(); ++l) {
        writable(sums.gradient, l, channels) -=
            change * column(sums.hessian, ProfileSums::pair(k, l));
      }
    }
  }
  if (is_last) model.profiles_cost = profiles_cost(model, sums.hessian);
  profiles = profiles.max(kLeastValue);
  const Eigen::Array<double, 1, Eigen::Dynamic> totals = profiles.colwise().sum();
  for (Carried& carried : model.samples) {
    for (int a = 0; a < carried.size; ++a) carried.exposures[a] *= totals[carried.signatures[a]];
  }
  return profiles.rowwise() / totals;
}

void SparseFitter::fit(SparseModel& model, int rounds, double goal) {
  const double settled = options_.tolerance * std::sqrt(cohort_.samples());
  Eigen::ArrayXXd previous;
  int streak = 0;  // steps since the momentum last overshot
  for (int round = 0; round < rounds; ++round) {
    for (int step = 0; step < options_.steps_per_choice && model.n_new() > 0; ++step) {
      const Eigen::ArrayXXd next = stepped_profiles(model, step + 1 == options_.steps_per_choice);
      if (previous.size() == 0) previous = next;
      const double momentum = std::min(streak / (streak + 3.0), kMostMomentum);
      double agreement = 0;
      for (int k = model.n_known; k < model.size(); ++k) {
        auto profile = writable(model.profiles, k, cohort_.channels);
        const Eigen::ArrayXd move = next.col(k) - previous.col(k);
        agreement += (column(model.information, k) * move * (next.col(k) - profile)).sum();
        profile = (next.col(k) + momentum * move).max(0.5 * next.col(k));
        profile /= profile.sum();
      }
      streak = agreement < 0 ? 0 : streak + 1;
      previous = next;
    }
    const double before = model.evidence;
    choose(model);
    const double change = std::abs(model.evidence - before);
    if (round > 0 && (change < settled || model.evidence + (rounds - round) * change < goal))
      return;
  }
}

// Minus the log of the part of the prior that the counts leave to the new profiles. In each channel
// that is half the log determinant of  I + prior variance x Hessian,  by Gaussian elimination, and
// the expected misfit to the prior. Uses up `hessian`.
double SparseFitter::profiles_cost(const SparseModel& model, PaddedMatrix& hessian) const {
  const auto entry = [&](int k, int l) {
    return writable(hessian, ProfileSums::pair(k, l), cohort_.channels);
  };
  double cost = 0;
  Eigen::ArrayXd variances, narrowing, multiplier;
  for (int k = model.n_known; k < model.size(); ++k) {
    const Roughness prior(column(model.profiles, k), options_.roughness);
    variances = prior.variance * prior.floored.square();
    narrowing = 1 + variances * entry(k, k).max(0.0);
    cost += options_.signature_cost + 0.5 * (narrowing.log() + 1 - narrowing.inverse()).sum();
    for (int l = k + 1; l < model.size(); ++l) {
      multiplier = entry(l, k) * variances / narrowing;
      for (int m = k + 1; m <= l; ++m) entry(l, m) -= multiplier * entry(m, k);
    }
  }
  return cost;
}

Eigen::MatrixXd SparseFitter::profile_matrix(const SparseModel& model) const {
  return Eigen::Map<const Eigen::MatrixXd>(model.profiles.column(0), model.profiles.length(),
                                           model.size())
      .topRows(cohort_.channels);
}

// Without expected `carriers`, they are counted.
void SparseFitter::learn_occurrences(SparseModel& model,
                                     const std::vector<double>& carriers) const {
  // The sums start with one imaginary carrier, whose share is exponential with a mean of a fifth.
  std::vector<double> counted(model.size(), 1), shares(model.size(), 0.2),
      squares(model.size(), 0.08);
  for (int sample = 0; sample < cohort_.samples(); ++sample) {
    const Carried& carried = model.samples[sample];
    for (int a = 0; a < carried.size; ++a) {
      const double share = carried.exposures[a] / cohort_.mutations[sample];
      counted[carried.signatures[a]] += 1;
      shares[carried.signatures[a]] += share;
      squares[carried.signatures[a]] += share * share;
    }
  }
  for (int k = 0; k < model.size(); ++k) {
    const double shape = shares[k] * shares[k] / (counted[k] * squares[k] - shares[k] * shares[k]);
    model.occurrences[k] = Occurrence(
        carriers.empty() ? counted[k] - 1 : carriers[k], cohort_.samples(), shares[k] / counted[k],
        std::clamp(shape, options_.least_shape, options_.largest_shape));
  }
}

void SparseFitter::choose(SparseModel& model) {
  ChoiceSums total(model.size());
  for (const ChoiceSums& block : sum_blocks(model, total, SIGSIFT_DISPATCH(choose_for_samples))) {
    total.evidence += block.evidence;
    for (int k = 0; k < model.size(); ++k) total.carriers[k] += block.carriers[k];
  }
  learn_occurrences(model, total.carriers);
  model.evidence =
      total.evidence - Overlap(profile_matrix(model), model.n_known, options_.overlap).penalty;
  if (model.n_new() > 0) model.evidence -= model.profiles_cost;
}

void SparseFitter::update_noise(SparseModel& model) {
  const int channels = cohort_.channels;
  std::vector<std::pair<double, double>> estimates;
  for (int sample = 0; sample < cohort_.samples(); ++sample) {
    const Carried& carried = model.samples[sample];
    const Eigen::ArrayXd mean = means(model, sample);
    Eigen::ArrayXd spread =
        Eigen::ArrayXd::Constant(channels, std::pow(cohort_.pseudocounts[sample], 2));
    // The sample's own exposures, and its part in the profiles, have taken up some of its noise.
    double fitted = carried.size;
    for (int a = 0; a < carried.size; ++a) {
      const int k = carried.signatures[a];
      spread += (carried.exposures[a] * column(model.profiles, k)).square();
      if (k >= model.n_known) fitted += channels / (model.occurrences[k].carriers + 1);
    }
    // Small samples say little about the dispersion.
    const double excess = cohort_.dispersion * (spread / mean).mean();
    estimates.emplace_back(
        pearson_dispersion(
            (column(cohort_.counts, sample) - mean).square() + cohort_.pseudocounts[sample], mean,
            spread, std::max(channels - fitted, channels / 4.0)),
        std::pow(excess / (1 + excess), 2));
    writable(cohort_.dispersions, sample, channels) = spread / mean.square();
  }
  cohort_.dispersion = std::clamp(weighted_median(estimates), options_.least_dispersion,
                                  options_.largest_dispersion);
  for (int sample = 0; sample < cohort_.samples(); ++sample) {
    auto dispersions = writable(cohort_.dispersions, sample, channels);
    dispersions = (cohort_.dispersion * dispersions).max(options_.least_dispersion);
  }
  choose(model);
}

}  // namespace sigsift
