#' Learn a prior for later samples from a cohort
#'
#' From a cohort, the default method learns which kinds of tumour it holds, how common each
#' signature is in them, its usual share, how noisy the counts are, and how the cohort departs from
#' the reference. The atlas was learned in the same way, and a cohort's prior starts from it. Give
#' the result to [fit_signatures()] as `prior`: each new sample is then fitted alone, and its result
#' does not depend on what else is in the batch. Keep it with [saveRDS()].
#'
#' A sample that is unlike the cohort is still fitted on its own evidence. A prior is refused for
#' another territory, for a `tissue` that its cohort did not have, and by a version of sigsift with
#' another atlas than the one it started from.
#'
#' @param fit A fit or joint fit from [fit_signatures()] by the method `"bayes"`, with two or more
#'   samples that have mutations. If they were not pooled, or are a part of those that were, they
#'   are pooled now.
#' @param group One value of the fit's `groups`. It can be left out if only one group was pooled.
#' @inheritParams fit_signatures
#' @return A list of class `sigsift_prior`. It holds the fit's `signatures`, which a later fit uses
#'   by default, the number of `samples` that it was learned from, and their `tissue` and
#'   `territory`. It holds no sample's name or counts.
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- c(SBS1 = 0.05, SBS2 = 0.05, SBS5 = 0.6, SBS9 = 0.3)
#' cohort <- simulate_catalog(reference, shares, mutations = 3000, replicates = 30)
#' prior <- cohort_prior(fit_signatures(cohort, reference, tissue = "myeloma"))
#' prior
#'
#' biopsy <- simulate_catalog(reference, shares, mutations = 150)
#' fit_signatures(biopsy, prior = prior)
#' @export
cohort_prior <- function(fit, group = NULL, threads = NULL) {
  call <- environment()
  fit <- first_type(fit)
  check_bayes_fit(fit)
  fit <- upgraded_fit(fit, call)
  check_one_territory(fit$catalog, call)
  problems <- joint_problems_of(problem_of(fit))$problems
  settings <- fit$settings
  if (inherits(settings$prior, "sigsift_prior")) settings["prior"] <- settings$prior["prevalences"]
  posterior <- fit$posterior
  # In `fit[samples]`, the stored priors were also learned from the samples that are left out.
  sizes <- pool_sizes(fit)
  is_cut <- length(sizes) < length(posterior$priors) || sum(sizes) > sum(!is.na(posterior$pool))
  if (!settings$pool || is_cut) {
    settings$pool <- TRUE
    posterior <- fit_bayes(problems, settings, new_run(threads, "Learning"))[[1]]$posterior
  }
  priors <- posterior$priors
  if (length(priors) == 0) {
    abort_input("A prior needs a group of two or more samples with mutations; {.arg fit} has none.")
  }
  if (is.null(group) && length(priors) == 1) group <- names(priors)
  place <- if (rlang::is_scalar_atomic(group)) match(as.character(group), names(priors)) else NA
  if (is.na(place)) {
    abort_input("{.arg group} must be one of the pooled groups: {some(names(priors))}.")
  }
  in_group <- posterior$pool %in% place
  new_prior(priors[[place]], problems, settings, sum(in_group), problems[[1]]$tissue[in_group])
}

# The one form of a cohort's prior; upgraded_prior() brings stored ones into it.
# * `kinds` are what was learned (see fit-kinds.R), and `references` the `signatures` and `info` of
#   each type that they were learned with. `signatures` repeats the first type's, for users.
# * `prevalences` and `atlas` are those that the cohort was fitted with, or NULL.
# * `samples`, `tissue` and `territory` describe the cohort.
new_prior <- function(kinds, problems, settings, samples, tissue = NULL) {
  references <- lapply(problems, `[`, c("signatures", "info"))
  structure(
    list(
      kinds = kinds, references = stats::setNames(references, type_names(problems)),
      signatures = problems[[1]]$signatures, prevalences = settings$prior, atlas = settings$atlas,
      samples = samples, tissue = sort(unique(tissue %||% NA_character_), na.last = TRUE),
      territory = context_territory(problems[[1]]$catalog), format_version = format_version
    ),
    class = "sigsift_prior"
  )
}

#' @export
print.sigsift_prior <- function(x, ...) {
  print_blocks(x, prior_blocks(x))
}

