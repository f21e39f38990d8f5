# A joint fit is a named list of fits of the same samples, one for each type of mutation.
new_joint_fit <- function(fits) {
  if (fits[[1]]$settings$method == "bayes") {
    problems <- lapply(fits, function(fit) problem_of(fit)[c(sample_parts, signature_parts)])
    fits[] <- lapply(seq_along(fits), function(type) {
      fits[[type]]$joint <- replace(problems, type, list(NULL))
      fits[[type]]
    })
  }
  structure(fits, class = "sigsift_joint_fit", format_version = format_version)
}

# The problems of all the types that were fitted with this one, and its place among them.
joint_problems_of <- function(problem) {
  problems <- problem[["joint"]] %||% list(NULL)
  own <- which(vapply(problems, is.null, NA))
  list(problems = replace(problems, own, list(problem)), own = own)
}

# The problems in the order of their types, each with its samples ordered as in the first catalog.
joint_problems <- function(catalogs, asked, method, prior, call) {
  if (length(catalogs) == 0) abort_input("{.arg catalog} is an empty list.", call)
  for (name in c("keep", "candidates")) {
    check_by_type(asked[[name]], name, names(catalogs), call)
  }
  check_by_type(asked$signatures, "signatures", names(catalogs), call)
  info <- asked$info
  asked$info <- NULL
  problems <- Map(function(catalog, name) {
    new_problem(catalog, lapply(asked, function(x) x[[name]]), method, prior, call)
  }, catalogs, rlang::names2(catalogs))
  types <- type_names(problems)
  if (anyDuplicated(types)) {
    abort_input(c(
      "{.arg catalog} has two catalogs of {types[duplicated(types)][1]}.",
      i = "A list is for different types of the same samples. Join samples with {.fn cbind}."
    ), call)
  }
  names(problems) <- ifelse(nzchar(rlang::names2(catalogs)), names(catalogs), types)
  problems <- with_same_samples(problems, call)
  problems <- problems[type_order(types)]
  check_same_territories(lapply(problems, `[[`, "catalog"), call)
  with_joint_info(problems, info, call)
}

# A plain list of fits that are named by their types, in the order of a joint fit.
in_type_order <- function(fits) {
  unclass(fits)[type_order(names(fits))]
}

# The tables of opportunities are not compared, since each type may have only its own contexts.
check_same_territories <- function(catalogs, call) {
  without_tables <- lapply(catalogs, structure, opportunities = NULL, territories = NULL)
  check_same_origin(without_tables, call)
  if (length(unique(lapply(catalogs, territory_columns))) > 1) {
    abort_input("The catalogs differ in which samples share a territory.", call)
  }
}

check_by_type <- function(x, arg, types, call) {
  if (!is.null(x) && !(rlang::is_bare_list(x) && rlang::is_named(x) && all(names(x) %in% types))) {
    abort_input("With a list of catalogs, {.arg {arg}} must be a list with the same names.", call)
  }
}

with_same_samples <- function(problems, call) {
  samples <- lapply(problems, function(problem) colnames(problem$catalog))
  odd <- setdiff(unlist(samples), Reduce(intersect, samples))
  if (length(odd) > 0) abort_input("Not every catalog in {.arg catalog} has {some(odd)}.", call)
  problems <- lapply(problems, function(problem) {
    cut_problem(problem, match(samples[[1]], colnames(problem$catalog)))
  })
  # One territory has one size, whichever catalog states it.
  sizes <- Filter(Negate(is.null), lapply(problems, function(x) attr(x$catalog, "megabases")))
  if (length(unique(sizes)) > 1) abort_input("The catalogs state different {.arg megabases}.", call)
  lapply(problems, function(problem) {
    if (length(sizes) > 0) attr(problem$catalog, "megabases") <- sizes[[1]]
    problem
  })
}

# The user's one table describes the signatures of all types.
with_joint_info <- function(problems, own, call) {
  if (is.null(own)) {
    return(problems)
  }
  info <- with_own_info(do.call(rbind, unname(lapply(problems, `[[`, "info"))), own, call)
  type <- rep(seq_along(problems), vapply(problems, function(x) nrow(x$info), 0L))
  Map(`[[<-`, problems, "info", lapply(split(info, type), `rownames<-`, NULL))
}

# The first fit of a joint fit. Anything else is returned as it is.
first_type <- function(fit, call = caller_env()) {
  if (inherits(fit, "sigsift_joint_fit")) check_format(fit, call)[[1]] else fit
}

# The table that `tabulate` makes of each type, one under the other.
stack_types <- function(joint, tabulate, ...) {
  tables <- lapply(unclass(check_format(joint, caller_env())), tabulate, ...)
  as.data.frame(data.table::rbindlist(tables, fill = TRUE, idcol = "type"))
}
