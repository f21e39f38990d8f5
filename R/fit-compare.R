#' Compare exposures between groups or between samples
#'
#' Tests whether the share of a signature or process differs between groups of samples, or between
#' two samples such as a branch and its trunk. Each pair of groups is a model of
#' [regress_exposures()] with one term, so its rows do not depend on the other groups. Use that
#' function to adjust for anything, or to compare counts.
#'
#' @inheritSection regress_exposures The model
#' @param groups A vector with one value per sample, in column order or named by sample, or the name
#'   of a column of the catalog's sample data. Samples that it lacks, with `NA`, or without
#'   mutations are left out. Every pair of groups is compared. By default, the fit's own groups.
#' @param samples Character: two or more samples to compare in pairs, in place of `groups`.
#' @param signatures Character: the signatures or processes to test; or a named list of character
#'   vectors, each of which is tested as a sum. By default, those with a mean share of 1% in either
#'   group.
#' @inheritParams regress_exposures
#' @return A data frame with a row for each pair and signature: `group_1`, `group_2`, `signature`,
#'   the fit's mean `share_1` and `share_2`, their `difference` (second less
#'   first) with its `lower` and `upper` bounds, the two-sided `p`, `p_adjusted`
#'   (Benjamini-Hochberg, over all rows) and the `corrected` difference. [plot_effects()] draws it.
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- cbind(
#'   naive = c(SBS1 = 0.1, SBS5 = 0.9, `SBS-MM1` = 0),
#'   treated = c(SBS1 = 0.1, SBS5 = 0.7, `SBS-MM1` = 0.2)
#' )
#' fit <- fit_signatures(simulate_catalog(reference, shares, 800, replicates = 10), reference)
#' compare_exposures(fit, groups = rep(c("naive", "treated"), each = 10))
#' compare_exposures(fit, samples = c("naive_1", "treated_1"))
#' @export
compare_exposures <- function(fit, groups = NULL, samples = NULL, signatures = NULL, level = 0.95,
                              by = c("signature", "process"), patient = NULL) {
  call <- environment()
  problem <- effect_problem(fit, signatures, rlang::arg_match(by), call)
  check_level(level)
  sides <- compared_sides(problem$fit, groups, samples, call)
  patients <- sample_patients(patient, NULL, problem$fit$catalog, call)
  shares <- lapply(sides, mean_shares, problem = problem)
  pairs <- utils::combn(length(sides), 2, simplify = FALSE)
  tests <- lapply(cli::cli_progress_along(pairs, "Comparing"), function(i) {
    pair <- pairs[[i]]
    tested <- is_tested(problem, do.call(pmax, unname(shares[pair])))
    columns <- unlist(sides[pair], use.names = FALSE)
    design <- cbind(1, rep(0:1, lengths(sides[pair])))
    sums <- problem$sums[tested, , drop = FALSE]
    effects <- estimate_effects(problem, sums, columns, design, 2L, patients[columns], level)
    first <- unname(shares[[pair[1]]][tested])
    second <- unname(shares[[pair[2]]][tested])
    c(list(
      group_1 = names(sides)[pair[1]], group_2 = names(sides)[pair[2]], signature = rownames(sums),
      share_1 = first, share_2 = second, difference = effects$estimate
    ), effects[-1])
  })
  tests <- as.data.frame(data.table::rbindlist(tests))
  bounded <- c("lower", "upper", "corrected")
  tests[bounded] <- lapply(tests[bounded], function(x) pmin(pmax(x, -1), 1))
  tests$p_adjusted <- stats::p.adjust(tests$p, "BH")
  tests
}

# A named list of the columns in each side.
compared_sides <- function(fit, groups, samples, call) {
  names <- colnames(fit$exposures)
  if (!is.null(samples)) {
    if (!is.null(groups)) abort_input("Give {.arg groups} or {.arg samples}, not both.", call)
    check_members(samples, names, "samples", call = call)
    groups <- factor(names, unique(samples))
    empty <- intersect(samples, names[fit$samples$mutations == 0])
    if (length(empty) > 0) abort_input("There are no mutations in {some(empty)}.", call)
  } else {
    groups <- sample_groups(groups, fit$catalog, allow_na = TRUE, call = call) %||% fit$groups
    if (is.null(groups)) abort_input("Give the {.arg groups} or {.arg samples} to compare.", call)
  }
  columns <- which(fit$samples$mutations > 0)
  sides <- split(columns, groups[columns], drop = TRUE)
  if (length(sides) < 2) {
    abort_input(
      "There must be two or more groups or samples with mutations, not {length(sides)}.", call
    )
  }
  sides
}
