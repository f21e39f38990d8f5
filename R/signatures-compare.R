#' Compare signatures
#'
#' `compare_signatures()` measures every pair. `nearest_signatures()` lists the references closest
#' to each signature. `signature_mixtures()` rebuilds each signature from a few references: one that
#' they rebuild with a cosine of about 0.95 or more may be no new process at all.
#'
#' The Hellinger distance is `sqrt(1 - sum(sqrt(p * q)))`, from 0 for equal signatures to 1 for
#' those with no channel in common. It weighs all channels, while the peaks dominate the cosine.
#'
#' A mixture is the better of what backward and forward selection find (see [select_signatures()]).
#' It is the smallest whose cosine is within 0.01 of the best with up to `size` references.
#'
#' @param x,y,reference Signatures, a fit, a selection, a discovery, or a labelled numeric matrix of
#'   channels by signatures. Channels are matched by label, and whole-genome signatures are rescaled
#'   to the other side's territory. For a discovery `x`, `nearest_signatures()` and
#'   `signature_mixtures()` look at the new signatures alone. `reference = NULL` stands for
#'   COSMIC v3.5, or for a discovery's known signatures where that does not cover the channels.
#' @param measure `"hellinger"`, a distance, or `"cosine"`, a similarity.
#' @param n Whole number: how many references to list for each signature.
#' @param size Whole number: the most references in a mixture.
#' @return `compare_signatures()` gives a matrix with the signatures of `x` as rows and those of `y`
#'   as columns. The other two give a data frame with a row per `signature` and `reference`:
#'   * `nearest_signatures()`: their `hellinger` and `cosine`, nearest first by `measure`.
#'   * `signature_mixtures()`: the reference's `share` of the mixture, largest first, and the
#'     `hellinger` and `cosine` of the whole mixture.
#' @examples
#' cosmic <- cosmic_signatures(version = "3.1")
#' compare_signatures(cosmic[, c("SBS3", "SBS5", "SBS40")])
#'
#' suspect <- cosmic[, c("SBS4", "SBS13")] %*% cbind(suspect = c(0.8, 0.2))
#' nearest_signatures(suspect, cosmic)
#' signature_mixtures(suspect, cosmic)
#' @export
compare_signatures <- function(x, y = x, measure = c("hellinger", "cosine")) {
  measure <- rlang::arg_match0(measure, c("hellinger", "cosine"))
  pair <- align_signatures(x, y, "`y`")
  similarity(pair$x, pair$y, measure)
}

#' @rdname compare_signatures
#' @export
nearest_signatures <- function(x, reference = NULL, n = 3, measure = c("hellinger", "cosine")) {
  measure <- rlang::arg_match0(measure, c("hellinger", "cosine"))
  check_count(n)
  pair <- align_with_reference(x, reference)
  hellinger <- similarity(pair$x, pair$y, "hellinger")
  cosine <- similarity(pair$x, pair$y, "cosine")
  cells <- order(row(cosine), if (measure == "cosine") -cosine else hellinger)
  cells <- cells[rep(seq_len(ncol(cosine)) <= n, nrow(cosine))]
  data.frame(
    signature = as.character(colnames(pair$x))[row(cosine)[cells]],
    reference = colnames(pair$y)[col(cosine)[cells]],
    hellinger = hellinger[cells], cosine = cosine[cells]
  )
}

#' @rdname compare_signatures
#' @export
signature_mixtures <- function(x, reference = NULL, size = 3) {
  check_count(size)
  pair <- align_with_reference(x, reference)
  run <- new_run(1, "Mixing")
  mixtures <- lapply(colnames(pair$x), function(name) {
    best_mixture(pair$x[, name, drop = FALSE], pair$y, min(size, ncol(pair$y)), run)
  })
  none <- data.frame(
    signature = character(), reference = character(), share = double(), hellinger = double(),
    cosine = double()
  )
  do.call(rbind, c(list(none), mixtures))
}

