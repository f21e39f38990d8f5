# The calls of src/bayes/calls.h, in its order.
call_names <- c("uncertain", "absent", "present")

# The core's own: the probabilities from which a signature is called present and up to which absent,
# and the most signatures and directions of misfit that a set can hold.
delayedAssign("call_thresholds", unlist(bayes_constants_cpp()[c("absent", "present")]))
delayedAssign("most_present", bayes_constants_cpp()$most_present)
delayedAssign("most_directions", bayes_constants_cpp()$most_directions)

# One result for each of the `problems`, which are the types of mutation of the same samples.
fit_bayes <- function(problems, settings, run) {
  sums <- lapply(problems, function(problem) process_members(problem$info))
  kinds <- starting_kinds(problems, settings)
  pools <- if (settings$pool) pooled_samples(problems) else list()
  solved <- fit_bayes_cpp(
    bayes_model(problems, settings, kinds), kinds_for_core(kinds), pools, sums, run
  )
  pool <- rep(NA_integer_, ncol(problems[[1]]$catalog))
  pool[unlist(pools)] <- rep(seq_along(pools), lengths(pools))
  priors <- Map(function(pool, updated) {
    keep_strata(kinds_from_core(updated, kinds), strata_of(problems[[1]], kinds)[pool])
  }, pools, solved$updated)
  lapply(seq_along(problems), function(type) {
    # Taken out, so that naming its matrices does not copy them.
    result <- solved$types[[type]]
    solved$types[type] <<- list(NULL)
    samples <- colnames(problems[[type]]$catalog)
    dimnames(result$exposures) <- list(colnames(problems[[type]]$signatures), samples)
    for (part in names(result$sums)) {
      dimnames(result$signatures[[part]]) <- dimnames(result$exposures)
      dimnames(result$sums[[part]]) <- list(names(sums[[type]]), samples)
    }
    bayes_result(result, pool, priors)
  })
}

bayes_result <- function(result, pool, priors) {
  samples <- result$samples
  empty <- is.nan(samples$cosine)
  samples$cosine[empty] <- samples$dispersion[empty] <- NA
  c(samples[c("mutations", "cosine", "iterations", "converged", "unexplained")], list(
    exposures = result$exposures, kkt = rep(NA_real_, length(pool)),
    diagnostics = list(
      dispersion = samples$dispersion,
      pooled_with = ifelse(is.na(pool), 0L, tabulate(pool)[pool] - 1L)
    ),
    intervals = c(result$signatures[c("mean", "lower", "upper")], bayes_constants_cpp()["level"]),
    posterior = c(result$signatures[c("probability", "detection_limit", "call")], list(
      sums = result$sums, rivals = samples$rivals, moments = samples$moments,
      priors = priors, pool = pool
    ))
  ))
}

# Each sample keeps the prior of its group.
resample_bayes <- function(problem, settings, plan, run) {
  joint <- joint_problems_of(problem)
  start <- starting_kinds(joint$problems, settings)
  pool <- problem$posterior$pool
  groups <- split(seq_along(pool), factor(pool, exclude = NULL))
  join_results(parts = groups, lapply(groups, function(columns) {
    updated <- problem$posterior$priors[[pool[columns[1]]]]
    kinds <- if (is.null(updated)) start else with_cohort_kinds(start, updated)
    model <- bayes_model(lapply(joint$problems, cut_problem, columns), settings, kinds)
    resample_bayes_cpp(model, kinds_for_core(kinds), joint$own, plan_of_samples(plan, columns), run)
  }))
}

starting_kinds <- function(problems, settings) {
  kinds <- if (is.null(settings$atlas)) no_kinds(problems) else atlas_kinds(problems)
  prior <- settings$prior
  if (inherits(prior, "sigsift_prior")) with_cohort_kinds(kinds, prior$kinds) else kinds
}

# Each sample's column of the weights.
strata_of <- function(problem, kinds) {
  strata <- colnames(kinds$weights)
  tissue <- problem$tissue %||% rep(NA, ncol(problem$catalog))
  match(tissue, strata, nomatch = match("unknown", strata))
}

