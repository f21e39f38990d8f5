# The arguments of fit_signatures() that have a value per sample.

# A logical matrix, signatures x samples, or NULL when every sample may use every signature.
candidate_matrix <- function(candidates, offered, samples, keep, call = caller_env()) {
  if (is.null(candidates)) {
    return(NULL)
  }
  allowed <- matrix(FALSE, length(offered), length(samples), dimnames = list(offered, samples))
  if (is.matrix(candidates)) {
    flags <- checked_flags(candidates, offered, samples, call)
    allowed[rownames(flags), ] <- flags
  } else if (is.character(candidates)) {
    allowed[check_members(candidates, offered, "signatures", call = call), ] <- TRUE
  } else {
    allowed[listed_cells(candidates, offered, samples, call)] <- TRUE
  }
  allowed[keep, ] <- TRUE
  without <- samples[colSums(allowed) == 0]
  if (length(without) > 0) {
    abort_input("{.arg candidates} leaves no signature for {some(without)}.", call)
  }
  allowed
}

# A matrix of candidates, with its columns in the catalog's order.
checked_flags <- function(flags, offered, samples, call) {
  if (!is.logical(flags) || anyNA(flags)) abort_candidates(call)
  rows <- check_members(rownames(flags), offered, "signatures", "rownames(candidates)", call)
  if (anyDuplicated(rows)) {
    abort_input("{.arg candidates} repeats {some(unique(rows[duplicated(rows)]))}.", call)
  }
  flags[, match_samples(colnames(flags), ncol(flags), samples, "candidates", call), drop = FALSE]
}

# The row and column of each candidate in a list by sample.
listed_cells <- function(lists, offered, samples, call) {
  if (!is.list(lists) || is.data.frame(lists) || !all(vapply(lists, is.character, NA))) {
    abort_candidates(call)
  }
  lists <- lists[match_samples(names(lists), length(lists), samples, "candidates", call)]
  named <- unlist(lists, use.names = FALSE)
  check_members(named, offered, "signatures", "candidates", call)
  cbind(match(named, offered), rep(seq_along(lists), lengths(lists)))
}

abort_candidates <- function(call) {
  abort_input(paste(
    "{.arg candidates} must be names of signatures, a list of them with an element per sample,",
    "or a logical matrix without NA, signatures by samples."
  ), call)
}

# All types of a joint fit get the same `groups` and `tissue`.
with_sample_traits <- function(problems, groups, tissue, call) {
  catalog <- problems[[1]]$catalog
  traits <- list(
    groups = sample_groups(groups, catalog, call = call),
    tissue = sample_tissues(tissue, catalog, call)
  )
  lapply(problems, c, traits)
}

# One value per sample, or NULL.
sample_groups <- function(groups, catalog, allow_na = FALSE, call = caller_env(), arg = "groups") {
  if (is.null(groups)) {
    return(NULL)
  }
  samples <- colnames(catalog)
  if (rlang::is_string(groups)) groups <- groups_by_name(groups, catalog, arg, call)
  if (!is.atomic(groups) || length(dim(groups)) > 1) {
    abort_input("{.arg {arg}} must be a vector with a value per sample.", call)
  }
  groups <- unname(groups[place_groups(groups, samples, allow_na, arg, call)])
  groups[groups %in% ""] <- NA
  if (anyNA(groups) && !allow_na) {
    abort_input("{.arg {arg}} is NA for {some(samples[is.na(groups)])}.", call)
  }
  groups
}

