# The one reader of tables, as delimited text or in a workbook: counts, variants, samples, ranges.
# A `header` is a list of `synonyms`, the names that each role's column goes by, and the roles that
# are `essential`.

# A matrix of every cell as text, titles included. It has NA past the end of a short row.
read_cells <- function(file, call, header = NULL, sheet = 1L, encoding = "UTF-8") {
  if (is_workbook(file)) {
    return(read_workbook(file, sheet, call))
  }
  with_text_file(file, encoding, call, function(path) {
    text <- split_text(path, find_separator(path, header, call), call)
    check_size(as.double(max(text$widths, 0L)) * length(text$widths), "cells", some(file), call)
    structure(cell_matrix(text), has_open_quote = text$has_open_quote, has_nul = text$has_nul)
  })
}

# The rows under the header as a data frame of text, which with `coded` may come from as_coded().
# `choose(names, first_rows)` gives the `names` of the columns, those that are `wanted`, and those
# that are `numeric` and may come as integers. If the last row has no line end, the attribute
# `last_width` counts its cells.
read_columns <- function(file, header, choose, call, coded = FALSE) {
  layout_of <- function(cells) {
    row <- find_header_row(cells, header)
    names <- if (!is.na(row)) printable(stats::na.omit(cells[row, ]))
    first_rows <- if (is.na(row)) cells else cells[-seq_len(row), , drop = FALSE]
    if (has_row_names(first_rows, length(names))) names <- c("", names)
    c(choose(names, first_rows), row = row)
  }
  if (is_workbook(file)) {
    cells <- read_workbook(file, 1L, call)
    layout <- layout_of(cells)
    table <- as.data.frame(cells[-seq_len(layout$row), layout$wanted, drop = FALSE])
    return(stats::setNames(table, layout$names[layout$wanted]))
  }
  with_text_file(file, "UTF-8", call, function(path) {
    separator <- find_separator(path, header, call)
    layout <- layout_of(first_cells(path, separator, call))
    text <- split_text(
      path, separator, call,
      skip = layout$row, columns = layout$wanted - 1L, numeric = layout$wanted %in% layout$numeric,
      skip_declarations = TRUE
    )
    wide <- which(text$filled_widths > length(layout$names))
    if (length(wide) > 0L) {
      abort_input("In {some(file)}, the rows {some(wide)} have more fields than the header.", call)
    }
    if (text$has_open_quote && separator != "\t") abort_open_quote(file, call)
    if (text$has_nul) abort_input("{some(file)} is damaged, or is not UTF-8 text.", call)
    if (!coded) text$columns <- lapply(text$columns, decoded)
    structure(
      list2DF(stats::setNames(text$columns, layout$names[layout$wanted])),
      last_width = if (text$is_unterminated) utils::tail(text$widths, 1L), layout = layout
    )
  })
}

abort_open_quote <- function(file, call) {
  abort_input("In {some(file)}, a quotation mark is left open.", call)
}

# See SplitOptions in src/genome/delimited.h.
split_text <- function(path, separator, call, skip = 0L, rows = .Machine$integer.max,
                       columns = integer(), numeric = logical(), skip_declarations = FALSE) {
  part <- mget(c("separator", "skip", "rows", "columns", "numeric", "skip_declarations"))
  text <- with_input_errors(split_text_cpp(path, part, new_run(1L, "Reading")), call)
  is_text <- vapply(text$columns, is_coded, NA)
  text$columns[is_text] <- lapply(text$columns[is_text], map_levels, unescape_formulas)
  text
}

cell_matrix <- function(text) {
  cells <- matrix("", length(text$widths), max(text$widths, 0L))
  cells[seq_len(nrow(cells) * length(text$columns))] <- unlist(lapply(text$columns, decoded))
  cells[col(cells) > text$widths] <- NA
  cells
}

first_cells <- function(path, separator, call) {
  cell_matrix(split_text(path, separator, call, rows = 200L, skip_declarations = TRUE))
}

