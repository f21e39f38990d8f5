# Checks of results that were saved: they may come from another version, or have been edited.

# Lists keep their format version in a field, tables in an attribute.
check_format <- function(x, call = caller_env()) {
  version <- attr(x, "format_version") %||% if (is.list(x)) .subset2(x, "format_version")
  if (isTRUE(version > format_version)) {
    abort_input(c(
      "This result was saved by a newer sigsift, in format {version}.",
      i = "This one reads up to format {format_version}. Update the package to use the result."
    ), call)
  }
  invisible(x)
}

# The core trusts the sizes and values that it is given. `parts` says, by name, which are sound.
check_parts <- function(parts, what, call) {
  if (!all(parts)) {
    abort_input(c(
      "The {what} is damaged: {.field {names(parts)[!parts][1]}} does not agree with the rest.",
      i = "Make it again, and do not change its fields."
    ), call)
  }
}

# Whether `x` is `size` finite numbers within bounds; a `size` of two values is a matrix's.
are_numbers <- function(x, size, min = -Inf, max = Inf) {
  is.numeric(x) && identical(as.double(dim(x) %||% length(x)), as.double(size)) &&
    all(is.finite(x)) && (length(x) == 0 || (min(x) >= min && max(x) <= max))
}

check_whole_fit <- function(fit, call) {
  check_parts(c(settings = are_whole_settings(fit$settings)), "fit", call)
  check_whole_problem(fit, call)
  size <- list(colnames(fit$signatures), colnames(fit$catalog))
  check_parts(c(exposures = is_table_of(fit$exposures, size[[1]], size[[2]], Inf)), "fit", call)
}

check_whole_problem <- function(fit, call) {
  size <- c(NCOL(fit$signatures), NCOL(fit$catalog))
  channels <- rownames(fit$catalog)
  check_parts(c(
    catalog = is_table_of(fit$catalog, channels, colnames(fit$catalog), size_limits["mutations"]),
    signatures = are_whole_signatures(fit$signatures, channels),
    info = is.null(fit$info) || is_whole_info(fit$info, fit$signatures),
    candidates = is.null(fit$candidates) || is.logical(fit$candidates) &&
      are_numbers(+fit$candidates, size) && all(colSums(fit$candidates) > 0),
    groups = length(fit$groups) %in% c(0, size[2]),
    tissue = length(fit$tissue) %in% c(0, size[2])
  ), "fit", call)
}

are_whole_signatures <- function(signatures, channels = rownames(signatures)) {
  is_table_of(signatures, channels, colnames(signatures), 1 + 1e-9) &&
    all(abs(colSums(signatures) - 1) < 1e-6)
}

is_whole_info <- function(info, signatures) {
  is.data.frame(info) && identical(info$signature, colnames(signatures)) &&
    all(c("process", "family", "known_as", "role") %in% names(info)) &&
    all(info$role %in% signature_roles)
}

is_table_of <- function(x, rows, columns, max) {
  is.double(x) && length(x) > 0 && are_numbers(x, c(length(rows), length(columns)), 0, max) &&
    identical(unname(dimnames(x)), list(rows, columns))
}

are_whole_settings <- function(settings) {
  is.list(settings) && rlang::is_string(settings$method) && isTRUE(switch(settings$method,
    bayes = rlang::is_bool(settings$pool) && length(settings$keep) < most_present,
    em = are_numbers(settings$prune, 1, 0, 1),
    nnls = are_numbers(settings$min_share, 1, 0, 1)
  ))
}

