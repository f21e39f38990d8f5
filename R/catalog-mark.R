# The first cell of a written table says where its counts or signatures are from. Read as a
# genome's, a table of another territory would be rescaled twice, or not at all.

origin_prefix <- "MutationType in "
standard_territories <- c("genome", "exome", exome_or_panel, "regions", "mixed")

# A header's case may have been changed. It is then a mark only if a known territory follows.
origin_start <- sprintf(
  "(?i)^(?:(?-i:%s)|Mutation ?Type in (?=%s))", origin_prefix,
  paste(standard_territories, collapse = "|")
)

standard_territory <- function(names) {
  ifelse(tolower(names) %in% standard_territories, tolower(names), names)
}

# NULL if nothing is known.
origin_mark <- function(x) {
  territory <- attr(x, "territory") %||% "genome"
  # A size may follow from attributes that a table does not keep.
  is_implied <- inherits(x, "sigsift_catalog") &&
    any(c("opportunities", "genes_only") %in% names(attributes(x)))
  sizes <- attr(x, "megabases") %||% if (is_implied && !anyNA(megabases_of(x))) megabases_of(x)
  if (length(unique(sizes)) == 1L) sizes <- sizes[1L]
  facts <- c(
    if (is_mixed(x)) sprintf(" [of %s]", territories_mark(x)),
    sprintf(" [build %s]", stats::na.omit(attr(x, "build"))),
    if (length(sizes) > 0L) sprintf(" [Mb %s]", paste(format_numbers(sizes), collapse = " "))
  )
  if (territory != "genome" || length(facts) > 0L) {
    paste(c(origin_prefix, territory, facts), collapse = "")
  }
}

# Such as "genome; exome; abba; 417": the territories, a letter for each sample's, and a checksum of
# the samples' names, since the letters hold only for the columns as they were written.
territories_mark <- function(catalog) {
  names <- territory_names(catalog)
  each <- paste(letters[match(names, unique(names))], collapse = "")
  paste(c(unique(names), each, names_checksum(colnames(catalog))), collapse = "; ")
}

names_checksum <- function(names) {
  codes <- utf8ToInt(paste(trimws(as_utf8(names)), collapse = "\t"))
  sum(codes * (seq_along(codes) %% 997)) %% 9973
}

marked_territories <- function(mark, samples, what, call) {
  parts <- rev(strsplit(mark, "; ", fixed = TRUE)[[1L]])
  names <- rev(parts[-(1:2)])[match(strsplit(tolower(parts[2L]), "")[[1L]], letters)]
  if (parts[1L] != names_checksum(samples) || length(names) != length(samples) || anyNA(names)) {
    abort_input(c(
      "The samples of {what} differ in territory, and are not those that were written.",
      i = "State the {.arg territory} of each."
    ), call)
  }
  standard_territory(names)
}

# The `territory`, `build` and `megabases` in a first cell, or NULL if it is no mark. A mixed
# catalog also has the mark of its `territories`.
read_origin_mark <- function(cell) {
  fact <- function(name) sprintf("(?: \\[%s (.+?)\\])?", name)
  pattern <- paste0(origin_start, "(.+?)", fact("of"), fact("build"), fact("Mb"), "$")
  parts <- regmatches(cell, regexec(pattern, cell, perl = TRUE))[[1L]]
  if (length(parts) > 0L) {
    list(
      territory = standard_territory(parts[2L]), territories = if (nzchar(parts[3L])) parts[3L],
      build = if (nzchar(parts[4L])) standard_build(parts[4L]),
      megabases = if (nzchar(parts[5L])) read_numbers(strsplit(parts[5L], " ", fixed = TRUE)[[1L]])
    )
  }
}

# The command line saves each table as an R object too, which also has the opportunities and the
# ledger of the alleles. Gives that object's part if it holds the same numbers as `table`.
saved_twin <- function(file, table) {
  path <- twin_path(file)
  saved <- if (!is.null(path)) tryCatch(readRDS(path), error = identity, warning = identity)
  within <- inherits(saved, class(table)[1L]) && setequal(rownames(table), rownames(saved)) &&
    all(colnames(table) %in% colnames(saved))
  if (within) saved <- saved[, colnames(table), drop = FALSE]
  if (within && isTRUE(all.equal(c(saved[rownames(table), , drop = FALSE]), c(table)))) saved
}

twin_path <- function(file) {
  path <- sub("\\.tsv$", ".rds", file)
  if (path != file && file.exists(path)) path
}