prior_blocks <- function(prior, least_prevalence = 0.02) {
  prior <- upgraded_prior(prior, NULL)
  names <- colnames(prior$signatures)
  or_unknown <- function(x) toString(replace(x, is.na(x), "unknown"))
  header <- c(
    sprintf(
      "Prior for %s, learned from %s", count_of(length(names), "signature"),
      count_of(prior$samples, "sample")
    ),
    sprintf("Tissue: %s. Territory: %s.", or_unknown(prior$tissue), or_unknown(prior$territory)),
    if (length(prior$references) > 1) paste("Types:", toString(names(prior$references)))
  )
  kinds <- prior$kinds
  type <- kinds$types[[1]]
  chance <- type$prevalence * type$chance
  weight <- proportions(kinds$weights[names(kinds$form), "unknown"])
  prevalence <- drop(chance %*% weight)
  share <- exp(drop((chance * type$centre) %*% weight) / prevalence)
  shown <- utils::head(order(-prevalence), sum(prevalence >= least_prevalence))
  list(header, text_table(list(
    Signature = names[shown], Prevalence = format_percent(prevalence[shown]),
    `Usual share` = format_percent(pmin(share[shown], 1))
  ), "lrr"))
}

check_bayes_fit <- function(fit, arg = caller_arg(fit), call = caller_env()) {
  check_class(fit, "sigsift_fit", "fit_signatures", arg, call)
  if (fit$settings$method != "bayes") {
    abort_input("{.arg {arg}} must be a fit by the default method, \"bayes\".", call)
  }
}

# The prior's `signatures` and `info` for a catalog's type, or NULL.
prior_reference <- function(prior, catalog) {
  Find(function(reference) {
    setequal(rownames(reference$signatures), rownames(catalog)) ||
      collapses_to(type_of(catalog), type_of(reference$signatures))
  }, prior$references)
}

# The problem's signatures, with formalin damage added if that is all they lack of the prior's. So
# plain COSMIC can be given with a prior that was learned with the default reference.
as_in_prior <- function(problem, prior) {
  info <- prior_reference(prior, problem$catalog)$info
  has_formalin <- info$process %in% "formalin"
  lacks_it <-
    any(has_formalin) && identical(info$signature[!has_formalin], colnames(problem$signatures))
  if (lacks_it) add_formalin(problem$signatures) else problem$signatures
}

prior_info <- function(prior, problem) {
  info <- prior_reference(prior, problem$catalog)$info
  if (identical(info$signature, colnames(problem$signatures))) info
}

# NULL, named prevalences, or a cohort's prior that suits the problems.
checked_prior <- function(prior, problems, call) {
  if (!inherits(prior, "sigsift_prior")) {
    offered <- unlist(lapply(problems, function(problem) colnames(problem$signatures)))
    return(checked_prevalences(prior, unname(offered), call))
  }
  check_prior_signatures(prior, problems, call)
  foreign <- setdiff(problems[[1]]$tissue, c(prior$tissue, NA))
  if (length(foreign) > 0) {
    abort_input(c(
      "{.arg prior} was not learned from tumours known to be {some(foreign)}.",
      i = "Leave out {.arg tissue}, or leave out {.arg prior} to use the atlas for this tissue."
    ), call)
  }
  prior
}

checked_prevalences <- function(prior, offered, call) {
  if (is.null(prior)) {
    return(NULL)
  }
  if (!is.numeric(prior) || !rlang::is_named(prior) || anyDuplicated(names(prior))) {
    abort_input(
      "{.arg prior} must come from {.fn cohort_prior}, or be one prevalence per signature name.",
      call
    )
  }
  check_members(names(prior), offered, "signatures", "prior", call)
  invalid <- is.na(prior) | prior < 1e-9 | prior > 1 - 1e-9
  if (any(invalid)) {
    abort_input(c(
      "The prevalence of {some(names(prior)[invalid])} must lie between 0 and 1.",
      i = "Force a signature with {.arg keep}, and leave one out with {.arg candidates}."
    ), call)
  }
  prior
}

# A prior holds only for the signatures and the territory that it was learned on. A joint fit may
# have further types that the prior does not cover.
check_prior_signatures <- function(prior, problems, call) {
  suits <- function(problem, is_first) {
    own <- prior_reference(prior, problem$catalog)$signatures
    if (is.null(own)) {
      return(!is_first)
    }
    offered <- problem$signatures
    setequal(rownames(own), rownames(offered)) && isTRUE(all.equal(
      unname(plain_matrix(own)[rownames(offered), , drop = FALSE]), unname(plain_matrix(offered))
    ))
  }
  same_territory <- isTRUE(prior$territory %in% c(NA, context_territory(problems[[1]]$catalog)))
  if (!same_territory || !all(mapply(suits, problems, seq_along(problems) == 1))) {
    abort_input(c(
      "{.arg prior} was learned with other signatures, or on another territory.",
      i = "Leave {.arg signatures} out, and give a catalog of the cohort's type and territory
           ({prior$territory})."
    ), call)
  }
}
