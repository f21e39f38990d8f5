#include <Rcpp.h>

#include "bayes/fit.h"
#include "bayes/share_moments.h"
#include "r_executor.h"
#include "r_fit.h"
#include "r_matrix.h"
#include "r_prior.h"

namespace {

using namespace sigsift;
using Rcpp::Named;

template <class Field>
auto per_sample(const std::vector<bayes::SampleResult>& samples,
                Field bayes::SampleResult::*field) {
  std::vector<Field> values;
  values.reserve(samples.size());
  for (const auto& sample : samples) values.push_back(sample.*field);
  return values;
}

// One field of all samples' rivals. The core's copy is freed, as a large cohort has no room for
// two.
template <int Type, class Value>
Rcpp::Vector<Type> take_rivals(std::vector<bayes::SampleResult>& samples,
                               std::vector<Value> bayes::Rivals::*field) {
  std::size_t size = 0;
  for (const auto& sample : samples) size += (sample.rivals.*field).size();
  Rcpp::Vector<Type> values(size);
  auto next = values.begin();
  for (auto& sample : samples) {
    const std::vector<Value> taken = std::move(sample.rivals.*field);
    next = std::copy(taken.begin(), taken.end(), next);
  }
  return values;
}

// `sample`, `probability` and `size` have a value per rival, the others one per member of a rival.
Rcpp::List rivals_to_r(std::vector<bayes::SampleResult>& samples) {
  using bayes::Rivals;
  std::vector<int> sample;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    sample.insert(sample.end(), samples[i].rivals.size.size(), static_cast<int>(i) + 1);
  }
  Rcpp::IntegerVector signature = take_rivals<INTSXP>(samples, &Rivals::signature);
  for (int& k : signature) ++k;
  return Rcpp::List::create(
      Named("sample") = sample,
      Named("probability") = take_rivals<REALSXP>(samples, &Rivals::probability),
      Named("size") = take_rivals<INTSXP>(samples, &Rivals::size), Named("signature") = signature,
      Named("share") = take_rivals<REALSXP>(samples, &Rivals::share));
}

Rcpp::List moments_to_r(std::vector<bayes::SampleResult>& samples) {
  Rcpp::List moments(samples.size());
  for (int i = 0; i < moments.size(); ++i) moments[i] = std::exchange(samples[i].moments, {});
  return moments;
}

// Makes the matrices of `findings`, and returns them by name.
Rcpp::List new_findings(int rows, int samples, bayes::Findings& findings) {
  Rcpp::NumericMatrix probability(rows, samples), limit(rows, samples), mean(rows, samples),
      lower(rows, samples), upper(rows, samples);
  Rcpp::RawMatrix call(rows, samples);
  findings = {writable_view(probability), writable_view(limit), writable_view(mean),
              writable_view(lower),       writable_view(upper), writable_view(call)};
  return Rcpp::List::create(Named("probability") = probability, Named("detection_limit") = limit,
                            Named("call") = call, Named("mean") = mean, Named("lower") = lower,
                            Named("upper") = upper);
}

// A sample without mutations rules nothing out.
void complete_findings(const bayes::Findings& findings,
                       const std::vector<bayes::SampleResult>& samples) {
  const int rows = findings.probability.rows;
  for (std::size_t sample = 0; sample < samples.size(); ++sample) {
    double* limits = findings.detection_limit.column(sample);
    const bool is_empty = std::isnan(samples[sample].cosine);
    std::replace_if(
        limits, limits + rows, [&](double x) { return is_empty || std::isnan(x); }, NA_REAL);
    if (!is_empty) continue;
    std::fill_n(findings.probability.column(sample), rows, NA_REAL);
    std::fill_n(findings.upper.column(sample), rows, 1.0);
  }
}

Rcpp::List samples_to_r(std::vector<bayes::SampleResult>& samples) {
  using Sample = bayes::SampleResult;
  return Rcpp::List::create(Named("rivals") = rivals_to_r(samples),
                            Named("moments") = moments_to_r(samples),
                            Named("mutations") = per_sample(samples, &Sample::mutations),
                            Named("cosine") = per_sample(samples, &Sample::cosine),
                            Named("dispersion") = per_sample(samples, &Sample::dispersion),
                            Named("iterations") = per_sample(samples, &Sample::steps),
                            Named("converged") = per_sample(samples, &Sample::converged),
                            Named("unexplained") = per_sample(samples, &Sample::unexplained));
}

}  // namespace

