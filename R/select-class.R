new_selection <- function(problem, steps, mutations, elbow, settings) {
  structure(
    list(
      curve = list2DF(list(
        size = seq_along(steps$ranking), signature = colnames(problem$signatures)[steps$ranking],
        cost = sqrt(steps$squares) / length(mutations)
      )),
      size = as.integer(settings$size %||% elbow),
      elbow = elbow,
      offered = problem$signatures,
      samples = list2DF(list(
        sample = colnames(problem$catalog), mutations = mutations,
        status = c("no mutations", "ok")[1 + (mutations > 0)]
      )),
      reference = describe_reference(problem$signatures),
      settings = settings,
      format_version = format_version
    ),
    class = "sigsift_selection"
  )
}

#' The cost curve of a selection or a discovery
#'
#' @param x A selection from [select_signatures()] or a discovery from [discover_signatures()].
#' @return A data frame. For a selection it has a row per signature, most important first: `size`,
#'   `signature`, and the `cost` of the signatures up to that row.
#'
#'   For a discovery that found its own number, it has a row per number of new signatures, `n_new`,
#'   with the log `evidence` less that of the result. The smaller numbers come from dropping the
#'   weakest signatures in turn, and the two larger from the best further proposals. One of
#'   those can have more evidence, if the resamples did not confirm its signature.
#'
#'   For a discovery with given numbers it has a row for each, and no rows if there was only one:
#'   * `n_new`.
#'   * `training` and `test`: the curves of the CaMuS paper. Each is the mean length (Euclidean
#'     norm) of a sample's least-squares residual, for the samples that the new signatures were
#'     learnt from and for those left out. Both go on falling when signatures only fit noise.
#'   * `held_out`: the mean deviance of counts that the fit did not see, each capped at 100.
#'     The choice rests on this.
#'   * `se`: the standard error of the difference between `held_out` and its minimum.
#' @examples
#' reference <- signature_set("myeloma")
#' counts <- round(reference %*% cbind(tumour = c(100, 200, 900, 0, 400, 100, 0, 0)))
#' cost_curve(select_signatures(counts, reference))
#' @export
cost_curve <- function(x) {
  check_class(
    x, c("sigsift_selection", "sigsift_discovery"), c("select_signatures", "discover_signatures")
  )
  x$curve
}

#' @export
signatures.sigsift_selection <- function(x, ...) { # nolint: object_name_linter.
  x$offered[, x$curve$signature[seq_len(x$size)], drop = FALSE]
}

#' @export
summary.sigsift_selection <- function(object, ...) {
  check_format(object)
  rlang::check_dots_empty()
  curve <- object$curve
  before <- c(NA, curve$cost[-nrow(curve)])
  curve$gain <- ifelse(before > 0, 1 - curve$cost / before, 0)
  curve$selected <- curve$size <= object$size
  curve
}

#' @export
print.sigsift_selection <- function(x, ...) {
  print_blocks(x, selection_blocks(x))
}

selection_blocks <- function(x) {
  steps <- utils::head(summary(x), x$size + 3)
  list(
    sprintf(
      "Selection (%s): %d of %s for %s", x$settings$direction, x$size,
      count_of(nrow(x$curve), "signature"), count_of(nrow(x$samples), "sample")
    ),
    text_table(list(
      Size = steps$size, Signature = steps$signature, Cost = sprintf("%.2f", steps$cost),
      Gain = format_percent(pmax(steps$gain, 0)), Selected = ifelse(steps$selected, "yes", "no")
    ), "rlrrl", most_rows = Inf),
    sprintf("The elbow is at %d; `size` overrules it. cost_curve() has every step.", x$elbow)
  )
}
