#' Read a catalog or signatures from a table
#'
#' Reads the matrices of SigProfiler, COSMIC, PCAWG, MutationalPatterns and [write_table()], also
#' as spreadsheets save them. [as_catalog()] lists the channel labels and layouts that are known.
#'
#' Cells may be separated by tabs, semicolons, commas or spaces. Titles above the header, empty
#' rows, notes below or beside the table and totals are left out. Names are kept as typed. State the
#' build and the territory here, unless [write_table()] recorded them. A `.tsv` file from [the
#' command line][sigsift_cli] also takes them, and its opportunities, from the `.rds` file beside
#' it, if that holds the same counts.
#'
#' A truncated file is an error, unless it is plain text that was cut at the end of a sample's row
#' or inside its very last number.
#'
#' @param file Path of a local text file, plain or compressed, or of an Excel workbook (`.xlsx` or
#'   `.xls`, which needs the readxl package).
#' @inheritParams as_catalog
#' @inheritParams as_signatures
#' @param sheet Name or number of the workbook's sheet.
#' @param decimal The decimal mark, `"."` or `","`. The other one then separates thousands. With
#'   `NULL` it is told from the numbers; `1.234` among whole numbers is an error.
#' @param encoding The encoding of a text file, such as `"windows-1252"` or `"UTF-16"`.
#' @return A catalog, or signatures.
#' @examples
#' file <- tempfile(fileext = ".tsv")
#' write_table(signature_set("cll"), file)
#' read_signatures(file)
#'
#' write_table(round(1000 * signature_set("cll")), file)
#' read_catalog(file, build = "GRCh38")
#' @export
read_catalog <- function(file, build = NULL, territory = NULL, opportunities = NULL, sheet = 1,
                         decimal = NULL, encoding = "UTF-8") {
  call <- environment()
  table <- read_matrix(file, sheet, decimal, encoding, call)
  catalog <- checked_catalog(table$values, some(file), call)
  attr(catalog, "territory") <- table$origin$territory %||% "genome"
  attr(catalog, "build") <- table$origin$build %||% NA_character_
  sizes <- table$origin$megabases
  if (length(sizes) > 1L && length(sizes) != ncol(catalog)) {
    abort_input(c(
      "{some(file)} has {ncol(catalog)} sample{?s}, but its first cell {length(sizes)} sizes.",
      i = "Keep the sizes of the samples that are left, or none."
    ), call)
  }
  catalog <- state_megabases(catalog, sizes, call)
  if (is.null(territory) && !is.null(table$origin$territories)) {
    each <- marked_territories(table$origin$territories, colnames(catalog), some(file), call)
    catalog <- with_named_territories(catalog, each)
  }
  state_origin(with_twin_origin(catalog, file), build, territory, opportunities, call)
}

#' @rdname read_catalog
#' @export
read_signatures <- function(file, version = NULL, build = NULL, territory = NULL, sheet = 1,
                            decimal = NULL, encoding = "UTF-8") {
  call <- environment()
  table <- read_matrix(file, sheet, decimal, encoding, call)
  profiles <- checked_signatures(table$values, some(file), call)
  territory <- territory %||% table$origin$territory %||% "genome"
  state_reference(profiles, version, build %||% table$origin$build, territory, call)
}

with_twin_origin <- function(catalog, file) {
  twin <- saved_twin(file, catalog)
  if (is.null(twin)) catalog else keep_origin(catalog, twin)
}

read_matrix <- function(file, sheet, decimal, encoding, call) {
  check_string(file, call = call)
  check_string(encoding, call = call)
  if (!is.null(decimal)) rlang::arg_match0(decimal, c(".", ","), error_call = call)
  what <- if (is_workbook(file)) paste("Sheet", some(sheet), "of", some(file)) else some(file)
  cells <- read_cells(file, call, sheet = sheet, encoding = encoding)
  if (isTRUE(attr(cells, "has_nul")) || !all(validUTF8(cells))) {
    abort_input(c("Cannot read {what} as {encoding} text.", i = encoding_hint), call)
  }
  if (isTRUE(attr(cells, "has_open_quote"))) abort_open_quote(file, call)
  table <- locate_table(cells, what, call)
  marked <- match(TRUE, grepl(origin_start, table$header, perl = TRUE), 1L)
  origin <- read_origin_mark(table$header[marked])
  if (!is.null(origin)) table$header[marked] <- "MutationType"
  values <- label_table(
    table$header, mostly_text(table$body),
    text = function(j) table$body[, j, drop = FALSE],
    numbers = function(j) parse_numbers(table$body[, j, drop = FALSE], decimal, what, call),
    row_names = NULL, what = what, call = call
  )
  list(values = values, origin = origin)
}

parse_numbers <- function(cells, decimal, what, call) {
  distinct <- unique(as.vector(cells))
  text <- gsub("(?<=[0-9])['\u2019\\h](?=[0-9]{3})|^\\h+|\\h+$", "", distinct, perl = TRUE)
  grouped <- function(mark) grepl(sprintf("^-?[1-9][0-9]{0,2}([%s][0-9]{3})+($|[.,])", mark), text)
  if (is.null(decimal)) {
    numeric <- looks_numeric(text)
    proves <- function(mark) any(numeric & grepl(mark, text, fixed = TRUE) & !grouped(mark))
    decimal <- Find(proves, c(".", ","))
    if (is.null(decimal) && any(grouped("."))) {
      abort_input(c(
        "In {what}, the dot in {some(text[grouped('.')][1])} may mark decimals or thousands.",
        i = "Give the decimal mark: {.code decimal = \".\"} or {.code decimal = \",\"}."
      ), call)
    }
  }
  thousands <- if (identical(decimal, ",")) "." else ","
  in_groups <- grouped(thousands)
  text[in_groups] <- gsub(thousands, "", text[in_groups], fixed = TRUE)
  if (thousands == ".") text <- chartr(",.", ".,", text)
  array(read_numbers(text)[match(cells, distinct)], dim(cells))
}
