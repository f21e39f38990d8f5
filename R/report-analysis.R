# Runs the steps that the input of a report still needs. Gives its `fits`, all with intervals; the
# `files`, their `columns` and the `arguments` that went in; and the `seed`, if a bootstrap used it.
report_analysis <- function(x, arguments, seed, threads, call) {
  is_joint <- inherits(x, "sigsift_joint_fit")
  stage <- if (is_joint) "fit" else input_stage(x, arguments)
  steps <- split_arguments(arguments, stage, call)
  files <- if (is.character(x)) x
  if (stage == "variants") x <- report_catalogs(x, steps, threads, call)
  if (!rlang::is_bare_list(x) && !is_joint) x <- list(x)
  if (stage != "fit") x <- fit_types(x, steps$fitting, threads, call)
  x <- named_fits(check_format(x, call))
  check_fits_agree(x, call)
  # A joint fit's processes are called on its first type, so that type must be there.
  if (!any(vapply(x, function(fit) is.null(fit[["joint"]][[1]]), NA))) {
    abort_input("{.arg x} is part of a joint fit. Report on the whole, or on its first type.", call)
  }

  seed <- if (!all(vapply(x, holds_calls, NA))) seed %||% draw_seed()
  x[] <- lapply(x, function(fit) {
    if (holds_calls(fit)) fit else with_seed(seed, bootstrap_fit(fit, threads = threads))
  })
  reading <- steps$counting[names(steps$counting) %in% reading_arguments()]
  list(
    fits = x, files = files, arguments = steps$counting, seed = seed,
    columns = if (!is.null(files)) sample_roles(files, reading_options(reading, call), call)
  )
}

named_fits <- function(fits) {
  stats::setNames(fits, vapply(fits, function(fit) describe_channels(rownames(fit$catalog)), ""))
}

# A list of catalogs as a joint fit; or as a list of fits, if there is one or their origins differ.
fit_types <- function(catalogs, arguments, threads, call) {
  check_one_type(length(catalogs), arguments, call)
  if (!is.null(arguments$megabases)) {
    catalogs <- lapply(catalogs, as_catalog, megabases = arguments$megabases)
    arguments$megabases <- NULL
  }
  fit <- function(x) rlang::inject(fit_signatures(x, !!!arguments, threads = threads))
  origins <- function(name, unstated) {
    stated <- lapply(catalogs, function(x) attr(x, name, exact = TRUE) %||% unstated)
    length(setdiff(unlist(stated), NA))
  }
  are_alike <- origins("territory", "genome") == 1 && origins("build", NA) <= 1
  is_by_type <- any(vapply(arguments[arguments_of_one_type], is_for_types, NA))
  if (is_by_type || (length(catalogs) > 1 && are_alike)) {
    fit(catalogs)
  } else {
    lapply(catalogs, fit)
  }
}

input_stage <- function(x, arguments) {
  items <- if (rlang::is_bare_list(x) && length(x) > 0) x else list(x)
  is_counts <- function(item) {
    is.matrix(item) || is_s4(item, "SummarizedExperiment") ||
      (is.data.frame(item) && is.null(arguments$genome) && is.null(arguments$type))
  }
  if (all(vapply(items, inherits, NA, c("sigsift_model", "sigsift_selection")))) {
    "fit"
  } else if (all(vapply(items, is_counts, NA))) {
    "catalog"
  } else {
    "variants"
  }
}

split_arguments <- function(arguments, stage, call) {
  own <- function(step) setdiff(names(formals(step))[-1], c("...", "threads"))
  counting <- if (stage == "variants") c(own(build_catalog), reading_arguments())
  fitting <- if (stage != "fit") c(own(fit_signatures), "megabases")
  given <- rlang::names2(arguments)
  stray <- given[!given %in% c(counting, fitting) | duplicated(given)]
  if (length(stray) > 0) {
    abort_input(c(
      "Unknown, unnamed or repeated arguments for a report from
       {if (stage == 'variants') stage else paste('a', stage)}: {some(stray)}.",
      i = if (stage != "fit") "It takes {.arg {c(counting, fitting)}}."
    ), call)
  }
  list(counting = arguments[given %in% counting], fitting = arguments[given %in% fitting])
}

arguments_of_one_type <- c("signatures", "keep", "candidates")

is_for_types <- function(x) {
  rlang::is_bare_list(x) && rlang::is_named(x) && all(names(x) %in% names(catalog_types))
}

# The given arguments that are for a single type.
of_one_type <- function(fitting) {
  given <- fitting[intersect(names(fitting), arguments_of_one_type)]
  names(Filter(Negate(is_for_types), given))
}

check_one_type <- function(types, fitting, call) {
  given <- of_one_type(fitting)
  if (types > 1 && length(given) > 0) {
    abort_input(c(
      "{.arg {given}} can serve only one type of catalog, not {types}.",
      i = "Give a list by type, such as {.code list(SBS96 = , ID83 = )}."
    ), call)
  }
}

# The types that are counted when none is asked for. A build that COSMIC lacks gets its signatures
# from the user or a prior, and those are taken to be of the first type.
default_types <- function(is_for_one_type, build) {
  is_in_cosmic <- is.na(build) || build %in% names(cosmic_builds)
  if (is_for_one_type || !is_in_cosmic) cosmic_types[1] else cosmic_types
}

# A type is counted with strands where genes are at hand. The fit collapses it and keeps both.
report_catalogs <- function(variants, steps, threads, call) {
  counting <- steps$counting
  build <- NA
  if (!is.null(counting$genome)) {
    build <- agreed_build(open_genome(counting$genome, call), counting$genes, counting$build, call)
  } else if (is.null(counting$type)) {
    abort_input(c(
      "A report from variants needs a {.arg genome}: a FASTA or 2bit file, or a BSgenome.",
      i = "For a file of counts, report on what {.fn read_catalog} gives."
    ), call)
  }
  asked <- unique(counting$type %||% default_types(length(of_one_type(steps$fitting)) > 0, build))
  has_genes <- !is.null(counting$genome) &&
    (!is.null(counting$genes) || build %in% bundled_gene_builds)
  check_members(asked, names(catalog_types), "types", "type", call)
  type <- if (has_genes) data.table::fcoalesce(type_fact(asked, "with_strands"), asked) else asked
  counting$type <- type
  catalogs <- rlang::inject(build_catalog(variants, !!!counting, threads = threads))
  stats::setNames(if (is.list(catalogs)) catalogs else list(catalogs), asked[!duplicated(type)])
}

check_fits_agree <- function(fits, call) {
  if (!all(vapply(fits, inherits, NA, "sigsift_fit"))) {
    abort_input(c(
      "A selection, or a discovery in a list, makes no calls to report.",
      i = "Give it as the {.arg signatures} of a report on the catalog."
    ), call)
  }
  if (anyDuplicated(names(fits))) {
    abort_input("{.arg x} has two fits of {names(fits)[duplicated(names(fits))][1]}.", call)
  }
  samples <- lapply(fits, function(fit) colnames(fit$exposures))
  odd <- setdiff(unlist(samples), Reduce(intersect, samples))
  if (length(odd) > 0) abort_input("Not every fit in {.arg x} has {some(odd)}.", call)
}
