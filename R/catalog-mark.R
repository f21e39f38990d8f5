# The first cell of a written table says where its counts or signatures are from. Read as a
# genome's, a table of another territory would be rescaled twice, or not at all.

origin_prefix <- "MutationType in "

# NULL if nothing is known.
origin_mark <- function(x) {
  territory <- attr(x, "territory") %||% "genome"
  # A size may follow from attributes that a table does not keep.
  is_implied <- inherits(x, "sigsift_catalog") &&
    any(c("opportunities", "genes_only") %in% names(attributes(x)))
  sizes <- attr(x, "megabases") %||% if (is_implied && !anyNA(megabases_of(x))) megabases_of(x)
  if (length(unique(sizes)) == 1L) sizes <- sizes[1L]
  facts <- c(
    if (is_mixed(x)) sprintf(" [of %s]", paste(territory_names(x), collapse = "; ")),
    sprintf(" [build %s]", stats::na.omit(attr(x, "build"))),
    if (length(sizes) > 0L) sprintf(" [Mb %s]", paste(format_numbers(sizes), collapse = " "))
  )
  if (territory != "genome" || length(facts) > 0L) {
    paste(c(origin_prefix, territory, facts), collapse = "")
  }
}

# The `territory`, `build` and `megabases` in a first cell, or NULL if it is no mark. A mixed
# catalog also has each sample's `territories`.
read_origin_mark <- function(cell) {
  fact <- function(name) sprintf("(?: \\[%s (.+?)\\])?", name)
  pattern <- paste0("^", origin_prefix, "(.+?)", fact("of"), fact("build"), fact("Mb"), "$")
  parts <- regmatches(cell, regexec(pattern, cell, perl = TRUE))[[1L]]
  values <- function(text, between) if (nzchar(text)) strsplit(text, between, fixed = TRUE)[[1L]]
  if (length(parts) > 0L) {
    list(
      territory = parts[2L], territories = values(parts[3L], "; "),
      build = if (nzchar(parts[4L])) parts[4L],
      megabases = if (nzchar(parts[5L])) read_numbers(values(parts[5L], " "))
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
