# What catalogs and signatures share: any table becomes a labelled, checked double matrix.
# `what` names the input in errors; `unit` is "sample" or "signature".

size_limits <- c(channels = 1e5, sample = 5e6, signature = 2000, cells = 2^31 - 1, mutations = 1e15)

# Channels in rows, in COSMIC's spelling, without totals. `channels` are labels that are known
# from elsewhere, and tell which way round a table with a user's own channels lies.
as_channel_matrix <- function(x, what, unit, call, channels = NULL) {
  check_format(x, call)
  if (!is.matrix(x) || !is.numeric(x)) x <- coerce_table(x, what, unit, call)
  check_size(length(x), "cells", what, call)
  if (is.na(type_of(x))) {
    x <- orient_channels(x, what, call, channels)
  }
  if (ncol(x) == 0) abort_input("{what} has no {unit}s.", call)
  check_size(ncol(x), unit, what, call)
  if (!is.double(x)) storage.mode(x) <- "double"
  if (is.null(colnames(x))) colnames(x) <- paste0(unit, seq_len(ncol(x)))
  if (any(is_blank(colnames(x)))) {
    abort_input("In {what}, {unit} number {which.max(is_blank(colnames(x)))} has no name.", call)
  }
  x
}

coerce_table <- function(x, what, unit, call) {
  if (is.data.frame(x)) {
    return(frame_to_matrix(x, what, call))
  }
  if (isS4(x) && length(dim(x)) == 2) {
    return(coerce_table(as.data.frame(as.matrix(x)), what, unit, call))
  }
  abort_input(c(
    "{what} must be a labelled numeric matrix or a data frame.",
    i = if (is.vector(x, "numeric")) "Pick one {unit} with {.code x[, j, drop = FALSE]}.",
    i = if (rlang::is_string(x)) "Read a file with {.fn read_catalog} or {.fn read_signatures}.",
    i = if (is.list(x)) "From a list of catalogs, pick one, as in {.code x$SBS96}."
  ), call)
}

is_blank <- function(labels) {
  is.na(labels) | !nzchar(labels)
}

repeated_in <- function(labels) {
  unique(labels[duplicated(labels)])
}

check_size <- function(size, limit, what, call) {
  if (size > size_limits[[limit]]) {
    abort_input(
      "{what} has {format_count(size)} {sub('s?$', 's', limit)};
       the limit is {format_count(size_limits[[limit]])}.", call
    )
  }
}

orient_channels <- function(x, what, call, channels) {
  labels <- as_standard_channels(rownames(x))
  if (is.null(labels)) {
    labels <- as_standard_channels(colnames(x))
    if (!is.null(labels) || sum(colnames(x) %in% channels) > sum(rownames(x) %in% channels)) {
      x <- t(x)
    }
  }
  if (!is.null(labels)) x <- fold_strands(x, labels, what, call)
  if (any(is_total(rownames(x)))) x <- keep_rows(x, !is_total(rownames(x)))
  labels <- rownames(x)
  if (length(labels) == 0) abort_unlabelled(what, call)
  check_size(length(labels), "channels", what, call)
  if (any(is_blank(labels))) {
    abort_input("In {what}, channel number {which.max(is_blank(labels))} has no label.", call)
  }
  if (anyDuplicated(labels)) {
    abort_input("{what} repeats channels: {some(repeated_in(labels))}.", call)
  }
  x
}

# `x` under its standard `labels`. A channel that is named on both strands has their sum.
fold_strands <- function(x, labels, what, call) {
  flipped <- seq_along(labels) %in% attr(labels, "flipped")
  labels <- c(labels)
  rownames(x) <- labels
  if (!anyDuplicated(labels) || anyDuplicated(paste(labels, flipped))) {
    return(x)
  }
  # Only doublets that are their own reverse complement have a single name.
  lone <- setdiff(intersect(labels, known_channels), repeated_in(labels))
  lone <- lone[on_other_strand(lone) != lone]
  if (length(lone) > 0) {
    abort_input("{what} names some channels on both strands, but not {some(lone)}.", call)
  }
  if (any(x < 0, na.rm = TRUE)) checked_totals(x, what, "column", call)
  with_attributes_of(rowsum(plain_matrix(x), labels, reorder = FALSE), x)
}

abort_unlabelled <- function(what, call) {
  abort_input(c(
    "{what} has no channel labels, such as {.val A[C>T]G}.",
    i = "Channels are matched by label, never by position; {.fn channel_names} lists them."
  ), call)
}

# `x[i, j]` with the attributes of `x`.
keep_rows <- function(x, i = TRUE, j = TRUE) {
  with_attributes_of(.subset(x, i, j, drop = FALSE), x)
}

with_attributes_of <- function(values, x) {
  others <- attributes(x)
  others[c("dim", "dimnames")] <- NULL
  attributes(values) <- c(attributes(values), others)
  values
}

# A column called Total is dropped if it is one. If not, it may be a stale sum or a sample.
drop_total_column <- function(x, what, unit, call) {
  total <- is_total(colnames(x))
  if (!any(total) || all(total)) {
    return(x)
  }
  sums <- rowSums(.subset(x, TRUE, !total, drop = FALSE))
  stated <- .subset(x, TRUE, total, drop = FALSE)
  if (any(abs(stated - sums) > 1e-3 * pmax(sums, 1), na.rm = TRUE)) {
    abort_input(c(
      "In {what}, {some(colnames(x)[total])} is not the sum of the other {unit}s.",
      i = "Remove it, or rename it if it is a {unit}."
    ), call)
  }
  rows <- attr(x, "sample_data")
  attr(x, "sample_data") <- rows[!total, , drop = FALSE]
  keep_rows(x, j = !total)
}

# The column sums of a matrix whose values must be finite and not negative.
checked_totals <- function(x, what, unit, call) {
  totals <- .colSums(x, nrow(x), ncol(x))
  if (all(is.finite(totals)) && min(x) >= 0) {
    return(totals)
  }
  x <- plain_matrix(x)
  faults <- list(`missing (NA)` = is.na(x), infinite = is.infinite(x), negative = x < 0)
  for (cause in names(faults)) {
    cells <- which(faults[[cause]], arr.ind = TRUE)
    if (nrow(cells) > 0) {
      abort_input(c(
        "{what} has {cause} values in {unit} {some(unique(colnames(x)[cells[, 2]]))}.",
        i = "The first is at channel {some(rownames(x)[cells[1, 1]])}."
      ), call)
    }
  }
  abort_input("{what} has values that are too large to add up.", call)
}

check_counts <- function(x, what, call) {
  if (anyDuplicated(colnames(x))) {
    abort_input("{what} repeats samples: {some(repeated_in(colnames(x)))}.", call)
  }
  totals <- checked_totals(x, what, "sample", call)
  check_size(max(totals), "mutations", paste("A sample of", what), call)
  # Fractional counts are allowed, unless they add up as proportions or percentages do.
  percentages <- all(totals == 0 | abs(totals - 100) < 0.5)
  suspects <- which(totals > 0 & (totals < 1.5 | percentages))
  if (length(suspects) == 0) {
    return(invisible())
  }
  values <- .subset(x, TRUE, suspects, drop = FALSE)
  fractional <- colnames(values)[colSums(values != round(values)) > 0]
  if (length(fractional) > 0) {
    abort_input(c(
      "{what} holds proportions in place of counts, in sample {some(fractional)}.",
      i = "The number of mutations decides what can be detected, so give the counts themselves."
    ), call)
  }
}
