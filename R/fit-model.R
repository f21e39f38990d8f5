# A fit and a discovery are both a "sigsift_model": a list with `catalog`, `signatures` and
# `exposures`.

#' Exposures, fitted counts and residuals
#'
#' @param x,object A fit from [fit_signatures()] or a discovery from [discover_signatures()]. Of a
#'   joint fit, `exposures()` gives the first type's; pick another with `$`.
#' @param scale `"count"` for mutations, `"share"` for parts of each sample's attributed total, or
#'   `"per_megabase"`, which is `NA` where the catalog's `megabases` are unknown.
#' @param by `"signature"`, or `"process"` for sums by [processes()]. Signatures that belong to no
#'   known process are summed as `unknown`.
#' @param ... Not used.
#' @return A plain labelled matrix. `exposures()` is signatures by samples, and exactly 0 where a
#'   signature was pruned or is less likely than not. `fitted()` and `residuals()` are channels by
#'   samples, in counts, and add up to the catalog.
#' @examples
#' reference <- signature_set("myeloma")
#' counts <- round(reference %*% cbind(tumour = c(100, 200, 900, 0, 400, 100, 0, 0)))
#' fit <- fit_signatures(counts, reference)
#' exposures(fit, "share")
#' head(residuals(fit))
#' @export
exposures <- function(x, scale = c("count", "share", "per_megabase"),
                      by = c("signature", "process")) {
  x <- first_type(x)
  check_class(x, "sigsift_model", c("fit_signatures", "discover_signatures"))
  counts <- x$exposures
  if (rlang::arg_match(by) == "process") {
    counts <- sum_matrix(row_members(x, "process"), seq_len(nrow(counts))) %*% counts
  }
  switch(rlang::arg_match(scale),
    count = counts,
    share = as_shares(counts),
    per_megabase = counts / rep(megabases_of(x$catalog), each = nrow(counts))
  )
}

# For each row of exposures(), the places of its signatures.
row_members <- function(x, by) {
  if (by == "signature") {
    return(as.list(stats::setNames(seq_len(nrow(x$exposures)), rownames(x$exposures))))
  }
  info <- fit_info(x)
  sums <- c(process_members(info), list(unknown = which(is.na(info$process))))
  sums[lengths(sums) > 0]
}

#' @rdname exposures
#' @export
fitted.sigsift_model <- function(object, ...) {
  check_format(object)
  rlang::check_dots_empty()
  territories <- territory_profiles(object)
  expected <-
    lapply(territories, function(x) x$profiles %*% object$exposures[, x$columns, drop = FALSE])
  join_results(expected, lapply(territories, `[[`, "columns"))
}

#' @rdname exposures
#' @export
residuals.sigsift_model <- function(object, ...) {
  check_format(object)
  plain_matrix(object$catalog) - fitted(object, ...)
}

#' @export
signatures.sigsift_model <- function(x, ...) { # nolint: object_name_linter.
  x$signatures
}

# Columns scaled to sum to 1; empty ones stay 0.
as_shares <- function(x) {
  totals <- colSums(x)
  totals[totals <= 0] <- 1
  x / rep.int(totals, rep.int(nrow(x), ncol(x)))
}