# Where each sample is in `groups`, or NA if that is allowed.
place_groups <- function(groups, samples, allow_na, arg, call) {
  labels <- names(groups)
  if (!is.null(labels) && !any(labels %in% samples)) {
    # Repeated names are left over from a look-up such as `tissue[patient]`, in column order.
    if (!anyDuplicated(labels) || length(labels) != length(samples)) {
      abort_input(c(
        "The names of {.arg {arg}} are not those of the samples.",
        x = "It has {some(labels, 3L)}, but the samples are {some(samples, 3L)}.",
        i = "If it is in the catalog's column order, {.fn unname} it."
      ), call)
    }
    labels <- NULL
  }
  named <- if (allow_na && !is.null(labels)) intersect(samples, labels) else samples
  if (length(named) < length(samples)) {
    cli::cli_inform("Not in {.arg {arg}}, and so taken as NA: {some(setdiff(samples, named))}.")
  }
  match_samples(labels, length(groups), named, arg, call)[match(samples, named)]
}

# A data frame's row for each of the `samples`, which is all NA for one that it lacks. A column
# `sample` becomes the row names.
sample_rows <- function(data, samples, arg, call) {
  if (!is.data.frame(data) && !inherits(data, "DataFrame")) {
    abort_input("{.arg {arg}} must be a data frame with a row per sample.", call)
  }
  data <- as.data.frame(data)
  labels <- sheet_labels(data, samples, arg, call)
  rows <- place_groups(stats::setNames(seq_len(nrow(data)), labels), samples, TRUE, arg, call)
  structure(data[rows, names(data) != "sample", drop = FALSE], row.names = samples)
}

# The samples' names in a sheet, or NULL if its rows can only be in the samples' order.
sheet_labels <- function(data, samples, arg, call) {
  row_names <- attr(data, "row.names")
  columns <- data[names(data) == "sample"]
  if (length(columns) == 0) {
    # Row numbers, even in another order, are no names.
    has_names <- is.character(row_names) || !all(row_names %in% seq_along(row_names))
    columns <- c(if (has_names) list(`row names` = row_names), Filter(is.atomic, data))
    columns <- Filter(function(x) is.null(dim(x)) && !anyDuplicated(x, NA), columns)
  }
  found <- vapply(columns, function(x) sum(samples %in% as_text(x)), 0)
  # Measurements can equal a few names by chance, if those are numbers.
  is_text <- !vapply(columns, is.numeric, NA) | names(columns) == "sample"
  found[!is_text & found < 0.9 * min(length(samples), nrow(data))] <- 0
  if (any(found > 0)) {
    return(as_text(columns[[which.max(found)]]))
  }
  names_like <- which(is_text & (nrow(data) > 5 | names(columns) %in% c("sample", "row names")))
  if (length(names_like) > 0) {
    abort_input(c(
      "The names in {.arg {arg}} are not those of the samples.",
      x = "It has {some(columns[[names_like[1]]], 3L)}, but the samples are {some(samples, 3L)}.",
      i = "Give it a column {.field sample} with the samples' names."
    ), call)
  }
}

# One string names a column of the sample data, or is the group of a lone sample.
groups_by_name <- function(name, catalog, arg, call) {
  columns <- attr(catalog, "sample_data")
  if (name %in% names(columns)) {
    return(unname(columns[[name]]))
  }
  if (ncol(catalog) > 1) {
    abort_input(c(
      "{.arg {arg}} must have a value per sample, or name a column of the catalog's sample data.",
      i = if (is.null(columns)) "The catalog has none." else "It has {some(names(columns))}."
    ), call)
  }
  name
}

# Where each sample is among an argument's `n` values: by their `labels`, else by position.
match_samples <- function(labels, n, samples, arg, call) {
  if (is.null(labels)) {
    if (n != length(samples)) {
      abort_input("{.arg {arg}} is for {n} sample{?s}, not for {length(samples)}.", call)
    }
    return(seq_len(n))
  }
  if (!all(samples %in% labels)) {
    abort_input("{.arg {arg}} has nothing for {some(setdiff(samples, labels))}.", call)
  }
  repeated <- intersect(labels[duplicated(labels)], samples)
  if (length(repeated) > 0) abort_input("{.arg {arg}} repeats {some(repeated)}.", call)
  match(samples, labels)
}
