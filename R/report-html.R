# Markup is built only from these functions, which escape every string that is not itself markup.
# They work on whole columns: a tree of tags takes seconds for a table of 2,000 rows.

as_markup <- function(x) {
  `class<-`(as.character(x), "sigsift_markup")
}

escape_html <- function(x) {
  if (inherits(x, "sigsift_markup")) {
    return(unclass(x))
  }
  # Most text is plain ASCII that needs no escape, and finding that out is far quicker.
  is_plain <- is.character(x) && !anyNA(x) &&
    !any(grepl("[^ -~]|[&<>'\"]", x, perl = TRUE, useBytes = TRUE))
  if (is_plain) as.vector(x) else htmltools::htmlEscape(as_utf8_text(x), attribute = TRUE)
}

as_utf8_text <- function(x) {
  printable(as_utf8(replace(as.character(x), is.na(x), "")))
}

# sprintf() with `%s` alone. `template` is never a user's text.
html <- function(template, ...) {
  as_markup(do.call(sprintf, c(list(template), lapply(list(...), escape_html))))
}

# One string from vectors, and from lists of them.
html_join <- function(..., separator = "\n") {
  pieces <- rapply(list(...), escape_html, c("character", "sigsift_markup"))
  as_markup(paste(pieces, collapse = separator))
}

html_note <- function(...) {
  html("<p class='note'>%s</p>", paste(c(...), collapse = " "))
}

# A text_table(), whose columns may be markup. All its rows are shown.
html_table <- function(table, row_class = "") {
  class <- ifelse(attr(table, "align") == "r", " class='r'", "")
  cell <- function(tag, class, x) {
    paste0("<", tag, class, ">", escape_html(x), "</", tag, ">", recycle0 = TRUE)
  }
  rows <- do.call(paste0, unname(Map(cell, "td", class, table)))
  html(
    "<div class='table'><table><thead><tr>%s</tr></thead><tbody>\n%s</tbody></table></div>",
    as_markup(paste(cell("th", class, names(table)), collapse = "")),
    html_join(html("<tr class='%s'>%s</tr>", row_class, as_markup(rows)))
  )
}

html_facts <- function(facts) {
  facts <- facts[lengths(facts) > 0]
  values <- vapply(facts, paste, "", collapse = ", ")
  html("<dl>%s</dl>", html_join(html("<dt>%s</dt><dd>%s</dd>", names(facts), values)))
}

html_folded <- function(summary, content, open = FALSE) {
  html(
    "<details%s><summary>%s</summary>\n%s</details>", if (open) " open" else "", summary, content
  )
}

# As a picture of fixed size, however many samples it shows. It is scaled to the page, so the
# `width`, in points, sets the size of its text.
html_plot <- function(plot, description, height, width = 540) {
  image <- htmltools::plotTag(
    print(plot), description,
    width = width, height = height, pixelratio = 1620 / width, suppressSize = "xy"
  )
  html("<figure>%s</figure>", as_markup(image))
}

html_document <- function(title, subject, body) {
  style <- readLines(system.file("report", "report.css", package = "sigsift", mustWork = TRUE))
  unclass(html_join(
    as_markup(c(
      "<!DOCTYPE html>", "<html lang='en'><head><meta charset='utf-8'>",
      "<meta name='viewport' content='width=device-width, initial-scale=1'>",
      "<meta http-equiv='Content-Security-Policy'",
      "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">",
      "<style>", style, "</style>"
    )),
    html("<title>%s: %s</title></head><body>", title, subject),
    html(
      "<header><p>%s</p><h1>%s</h1><p>sigsift %s, %s</p></header>", title, subject,
      getNamespaceVersion("sigsift"), format(Sys.Date())
    ),
    body, as_markup("</body></html>")
  ))
}
