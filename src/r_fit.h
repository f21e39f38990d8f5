// What the methods' bindings share.
#pragma once

#include <Rcpp.h>

#include "fit/sample_fitter.h"
#include "fit/signature_rules.h"

namespace sigsift {

// `problem` comes from core_problem() in R, and must outlive the rules.
SignatureRules rules_from_r(const Rcpp::List& problem);

// Returns what new_fit() takes in R. `run` comes from new_run().
Rcpp::List fit_for_r(const Rcpp::NumericMatrix& catalog, const Rcpp::NumericMatrix& signatures,
                     const FitterFactory& make_fitter, const Rcpp::List& run);

// Returns what bootstrap_fit() expects of a `resample_<method>(problem, settings, plan, run)`.
Rcpp::List bootstrap_for_r(const Rcpp::NumericMatrix& catalog, int n_signatures,
                           const FitterFactory& make_fitter, const Rcpp::List& plan,
                           const Rcpp::List& run);

}  // namespace sigsift
