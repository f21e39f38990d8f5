# The pools of Rustad et al. (2021). Both are expected in excess on the transcribed strand.
paper_pools <- list(
  "SBS-MM1" = c("C[C>T]A", "G[C>T]A", "G[C>T]C", "G[C>T]G", "G[C>T]T"),
  SBS35 = c("C[C>A]C", "C[C>T]C")
)

#' Test for transcriptional strand bias
#'
#' Transcription-coupled repair leaves more mutations on one strand of a gene than on the other.
#' That is evidence for a signature, such as melphalan's or platinum's, independent of its fit.
#'
#' The test is the exact two-sided Poisson test of equal rates on both strands, as in mmsig and
#' [stats::poisson.test()]. It does not correct for differences in the strands' base composition.
#' Strands are those of the pyrimidine of the mutated pair.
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
#'   with a built-in pool keeps that.
#' @param expected For further pools, a named character vector of `"transcribed"` or
#'   `"untranscribed"`: the strand on which an excess is expected.
#' @param groups A value for each sample, as in [fit_signatures()]. The samples of a group are added
#'   up and tested as one.
#' @param level The confidence level of the interval, a number between 0 and 1.
#' @param adjust A method of [stats::p.adjust()], applied within each sample and value of `by`.
#' @return A data frame with a row for each sample and test: `sample`, `by`, `feature`, the counts
#'   `transcribed` and `untranscribed`, their `ratio` with its exact interval `lower` and `upper`,
#'   `p`, `p_adjusted`, the `expected` strand, and `supports`: whether the excess is on that strand
#'   with `p` below `1 - level`. The last two are `NA` where no strand is expected.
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
                        adjust = "BH") {
  rlang::check_dots_empty()
  call <- environment()
  check_members(by, c("pool", "class", "channel"), "kinds of test")
  check_number(level, 0.01, 0.999999)
  check_members(check_string(adjust), stats::p.adjust.methods, "methods", "adjust")
  catalog <- checked_catalog(catalog, "`catalog`", call)
  strands <- strand_counts(catalog, groups, call)
  channels <- rownames(strands$transcribed)
  pools <- strand_pools(channels, pools, signatures, attr(catalog, "build"), call)
  expected <- expected_strands(expected, pools, call)

  classes <- channel_sets$SBS6
  features <- list(
    pool = pools, class = stats::setNames(as.list(classes), classes),
    channel = if (length(channels) > 6L) stats::setNames(as.list(channels), channels)
  )[unique(by)]
  kinds <- rep(names(features), lengths(features))
  features <- do.call(c, unname(features))
  if (length(features) == 0L) {
    abort_input("An SBS24 catalog has no contexts: it allows only tests by class.")
  }
  class_of <- sub(".*\\[(.*)\\].*", "\\1", channels)
  is_member <- function(members) channels %in% members | class_of %in% members
  membership <- vapply(features, is_member, logical(length(channels)))

  samples <- colnames(strands$transcribed)
  for_each_sample <- function(x) rep(unname(x), length(samples))
  tests <- data.frame(
    sample = rep(samples, each = length(features)), by = for_each_sample(kinds),
    feature = for_each_sample(names(features)),
    transcribed = c(crossprod(membership, strands$transcribed)),
    untranscribed = c(crossprod(membership, strands$untranscribed))
  )
  tests <- cbind(tests, poisson_tests(tests$transcribed, tests$untranscribed, level))
  family <- rep(seq_along(samples), each = length(features)) * 3L + match(kinds, unique(kinds))
  tests$p_adjusted <- stats::ave(tests$p, family, FUN = function(p) stats::p.adjust(p, adjust))
  tests$expected <- for_each_sample(replace(expected[names(features)], kinds != "pool", NA))
  as_expected <- (tests$transcribed > tests$untranscribed) == (tests$expected == "transcribed")
  tests$supports <- replace(as_expected & tests$p < 1 - level, is.na(tests$expected), NA)
  structure(
    tests,
    level = level, annotation = attr(catalog, "annotation"), format_version = format_version,
    class = c("sigsift_strand_bias", "data.frame")
  )
}

