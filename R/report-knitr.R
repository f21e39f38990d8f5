#' Results in R Markdown and Quarto
#'
#' In a knitr document, fits, joint fits, their summaries, priors, selections, discoveries and
#' decompositions print as Markdown, in any output format. The tables are those of the console, with
#' causes and processes spelt out. Names stay text, whatever characters they hold. `print()` gives
#' the console's form instead.
#'
#' @param x A result.
#' @param ... Not used.
#' @return Markdown, as from [knitr::asis_output()].
#' @seealso [signature_report()]
#' @examplesIf requireNamespace("knitr", quietly = TRUE)
#' reference <- signature_set("cll")
#' tumour <- simulate_catalog(reference, c(SBS1 = 0.1, SBS5 = 0.9), mutations = 1000)
#' cat(knitr::knit_print(fit_signatures(tumour, reference)))
#' @name knit_print
NULL

# nolint start: object_name_linter.

#' @rdname knit_print
#' @exportS3Method knitr::knit_print sigsift_fit
knit_print.sigsift_fit <- function(x, ...) {
  knit_blocks(x, fit_blocks(x, wide = TRUE))
}

#' @exportS3Method knitr::knit_print sigsift_joint_fit
knit_print.sigsift_joint_fit <- function(x, ...) {
  knit_blocks(x, joint_blocks(x, wide = TRUE))
}

#' @exportS3Method knitr::knit_print summary.sigsift_fit
knit_print.summary.sigsift_fit <- function(x, ...) {
  knit_blocks(x, summary_blocks(x, wide = TRUE))
}

#' @exportS3Method knitr::knit_print summary.sigsift_joint_fit
knit_print.summary.sigsift_joint_fit <- knit_print.summary.sigsift_fit

#' @exportS3Method knitr::knit_print sigsift_prior
knit_print.sigsift_prior <- function(x, ...) {
  knit_blocks(x, prior_blocks(x))
}

#' @exportS3Method knitr::knit_print sigsift_selection
knit_print.sigsift_selection <- function(x, ...) {
  knit_blocks(x, selection_blocks(x))
}

#' @exportS3Method knitr::knit_print sigsift_discovery
knit_print.sigsift_discovery <- function(x, ...) {
  knit_blocks(x, discovery_blocks(x))
}

#' @exportS3Method knitr::knit_print sigsift_decomposition
knit_print.sigsift_decomposition <- function(x, ...) {
  knit_blocks(x, decomposition_blocks(x))
}

# nolint end

knit_blocks <- function(x, blocks) {
  check_format(x, caller_env())
  paragraph <- function(lines) paste(escape_markdown(lines), collapse = "  \n")
  lines <- render_blocks(blocks, paragraph, markdown_table, 30L)
  knitr::asis_output(paste(c("\n", lines, "\n"), collapse = "\n"))
}

markdown_table <- function(table) {
  knitr::kable(
    list2DF(lapply(table, escape_markdown)), "pipe",
    align = attr(table, "align"), caption = attr(table, "caption")
  )
}

# By character references. Backslashes would not do: to R Markdown, "\[" opens a formula.
escape_markdown <- function(x) {
  x <- gsub("[[:cntrl:]]", " ", as_utf8_text(x))
  special <- gregexpr("[][\\\\`*_{}<>#|$~^@&\"'!]|:(?=\\S)|[-.](?=[-.])|^[-+=:]", x, perl = TRUE)
  regmatches(x, special) <- lapply(regmatches(x, special), function(marks) {
    sprintf("&#%d;", vapply(marks, utf8ToInt, 0L))
  })
  x
}
