#' Test for transcriptional strand bias
#'
#' Transcription-coupled repair leaves more mutations on one strand of a gene than on the other.
#' That is evidence for a signature, such as melphalan's or platinum's, independent of its fit.
#'
#' The test is the exact two-sided Poisson test of equal rates on both strands, as in mmsig and
#' [stats::poisson.test()]. Strands are those of the pyrimidine of the mutated pair.
#'
#' The rates are per base, since the strands of genes differ in their bases: in a human genome, the
#' untranscribed one has 8% more T. Each channel is weighed by its mutations. The bases are
#' those of the catalog's `regions`, or else of the genes or exome of its human or mouse build. A
#' catalog that states neither is taken to have the same bases on both strands.
#'
#' The pools of Rustad et al. (2021) are built in: `C[C>T]A` and `G[C>T]N` for SBS-MM1 (COSMIC's
#' SBS99), and `C[C>A]C` and `C[C>T]C` for SBS35, both expected on the transcribed strand.
#'
#' @param catalog A catalog of type SBS24, SBS192, SBS288 or SBS384, or a labelled matrix of one.
#'   SBS24 allows tests of classes and of pools of classes only.
#' @param ... Must be empty.
#' @param by What to test: one or more of `"pool"`, `"class"` (such as `C>A`) and `"channel"`.
#' @param pools Further pools: a named list of character vectors of SBS96 channels or classes.
#' @param signatures Signatures whose characteristic channels make further pools: the fewest
#'   channels that hold half of each. Names of COSMIC signatures, or SBS96 signatures. A signature
#'   that has a built-in pool gets that one, whatever its name: it is recognised by its profile.
#' @param expected For further pools, a named character vector of `"transcribed"` or
#'   `"untranscribed"`: the strand on which an excess is expected.
#' @param groups A value for each sample, as in [fit_signatures()]. The samples of a group are added
#'   up and tested as one.
#' @param level The confidence level of the interval, a number between 0 and 1.
#' @param adjust A method of [stats::p.adjust()], applied within each sample and value of `by`.
#' @param per_base `FALSE` compares the plain counts, as mmsig and MutationalPatterns do.
#' @return A data frame with a row for each sample and test: `sample`, `by`, `feature`, the counts
#'   `transcribed` and `untranscribed`, the `ratio` of their rates with its exact interval `lower`
#'   and `upper`, `p`, `p_adjusted`, the `expected` strand, and `supports`: whether the excess is on
#'   that strand with `p` below `1 - level`. Those two are `NA` where no strand is expected. The
#'   last column, `base_ratio`, is the ratio that equal rates would give the counts, if any.
#' @references Rustad et al. (2021) mmsig: a fitting approach to accurately identify somatic
#'   mutational signatures in hematological malignancies. Communications Biology 4, 424.
#' @examples
#' catalog <- build_catalog(
#'   sigsift_example("vcf"), sigsift_example("genome.fa.gz"), "SBS192",
#'   genes = sigsift_example("genes.bed")
#' )
#' strand_bias(catalog, by = "pool", signatures = "SBS4", expected = c(SBS4 = "transcribed"))
#' @export
strand_bias <- function(catalog, ..., by = c("pool", "class", "channel"), pools = NULL,
                        signatures = NULL, expected = NULL, groups = NULL, level = 0.95,
                        adjust = "BH", per_base = TRUE) {
  rlang::check_dots_empty()
  call <- environment()
  check_members(by, c("pool", "class", "channel"), "tests")
  check_number(level, 0.01, 0.999999)
  check_members(check_string(adjust), stats::p.adjust.methods, "methods", "adjust")
  catalog <- checked_catalog(catalog, "`catalog`", call)
  strands <- strand_counts(catalog, groups, check_flag(per_base), call)
  channels <- rownames(strands$transcribed)
  pools <- strand_pools(channels, pools, signatures, attr(catalog, "build"), call)
  expected <- expected_strands(expected, pools, call)

  each_alone <- function(x) as.list(stats::setNames(nm = x))
  features <- list(
    pool = pools, class = each_alone(channel_sets$SBS6),
    channel = if (length(channels) > 6L) each_alone(channels)
  )[unique(by)]
  by <- rep(names(features), lengths(features))
  features <- do.call(c, unname(features))
  if (length(features) == 0L) {
    abort_input("This catalog has no contexts: it allows only tests by class.")
  }

  samples <- colnames(strands$transcribed)
  for_each_sample <- function(x) rep(unname(x), length(samples))
  pooled <- pooled_strands(strands, features)
  tests <- list2DF(c(
    list(
      sample = rep(samples, each = length(features)), by = for_each_sample(by),
      feature = for_each_sample(names(features))
    ),
    pooled[c("transcribed", "untranscribed")], poisson_tests(pooled, level)
  ))
  p <- matrix(tests$p, length(features))
  for (rows in split(seq_along(by), by)) {
    p[rows, ] <- adjust_columns(p[rows, , drop = FALSE], adjust)
  }
  tests$p_adjusted <- c(p)
  tests$expected <- for_each_sample(replace(expected[names(features)], by != "pool", NA))
  as_expected <- (tests$ratio > 1) == (tests$expected == "transcribed")
  tests$supports <- replace(as_expected & tests$p < 1 - level, is.na(tests$expected), NA)
  tests$base_ratio <- pooled$base_ratio
  structure(
    tests,
    level = level, annotation = attr(catalog, "annotation"), format_version = format_version,
    class = c("sigsift_strand_bias", "data.frame")
  )
}