strand_counts <- function(catalog, groups, call) {
  type <- type_of(catalog)
  if (!type %in% c("SBS24", "SBS192", "SBS288", "SBS384")) {
    abort_input(c(
      "{.arg catalog} must have strands.",
      i = "Make one with {.code build_catalog(type = \"SBS192\")}."
    ), call)
  }
  counts <- plain_matrix(catalog)
  if (any(counts != round(counts))) abort_input("The test needs whole counts.", call)
  if (!is.null(groups)) {
    groups <- sample_groups(groups, catalog, call = call)
    counts <- t(rowsum(t(counts), as.character(groups), reorder = FALSE))
  }
  channels <- channel_sets[[if (type == "SBS24") "SBS6" else "SBS96"]]
  on <- function(strand) `rownames<-`(counts[paste0(strand, channels), , drop = FALSE], channels)
  list(transcribed = on("T:"), untranscribed = on("U:"))
}

strand_pools <- function(channels, pools, signatures, build, call) {
  if (!is.null(pools) && !(is.list(pools) && rlang::is_dictionaryish(pools))) {
    abort_input("{.arg pools} must be a list with a different name for each pool.", call)
  }
  pools <- c(pools, if (length(channels) > 6L) paper_pools)
  if (!is.null(signatures)) pools <- c(pools, characteristic_channels(signatures, build, call))
  for (pool in pools) {
    check_members(pool, union(channel_sets$SBS6, channels), "channels", "pools", call)
  }
  pools[!duplicated(names(pools))]
}

characteristic_channels <- function(signatures, build, call) {
  if (is.character(signatures)) {
    wanted <- setdiff(signatures, names(paper_pools))
    cosmic <- cosmic_signatures(build = if (build %in% cosmic_builds) build else "GRCh37")
    check_members(wanted, colnames(cosmic), "COSMIC signatures", "signatures", call)
    profiles <- plain_matrix(cosmic)[, wanted, drop = FALSE]
  } else {
    profiles <- plain_matrix(checked_signatures(signatures, "`signatures`", call))
  }
  if (!identical(type_of(profiles), "SBS96")) {
    abort_input("{.arg signatures} must have the channels of SBS96.", call)
  }
  lapply(stats::setNames(nm = colnames(profiles)), function(name) {
    shares <- sort(profiles[channel_sets$SBS96, name], decreasing = TRUE)
    names(shares)[seq_len(sum(cumsum(shares) < 0.5) + 1L)]
  })
}

# The expected strand by pool. A user's pool of a built-in's name expects nothing by itself.
expected_strands <- function(expected, pools, call) {
  if (!is.null(expected)) {
    check_members(expected, c("transcribed", "untranscribed"), "strands", call = call)
    check_members(rlang::names2(expected), names(pools), "pools", "expected", call)
  }
  is_unchanged <- function(name) identical(pools[[name]], paper_pools[[name]])
  built_in <- Filter(is_unchanged, names(paper_pools))
  c(expected, stats::setNames(rep("transcribed", length(built_in)), built_in))
}

# Given their sum, one of two Poisson counts of equal rate is binomial with a half.
poisson_tests <- function(first, second, level) {
  # Quantiles are slow, and a cohort repeats the same few pairs of counts.
  pair <- complex(real = first, imaginary = second)
  distinct <- unique(pair)
  x <- Re(distinct)
  y <- Im(distinct)
  tail <- (1 - level) / 2
  odds <- function(share) share / (1 - share)
  tests <- list(
    ratio = ifelse(x + y > 0, x / y, NA_real_),
    lower = odds(stats::qbeta(tail, x, y + 1)), upper = 1 / odds(stats::qbeta(tail, y, x + 1)),
    p = pmin(1, 2 * stats::pbinom(pmin(x, y), x + y, 0.5))
  )
  list2DF(lapply(tests, `[`, match(pair, distinct)))
}