# A cohort knows only the strata of its samples. Any other sample is like one of those.
keep_strata <- function(kinds, strata) {
  used <- kinds$weights[, sort(unique(strata)), drop = FALSE]
  unknown <- kinds$weights %*% proportions(tabulate(strata, ncol(kinds$weights)))
  if (!"unknown" %in% colnames(used)) used <- cbind(used, unknown = drop(unknown))
  kinds$weights <- used
  kinds
}

# What problem_from_r() in src/r_prior.cpp reads. Only scripts that learn or judge the atlas
# change the `options`.
bayes_model <- function(problems, settings, kinds, options = as.list(state$options)) {
  prior <- settings$prior
  stated <- if (inherits(prior, "sigsift_prior")) prior$prevalences else prior
  # A signature whose prevalence the user states is a family by itself.
  families <- Map(function(problem, type) {
    info <- problem$info
    is_alone <- is.na(info$family) | info$signature %in% names(stated)
    ifelse(is_alone, paste(type, seq_along(is_alone)), paste("family", info$family))
  }, problems, seq_along(problems))
  distinct <- unique(unlist(families))
  names <- unlist(lapply(problems, function(problem) problem$info$signature))
  list(
    types = Map(function(problem, family) {
      list(
        counts = in_core_order(problem$catalog), signatures = in_core_order(problem$signatures),
        measured = problem$measured %||% rep(TRUE, ncol(problem$catalog)),
        candidates = without_twins(problem), forced = problem$keep,
        family = match(family, distinct), role = match(problem$info$role, signature_roles)
      )
    }, problems, families),
    stated_prevalence = as.double(c(stated, NA)[names[match(distinct, unlist(families))]]),
    megabases = megabases_of(problems[[1]]$catalog), stratum = strata_of(problems[[1]], kinds),
    options = options
  )
}

# The candidates, with only the first of identical signatures. Twins would split the evidence, so
# that none of them is more likely than not, and their mutations would go to other signatures.
without_twins <- function(problem) {
  candidates <- problem$candidates
  checksum <- signif(drop(sin(seq_len(nrow(problem$signatures))^2) %*% problem$signatures), 13)
  if (!anyDuplicated(checksum)) {
    return(candidates)
  }
  candidates <- candidates %||% matrix(TRUE, length(checksum), ncol(problem$catalog))
  for (twin in which(checksum %in% checksum[duplicated(checksum)] & !problem$keep)) {
    preferred <- checksum == checksum[twin] & (seq_along(checksum) < twin | problem$keep)
    candidates[twin, colSums(candidates[preferred, , drop = FALSE]) > 0] <- FALSE
  }
  candidates
}

# The columns of each group that has two or more samples with mutations.
pooled_samples <- function(problems) {
  columns <- which(Reduce(`+`, lapply(problems, function(x) unname(colSums(x$catalog)))) > 0)
  groups <- problems[[1]]$groups
  pools <- split(columns, as.character(groups[columns] %||% rep("all", length(columns))))
  pools[lengths(pools) > 1]
}

bayes_settings <- function(problems, pool, prior, atlas, call) {
  check_flag(pool, call = call)
  check_flag(atlas, call = call)
  if (any(vapply(problems, function(problem) sum(problem$keep), 0) >= most_present)) {
    abort_input("{.arg keep} can force at most {most_present - 1} signatures.", call)
  }
  prior <- checked_prior(prior, problems, call)
  pool <- pool && !inherits(prior, "sigsift_prior")
  if (pool) check_pools_in_territories(problems[[1]], call)
  if (!pool && !is.null(problems[[1]]$groups)) {
    abort_input(c(
      "{.arg groups} says which samples share information, but none do.",
      i = "Samples are fitted alone with {.code pool = FALSE} or a cohort's {.arg prior}."
    ), call)
  }
  list(pool = pool, prior = prior, atlas = atlas_setting(problems, prior, atlas, call))
}
