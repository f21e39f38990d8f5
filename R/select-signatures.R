#' Select the signatures that a cohort needs
#'
#' Ranks every signature by what it does for the least-squares fit of the whole cohort, as CaMuS
#' does, and suggests where to cut the ranking.
#'
#' The cost of a set of signatures is the Frobenius norm of the residual counts, divided by the
#' number of samples, with non-negative least-squares exposures. Backward selection starts from all
#' signatures and keeps dropping the one whose loss raises the cost least. Forward selection starts
#' from none and keeps adding the one that lowers it most; it can be misled by a flat signature that
#' resembles the mixture as a whole. Of two equal signatures the earlier column ranks higher.
#'
#' The suggested elbow is the last signature that lowers the cost by 5% or more. Look at the curve
#' before you trust it: when a process is missing from `signatures`, look-alikes stand in for it and
#' lower the cost too.
#'
#' Least squares is dominated by the samples with most mutations. Select for hypermutated samples
#' separately, or use [fit_signatures()], which judges each sample by itself.
#'
#' @param catalog A catalog, or a labelled numeric matrix of channels by samples.
#' @param signatures Signatures, or a labelled numeric matrix of channels by signatures. `NULL`
#'   stands for those of COSMIC v3.5 that suit the catalog.
#' @param direction `"backward"` or `"forward"`.
#' @param keep Character: signatures that rank first and are always selected.
#' @param size Whole number: how many signatures to select, in place of the suggested elbow.
#' @param threads Whole number, or `NULL` for all available cores.
#' @return A selection. [cost_curve()] gives the ranking and [signatures()] the selected
#'   signatures. It can be passed as it is to [fit_signatures()] and [discover_signatures()].
#' @references Cartolano et al. (2020). CaMuS: simultaneous fitting and de novo imputation of cancer
#'   mutational signature. *Scientific Reports* 10, 19316.
#' @examples
#' reference <- cosmic_signatures(version = "3.1")
#' set.seed(1)
#' means <- reference[, c("SBS1", "SBS4", "SBS13")] %*% matrix(rexp(60, 1 / 2000), 3)
#' counts <- matrix(rpois(length(means), means), 96, dimnames = list(rownames(means), 1:20))
#' selection <- select_signatures(counts, reference)
#' selection
#' fit_signatures(counts, selection, method = "nnls")
#' @export
select_signatures <- function(catalog, signatures = NULL, direction = c("backward", "forward"),
                              keep = NULL, size = NULL, threads = NULL) {
  direction <- rlang::arg_match0(direction, c("backward", "forward"))
  problem <- match_reference(catalog, signatures)
  offered <- colnames(problem$signatures)
  kept <- offered %in% check_members(keep %||% character(), offered, "signatures", "keep")
  if (!is.null(size)) check_count(size, max(sum(kept), 1), length(offered))
  mutations <- unname(colSums(problem$catalog))
  if (all(mutations == 0)) abort_input("{.arg catalog} has no mutations.")

  run <- new_run(threads, "Selecting")
  steps <- rank_signatures(problem$catalog, problem$signatures, direction, kept, run)
  elbow <- max(find_elbow(steps$squares, problem$catalog), sum(kept))
  new_selection(
    problem, steps, mutations, elbow,
    settings = list(direction = direction, keep = offered[kept], size = size)
  )
}

# `ranking` holds columns of `signatures`, most important first, and `squares` the residual sum of
# squares with the ranking so far.
rank_signatures <- function(catalog, signatures, direction, kept, run) {
  steps <- select_stepwise_cpp(
    in_core_order(catalog), in_core_order(signatures), direction == "backward", kept, run
  )
  list(ranking = steps$ranking + 1L, squares = steps$residual_squares)
}

find_elbow <- function(squares, catalog) {
  cost <- sqrt(squares)
  before <- cost[-length(cost)]
  # Once the fit is exact, what is left is rounding.
  notable <- cost[-1] <= 0.95 * before & before > 1e-6 * norm(catalog, "F")
  max(which(notable), 0L) + 1L
}
