#include "bayes/misfit.h"

#include <Eigen/Cholesky>

namespace sigsift::bayes {
namespace {

// A tumour's own misfit in each channel, per unit of its dispersion.
std::vector<double> misfit_variances(const Form& form) {
  std::vector<double> variances(form.profiles->channels, 1.0);
  for (int j = 0; form.directions && j < form.directions->cols(); ++j) {
    const double* direction = form.directions->column(j);
    for (std::size_t c = 0; c < variances.size(); ++c) variances[c] += direction[c] * direction[c];
  }
  return variances;
}

// Only products of residuals from different samples count, so a sample's own noise drops out.
double shared_misfit(const std::vector<FittedColumn>& columns, const std::vector<double>& variances,
                     Evidence& evidence) {
  std::vector<double> residuals(evidence.channels), weights(residuals), dispersions;
  double products = 0, weight_products = 0;
  for (const FittedColumn& column : columns) {
    evidence.set_counts(column.counts);
    evidence.expect(*column.set);
    for (int c = 0; c < evidence.channels; ++c) {
      const double damping = 1 / (1 + column.set->dispersion * variances[c] * evidence.mean[c]);
      const double residual = (evidence.counts[c] - evidence.mean[c]) * damping;
      const double weight = evidence.mean[c] * damping;
      products += residual * residuals[c];
      weight_products += weight * weights[c];
      residuals[c] += residual;
      weights[c] += weight;
    }
    dispersions.push_back(column.set->dispersion);
  }
  if (!(products > 0)) return 0;
  const auto middle = dispersions.begin() + static_cast<std::ptrdiff_t>(dispersions.size() / 2);
  std::nth_element(dispersions.begin(), middle, dispersions.end());
  // The estimate has a variance of 1 / weight_products, and the misfit one of about dispersion^2.
  const double trust = 1 - 1 / (1 + *middle * *middle * weight_products);
  return std::min(trust * products / weight_products, 1.0);
}

}  // namespace

std::shared_ptr<const Profiles> cohort_profiles(const std::vector<FittedColumn>& columns,
                                                const Form& form, const Reference& reference,
                                                const Options& options, Evidence& evidence) {
  constexpr int kSteps = 5;
  constexpr double kLeastMisfit = 1e-4, kLeastMutations = 20;
  const Profiles& original = *form.atlas_profiles;
  const int channels = original.channels;
  const std::vector<double> variances = misfit_variances(form);
  // Without the directions, or their mean would stay in every tumour's own misfit.
  evidence.set_profiles(original, nullptr);
  const double misfit = shared_misfit(columns, variances, evidence);
  if (misfit < kLeastMisfit) return form.atlas_profiles;

  auto adapted = std::make_shared<Profiles>(*form.profiles);
  evidence.set_profiles(*adapted, nullptr);
  using Column = Eigen::Map<Eigen::ArrayXd>;
  using FixedColumn = Eigen::Map<const Eigen::ArrayXd>;
  Eigen::ArrayXXd given(channels, original.count()), expected(channels, original.count());
  for (int step = 0; step < kSteps; ++step) {
    given.setZero();
    expected.setZero();
    for (const FittedColumn& column : columns) {
      const SignatureSet& set = *column.set;
      evidence.set_counts(column.counts);
      evidence.expect(set);
      const FixedColumn mean(evidence.mean.data(), channels);
      Column damping(evidence.curvature.data(), channels), ratio(evidence.slope.data(), channels);
      damping = 1 / (1 + set.dispersion * FixedColumn(variances.data(), channels) * mean);
      ratio = damping * FixedColumn(column.counts, channels) / mean;
      for (int i = 0; i < set.size; ++i) {
        given.col(set.signatures[i]) += evidence.total * set.shares[i] * ratio;
        expected.col(set.signatures[i]) += evidence.total * set.shares[i] * damping;
      }
    }
    for (const int k : original.all) {
      const FixedColumn before(original.values.column(k), channels);
      Column profile(adapted->values.column(k), channels);
      if ((before * expected.col(k)).sum() < kLeastMutations) {
        adapted->copy_signature(original, k);
        continue;
      }
      const bool is_clock = reference.roles[k] == Role::kClock;
      const double shape =
          1 / (misfit * (is_clock ? options.clock_form_variance : options.form_variance));
      profile = before * (shape + profile * given.col(k)) / (shape + before * expected.col(k));
      if (step + 1 == kSteps) adapted->refresh(k);
    }
  }
  return adapted;
}

PaddedMatrix first_directions(int channels, int count) {
  PaddedMatrix directions(channels, count);
  RandomStream stream(1, 0, 0);
  for (int j = 0; j < count; ++j) {
    for (int c = 0; c < channels; ++c) directions.column(j)[c] = stream.uniform() - 0.5;
  }
  return directions;
}

PaddedMatrix refine_directions(const std::vector<std::vector<FittedColumn>>& columns_by_form,
                               const std::vector<const Form*>& forms, Evidence& evidence) {
  // Loadings have a normal prior, and no one channel of one tumour may make a direction.
  constexpr double kLoadingPrecision = 4, kLargestResidual = 1;
  const PaddedMatrix& before = *forms.back()->directions;
  const int count = before.cols(), channels = evidence.channels;
  const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(count, count);
  std::vector<Eigen::MatrixXd> information(channels, kLoadingPrecision * identity);
  Eigen::MatrixXd scores = Eigen::MatrixXd::Zero(count, channels), spread = identity;
  double samples = 1;
  for (std::size_t form = 0; form < forms.size(); ++form) {
    for (const FittedColumn& column : columns_by_form[form]) {
      evidence.set_profiles(*forms[form]->profiles, &before);
      evidence.set_counts(column.counts);
      SignatureSet set = *column.set;
      evidence.optimise(set, *column.prior);
      evidence.linearise(set, *column.prior, Weighting::kExpected);
      const Eigen::Map<const Eigen::VectorXd> misfit(set.misfit.data(), count);
      const Eigen::Map<const Eigen::MatrixXd, 0, Eigen::OuterStride<Evidence::kStride>> covariance(
          evidence.covariance.data(), count, count);
      const Eigen::MatrixXd moments = misfit * misfit.transpose() + covariance;
      spread += moments / set.dispersion;
      ++samples;
      for (int c = 0; c < channels; ++c) {
        const double mean = evidence.mean[c], weight = mean / (1 + set.dispersion * mean);
        const double residual =
            std::min(column.counts[c] - mean, kLargestResidual * mean + 5) / mean;
        information[c] += weight * moments;
        scores.col(c) += weight * (std::log(mean / evidence.mixture[c]) + residual) * misfit;
      }
    }
  }
  // The misfits' own spread is folded into the loadings, which speeds EM up.
  const Eigen::MatrixXd scale = (spread / samples).llt().matrixU();
  PaddedMatrix after(channels, count);
  for (int c = 0; c < channels; ++c) {
    const Eigen::VectorXd loadings = scale * information[c].llt().solve(scores.col(c));
    for (int j = 0; j < count; ++j) after.column(j)[c] = loadings[j];
  }
  return after;
}

}  // namespace sigsift::bayes
