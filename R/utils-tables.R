# A result is shown as a list of blocks. Each is either lines of text or a text table, and the
# console, knitr and the report render the same tables.

# `columns` is a named list, whose NULLs are left out. `align` has an "l" or an "r" for each column,
# and its last letter serves all further ones.
text_table <- function(columns, align, caption = NULL, most_rows = NULL) {
  used <- !vapply(columns, is.null, NA)
  letters <- strsplit(align, "")[[1]]
  structure(
    lapply(columns[used], function(x) if (is.character(x)) replace(x, is.na(x), "") else paste(x)),
    align = letters[pmin(which(used), length(letters))], caption = caption, most_rows = most_rows
  )
}

# `render_lines(lines)` and `render_table(table)` give lines. Empty blocks are left out. A table is
# cut after `most_rows`, unless it states its own.
render_blocks <- function(blocks, render_lines, render_table, most_rows) {
  blocks <- Filter(function(block) length(block) > 0 && length(block[[1]]) > 0, blocks)
  lines <- lapply(blocks, function(block) {
    if (is.character(block)) {
      return(c("", render_lines(block)))
    }
    further <- length(block[[1]]) - (attr(block, "most_rows") %||% most_rows)
    if (further > 0) block[] <- lapply(block, utils::head, -further)
    c("", render_table(block), if (further > 0) c("", paste("And", format_count(further), "more.")))
  })
  unlist(lines, use.names = FALSE)[-1]
}

print_blocks <- function(x, blocks) {
  check_format(x, caller_env())
  writeLines(render_blocks(blocks, identity, console_table, 20L))
  invisible(x)
}

console_table <- function(table) {
  cells <- Map(function(name, values, align) {
    format(c(name, encodeString(values)), justify = if (align == "l") "left" else "right")
  }, names(table), table, attr(table, "align"))
  c(attr(table, "caption"), trimws(do.call(paste, c(unname(cells), sep = "  ")), "right"))
}