// What R must know of the core's constants.
// [[Rcpp::export(rng = false)]]
Rcpp::List bayes_constants_cpp() {
  const bayes::Options options;
  return Rcpp::List::create(Named("level") = options.level, Named("present") = options.present,
                            Named("absent") = options.absent,
                            Named("most_present") = bayes::kMostPresent,
                            Named("most_directions") = bayes::kMostDirections);
}

// `sums` has a list of sums for each type.
// [[Rcpp::export(rng = false)]]
Rcpp::List fit_bayes_cpp(const Rcpp::List& model, const Rcpp::List& kinds, const Rcpp::List& groups,
                         const Rcpp::List& sums, const Rcpp::List& run) {
  const bayes::Problem problem = problem_from_r(model);
  const int samples = static_cast<int>(problem.samples.size());
  std::vector<bayes::Results> results(problem.type_count());
  Rcpp::List types(problem.type_count());
  for (int type = 0; type < problem.type_count(); ++type) {
    bayes::Results& of_type = results[type];
    Rcpp::NumericMatrix exposures(problem.references[type].profiles->count(), samples);
    of_type.sums = index_lists(sums[type]);
    of_type.exposures = writable_view(exposures);
    types[type] = Rcpp::List::create(
        Named("exposures") = exposures,
        Named("signatures") = new_findings(exposures.nrow(), samples, of_type.of_signatures),
        Named("sums") =
            new_findings(static_cast<int>(of_type.sums.size()), samples, of_type.of_sums),
        Named("samples") = R_NilValue);
  }
  RExecutor executor(run);
  const auto learned =
      bayes::fit(problem, prior_from_r(kinds, problem), index_lists(groups), results, executor);

  for (int type = 0; type < problem.type_count(); ++type) {
    bayes::Results& of_type = results[type];
    complete_findings(of_type.of_signatures, of_type.samples);
    complete_findings(of_type.of_sums, of_type.samples);
    Rcpp::List result = types[type];
    result["samples"] = samples_to_r(of_type.samples);
  }
  Rcpp::List updated(learned.size());
  for (int group = 0; group < updated.size(); ++group) {
    updated[group] = updated_kinds_to_r(learned[group], problem);
  }
  return Rcpp::List::create(Named("types") = types, Named("updated") = updated);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List resample_bayes_cpp(const Rcpp::List& model, const Rcpp::List& kinds, int type,
                              const Rcpp::List& plan, const Rcpp::List& run) {
  const bayes::Problem problem = problem_from_r(model);
  const bayes::Prior prior = prior_from_r(kinds, problem);
  const Rcpp::List types = model["types"], resampled = types[type - 1];
  return bootstrap_for_r(resampled["counts"], problem.references[type - 1].profiles->count(),
                         bayes::resample_fitter(problem, prior, type - 1), plan, run);
}

// Matrices of `sums` by samples, from the `moments` of each sample.
// [[Rcpp::export(rng = false)]]
Rcpp::List sum_intervals_cpp(const Rcpp::List& moments, const Rcpp::NumericMatrix& probability,
                             const Rcpp::List& sums, double level) {
  const auto members = index_lists(sums);
  Rcpp::NumericMatrix mean(sums.size(), moments.size()), lower(Rcpp::clone(mean)),
      upper(Rcpp::clone(mean));
  std::vector<int> places;
  for (int sample = 0; sample < moments.size(); ++sample) {
    const Rcpp::IntegerVector own = moments[sample];
    const double* chances = view(probability).column(sample);
    const int kept = bayes::number_kept(chances, probability.nrow(), places);
    if (bayes::mean_place(kept) != static_cast<std::size_t>(own.size())) return R_NilValue;
    for (int sum = 0; sum < sums.size(); ++sum) {
      const auto interval = bayes::sum_interval(own.begin(), chances, places, members[sum], level);
      mean(sum, sample) = interval.mean;
      lower(sum, sample) = interval.lower;
      upper(sum, sample) = kept > 0 ? interval.upper : 1;
    }
  }
  return Rcpp::List::create(Named("mean") = mean, Named("lower") = lower, Named("upper") = upper);
}
