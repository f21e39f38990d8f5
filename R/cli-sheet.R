# Sample sheets: a row for each sample, or for each of its files.

sheet_synonyms <- list(
  sample = c("sample", "sampleid", "samplename", "tumorsamplebarcode", "samples", "name", "id"),
  files = c("files", "file", "filename", "path", "paths", "vcf", "vcfs"),
  group = c("group", "groups"),
  tissue = c("tissue", "cancertype", "tumourtype", "tumortype")
)

# The options with the sheet's files as their input, and its other columns as `sample_data`.
with_sample_sheet <- function(options) {
  if (is.null(options[["sheet"]])) {
    return(options)
  }
  sheet <- read_sample_sheet(options[["sheet"]])
  if (all(lengths(sheet) == 0L)) {
    abort_input("{some(options$sheet)} has none of the columns files, tissue and group.", NULL)
  }
  if (length(options$input) == 0L && !is.null(sheet$files)) {
    refuse_options(options, "sample_names", "to the files of a --sheet")
    options$input <- unname(sheet$files)
    options$sample_names <- names(sheet$files)
  } else if (is.null(c(sheet$group, sheet$tissue)) || !options$command %in% c("fit", "report")) {
    abort_usage("Give INPUT, or a --sheet with a column of files, but not both.")
  }
  options$sample_data <- lapply(sheet[c("group", "tissue")], function(x) if (!all(is.na(x))) x)
  options
}

# The sheet's columns as arguments of a fit, where the other options leave a use for them.
sheet_arguments <- function(options) {
  columns <- if ((options[["method"]] %||% "bayes") == "bayes") options[["sample_data"]]
  Filter(Negate(is.null), list(
    groups = if (is.null(options[["no_pool"]])) columns$group,
    tissue = if (is.null(options[["no_atlas"]])) columns$tissue
  ))
}

# A list of `files`, `group` and `tissue`, each named by sample, or NULL if there is no such column.
read_sample_sheet <- function(path, essential = "sample") {
  what <- some(path)
  header <- list(synonyms = sheet_synonyms, essential = essential)
  table <- read_columns(path, header, call = NULL, function(names, first_rows) {
    if (is.null(names)) abort_input("{what} must have the column{?s} {essential}.", NULL)
    list(names = names, wanted = seq_along(names))
  })
  table <- table[rowSums(table != "") > 0L, , drop = FALSE]
  if (!all(validUTF8(unlist(table, use.names = FALSE) %||% ""))) {
    abort_input(c("{what} is not UTF-8 text.", i = "Save it as UTF-8, or as a workbook."), NULL)
  }
  found <- find_columns(names(table), sheet_synonyms)
  samples <- table[[found[["sample"]]]]
  if (length(samples) == 0L) abort_input("{what} lists no samples.", NULL)
  if (any(samples == "")) {
    abort_input("In {what}, row {which.max(samples == '')} has no sample.", NULL)
  }
  labels <- function(role) {
    if (!is.na(found[[role]])) one_per_sample(table[[found[[role]]]], samples, role, what)
  }
  # Several columns of files, such as file1 and file2, or snv_vcf and indel_vcf.
  is_files <- grepl("^(files?|filename|paths?)[0-9]*$|vcfs?[0-9]*$", column_keys(names(table)))
  list(
    files = if (any(is_files)) sheet_files(table[is_files], samples, path), group = labels("group"),
    tissue = labels("tissue")
  )
}

# One value for each sample. Those that differ only in case take the first spelling.
one_per_sample <- function(values, samples, role, what) {
  values <- values[match(tolower(values), tolower(values))]
  stated <- unique(data.frame(samples, values)[!values %in% c("", "NA"), ])
  if (anyDuplicated(stated$samples)) {
    abort_input("{what} gives {some(repeated_in(stated$samples))} more than one {role}.", NULL)
  }
  stats::setNames(stated$values[match(unique(samples), stated$samples)], unique(samples))
}

# A cell may list several files. A relative path starts from the sheet's folder.
sheet_files <- function(columns, samples, path) {
  cells <- c(t(as.matrix(columns)))
  resolve <- function(files) {
    files <- `Encoding<-`(files, "unknown")
    ifelse(grepl("^([/~\\\\]|[A-Za-z]:)", files), files, file.path(dirname(path), files))
  }
  files <- lapply(cells, function(cell) {
    if (utils::file_test("-f", resolve(cell))) cell else strsplit(cell, " *[;,] *")[[1L]]
  })
  owners <- rep(rep(samples, each = length(columns)), lengths(files))
  if (!all(samples %in% owners)) {
    abort_input("{some(path)} gives no file for {some(setdiff(samples, owners))}.", NULL)
  }
  files <- resolve(unlist(files))
  if (anyDuplicated(files)) {
    abort_input("{some(path)} lists {some(repeated_in(files))} twice.", NULL)
  }
  stats::setNames(files, owners)
}
