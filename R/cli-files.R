# What the commands read and write.

has_variants <- function(options) {
  given <- !is.null(options[["genome"]]) || !is.null(options[["type"]])
  if (given) refuse_options(options, "opportunities", "to variants; use --regions")
  given
}

# The input as a list of catalogs, named by type.
input_catalogs <- function(options) {
  if (!has_variants(options)) {
    return(named_by_type(table_input(options)))
  }
  lapply(named_by_type(count_input(options)), as_catalog, megabases = options[["megabases"]])
}

named_by_type <- function(x) {
  if (is.list(x)) x else stats::setNames(list(x), describe_channels(rownames(x)))
}

count_input <- function(options) {
  arguments <- arguments_from(options, "counting")
  rlang::inject(build_catalog(options$input, !!!arguments, threads = options[["threads"]]))
}

table_input <- function(options) {
  path <- options$input
  if (length(path) > 1 || dir.exists(path) || has_extension(path, "vcf|bcf|maf")) {
    abort_usage("Give one table of counts, or variants with --genome.")
  }
  for_variants <- setdiff(names(cli_options$counting), c("build", "territory"))
  refuse_options(options, for_variants, "to a table of counts")
  catalog <- read_with_origin(path, read_catalog, options)
  as_catalog(
    catalog, options[["build"]], options[["territory"]], options[["opportunities"]],
    options[["megabases"]]
  )
}

input_dropped <- function(options, catalog) {
  if (has_variants(options)) dropped(catalog)
}

type_and_build <- function(catalog) {
  list(type = type_of(catalog), build = reference_build(catalog))
}

# NULL leaves the choice to the method.
input_signatures <- function(options, origin) {
  source <- options[["signatures"]]
  build <- if (is.na(origin$build)) "GRCh37" else origin$build
  if (!is.null(source)) refuse_options(options, "cosmic", "beside --signatures")
  reference <- if (is.null(source)) {
    if (is.null(c(options[["cosmic"]], options[["only"]]))) {
      return(NULL)
    }
    if (is.na(origin$type)) abort_input("COSMIC has no signatures for these channels.")
    cosmic_signatures(type_fact(origin$type, "mutation"), options[["cosmic"]], build)
  } else if (grepl("^[A-Za-z]+$", source) && !utils::file_test("-f", source)) {
    signature_set(source, build)
  } else {
    as_signatures(read_with_origin(source, read_signatures, options))
  }
  only <- options[["only"]] %||% colnames(reference)
  check_members(only, colnames(reference), "signatures", "--only")
  reference[, unique(only), drop = FALSE]
}

is_rds <- function(paths) {
  grepl("\\.rds$", paths, ignore.case = TRUE)
}

read_saved <- function(path) {
  read_or_abort(readRDS(local_files(path)), path, NULL, NULL)
}

# Tables of version 0.1 have no mark of their territory. Without its .rds, such a panel's counts
# would pass for a genome's, and its signatures be scaled twice.
read_with_origin <- function(path, read, options) {
  if (is_rds(path)) {
    return(read_saved(path))
  }
  table <- rlang::inject(read(path, !!!arguments_from(options, "text")))
  twin <- saved_twin(path, table)
  if (is.null(twin) && !is.null(twin_path(path))) {
    abort_input(c(
      "{some(path)} differs from {some(twin_path(path))}, which records its build and territory.",
      i = "If the table is right, remove the other file, and state --build and --territory."
    ))
  }
  twin %||% table
}
