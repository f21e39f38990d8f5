#' Relate exposures to covariates
#'
#' A linear model for each signature or process, which answers questions such as "does SBS1 rise
#' with age, when tissue is adjusted for?".
#'
#' @section The model:
#' The estimate is that of least squares on the fit's own exposures, as [lm()] would give it.
#'
#' A fit pulls uncertain samples toward its prior and leaves out what it cannot be sure of, so with
#' few mutations that estimate is too small, or reflects the burden. Over many samples, the
#' residuals add up to what the fit missed. `corrected` is the effect with that added back. In it,
#' a share that rests on fewer than 30 mutations counts in proportion to them. The interval and the
#' test are for the corrected effect, and so carry each sample's counting noise. The interval is
#' stretched to hold the estimate, which can lie at one end of it; unless the two agree in sign, `p`
#' is 1. Where the term also goes with misfit that no signature explains, as between two tissues,
#' the residuals count for less in `corrected`, and the interval widens to allow for that doubt.
#'
#' The standard error is the sandwich estimate, by patient, with Satterthwaite's degrees of freedom.
#' Its floor comes from the spread of all samples and the counting noise of each. So neither one
#' extreme tumour, nor a small group that lacks a rare signature, makes a finding. Between two
#' single samples the error rests on counting noise and on the noise that their difference shows.
#' `vignette("methods")` gives the measured level, coverage and power.
#'
#' @param fit A fit from [fit_signatures()], by any method. Of a joint fit, the first type is used.
#' @param formula A one-sided formula of columns of `data`, such as `~ age + tissue`, read as by
#'   [lm()].
#' @param data A data frame that describes the samples. Its rows are matched as in [as_catalog()].
#'   By default, the catalog's sample data. Samples that it lacks, or with `NA` in the formula's
#'   columns, are left out, with a message.
#' @param scale `"share"`, or `"count"` for mutations. Counts include the samples without any. So
#'   that no hypermutator speaks for all, a signature's count is cut at Tukey's fence of its nonzero
#'   log counts, given the formula, or at three times the expected count if that is more. Estimates
#'   are then of these capped counts.
#' @param signatures Character: the signatures or processes to test; or a named list of character
#'   vectors, each of which is tested as a sum. By default, those with a mean share of 1%.
#' @param by `"signature"`, or `"process"` for the sums of [exposures()].
#' @param patient Which samples are of one patient, and so not independent: the name of a column of
#'   `data` or of the catalog's sample data, or a vector with one value per sample, in column order
#'   or named by sample. By default the column `patient`, if there is one. A sample with `NA` is a
#'   patient by itself.
#' @param level A number between 0 and 1, for the intervals.
#' @return A data frame with a row for each signature and term: `signature`, `term` (named as by
#'   [lm()], without the intercept), the `estimate` with its `lower` and `upper` bounds, the
#'   two-sided `p`, `p_adjusted` (Benjamini-Hochberg, within each variable of the formula), the
#'   `corrected` estimate and the `scale`. An estimate is the change in the share, or in the number
#'   of mutations, for one unit of a numeric term, or against the first level of a categorical one,
#'   ordered or not. [plot_effects()] draws the table.
#' @seealso [compare_exposures()] for all pairs of groups.
#' @examples
#' reference <- signature_set("myeloma")
#' clinical <- data.frame(sample = paste0("s", 1:40), age = 41:80, sex = c("female", "male"))
#' counts <- rbind(SBS1 = 2 * clinical$age, SBS5 = 600, SBS9 = runif(40, 100, 400))
#' colnames(counts) <- clinical$sample
#' fit <- fit_signatures(simulate_catalog(reference, counts, round(colSums(counts))), reference)
#' regress_exposures(fit, ~ age + sex, clinical, scale = "count")
#' @export
regress_exposures <- function(fit, formula, data = NULL, scale = c("share", "count"),
                              signatures = NULL, by = c("signature", "process"), patient = NULL,
                              level = 0.95) {
  call <- environment()
  scale <- rlang::arg_match(scale)
  problem <- effect_problem(fit, signatures, rlang::arg_match(by), call)
  check_level(level)
  catalog <- problem$fit$catalog
  data <- data %||% attr(catalog, "sample_data")
  if (is.null(data)) abort_input("The catalog has no sample data, so give {.arg data}.")
  data <- sample_rows(data, colnames(catalog), "data", call)
  patients <- sample_patients(patient, data, catalog, call)
  design <- design_matrix(formula, data, scale == "count" | problem$mutations > 0, call)
  columns <- match(rownames(design), colnames(catalog))
  if (all(problem$mutations[columns] == 0)) abort_input("The samples have no mutations.")
  sums <- problem$sums[is_tested(problem, mean_shares(problem, columns)), , drop = FALSE]
  terms <- seq_len(ncol(design))[-1]
  effects <-
    estimate_effects(problem, sums, columns, design, terms, patients[columns], level, scale)
  term <- rep(terms, each = nrow(sums))
  adjust <- function(p) stats::p.adjust(p, "BH")
  effects$p_adjusted <- stats::ave(effects$p, attr(design, "assign")[term], FUN = adjust)
  labels <- list(signature = rep(rownames(sums), length(terms)), term = colnames(design)[term])
  list2DF(c(labels, effects, list(scale = rep(scale, length(term)))))
}