check_whole_posterior <- function(fit, call) {
  problems <- joint_problems_of(problem_of(fit))$problems
  for (problem in problems) {
    check_whole_problem(problem, call)
    check_parts(c(
      joint = identical(colnames(problem$catalog), colnames(fit$catalog)) &&
        is.logical(problem$keep) && are_numbers(+problem$keep, ncol(problem$signatures)) &&
        sum(problem$keep) < most_present
    ), "fit", call)
  }
  checked_prior(fit$settings$prior, problems, call)
  posterior <- fit$posterior
  has_mutations <- colSums(fit$catalog) > 0
  check_parts(c(
    posterior = is.list(posterior) && length(posterior$pool) == length(has_mutations) &&
      all(posterior$pool %in% c(NA, seq_along(posterior$priors))),
    samples = are_numbers(fit$samples$dispersion[has_mutations], sum(has_mutations), 1e-10, 1e3)
  ), "fit", call)
  for (kinds in posterior$priors) check_kinds(kinds, problems, "fit", call)
}

check_whole_prior <- function(prior, call) {
  references <- prior$references
  is_whole <- function(x) {
    is.list(x) && are_whole_signatures(x$signatures) && is_whole_info(x$info, x$signatures)
  }
  are_whole <- length(references) > 0 && all(vapply(references, is_whole, NA))
  check_parts(c(references = are_whole), "prior", call)
  offered <- unlist(lapply(references, function(x) x$info$signature), use.names = FALSE)
  checked_prevalences(prior$prevalences, offered, call)
  check_kinds(prior$kinds, references, "prior", call)
}

# `kinds` are what was learned from a cohort (see fit-kinds.R) about the `problems`' signatures.
check_kinds <- function(kinds, problems, what, call) {
  check_parts(c(kinds = is.list(kinds) && is.list(kinds$types)), what, call)
  names <- names(kinds$form) %||% character()
  weights <- kinds$weights
  check_parts(c(
    form = is.character(kinds$form) && !anyNA(kinds$form) && length(names) == length(kinds$form),
    weights = is.matrix(weights) && are_numbers(weights, dim(weights), 0, 1) &&
      all(c("unlearned", names) %in% rownames(weights)) && "unknown" %in% colnames(weights),
    types = identical(names(kinds$types), unname(type_names(problems)))
  ), what, call)
  for (i in seq_along(problems)) {
    check_kind_tables(kinds$types[[i]], dim(problems[[i]]$signatures), names, what, call)
  }
}

check_kind_tables <- function(type, size, kinds, what, call) {
  check_parts(c(types = is.list(type)), what, call)
  is_table <- function(x, rows, min, max) {
    are_numbers(x, c(rows, length(kinds)), min, max) && identical(as.character(colnames(x)), kinds)
  }
  # A mean of NA means that the kind takes the unlearned kind's distribution.
  is_normal <- function(x) {
    is.matrix(x) && is.double(x) && nrow(x) == 2 &&
      is_table(replace(x, is.na(x), 1), 2, -100, 100) &&
      isTRUE(all(is.na(x[1, ]) | x[2, ] > 1e-6))
  }
  check_parts(c(
    prevalence = is_table(type$prevalence, size[2], 0, 1),
    chance = is_table(type$chance, size[2], 0, 1),
    centre = is_table(type$centre, size[2], -100, 100),
    variance = is_table(type$variance, size[2], 1e-6, 1e6),
    log_dispersion = is_normal(type$log_dispersion), log_burden = is_normal(type$log_burden),
    forms = is.list(type$forms) && all(vapply(type$forms, is_whole_form, NA, size))
  ), what, call)
}

is_whole_form <- function(form, size) {
  is_change <- function(change) {
    is.null(change) || is.list(change) &&
      are_numbers(change$signatures, length(change$signatures), 1, size[2]) &&
      are_numbers(change$factors, c(size[1], length(change$signatures)), 1e-100, 1e100)
  }
  is.list(form) && is_change(form[["atlas"]]) && is_change(form[["cohort"]]) && all(
    is.null(form$bias) || are_numbers(form$bias, size[1], 1e-6, 1e6),
    is.null(form$directions) || NCOL(form$directions) %in% seq_len(most_directions) &&
      are_numbers(form$directions, c(size[1], NCOL(form$directions)), -100, 100)
  )
}
