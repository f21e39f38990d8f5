#' Discover signatures, from nothing or beside known ones
#'
#' Finds the signatures that a cohort needs, and how many there are. Known signatures are held
#' fixed, and then zero new ones is a possible answer. [decompose_signatures()] names the result in
#' terms of a reference, ready for a fit.
#'
#' @section Finding the number:
#' By default each sample carries a few of the signatures, and counts are negative binomial, so that
#' a hypermutator weighs no more than a sample of a few thousand mutations. Signatures are proposed,
#' split and dropped for as long as the evidence (the marginal likelihood) rises. The search runs in
#' each of a few resamples of the cohort, and then in the whole cohort from what they found.
#' Signatures with a cosine above 0.97 are merged, and one that most resamples show no trace of is
#' dropped.
#'
#' A sample carries at most 32 signatures. Its exposures are the maximum likelihood estimates for
#' those, and zero for the rest. `vignette("discovery")` states the model.
#'
#' Real tumours differ from the reference in many small ways, so a large cohort can support
#' signatures that only amend known ones. Check each with `summary()` before you call it new.
#'
#' @section Given numbers:
#' Any of `n_new`, `loss`, `restarts`, `folds` and `refine` asks for the method of CaMuS: a
#' non-negative matrix factorisation for each number in `n_new`, which is then `0:5` by default.
#'
#' The known signatures are fitted by least squares, and the positive part of the residual is
#' factorised. That first fit has already absorbed part of anything new, so all exposures and the
#' new signatures are then refined together on the full counts, under `loss`, until two rounds of
#' ten sweeps each gain less than 0.005% of it, or 0.04% of what counting noise does not explain.
#' The reported exposures are the exact optimum for the final signatures, with none pruned.
#'
#' Counts alone do not say how much of one signature belongs inside another. With `loss = "kl"` a
#' weak prior picks among equally good fits: it prefers signatures that enclose the samples tightly
#' and that carry neither the peaks of other signatures nor holes in their place. Processes that
#' always act together, such as SBS7a and SBS7b, can still come out blended.
#'
#' To choose the number, a fold of each sample's channels is hidden and predicted from the rest,
#' under a negative-binomial model with the cohort's own overdispersion, whatever `loss` and
#' `refine` are. The choice is the smallest number whose deviance is within one standard error of
#' the best.
#'
#' @inheritParams select_signatures
#' @inheritParams build_catalog
#' @param known Signatures, a selection, or a labelled numeric matrix of channels by signatures.
#'   They are held fixed. `NULL` extracts all signatures de novo.
#' @param n_new `NULL` finds the number. Or whole numbers of new signatures to try; one number
#'   skips the cross-validation. Numbers that the catalog cannot support are left out: more than it
#'   has samples or channels, and zero when nothing is known. With one sample, no number is chosen:
#'   ask for 1.
#' @param loss `"kl"`, the Kullback-Leibler divergence that suits counts, or `"frobenius"`, the
#'   least squares of the CaMuS paper.
#' @param restarts Whole number: how many random starts to fit. The one with the least loss is kept.
#' @param folds Whole number: the folds of each cross-validation.
#' @param refine `FALSE` keeps the new signatures as found in the residual, as the CaMuS paper does.
#' @param resamples Whole number: how many resamples to search when the number is not given. Each
#'   leaves out another part of the samples. More take longer, and steady `stability` and the
#'   intervals.
#' @return A discovery, for [signatures()], [exposures()], [fitted()], [residuals()],
#'   [cost_curve()], [profile_intervals()], [decompose_signatures()], [signature_report()],
#'   [nearest_signatures()] and [signature_mixtures()]. It can be passed to [fit_signatures()]
#'   as the signatures. New signatures are named `New1`, `New2` and so on, from the largest
#'   down. `summary()` gives a data frame with a row for each:
#'   * `share`: its part of the cohort's mutations.
#'   * `stability`: the mean cosine between it and its counterparts in the resamples, with 0 for a
#'     resample that lacks it. For given numbers, the same over the other restarts. Below about 0.9,
#'     other solutions compete with it, or it rests on very few samples.
#'   * `carriers`: how many samples have it. Not for given numbers, whose exposures are not sparse.
#'   * `nearest`, `hellinger`, `cosine`: the signature of COSMIC with the highest cosine, or that of
#'     `known` for channels that COSMIC does not cover.
#'   * `mixture`, `mixture_cosine`: the closest mixture of a few such signatures.
#' @inherit select_signatures references
#' @examples
#' reference <- cosmic_signatures(version = "3.1")
#' set.seed(1)
#' means <- reference[, c("SBS1", "SBS5", "SBS4")] %*% matrix(rexp(60, 1 / 2000), 3)
#' counts <- matrix(rpois(length(means), means), 96, dimnames = list(rownames(means), 1:20))
#' discovery <- discover_signatures(counts, known = reference[, c("SBS1", "SBS5")], threads = 1)
#' discovery
#' cost_curve(discovery)
#' @export
discover_signatures <- function(catalog, known = NULL, n_new = NULL, loss = c("kl", "frobenius"),
                                restarts = 10, folds = 10, refine = TRUE, threads = NULL,
                                BPPARAM = NULL, resamples = 4) { # nolint: object_name_linter.
  given <- c(
    n_new = !is.null(n_new), loss = !missing(loss), restarts = !missing(restarts),
    folds = !missing(folds), refine = !missing(refine)
  )
  finds_number <- !any(given)
  if (!finds_number && !missing(resamples)) {
    abort_input("{.arg resamples} does not go with {.arg {names(which(given))}}.")
  }
  check_count(resamples, 2, 1000)
  settings <- list(
    loss = rlang::arg_match0(loss, c("kl", "frobenius")),
    restarts = as.integer(check_count(restarts, max = 10000)),
    folds = as.integer(check_count(folds, 2, 1000)),
    refine = check_flag(refine)
  )
  problem <- if (is.null(known)) nothing_known(catalog) else match_reference(catalog, known)
  workers <- new_workers(BPPARAM, threads)
  threads <- resolve_threads(threads)
  plan <- discovery_plan(problem, settings)
  plan$workers <- workers
  if (finds_number && ncol(plan$catalog) > 1) {
    settings <- list(loss = "kl", resamples = as.integer(min(resamples, ncol(plan$catalog))))
    return(extract_signatures(problem, plan, settings, threads))
  }
  settings$n_new <- feasible_n_new(n_new %||% 0:5, plan)
  factorise(problem, plan, settings, threads)
}