# The separator under which the header is found; else the first that most lines have; else spaces.
find_separator <- function(path, header, call) {
  lines <- c(first_cells(path, "\n", call))
  lines <- gsub("\"[^\"]*\"", "", strtrim_bytes(lines[!startsWith(lines, "#")]), useBytes = TRUE)
  marks <- c("\t", ";", ",", "|", " ")
  has <- vapply(marks, grepl, logical(length(lines)), x = lines, fixed = TRUE, useBytes = TRUE)
  has <- matrix(has, ncol = length(marks))
  is_common <- colSums(has) >= max(sum(rowSums(has) > 0) / 2, 1)
  marks <- marks[order(!(is_common | marks == " "))]
  reveals <- function(mark) !is.na(find_header_row(first_cells(path, mark, call), header))
  (if (!is.null(header)) Find(reveals, marks)) %||% marks[1L]
}

strtrim_bytes <- function(lines) {
  sub("^(.{2000}).*", "\\1", lines, perl = TRUE, useBytes = TRUE)
}

find_header_row <- function(cells, header) {
  cells <- utils::head(cells, 200L)
  keys <- by_distinct(c(cells), column_keys)
  names_role <- function(known) rowSums(array(keys %in% known, dim(cells))) > 0
  match(TRUE, Reduce(`&`, lapply(header$synonyms[header$essential], names_role)))
}

column_keys <- function(names) {
  tolower(gsub("[^A-Za-z0-9]", "", names, useBytes = TRUE))
}

# The index of each role's column, or NA. Synonyms are in lower case, without punctuation, and the
# best comes first.
find_columns <- function(names, synonyms) {
  keys <- column_keys(names)
  vapply(synonyms, function(known) match(known[known %in% keys][1L], keys, incomparables = NA), 1L)
}

# write.table() puts a number before each row, and no name above them.
has_row_names <- function(rows, width) {
  if (nrow(rows) == 0L || width == 0L || ncol(rows) != width + 1L) {
    return(FALSE)
  }
  !anyNA(rows) && any(nzchar(rows[, width + 1L])) && !anyDuplicated(rows[, 1L]) &&
    all(grepl("^[0-9]", rows[, 1L], useBytes = TRUE))
}

is_workbook <- function(file) {
  grepl("\\.xls[xm]?$", file, ignore.case = TRUE)
}

read_workbook <- function(file, sheet, call) {
  path <- local_files(file, call)
  rlang::check_installed("readxl", "to read Excel workbooks.", call = call)
  cells <- as.matrix(read_or_abort(
    readxl::read_excel(
      path, sheet,
      col_names = FALSE, col_types = "text", .name_repair = "minimal"
    ),
    file, NULL, call
  ))
  cells[is.na(cells)] <- ""
  unname(cells)
}

encoding_hint <-
  "If it is text in another encoding, give its {.arg encoding}, such as windows-1252."

# Calls `read` on the file, or on a copy where the core can't take it: in bzip2 or xz, or not UTF-8.
with_text_file <- function(file, encoding, call, read) {
  path <- local_files(file, call)
  connection <- gzfile(path, encoding = encoding)
  on.exit(close(connection))
  compression <- summary(connection)$class
  if (encoding == "UTF-8" && compression == "gzfile") {
    return(read(path))
  }
  check_gzip(path, call)
  if (compression == "bzfile" && !is_whole_bzip2_cpp(file_start(path, file.size(path)))) {
    abort_input("{some(file)} is truncated or damaged.", call)
  }
  copy <- tempfile("sigsift")
  on.exit(unlink(copy), add = TRUE)
  lines <- read_or_abort(readLines(connection, warn = FALSE), file, encoding_hint, call)
  write_atomically(copy, function(draft) writeLines(as_utf8(lines), draft, useBytes = TRUE), call)
  read(copy)
}
