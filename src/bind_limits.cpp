// Detection limits for the methods that call signatures by a bootstrap: "em" and "nnls".
#include <Rcpp.h>

#include "bayes/detection_limit.h"
#include "r_executor.h"
#include "r_matrix.h"

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix bootstrap_limits_cpp(const Rcpp::NumericMatrix& catalog,
                                         const Rcpp::NumericMatrix& signatures,
                                         const Rcpp::NumericMatrix& exposures,
                                         const Rcpp::List& rule, const Rcpp::List& run) {
  using namespace sigsift;
  Rcpp::NumericMatrix limits(exposures.nrow(), exposures.ncol());
  RExecutor executor(run);
  bayes::bootstrap_limits(view(catalog), view(signatures), view(exposures),
                          {rule["z"], rule["prune"], rule["min_share"]}, writable_view(limits),
                          executor);
  std::replace_if(
      limits.begin(), limits.end(), [](double x) { return std::isnan(x); }, NA_REAL);
  return limits;
}
