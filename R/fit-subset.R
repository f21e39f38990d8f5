#' The fit of some samples
#'
#' `fit[samples]` picks samples without fitting them again, so each keeps its exposures, calls,
#' intervals and sample data, and whatever it learned from the samples that it was pooled with.
#'
#' @param x A fit or a joint fit from [fit_signatures()].
#' @param i The samples, in the order wanted: their names, their numbers (negative to leave them
#'   out), or a logical value for each, of which `NA` counts as `FALSE`. Names that are all parts
#'   of the fit, such as `"exposures"`, give a list of those parts.
#' @param ... Not used.
#' @return A fit of the same class.
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- cbind(small = c(SBS1 = 0.1, SBS5 = 0.9), large = c(0.2, 0.8))
#' catalog <- simulate_catalog(reference, shares, mutations = c(50, 500), replicates = 2)
#' fit <- fit_signatures(catalog, reference)
#' fit[fit$samples$mutations >= 100]
#' @export
`[.sigsift_fit` <- function(x, i, ...) {
  if (...length() > 0) abort_input("A fit takes one index, as in {.code fit[samples]}.")
  if (missing(i)) {
    return(x)
  }
  samples <- colnames(first_type(x)$exposures)
  if (is.character(i) && all(i %in% setdiff(names(x), samples)) && length(i) > 0) {
    return(unclass(x)[i])
  }
  columns <- indexed_samples(i, samples, environment())
  if (inherits(x, "sigsift_joint_fit")) {
    x[] <- lapply(x, fit_of_samples, columns)
    return(x)
  }
  fit_of_samples(check_format(x), columns)
}

#' @export
`[.sigsift_joint_fit` <- `[.sigsift_fit`

indexed_samples <- function(i, samples, call) {
  n <- length(samples)
  if (is.factor(i)) i <- as.character(i)
  columns <- if (is.character(i)) {
    match(check_members(i, samples, "samples", call = call), samples)
  } else if (is.logical(i)) {
    which(unname(i[match_samples(names(i), length(i), samples, "i", call)]))
  } else if (is.numeric(i) && (all(i %in% seq_len(n)) || all(-i %in% seq_len(n)))) {
    seq_len(n)[i]
  } else {
    abort_input("{.arg i} must be names of samples, numbers from 1 to {n}, or logical.", call)
  }
  if (length(columns) == 0) abort_input("{.arg i} picks no sample.", call)
  if (anyDuplicated(columns)) {
    abort_input("{.arg i} repeats {some(unique(samples[columns[duplicated(columns)]]))}.", call)
  }
  columns
}

# The parts of a problem or fit that have a column or value for each sample, and for each signature.
sample_parts <- c("catalog", "uncollapsed", "candidates", "groups", "tissue")
signature_parts <- c("signatures", "info", "keep")

cut_samples <- function(parts, names, columns) {
  held <- Filter(Negate(is.null), unclass(parts)[names])
  parts[names(held)] <- lapply(held, function(x) {
    is_whole <- identical(columns, seq_len(if (is.matrix(x)) ncol(x) else length(x)))
    if (is_whole) x else if (is.matrix(x)) x[, columns, drop = FALSE] else x[columns]
  })
  parts
}

# A fit cut down to some of its samples, by column. What they learned from the others stays.
fit_of_samples <- function(fit, columns) {
  if (identical(columns, seq_len(ncol(fit$exposures)))) {
    return(fit)
  }
  cut <- function(parts, names) if (!is.null(parts)) cut_samples(parts, names, columns)
  fit <- cut(cut_problem(fit, columns), "exposures")
  fit$reference <- describe_reference(fit$signatures)
  fit$samples <- list2DF(lapply(fit$samples, `[`, columns))
  if (!is.null(fit[["joint"]])) {
    fit$joint <- lapply(fit$joint, function(other) if (!is.null(other)) cut_problem(other, columns))
  }
  if (!is.null(fit$intervals)) {
    fit$intervals <- cut(fit$intervals, c("mean", "lower", "upper", "kept"))
    fit$intervals$sums <- cut(fit$intervals$sums, names(fit$intervals$sums))
  }
  if (!is.null(fit$posterior)) {
    by_sample <- c("probability", "detection_limit", "call", "moments", "pool")
    fit$posterior <- cut(fit$posterior, by_sample)
    fit$posterior$sums <- cut(fit$posterior$sums, names(fit$posterior$sums))
    fit$posterior$rivals <- rivals_of_samples(fit$posterior$rivals, columns)
  }
  fit
}

rivals_of_samples <- function(rivals, columns) {
  rivals$sample <- match(rivals$sample, columns)
  sets <- order(rivals$sample, na.last = NA)
  members <- order(rep(rivals$sample, rivals$size), na.last = NA)
  of_members <- names(rivals) %in% c("signature", "share")
  rivals[of_members] <- lapply(rivals[of_members], `[`, members)
  rivals[!of_members] <- lapply(rivals[!of_members], `[`, sets)
  rivals
}