# Channels x samples: the counts on each strand, and those that equal rates put on the transcribed.
strand_counts <- function(catalog, groups, per_base, call) {
  if (!has_strands(catalog)) {
    abort_input(c(
      "{.arg catalog} must have strands.",
      i = "Make one with {.code build_catalog(type = \"SBS192\")}."
    ), call)
  }
  counts <- plain_matrix(catalog)
  if (any(counts != round(counts))) abort_input("The test needs whole counts.", call)
  channels <- unique(sub("^.:", "", type_entry(type_of(catalog))$channels))
  on <- function(strand) `rownames<-`(counts[paste0(strand, channels), , drop = FALSE], channels)
  strands <- list(transcribed = on("T:"), untranscribed = on("U:"))
  chances <- if (per_base) transcribed_chances(catalog, channels) else 0.5
  strands$unbiased <- (strands$transcribed + strands$untranscribed) * chances
  if (is.null(groups)) {
    return(strands)
  }
  groups <- as.character(sample_groups(groups, catalog, call = call))
  lapply(strands, function(counts) t(rowsum(t(counts), groups, reorder = FALSE)))
}

# For each pool of channels or classes, one sample after another: the counts on each strand, and the
# `base_ratio` that equal rates would give them.
pooled_strands <- function(strands, pools) {
  channels <- rownames(strands$transcribed)
  classes <- trim_flanks(channels, 0L)
  sums <- lapply(strands, function(counts) {
    sum_of <- function(pool) colSums(counts[channels %in% pool | classes %in% pool, , drop = FALSE])
    c(do.call(rbind, lapply(pools, sum_of)))
  })
  total <- sums$transcribed + sums$untranscribed
  # Rounded, so that a channel's is the same whatever its count.
  ratios <- signif(sums$unbiased / (total - sums$unbiased), 10)
  c(sums, list(base_ratio = replace(ratios, total == 0, 1)))
}

# Given their sum, one of two Poisson counts of equal rate is binomial, at the odds of their bases.
# Intervals are slow, and are left out without a `level`.
poisson_tests <- function(pooled, level = NULL) {
  # A cohort repeats the same few cases.
  case <- pooled[c("transcribed", "untranscribed", "base_ratio")]
  case <- data.table::frankv(case, ties.method = "dense")
  distinct <- match(seq_len(max(case)), case)
  x <- pooled$transcribed[distinct]
  y <- pooled$untranscribed[distinct]
  odds <- pooled$base_ratio[distinct]
  log_odds <- function(x, y) stats::qlogis(stats::qbeta((1 - level) / 2, x, y + 1))
  bounds <- if (!is.null(level)) list(lower = exp(log_odds(x, y)), upper = exp(-log_odds(y, x)))
  tail <- pmin(stats::pbinom(x, x + y, odds / (1 + odds)), stats::pbinom(y, x + y, 1 / (1 + odds)))
  ratios <- lapply(c(list(ratio = ifelse(x + y > 0, x / y, NA_real_)), bounds), `/`, odds)
  lapply(c(ratios, list(p = pmin(1, 2 * tail))), `[`, case)
}

# p.adjust() within each column. A call for each sample is slow, so BH is done for all at once.
adjust_columns <- function(p, method) {
  if (method != "BH") {
    return(apply(p, 2, stats::p.adjust, method))
  }
  n <- nrow(p)
  ascending <- order(col(p), p)
  adjusted <- matrix(p[ascending] * (n / seq_len(n)), n)
  for (rank in rev(seq_len(n - 1))) adjusted[rank, ] <- pmin(adjusted[rank, ], adjusted[rank + 1, ])
  replace(p, ascending, adjusted)
}

# Adds the test of each signature's pool to presence()'s table of signatures within samples.
add_strand_evidence <- function(table, fit, stranded, call = caller_env()) {
  are_stranded_contexts <- function(x) has_strands(x) && collapses_to(type_of(x), "SBS96")
  stranded <- stranded %||% Find(are_stranded_contexts, list(fit$uncollapsed, fit$catalog))
  if (is.null(stranded)) {
    return(table)
  }
  stranded <- checked_catalog(stranded, "`stranded`", call)
  profiles <- plain_matrix(fit$signatures)
  known_as <- fit_info(fit)$known_as
  if (are_stranded_contexts(profiles)) {
    profiles <- collapse_channels(profiles, "SBS96")
    known_as <- recognise_signatures(profiles)
  }
  if (!are_stranded_contexts(stranded) || !type_of(profiles) %in% "SBS96") {
    abort_input(paste(
      "{.arg stranded} must be an SBS192, SBS288 or SBS384 catalog, and {.arg fit} must be of",
      "substitutions in their contexts."
    ), call)
  }
  samples <- colnames(fit$exposures)
  if (!all(samples %in% colnames(stranded))) {
    abort_input("{.arg stranded} lacks {some(setdiff(samples, colnames(stranded)))}.", call)
  }
  strands <- strand_counts(stranded[, samples, drop = FALSE], NULL, TRUE, call)
  pooled <- pooled_strands(strands, signature_pools(profiles, known_as))
  table[c("strand_ratio", "strand_p")] <- poisson_tests(pooled)
  table
}
