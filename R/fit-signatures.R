#' Fit known signatures to a catalog
#'
#' Estimates how many of each sample's mutations come from each signature.
#'
#' A sample is `"unexplained"` if its reconstruction cosine is below 0.95 by more than counting
#' noise and its tissue's known background account for. Its exposures are then doubtful; try
#' [discover_signatures()].
#'
#' @section Method `"bayes"`:
#' The default. It weighs the evidence for every plausible set of signatures, so each signature and
#' process has a probability (see [presence()] and [processes()]), and the fit has 95% intervals
#' from the start. They include the uncertainty of the selection and any noise beyond that of
#' counting. The exposures are the mutations attributed to the signatures that are more likely than
#' not, of which there can be 47. Where a process is more likely than not and none of its signatures
#' is, the likeliest stands for it; where nothing is, the likeliest set does. Of identical
#' signatures only the first is used. The method draws no random numbers, and `vignette("methods")`
#' states its model.
#'
#' **The atlas.** For human catalogs and COSMIC's signatures, the prior is an atlas of real tumours:
#' which processes each tissue has, at what burden, and how its background departs from the
#' reference. Give the `tissue` if you know it. Any process can still be found in any tissue, if the
#' sample shows it.
#'
#' **Each sample is fitted by itself**, so its counts give one result in any batch. With `groups` or
#' `pool = TRUE`, the samples of a group also learn from each other, which helps where they have few
#' mutations or something that the atlas lacks. [cohort_prior()] keeps what they learned.
#'
#' @section Several types of mutation:
#' A list of catalogs of the same samples, such as SBS96, DBS78 and ID83, gives a joint fit. By the
#' default method each type is evidence for the others: deletions with microhomology, for instance,
#' tell SBS3 from its look-alikes. `signatures`, `keep` and `candidates` are then lists with the
#' names of the catalogs that they are for.
#'
#' @section Method `"em"`:
#' The method of mmsig. It maximises the multinomial likelihood of the shares, then refits without
#' each signature that is not in `keep`. The one whose removal leaves the highest cosine similarity
#' between the counts and their reconstruction is removed, if that cosine is less than `prune`
#' below the cosine of the first, full fit; and so on. Of equal removals, that of a signature
#' without mutations goes first, then the earlier column. One signature always stays.
#'
#' Each maximum is found by EM and Newton steps, and has converged when no share's gradient breaks
#' the optimality (KKT) conditions by more than 1e-10. Mutations in a channel that no candidate can
#' produce are attributed to none, and give the sample the status `"unexplained"`.
#'
#' @section Method `"nnls"`:
#' Non-negative least squares on the counts, as in CaMuS and MutationalPatterns.
#'
#' @param catalog A catalog, or anything that [as_catalog()] takes: channels by samples. Or a list
#'   of them, one for each type of mutation.
#' @param signatures Signatures, or a labelled numeric matrix, channels by signatures. By default,
#'   COSMIC v3.5 for the catalog's type and build. For substitutions `"bayes"` adds
#'   formalin damage to it; add that to a reference of your own if samples were fixed (see
#'   [signature_set()]).
#' @param method One string: `"bayes"`, `"em"` or `"nnls"`. Giving an argument that the method does
#'   not use is an error.
#' @param keep Character: signatures that are never removed, and are candidates in every sample. By
#'   default none for `"bayes"`; else those with the profiles of SBS1 and SBS5, in the samples where
#'   they are candidates. `character()` forces none.
#' @param candidates The signatures that each sample may use; by default all. A list of character
#'   vectors with one element per sample, or a logical matrix, signatures by samples. Samples are
#'   matched by name, or by position if there are no names. One character vector serves all samples.
#'   Leaving a signature out is no evidence against its process.
#' @param groups For `"bayes"`: which samples share information. A vector with one value per sample,
#'   in column order or named by sample, or the name of a column of the catalog's sample data.
#' @param prune For `"em"`: a number, the loss of cosine similarity that pruning may cost. 0 turns
#'   pruning off.
#' @param min_share For `"nnls"`: a number, the smallest share that a signature may have.
#' @param pool For `"bayes"`: `TRUE` lets all samples, or those of each group, share information.
#' @param prior For `"bayes"`: the result of [cohort_prior()], or a named numeric vector of
#'   prevalences between 0 and 1 that replace the default ones for those signatures.
#' @param threads A whole number. By default, all available cores. Results do not depend on it.
#' @param tissue For `"bayes"`: character, where the tumours arose; see [tissues()]. One value for
#'   all, or one per sample or the name of a column, as for `groups`. `NULL` or `NA` is unknown.
#' @param atlas For `"bayes"`: `FALSE` uses nothing that was learned from real tumours. The atlas is
#'   never used for other species, nor for types and signatures that it does not know.
#' @param info A data frame that describes signatures of your own, or overrides [signature_info()].
#'   It has the column `signature`, and any of `process` and `aetiology` (character) and `artefact`
#'   (logical). The default method expects the signatures of a process together, those of the
#'   process `"clock"` in nearly every sample, and artefacts rarely.
#' @return For a list of catalogs, a list of fits of class `sigsift_joint_fit`, with substitutions
#'   first. Else a fit: a list of class `sigsift_fit`. Read it with
#'   [processes()], [exposures()], [presence()],
#'   [as.data.frame()][as.data.frame.sigsift_fit()], [fitted()][exposures()] and `summary()`, and
#'   add intervals with [bootstrap_fit()]. Its `samples` is a data frame of each sample's
#'   `mutations`, reconstruction `cosine`, solver `iterations`, `kkt` residual, whether it
#'   `converged`, and `status`: `"ok"`, `"no mutations"`, `"unexplained"` or `"not converged"`.
#'   `"bayes"` has no `kkt`, and adds the `dispersion` (a count's variance is `mean + dispersion *
#'   mean^2`) and the number of samples that this one was `pooled_with`.
#' @references Rustad et al. (2021). mmsig: a fitting approach to accurately identify somatic
#'   mutational signatures in hematological malignancies. Communications Biology 4, 424.
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- c(SBS1 = 0.05, SBS2 = 0.1, SBS5 = 0.55, SBS9 = 0.3)
#' catalog <- simulate_catalog(reference, shares, mutations = 3000, replicates = 3)
#' fit_signatures(catalog, reference, tissue = "myeloma")
#' fit_signatures(catalog, reference, method = "em", prune = 0)
#' @export
fit_signatures <- function(catalog, signatures = NULL, method = c("bayes", "em", "nnls"),
                           keep = NULL, candidates = NULL, groups = NULL, prune = 0.01,
                           min_share = 0, pool = !is.null(groups), prior = NULL, threads = NULL,
                           tissue = NULL, atlas = TRUE, info = NULL) {
  call <- environment()
  method <- rlang::arg_match0(method, names(method_arguments))
  check_method_arguments(method, c(
    keep = !is.null(keep), groups = !is.null(groups), prune = !missing(prune),
    min_share = !missing(min_share), pool = !missing(pool), prior = !is.null(prior),
    tissue = !is.null(tissue), atlas = !missing(atlas)
  ))
  if (inherits(prior, "sigsift_prior")) prior <- upgraded_prior(prior, call)
  asked <- list(signatures = signatures, keep = keep, candidates = candidates, info = info)
  problems <- if (rlang::is_bare_list(catalog)) {
    joint_problems(catalog, asked, method, prior, call)
  } else {
    list(new_problem(catalog, asked, method, prior, call))
  }
  problems <- with_sample_traits(problems, groups, tissue, call)
  settings <- c(list(method = method), switch(method,
    bayes = bayes_settings(problems, pool, prior, atlas, call),
    em = list(prune = check_number(prune, 0, 1)),
    nnls = list(min_share = check_number(min_share, 0, 1))
  ))
  run <- new_run(threads, "Fitting")
  results <- solve_by_territory(problems, call = call, function(problems) {
    switch(method,
      bayes = fit_bayes(problems, settings, run),
      em = lapply(problems, fit_em, settings, run),
      nnls = lapply(problems, fit_nnls, settings, run)
    )
  })
  fits <- Map(new_fit, problems, results, list(settings))
  if (rlang::is_bare_list(catalog)) new_joint_fit(fits) else fits[[1]]
}

