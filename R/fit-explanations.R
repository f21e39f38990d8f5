#' The rival explanations of each sample
#'
#' Signatures that look alike, such as SBS5, SBS40 and SBS3, can stand in for each other. This lists
#' the sets of signatures that explain a sample best, with their probabilities.
#'
#' @param fit A fit from [fit_signatures()] by the default method.
#' @param samples Character: the samples to list. By default, all.
#' @return A data frame with up to five rows per sample, the likeliest first; sets under 1% are left
#'   out. `sample`, `rank` and `probability` are followed by `signatures`, the set as text with its
#'   largest member first, and `shares`, a list of named numeric vectors.
#' @seealso [share_intervals()] for the sum of signatures that cannot be told apart.
#' @examples
#' reference <- cosmic_signatures(version = "3.1")
#' tumour <- simulate_catalog(reference, c(SBS1 = 0.1, SBS5 = 0.6, SBS40 = 0.3), mutations = 500)
#' explanations(fit_signatures(tumour, reference))[1:4]
#' @export
explanations <- function(fit, samples = NULL) {
  check_bayes_fit(fit)
  rivals <- fit$posterior$rivals
  sample <- colnames(fit$exposures)[rivals$sample]
  if (!is.null(samples)) check_members(samples, colnames(fit$exposures), "samples")
  wanted <- sample %in% (samples %||% sample)

  rival <- rep(seq_along(sample), rivals$size)
  members <- order(rival, -rivals$share)
  members <- members[wanted[rival[members]]]
  shares <- stats::setNames(rivals$share, rownames(fit$exposures)[rivals$signature])
  shares <- unname(split(shares[members], rival[members]))
  list2DF(list(
    sample = sample[wanted], rank = sequence(rle(rivals$sample)$lengths)[wanted],
    probability = rivals$probability[wanted],
    signatures = vapply(shares, function(set) paste(names(set), collapse = " + "), ""),
    shares = shares
  ))
}

#' Intervals for sums of signatures
#'
#' The share of a process that has several signatures, such as APOBEC, or of look-alikes whose
#' total is far more certain than its parts. The interval comes from the joint posterior, so it is
#' not the sum of the members' intervals. For a process or one signature at 95%, it is the fit's
#' own. Any other comes from the means and covariances of the shares, which the fit keeps; that is
#' rough where two explanations give the sum very different shares.
#'
#' @param fit A fit from [fit_signatures()] by the default method. One that version 0.1 saved is
#'   computed again.
#' @param signatures A named list of character vectors, each of which is summed. A plain character
#'   vector is one sum.
#' @param level A number between 0 and 1: the probability that an interval holds.
#' @inheritParams fit_signatures
#' @return A data frame with a row for every sample and sum: `sample`, `signature` (the sum's name),
#'   `count`, `share`, and the posterior's `mean`, `lower` and `upper`, as shares.
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- c(SBS1 = 0.05, SBS2 = 0.1, SBS13 = 0.05, SBS5 = 0.8)
#' fit <- fit_signatures(simulate_catalog(reference, shares, mutations = 1000), reference)
#' share_intervals(fit, list(APOBEC = c("SBS2", "SBS13")))
#' @export
share_intervals <- function(fit, signatures, level = 0.95, threads = NULL) {
  call <- environment()
  check_bayes_fit(fit)
  offered <- rownames(fit$exposures)
  sums <- lapply(signature_sums(signatures, offered), match, offered)
  check_level(level)
  fit <- with_whole_posterior(fit, threads, call)
  result <- with_amounts(sum_intervals(fit, sums, level, call), sums, fit$exposures)
  # As for a signature, the interval holds the estimate, which counts attributed mutations.
  result$lower <- pmin(result$lower, result$share)
  result$upper <- pmax(result$upper, pmin(result$share, 1))
  list2DF(c(
    list(
      sample = rep(colnames(fit$exposures), each = length(sums)),
      signature = rep(names(sums), ncol(fit$exposures))
    ),
    lapply(result[c("count", "share", "mean", "lower", "upper")], as.vector)
  ))
}

# The `mean`, `lower` and `upper` share of the `sums`, which are places among the fit's signatures.
sum_intervals <- function(fit, sums, level, call) {
  posterior <- fit$posterior
  is_whole <- identical(dim(posterior$probability), dim(fit$exposures)) &&
    length(posterior$moments) == ncol(fit$exposures) &&
    all(vapply(posterior$moments, is.integer, NA))
  result <- if (is_whole) sum_intervals_cpp(posterior$moments, posterior$probability, sums, level)
  check_parts(c(posterior = length(result) > 0), "fit", call)
  # For a process or a single signature, the fit has them from the whole posterior.
  take <- function(stored, members) {
    rows <- match(lapply(sums, sort), members)
    held <- !is.na(rows)
    own <- lapply(result, function(x) x[held, , drop = FALSE])
    own <- nested_intervals(own, lapply(stored[names(own)], `[`, rows[held], , drop = FALSE), level)
    for (part in names(result)) result[[part]][held, ] <- own[[part]]
    result
  }
  result <- take(posterior$sums, process_members(fit_info(fit)))
  if (is.null(fit$intervals$kept)) take(fit$intervals, row_members(fit, "signature")) else result
}

# Intervals at `level` that hold the `stored` ones or lie within them, and start at zero alike.
nested_intervals <- function(intervals, stored, level) {
  lower <- intervals$lower * (stored$lower > 0)
  upper <- intervals$upper
  if (level >= bayes_constants_cpp()$level) {
    lower <- pmin(lower, stored$lower)
    upper <- pmax(upper, stored$upper)
  }
  if (level <= bayes_constants_cpp()$level) {
    lower <- pmax(lower, stored$lower)
    upper <- pmin(upper, stored$upper)
  }
  list(mean = stored$mean, lower = lower, upper = upper)
}

# A fit in format 1 holds nothing of sums, and so is computed again.
with_whole_posterior <- function(fit, threads, call) {
  if (!identical(fit$format_version, 1L)) {
    return(fit)
  }
  fit <- upgraded_fit(fit, call)
  result <- fit_bayes(list(problem_of(fit)), fit$settings, new_run(threads, "Fitting", call))[[1]]
  parts <- c("exposures", "intervals", "posterior")
  replace(fit, parts, result[parts])
}

with_amounts <- function(findings, sums, exposures) {
  membership <- sum_matrix(sums, seq_len(nrow(exposures)))
  c(findings, list(count = membership %*% exposures, share = membership %*% as_shares(exposures)))
}

# A named list of sets of signatures. A set without a name is called after its members.
signature_sums <- function(sums, known, arg = caller_arg(sums), call = caller_env()) {
  force(arg)
  if (is.character(sums)) sums <- list(sums)
  if (!rlang::is_bare_list(sums) || length(sums) == 0 || any(lengths(sums) == 0)) {
    abort_input("{.arg {arg}} must be names of signatures, or a list of such.", call)
  }
  sums <- lapply(sums, function(members) {
    unique(check_members(members, known, "signatures", arg, call))
  })
  unnamed <- !nzchar(rlang::names2(sums))
  names(sums)[unnamed] <- vapply(sums[unnamed], paste, "", collapse = " + ")
  sums
}

# Sums x signatures, of 0 and 1.
sum_matrix <- function(sums, signatures) {
  is_member <- vapply(sums, function(members) signatures %in% members, logical(length(signatures)))
  matrix(1 * is_member, length(sums), length(signatures), TRUE, list(names(sums), NULL))
}
