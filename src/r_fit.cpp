#include "r_fit.h"

#include <cmath>

#include "fit/bootstrap.h"
#include "fit/fit_samples.h"
#include "r_executor.h"
#include "r_matrix.h"
#include "r_random.h"

namespace sigsift {

using Rcpp::Named;

SignatureRules rules_from_r(const Rcpp::List& problem) {
  SignatureRules rules{Rcpp::as<std::vector<bool>>(problem["keep"]), {}};
  if (!Rf_isNull(problem["candidates"])) {
    rules.candidates = view(Rcpp::as<Rcpp::LogicalMatrix>(problem["candidates"]));
  }
  return rules;
}

Rcpp::List fit_for_r(const Rcpp::NumericMatrix& catalog, const Rcpp::NumericMatrix& signatures,
                     const FitterFactory& make_fitter, const Rcpp::List& run) {
  const int samples = catalog.ncol();
  RExecutor executor(run);
  Rcpp::NumericMatrix exposures(signatures.ncol(), samples);
  const std::vector<SampleFit> fits =
      fit_samples(view(catalog), view(signatures), make_fitter, writable_view(exposures), executor);

  Rcpp::NumericVector cosine(samples), kkt(samples);
  Rcpp::IntegerVector iterations(samples);
  Rcpp::LogicalVector converged(samples), unexplained(samples);
  for (int sample = 0; sample < samples; ++sample) {
    const SampleFit& fit = fits[sample];
    cosine[sample] = std::isnan(fit.cosine) ? NA_REAL : fit.cosine;
    kkt[sample] = fit.status.kkt;
    iterations[sample] = fit.status.iterations;
    converged[sample] = fit.status.converged;
    unexplained[sample] = fit.status.unexplained;
  }
  return Rcpp::List::create(Named("exposures") = exposures, Named("cosine") = cosine,
                            Named("iterations") = iterations, Named("kkt") = kkt,
                            Named("converged") = converged, Named("unexplained") = unexplained);
}

Rcpp::List bootstrap_for_r(const Rcpp::NumericMatrix& catalog, int n_signatures,
                           const FitterFactory& make_fitter, const Rcpp::List& plan,
                           const Rcpp::List& run) {
  const int samples = catalog.ncol();
  const BootstrapPlan core_plan{plan["replicates"],
                                plan["level"],
                                static_cast<std::uint64_t>(Rcpp::as<int>(plan["seed"])),
                                stream_keys(plan["samples"]),
                                plan["dispersions"],
                                index_lists(plan["sums"])};
  const int rows = n_signatures + static_cast<int>(core_plan.sums.size());
  RExecutor executor(run);
  Rcpp::NumericMatrix mean(rows, samples), lower(rows, samples), upper(rows, samples),
      kept(rows, samples);
  Rcpp::IntegerVector unconverged(samples);
  bootstrap(view(catalog), core_plan, make_fitter,
            {writable_view(mean), writable_view(lower), writable_view(upper), writable_view(kept),
             unconverged.begin()},
            executor);
  return Rcpp::List::create(Named("mean") = mean, Named("lower") = lower, Named("upper") = upper,
                            Named("kept") = kept, Named("unconverged") = unconverged);
}

}  // namespace sigsift