# One catalog with its signatures, and what is `asked` of them.
new_problem <- function(catalog, asked, method, prior, call) {
  if (inherits(prior, "sigsift_prior") && is.null(asked$signatures)) {
    catalog <- checked_catalog(catalog, "`catalog`", call, rownames(prior$signatures), FALSE)
    asked$signatures <- prior_reference(prior, catalog)$signatures
  }
  problem <- match_channels(catalog, asked$signatures, call, with_formalin = method == "bayes")
  if (inherits(prior, "sigsift_prior")) problem$signatures <- as_in_prior(problem, prior)
  offered <- colnames(problem$signatures)
  keep <- asked$keep
  if (!is.null(keep)) check_members(keep, offered, "signatures", call = call)
  info <- if (inherits(prior, "sigsift_prior")) prior_info(prior, problem)
  problem$info <- with_own_info(info %||% recognised_info(problem$signatures), asked$info, call)
  if (!is_mixed(problem$catalog)) {
    problem$signatures <- rescale_signatures(problem$signatures, problem$catalog, call)
  }
  problem$candidates <-
    candidate_matrix(asked$candidates, offered, colnames(problem$catalog), keep, call)
  problem$keep <- if (is.null(keep) && method != "bayes") {
    problem$info$known_as %in% c("SBS1", "SBS5")
  } else {
    offered %in% keep
  }
  problem
}

# The arguments that only some methods use.
method_arguments <- list(
  bayes = c("keep", "groups", "pool", "prior", "tissue", "atlas"),
  em = c("keep", "prune"),
  nnls = c("keep", "min_share")
)

# `given` is a named logical vector.
check_method_arguments <- function(method, given, call = caller_env()) {
  stray <- names(given)[given & !names(given) %in% method_arguments[[method]]]
  if (length(stray) > 0) {
    users <- names(Filter(function(arguments) stray[1] %in% arguments, method_arguments))
    abort_input(c(
      "{.arg {stray[1]}} does not apply to {.code method = \"{method}\"}.",
      i = sprintf("It is for the method %s.", paste(dQuote(users, FALSE), collapse = " or "))
    ), call)
  }
}
