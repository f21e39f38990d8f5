#include <Rcpp.h>

#include "fit/em.h"
#include "r_fit.h"
#include "r_matrix.h"

namespace {

sigsift::FitterFactory em_fitters_for(const Rcpp::List& problem) {
  const Rcpp::NumericMatrix signatures = problem["signatures"];
  return sigsift::em_fitters(sigsift::view(signatures),
                             {sigsift::rules_from_r(problem), problem["prune"]});
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List fit_em_cpp(const Rcpp::List& problem, const Rcpp::List& run) {
  return sigsift::fit_for_r(problem["catalog"], problem["signatures"], em_fitters_for(problem),
                            run);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List resample_em_cpp(const Rcpp::List& problem, const Rcpp::List& plan,
                           const Rcpp::List& run) {
  return sigsift::bootstrap_for_r(problem["catalog"], Rf_length(problem["keep"]),
                                  em_fitters_for(problem), plan, run);
}