# Its rows are named for the `usable` samples that have every covariate.
design_matrix <- function(formula, data, usable, call) {
  check_formula(formula, data, call)
  data[] <- lapply(data, function(x) if (is.numeric(x)) x else replace(x, x %in% "", NA))
  frame <- rlang::try_fetch(
    stats::model.frame(
      formula, data[usable, , drop = FALSE],
      na.action = stats::na.omit, drop.unused.levels = TRUE
    ),
    error = function(e) abort_input("{.arg formula} fails: {conditionMessage(e)}", call)
  )
  left_out <- names(attr(frame, "na.action"))
  if (length(left_out) > 0) {
    rlang::inform(paste0("Left out for a missing value: ", some(left_out, 4L), "."))
  }
  constant <- names(frame)[vapply(frame, function(x) NROW(unique(x)) < 2, NA)]
  if (length(constant) > 0) {
    abort_input("{some(constant)} does not vary among {count_of(nrow(frame), 'sample')}.", call)
  }
  check_levels(frame, call)
  contrasts <- lapply(Filter(is.factor, frame), function(x) "contr.treatment")
  design <- stats::model.matrix(attr(frame, "terms"), frame, if (length(contrasts) > 0) contrasts)
  infinite <- rownames(design)[!is.finite(rowSums(design))]
  if (length(infinite) > 0) abort_input("A term is infinite for {some(infinite)}.", call)
  decomposition <- qr(design)
  aliased <- colnames(design)[decomposition$pivot[-seq_len(decomposition$rank)]]
  if (length(aliased) > 0) {
    abort_input("{some(aliased, 4L)} cannot be told from the other terms.", call)
  }
  if (nrow(design) == ncol(design)) abort_input("There must be more samples than terms.", call)
  design
}

check_formula <- function(formula, data, call) {
  if (!rlang::is_formula(formula, lhs = FALSE)) {
    abort_input("{.arg formula} must be one-sided, such as {.code ~ age + tissue}.", call)
  }
  if ("|" %in% all.names(formula)) {
    abort_input("For repeated samples, give {.arg patient}, not a term with {.code |}.", call)
  }
  # A variable from elsewhere would not be matched to the samples.
  check_members(all.vars(formula), names(data), "columns", "formula", call)
  terms <- stats::terms(formula)
  has_offset <- !is.null(attr(terms, "offset"))
  if (length(labels(terms)) == 0 || attr(terms, "intercept") == 0 || has_offset) {
    abort_input("{.arg formula} must have a term and an intercept, and no offset.", call)
  }
}

# One entry such as "unknown" or ">89" makes a column of ages text, and each age a group.
check_levels <- function(frame, call) {
  for (name in names(frame)[vapply(frame, is.character, NA)]) {
    values <- unique(frame[[name]])
    is_number <- !is.na(suppressWarnings(as.numeric(values)))
    if (sum(is_number) > max(10, sum(!is_number))) {
      abort_input(c(
        "{some(name)} is text, but holds numbers.",
        x = if (!all(is_number)) "It also has {some(values[!is_number], 4L)}.",
        i = "Make it numeric, or use {.fn factor} if its values are groups."
      ), call)
    }
  }
}
