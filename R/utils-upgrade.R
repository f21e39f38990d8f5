# Results of earlier formats, in today's. Both functions also check what the core will be given.

upgraded_prior <- function(prior, call) {
  check_format(prior, call)
  check_parts(c(signatures = is.matrix(prior$signatures)), "prior", call)
  if (identical(prior$format_version, 1L)) {
    problem <- list(signatures = prior$signatures, info = recognised_info(prior$signatures))
    problem$catalog <- prior$signatures
    kinds <- kinds_from_format_1(prior$learned, problem, prior$prevalences, "prior", call)
    prior <- new_prior(kinds, list(problem), list(prior = prior$prevalences), prior$samples)
    # Format 1 has the cohort's territory only on signatures that were rescaled to it.
    if (!has_contexts(rownames(prior$signatures))) prior$territory <- NA_character_
  }
  check_whole_prior(prior, call)
  prior
}

# The results that a fit holds stay as they are. It gains what a refit or a resample needs.
upgraded_fit <- function(fit, call) {
  check_whole_fit(fit, call)
  if (fit$settings$method != "bayes") {
    return(fit)
  }
  check_atlas_version(fit$settings$atlas, "fit", call)
  prior <- fit$settings$prior
  if (inherits(prior, "sigsift_prior")) fit$settings$prior <- upgraded_prior(prior, call)
  if (identical(fit$format_version, 1L)) {
    check_parts(c(posterior = is.list(fit$posterior) && is.list(fit$posterior$priors)), "fit", call)
    fit$posterior$priors <-
      lapply(fit$posterior$priors, kinds_from_format_1, problem_of(fit), prior, "fit", call)
  }
  check_whole_posterior(fit, call)
  fit
}

# Format 1 had families by name, a grid of dispersions, and adjusted profiles in place of factors.
kinds_from_format_1 <- function(learned, problem, prevalences, what, call) {
  signatures <- in_core_order(problem$signatures)
  check_format_1(learned, signatures, what, call)
  names <- colnames(signatures)
  family <- sub("^SBS13$", "SBS2", sub("^Signature[._ ]", "SBS", names))
  family <- sub("^(SBS7|SBS17)[a-d]$", "\\1*", sub("10b$", "10a", sub("10d$", "10c", family)))
  family[names %in% names(prevalences)] <- NA
  had_relatives <- !is.na(family) & family %in% family[duplicated(family)]
  presence <- learned$prevalence * learned$within_family^had_relatives

  kinds <- paste("cohort", seq_along(learned$weight))
  type <- unknown_type(length(names), kinds)
  family <- ifelse(is.na(problem$info$family), seq_along(names), problem$info$family)
  type$prevalence[] <- apply(learned$prevalence, 2, function(x) stats::ave(x, family, FUN = max))
  type$chance[] <- presence / type$prevalence
  type$centre[] <- learned$centre
  type$variance[] <- learned$variance
  grid <- log(10) * (-5 + 0.35 * (seq_along(learned$dispersion) - 1))
  centre <- stats::weighted.mean(grid, learned$dispersion)
  type$log_dispersion[] <-
    c(centre, stats::weighted.mean((grid - centre)^2, learned$dispersion) + 0.25)
  # The core spreads a ten-millionth of each profile evenly before it applies factors.
  before <- signatures[, learned$drifted, drop = FALSE] + 1e-7 / nrow(signatures)
  type$forms <- list(cohort = list(
    cohort = list(signatures = learned$drifted, factors = unname(learned[["drift"]] / before))
  ))
  list(
    form = stats::setNames(rep("cohort", length(kinds)), kinds), learned = rep(TRUE, length(kinds)),
    weights = cbind(
      unknown = proportions(stats::setNames(c(1, learned$weight), c("unlearned", kinds)))
    ),
    types = stats::setNames(list(type), type_names(list(problem)))
  )
}

check_format_1 <- function(learned, signatures, what, call) {
  check_parts(c(learned = is.list(learned)), what, call)
  size <- c(ncol(signatures), max(length(learned$weight), 1))
  drifted <- length(learned$drifted)
  tiny <- 1e-100
  check_parts(c(
    weight = are_numbers(learned$weight, size[2], tiny),
    prevalence = are_numbers(learned$prevalence, size, tiny, 1),
    within_family = are_numbers(learned$within_family, size, tiny, 1),
    centre = are_numbers(learned$centre, size),
    variance = are_numbers(learned$variance, size),
    dispersion = are_numbers(learned$dispersion, 16L, tiny, 1),
    drifted = are_numbers(learned$drifted, drifted, 1, size[1]),
    drift = are_numbers(learned[["drift"]], c(nrow(signatures), drifted), tiny, 1 + 1e-9)
  ), what, call)
}
