# Long columns of text repeat a few values, so they are worked on as codes of their distinct texts.

as_text <- function(x) {
  if (!is.double(x)) {
    return(as.character(x))
  }
  replace(sprintf("%.15g", x), is.na(x), NA)
}

# A factor of the column as text. Its levels come in the order of the rows, and may include NA.
as_coded <- function(x) {
  if (is_coded(x)) x else code_strings_cpp(if (is.character(x)) x else by_distinct(x, as_text))
}

is_coded <- function(x) {
  inherits(x, "sigsift_coded")
}

decoded <- function(x) {
  if (is_coded(x)) attr(x, "levels")[x] else x
}

# Unlike `levels<-`, this keeps the codes, so two levels can end up equal.
map_levels <- function(x, f) {
  texts <- attr(x, "levels")
  changed <- f(texts)
  if (!identical(changed, texts)) attr(x, "levels") <- changed
  x
}

rows_where <- function(x, test) {
  passes <- test(levels(x))
  if (any(passes)) which(passes[x]) else integer()
}

# `f(x)` for a long vector of few distinct values.
by_distinct <- function(x, f) {
  if (is.character(x) || is_coded(x)) {
    x <- as_coded(x)
    return(f(levels(x))[x])
  }
  distinct <- unique(x)
  f(distinct)[match(x, distinct)]
}

# Trimmed text in which a missing value is "". read.table() takes a column of T alleles for TRUE.
clean_codes <- function(x) {
  if (is.logical(x)) x <- c(NA, "T")[x + 1L]
  map_levels(as_coded(x), function(values) {
    values <- gsub("^ +| +$", "", values, useBytes = TRUE)
    replace(values, is.na(values) | values == "NA", "")
  })
}

clean_text <- function(x) {
  decoded(clean_codes(x))
}
