#' Simulate a catalog from known shares
#'
#' Draws each sample's mutations from a mixture of signatures. The draws follow [set.seed()].
#'
#' @param signatures Signatures, or a labelled numeric matrix, channels by signatures.
#' @param shares A numeric vector named by signature, or a matrix, signatures by samples, such as
#'   [exposures()] gives. Each sample's shares are scaled to sum to 1.
#' @param mutations Whole numbers: the mutations in a sample, one for all or one per sample.
#' @param replicates A whole number: how often each sample is drawn.
#' @param noise A number from 0 to 1: the share of a noise signature, for which the others make
#'   room. As in the mmsig paper, each draw has its own, with Poisson(2) weights on the channels.
#' @param dispersion A number from 0 to 10. Each channel of each draw is scaled by a gamma factor
#'   with mean 1 and this variance, so that a count with mean `m` has a variance of about
#'   `m + dispersion * m^2`. The total stays `mutations`.
#' @inheritParams fit_signatures
#' @return A catalog with the build and territory of the signatures. Replicates of a sample are
#'   adjacent and numbered, as in `tumour_1`. Its attribute `sample_data` is a data frame with each
#'   column's `source` sample and `replicate`.
#' @seealso [downsample_catalog()], [dilution_series()]
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- c(SBS1 = 0.05, SBS2 = 0.1, SBS5 = 0.85)
#' catalog <- simulate_catalog(reference, shares, mutations = 5000, replicates = 3, noise = 0.05)
#' exposures(fit_signatures(catalog, reference, method = "em"), "share")
#' @export
simulate_catalog <- function(signatures, shares, mutations, replicates = 1, noise = 0,
                             dispersion = 0, threads = NULL) {
  signatures <- as_signatures(signatures)
  shares <- share_matrix(shares, colnames(signatures))
  draws <- plan_draws(colnames(shares), mutations, replicates, nrow(signatures))
  check_number(noise, 0, 1)
  check_number(dispersion, 0, 10)
  run <- new_run(threads, "Simulating")

  weights <- in_core_order(signatures)[, rownames(shares), drop = FALSE] %*% shares
  weights <- weights[, draws$column, drop = FALSE]
  if (noise > 0) weights <- (1 - noise) * weights + noise * noise_signatures(dim(weights))
  if (dispersion > 0) {
    weights <- weights * stats::rgamma(length(weights), shape = 1 / dispersion, scale = dispersion)
  }
  counts <- draw_multinomial_cpp(weights, draws, draw_seed(), run)
  drawn_catalog(counts, rownames(weights), draws, signatures)
}

#' Downsample a catalog
#'
#' Draws some of each sample's mutations, without replacement, to show what a smaller burden would
#' have revealed. The draws follow [set.seed()] and the sample's name.
#'
#' @param catalog A catalog of whole counts, or anything that [as_catalog()] takes.
#' @param mutations Whole numbers: the mutations to draw, one for all or one per sample. A sample
#'   that has fewer is an error.
#' @inheritParams simulate_catalog
#' @return A catalog with the same build and territory. Replicates are named, and added to the
#'   sample data, as by [simulate_catalog()].
#' @examples
#' reference <- signature_set("myeloma")
#' genome <- simulate_catalog(reference, c(SBS1 = 0.05, SBS2 = 0.1, SBS5 = 0.85), mutations = 5000)
#' colSums(downsample_catalog(genome, 250, replicates = 3))
#' @export
downsample_catalog <- function(catalog, mutations, replicates = 1, threads = NULL) {
  catalog <- checked_catalog(catalog, "`catalog`", environment())
  samples <- colnames(catalog)
  draws <- plan_draws(samples, mutations, replicates, nrow(catalog))
  counts <- in_core_order(catalog)
  fractional <- samples[colSums(counts != round(counts)) > 0]
  if (length(fractional) > 0) {
    abort_input("Only whole counts can be downsampled, and those of {some(fractional)} are not.")
  }
  short <- unique(draws$source[colSums(counts)[draws$column] < draws$mutations])
  if (length(short) > 0) {
    abort_input(c(
      "There are fewer than {.arg mutations} in {some(short)}.",
      i = "Leave them out, or keep them whole with {.code pmin(colSums(catalog), mutations)}."
    ))
  }
  run <- new_run(threads, "Downsampling")
  drawn_catalog(draw_subset_cpp(counts, draws, draw_seed(), run), rownames(counts), draws, catalog)
}

