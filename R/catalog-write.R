#' Write a table
#'
#' The file appears whole or not at all: a failed write leaves an existing file as it was.
#' Catalogs and signatures read back equal, with [read_catalog()] and [read_signatures()].
#' The first cell records their build, territory and size, as in
#' `MutationType in exome [build GRCh38]`. In the other tools' styles it does so only for a
#' territory other than the genome. The opportunities of `regions` are kept only by [saveRDS()], so
#' give them again to read such a table for a fit.
#'
#' In a text file, a name that a spreadsheet would run as a formula (it begins with `=`, `+`, `-`
#' or `@`) is written with an apostrophe in front, which the readers take off again.
#'
#' @param x A catalog, signatures, a labelled numeric matrix, a fit, a discovery or a data frame.
#' @param file Path to write. `.csv` gives commas, `.xlsx` a workbook (with the openxlsx package)
#'   and any other ending tabs. A further `.gz` compresses the text, which is UTF-8.
#' @param style Whose conventions to follow. `"sigsift"` keeps the rows of a matrix in order, and
#'   writes a fit as its [as.data.frame()]. `"sigprofiler"` sorts channels as SigProfiler does, and
#'   writes a fit as activities, with samples in rows. `"mutationalpatterns"` spells and sorts
#'   channels as MutationalPatterns does, and writes a fit as contributions, with samples in
#'   columns; load these with `read.delim(file, row.names = 1, check.names = FALSE)`.
#' @param by For a fit or a discovery: `"signature"`, or `"process"` for sums by process. In the
#'   default style a fit is then written as its [processes()].
#' @return `x`, invisibly.
#' @examples
#' file <- tempfile(fileext = ".tsv")
#' write_table(cosmic_signatures("DBS")[, 1:2], file, style = "mutationalpatterns")
#' readLines(file, 3)
#' @export
write_table <- function(x, file, style = c("sigsift", "sigprofiler", "mutationalpatterns"),
                        by = c("signature", "process")) {
  call <- environment()
  check_string(file)
  if (rlang::arg_match(by) == "process") x <- process_table(x, rlang::arg_match(style), call)
  table <- as_output_table(x, rlang::arg_match(style), call)
  if (grepl("\\.xlsx$", file, ignore.case = TRUE)) {
    rlang::check_installed("openxlsx", "to write Excel workbooks.")
    write_atomically(file, function(path) write_workbook(table, path), call)
  } else {
    separator <- if (grepl("\\.csv(\\.gz)?$", file, TRUE)) "," else "\t"
    write_atomically(file, function(path) write_text_table(table, path, separator), call)
  }
  invisible(x)
}

# A data frame by process. In the other tools' styles, a joint fit gives only its first type.
process_table <- function(x, style, call) {
  check_class(x, c("sigsift_model", "sigsift_joint_fit"), "fit_signatures", "x", call)
  if (style == "sigsift" && !inherits(x, "sigsift_discovery")) {
    return(processes(x))
  }
  process_sums(x, style)
}

process_sums <- function(x, style) {
  sums <- exposures(x, by = "process")
  if (style == "sigprofiler") sums <- t(sums)
  corner <- if (style == "sigprofiler") "Samples" else "Process"
  stats::setNames(data.frame(rownames(sums), unname(sums)), c(corner, colnames(sums)))
}

# A data frame, or a matrix whose attribute `corner` heads its row labels.
as_output_table <- function(x, style, call) {
  check_format(x, call)
  if (inherits(x, "sigsift_joint_fit")) {
    if (style != "sigsift") {
      abort_input("In this style, write each type of a joint fit by itself.", call)
    }
    return(as.data.frame(x))
  }
  if (inherits(x, "sigsift_model")) {
    return(switch(style,
      sigsift = as.data.frame.sigsift_fit(x),
      sigprofiler = structure(t(exposures(x)), corner = "Samples"),
      mutationalpatterns = structure(exposures(x), corner = "Signature")
    ))
  }
  if (is.data.frame(x)) {
    named_rows <- is.character(attr(x, "row.names"))
    return(list2DF(c(if (named_rows) list(name = rownames(x)), as.list(x))))
  }
  if (!is.numeric(x) || length(dim(x)) != 2 || sum(lengths(dimnames(x)) > 0) != 2) {
    abort_input(c(
      "{.arg x} must be a fit, a data frame, or a numeric matrix with row and column names.",
      i = "Of other results, write {.fn signatures}, {.fn exposures} or {.fn cost_curve}."
    ), call)
  }
  matrix_in_style(x, style)
}

