# `profiles` is a checked double matrix, channels x signatures, whose columns sum to 1.
new_signatures <- function(profiles, version = NA_character_, build = NA_character_,
                           territory = "genome") {
  attributes(profiles) <- list(
    dim = dim(profiles), dimnames = dimnames(profiles), version = version, build = build,
    territory = territory, format_version = format_version,
    class = c("sigsift_signatures", "matrix", "array")
  )
  profiles
}

#' Make signatures
#'
#' Signatures are a matrix, channels by signatures, whose columns sum to 1, and which knows its
#' version, build and territory. Channels are recognised as in [as_catalog()]. Columns are scaled
#' to sum to 1, and a repeated name gets a suffix, as in `SBS1.1`. Every function that takes
#' signatures also takes what `as_signatures()` takes.
#'
#' @param x A labelled numeric matrix or a data frame; or a fit, selection or discovery.
#' @param version A name for the set, which results record.
#' @param build The genome build that the signatures are for.
#' @param territory `"genome"`, `"exome"` or a catalog's other territory: whose context frequencies
#'   the signatures reflect. They are rescaled only for a catalog of another territory. `NULL` keeps
#'   what `x` records, or else means the genome.
#' @return Signatures.
#' @seealso [cosmic_signatures()], [read_signatures()]
#' @examples
#' own <- cbind(flat = c(gain = 1, loss = 1, inversion = 1), losses = c(1, 8, 1))
#' as_signatures(own, version = "structural 1")
#' @export
as_signatures <- function(x, version = NULL, build = NULL, territory = NULL) {
  call <- environment()
  state_reference(checked_signatures(x, "`x`", call), version, build, territory, call)
}

checked_signatures <- function(x, what, call, channels = NULL, complete = TRUE) {
  refuse_joint_fit(x, gsub("`", "", what), call)
  holders <- c("sigsift_model", "sigsift_selection", "sigsift_decomposition")
  if (inherits(x, holders)) x <- signatures(x)
  is_scaled <- inherits(x, "sigsift_signatures")
  # Signatures that are already scaled are never transposed, since scaling has changed their rows.
  x <- as_channel_matrix(x, what, "signature", call, if (!is_scaled) channels)
  if (complete) check_complete_channels(rownames(x), what, call)
  if (!is_scaled) {
    if (has_signatures_in_rows(x, channels)) x <- t(x)
    x <- keep_origin(new_signatures(drop_total_column(x, what, "signature", call)), x)
  }
  if (anyDuplicated(colnames(x))) colnames(x) <- make.unique(colnames(x))
  totals <- checked_totals(x, what, "signature", call)
  if (any(totals == 0)) {
    abort_input("In {what}, signature {some(colnames(x)[totals == 0])} is all zeros.", call)
  }
  # Columns that already sum to 1 are left exactly as they are.
  totals[abs(totals - 1) < 1e-12] <- 1
  if (all(totals == 1)) x else x / rep.int(totals, rep.int(nrow(x), ncol(x)))
}

# With a user's own channels, only the sums tell which way round a table lies.
has_signatures_in_rows <- function(x, channels) {
  are_ones <- function(sums) isTRUE(all(abs(sums - 1) < 0.01))
  is.na(type_of(x)) && !any(rownames(x) %in% c(channels, known_channels)) &&
    are_ones(rowSums(x)) && !are_ones(colSums(x))
}

state_reference <- function(profiles, version, build, territory, call) {
  if (!is.null(version)) attr(profiles, "version") <- check_string(version, call = call)
  if (!is.null(build)) attr(profiles, "build") <- standard_build(check_string(build, call = call))
  if (!is.null(territory) && !identical(territory, attr(profiles, "territory"))) {
    attr(profiles, "territory") <- check_string(territory, call = call)
    attr(profiles, "opportunities") <- NULL
  }
  profiles
}

#' The signatures of a result
#'
#' @param x A fit, selection or discovery.
#' @param ... Not used.
#' @return Signatures: a labelled matrix, channels by signatures, whose columns sum to 1. Those of
#'   a discovery are the known ones, then the new.
#' @export
signatures <- function(x, ...) {
  check_format(x)
  rlang::check_dots_empty()
  UseMethod("signatures")
}