# Signatures x samples, with columns that sum to 1.
share_matrix <- function(shares, offered, arg = caller_arg(shares), call = caller_env()) {
  force(arg)
  if (!is.numeric(shares) || length(shares) == 0 || !all(is.finite(shares) & shares >= 0)) {
    abort_input("{.arg {arg}} must be numbers that are not negative, named by signature.", call)
  }
  if (!is.matrix(shares)) shares <- matrix(shares, dimnames = list(names(shares), "sample"))
  colnames(shares) <- colnames(shares) %||% paste0("sample", seq_len(ncol(shares)))
  if (is.null(rownames(shares))) abort_input("{.arg {arg}} must be named by signature.", call)
  check_members(rownames(shares), offered, "signatures", arg, call)
  repeated <- unlist(lapply(dimnames(shares), function(labels) labels[duplicated(labels)]))
  if (length(repeated) > 0) abort_input("{.arg {arg}} repeats {some(unique(repeated))}.", call)
  empty <- colnames(shares)[colSums(shares) == 0]
  if (length(empty) > 0) abort_input("{.arg {arg}} is all zeros for {some(empty)}.", call)
  as_shares(shares)
}

# For each column to be drawn: its `source` sample, that sample's `column`, the `replicate` and
# its `mutations`.
plan_draws <- function(samples, mutations, replicates, channels, call = caller_env()) {
  check_burdens(mutations, 0, call)
  check_count(replicates, max = .Machine$integer.max %/% (channels * length(samples)), call = call)
  if (length(mutations) > 1) {
    positions <- match_samples(names(mutations), length(mutations), samples, "mutations", call)
    mutations <- mutations[positions]
  }
  column <- rep(seq_along(samples), each = replicates)
  list(
    source = samples[column], column = column,
    replicate = rep(seq_len(replicates), length(samples)),
    mutations = as.double(rep_len(mutations, length(samples))[column])
  )
}

check_burdens <- function(mutations, min, call = caller_env()) {
  is_whole <- is.numeric(mutations) && !anyNA(mutations) && all(mutations == round(mutations))
  if (!is_whole || length(mutations) == 0 || any(mutations < min | mutations > 1e15)) {
    abort_input("{.arg mutations} must be whole numbers from {min} to 10^15.", call)
  }
}

noise_signatures <- function(dim) {
  weights <- array(stats::rpois(prod(dim), 2), dim)
  weights[, colSums(weights) == 0] <- 1
  as_shares(weights)
}

# A catalog with the row order, build and territory of `origin`, a catalog or signatures.
drawn_catalog <- function(counts, channels, draws, origin) {
  samples <- draws$source
  if (max(draws$replicate) > 1) samples <- paste(samples, draws$replicate, sep = "_")
  dimnames(counts) <- list(channels, samples)
  sample_data <- list2DF(draws[c("source", "replicate")])
  inherited <- attr(origin, "sample_data")
  if (!is.null(inherited)) {
    others <- setdiff(names(inherited), names(sample_data))
    sample_data <- cbind(sample_data, inherited[draws$column, others, drop = FALSE])
  }
  rownames(sample_data) <- samples
  catalog <- new_catalog(
    counts[rownames(origin), , drop = FALSE],
    sample_data = sample_data, megabases = attr(origin, "megabases")[draws$column]
  )
  catalog <- with_origin(catalog, attributes(origin))
  with_territories(catalog, attr(origin, "territories")[draws$column])
}