matrix_in_style <- function(x, style) {
  type <- type_of(x)
  has_channels <- !is.na(type) || inherits(x, c("sigsift_catalog", "sigsift_signatures"))
  corner <- if (has_channels) "MutationType" else "name"
  # Other tools' layouts stay as they are, unless the table would then pass for a genome's.
  if (style == "sigsift" || !identical(attr(x, "territory") %||% "genome", "genome")) {
    corner <- origin_mark(x) %||% corner
  }
  x <- plain_matrix(x)
  if (!is.na(type) && style != "sigsift") {
    labels <- type_entry(type)[[style]]
    x <- x[names(labels), , drop = FALSE]
    rownames(x) <- unname(labels)
  }
  structure(x, corner = corner)
}

# A matrix's numbers are written exactly, to be read back; a data frame's to 15 digits.
write_text_table <- function(table, path, separator) {
  if (is.matrix(table)) {
    header <- c(attr(table, "corner"), colnames(table))
    cells <- matrix(format_numbers(table), nrow(table))
    columns <- c(list(format_text(rownames(table))), data.table::as.data.table(cells))
  } else {
    header <- names(table)
    columns <- lapply(table, function(x) {
      if (inherits(x, "difftime")) x <- as.numeric(x)
      if (is.numeric(x)) x else by_distinct(x, format_text)
    })
  }
  data.table::fwrite(
    stats::setNames(columns, format_text(header)), path,
    sep = separator, quote = FALSE, na = "NA", eol = "\n", scipen = 10L, showProgress = FALSE,
    compress = if (grepl("\\.gz$", path, TRUE)) "gzip" else "none"
  )
  # fwrite() does not notice when its last write is cut short.
  if (!has_whole_lines(path, nrow(table) + 1)) stop("the disk took only part of it")
}

# Whether a plain or gzip file has at least so many `lines`, and ends with the end of one.
has_whole_lines <- function(path, lines) {
  connection <- gzfile(path, "rb")
  on.exit(close(connection))
  is_end <- FALSE
  while (length(bytes <- readBin(connection, "raw", 2^18)) > 0) {
    is_end <- bytes == as.raw(10)
    lines <- lines - sum(is_end)
  }
  lines <= 0 && is_end[length(is_end)]
}

# Fifteen digits, or seventeen where it takes them to give the same number back.
format_numbers <- function(x) {
  distinct <- unique(as.double(x))
  text <- sprintf("%.15g", distinct)
  inexact <- which(read_numbers(text) != distinct)
  text[inexact] <- sprintf("%.17g", distinct[inexact])
  # A fourth decimal keeps 1.234 from being taken for 1234.
  text <- sub("^([1-9][0-9]{0,2}\\.[0-9]{3})$", "\\10", text)
  text[match(as.double(x), distinct)]
}

format_text <- function(x) {
  if (is.list(x)) x <- vapply(x, paste, "", collapse = ";")
  x <- sub("^('*\\s*[-=+@].)", "'\\1", as_utf8(x), perl = TRUE)
  quoted <- grepl("[\"\t\r\n,;|]|^ | $", x)
  x[quoted] <- paste0("\"", gsub("\"", "\"\"", x[quoted], fixed = TRUE), "\"")
  x
}

unescape_formulas <- function(x) {
  escaped <- which(startsWith(x, "'"))
  if (length(escaped) > 0) x[escaped] <- sub("^'('*\\s*[-=+@].)", "\\1", x[escaped], perl = TRUE)
  x
}

write_workbook <- function(table, path) {
  if (is.matrix(table)) {
    header <- c(attr(table, "corner"), colnames(table))
    table <- stats::setNames(data.frame(rownames(table), unname(plain_matrix(table))), header)
  }
  if (ncol(table) > 16384 || nrow(table) >= 2^20) stop("the table is larger than a worksheet")
  table[] <- lapply(table, function(x) if (is.character(x) || is.factor(x)) as_utf8(x) else x)
  openxlsx::write.xlsx(stats::setNames(table, as_utf8(names(table))), path)
  # openxlsx packs whatever a full disk has left of the cells and of their text.
  parts <- utils::unzip(path, list = TRUE)
  for (part in grep("(sheet1|sharedStrings)\\.xml$", parts$Name)) {
    connection <- unz(path, parts$Name[part], "rb")
    bytes <- tryCatch(readBin(connection, raw(), parts$Length[part]), finally = close(connection))
    is_closed <- grepl("</(worksheet|sst)>", rawToChar(utils::tail(bytes, 20)), useBytes = TRUE)
    if (!is_closed) stop("the disk took only part of it")
  }
}
