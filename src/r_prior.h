// The default method's problem and prior, from and to R. R/fit-kinds.R describes the prior's lists.
#pragma once

#include <Rcpp.h>

#include "bayes/prior.h"

namespace sigsift {

// `model` comes from bayes_model() in R, and must outlive the result.
bayes::Problem problem_from_r(const Rcpp::List& model);

bayes::Prior prior_from_r(const Rcpp::List& stored, const bayes::Problem& problem);

// Only the kinds that a cohort updated, with their forms.
Rcpp::List updated_kinds_to_r(const bayes::Prior& prior, const bayes::Problem& problem);

}  // namespace sigsift