best_mixture <- function(target, reference, size, run) {
  paths <- lapply(c("backward", "forward"), function(direction) {
    rank_signatures(target, reference, direction, logical(ncol(reference)), run)
  })
  # Sizes by directions. A least-squares fit is orthogonal to its residual, which gives its cosine.
  squares <- do.call(cbind, lapply(paths, function(path) path$squares[seq_len(size)]))
  cosines <- sqrt(pmax(1 - squares / sum(target^2), 0))
  size <- min(row(cosines)[cosines >= max(cosines) - 0.01])
  parts <- reference[, paths[[which.max(cosines[size, ])]]$ranking[seq_len(size)], drop = FALSE]

  problem <- list(catalog = target, signatures = parts, keep = logical(size))
  share <- as_shares(fit_nnls(problem, list(min_share = 0), run)$exposures)
  mixture <- parts %*% share
  by_share <- order(-share)
  data.frame(
    signature = colnames(target), reference = colnames(parts)[by_share], share = share[by_share],
    hellinger = c(similarity(target, mixture, "hellinger")), cosine = max(cosines[size, ])
  )
}

# Each signature's mixture as text, from a table with a row per part.
mixture_recipes <- function(parts) {
  by_signature <- factor(parts$signature, unique(parts$signature))
  terms <- split(sprintf("%.2f %s", parts$share, parts$reference), by_signature)
  vapply(terms, paste, "", collapse = " + ", USE.NAMES = FALSE)
}

# Columns of `x` by columns of `y`. Both are plain matrices whose columns sum to 1.
similarity <- function(x, y, measure) {
  if (measure == "cosine") {
    return(pmin(crossprod(unit_length(x), unit_length(y)), 1))
  }
  # The square root would blow the rounding error of equal signatures up to 1e-8.
  gap <- 1 - crossprod(sqrt(x), sqrt(y))
  sqrt(gap * (gap > 1e-14))
}

unit_length <- function(x) {
  x / rep(sqrt(colSums(x^2)), each = nrow(x))
}

# Two sets of signatures as plain matrices, in one channel order and on one territory.
align_signatures <- function(x, y, what, call = caller_env()) {
  x <- checked_signatures(x, "`x`", call, complete = FALSE)
  y <- checked_signatures(y, what, call, rownames(x), complete = FALSE)
  if (!setequal(rownames(x), rownames(y))) {
    abort_input(c(
      "`x` and {what} have different channels.",
      x = "Not in both: {some(c(setdiff(rownames(x), rownames(y)),
                                setdiff(rownames(y), rownames(x))))}."
    ), call)
  }
  if (attr(x, "territory") == "genome") {
    x <- rescale_signatures(x, y, call)
  } else if (attr(y, "territory") == "genome") {
    y <- rescale_signatures(y, x, call)
  }
  list(x = plain_matrix(x), y = plain_matrix(y)[rownames(x), , drop = FALSE])
}

align_with_reference <- function(x, reference, call = caller_env()) {
  if (!inherits(x, "sigsift_discovery")) x <- checked_signatures(x, "`x`", call, complete = FALSE)
  pair <- align_signatures(x, reference_for(x, reference, call), "`reference`", call)
  if (inherits(x, "sigsift_discovery")) pair$x <- pair$x[, x$new$signature, drop = FALSE]
  pair
}

reference_for <- function(x, reference, call) {
  reference %||% default_reference(x, call) %||%
    abort_input("Give {.arg reference}: none is bundled for these channels and territory.", call)
}

# COSMIC, where it covers the channels, build and territory of a discovery or of signatures. Else a
# discovery's known signatures, else NULL.
default_reference <- function(x, call = caller_env()) {
  is_discovery <- inherits(x, "sigsift_discovery")
  origin <- if (is_discovery) x$catalog else x
  cosmic <- if (type_of(origin) %in% cosmic_types) {
    tryCatch(
      rescale_signatures(default_signatures(origin, call), origin, call),
      sigsift_error = function(error) NULL
    )
  }
  known <- if (is_discovery) setdiff(colnames(x$signatures), x$new$signature)
  cosmic %||% if (length(known) > 0) x$signatures[, known, drop = FALSE]
}