# What match_reference() gives, with no signatures, on the catalog's build and territory.
nothing_known <- function(catalog, call = caller_env()) {
  catalog <- checked_catalog(catalog, "`catalog`", call)
  check_one_territory(catalog, call)
  none <- new_signatures(
    matrix(0, nrow(catalog), 0, dimnames = list(rownames(catalog), NULL)),
    build = attr(catalog, "build"), territory = context_territory(catalog)
  )
  attr(none, "opportunities") <- attr(catalog, "opportunities")
  list(catalog = catalog, signatures = none)
}

feasible_n_new <- function(n_new, plan, call = caller_env()) {
  if (length(n_new) == 0 || !rlang::is_integerish(n_new, finite = TRUE) || any(n_new < 0)) {
    abort_input("{.arg n_new} must be whole numbers from 0 up, such as {.code 0:5}.", call)
  }
  samples <- ncol(plan$catalog)
  if (samples == 0) abort_input("{.arg catalog} has no mutations.", call)
  least <- if (ncol(plan$known) == 0) 1 else 0
  most <- min(dim(plan$catalog))
  feasible <- sort(unique(as.integer(n_new[n_new >= least & n_new <= most])))
  if (length(feasible) == 0) {
    abort_input(c(
      "{.arg n_new} must be from {least} to {most}.",
      i = "The catalog has {nrow(plan$catalog)} channel{?s} and {samples} non-empty sample{?s}."
    ), call)
  }
  if (samples == 1 && length(feasible) > 1) {
    cli::cli_inform(c(
      "One sample cannot tell a new signature from its own noise, so none was sought.",
      i = "{.code n_new = 1} turns what the known signatures leave of it into one."
    ))
    return(0L)
  }
  feasible
}
