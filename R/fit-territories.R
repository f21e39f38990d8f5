# Fits of samples that differ in territory (see catalog-mixed.R). Such a problem or fit holds the
# signatures as they were given, and each territory gets them rescaled.

# Some samples of a problem or fit, with the signatures of their territory if they share one.
cut_problem <- function(problem, columns, call = NULL) {
  was_mixed <- is_mixed(problem$catalog)
  problem <- cut_samples(problem, sample_parts, columns)
  if (was_mixed && !is_mixed(problem$catalog)) {
    problem$signatures <- rescale_signatures(problem$signatures, problem$catalog, call)
  }
  problem
}

# What `solve(problems)` gives, which is a result for each type, from one territory at a time.
solve_by_territory <- function(problems, solve, call = NULL) {
  parts <- territory_columns(problems[[1]]$catalog)
  if (length(parts) == 1) {
    return(solve(problems))
  }
  solved <- lapply(parts, function(columns) solve(lapply(problems, cut_problem, columns, call)))
  lapply(seq_along(problems), function(type) join_results(lapply(solved, `[[`, type), parts))
}

# One result for all samples, from `results` of the same form for the columns in each of `parts`.
join_results <- function(results, parts) {
  first <- results[[1]]
  if (is.null(names(first)) || !is.list(first)) {
    order <- order(unlist(parts))
    joined <- do.call(if (is.matrix(first)) cbind else c, unname(results))
    return(if (is.matrix(first)) joined[, order, drop = FALSE] else joined[order])
  }
  field <- function(name) lapply(results, `[[`, name)
  lapply(stats::setNames(nm = names(first)), function(name) {
    switch(name,
      level = first$level,
      priors = do.call(c, field(name)),
      pool = {
        before <- cumsum(c(0L, lengths(field("priors"))))[seq_along(parts)]
        join_results(Map(`+`, field(name), before), parts)
      },
      rivals = {
        renumber <- function(x, columns) replace(x, "sample", list(columns[x$sample]))
        rivals <- Map(renumber, field(name), parts)
        rivals_of_samples(do.call(Map, c(c, rivals)), seq_along(unlist(parts)))
      },
      join_results(field(name), parts)
    )
  })
}

# For each sample, its territory's place in territory_columns().
sample_territories <- function(catalog) {
  columns <- territory_columns(catalog)
  rep(seq_along(columns), lengths(columns))[order(unlist(columns))]
}

check_pools_in_territories <- function(problem, call) {
  territory <- sample_territories(problem$catalog)
  groups <- problem$groups %||% rep("all", length(territory))
  if (anyDuplicated(groups[!duplicated(data.frame(groups, territory))])) {
    abort_input(c(
      "Samples of different territories cannot be pooled.",
      i = "Fit each alone, or give {.arg groups} that keep the territories apart."
    ), call)
  }
}

# For each territory of a fit or discovery: its `columns`, and the signatures' `profiles` there.
territory_profiles <- function(model) {
  lapply(territory_columns(model$catalog), function(columns) {
    part <- cut_problem(unclass(model)[c("catalog", "signatures")], columns)
    list(columns = columns, profiles = plain_matrix(part$signatures))
  })
}
