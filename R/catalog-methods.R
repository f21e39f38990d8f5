# Methods that keep what a catalog or signatures record true while users reshape them.

#' @export
`[.sigsift_catalog` <- function(x, i, j, ..., drop = TRUE) {
  values <- NextMethod()
  if (!is.matrix(values)) {
    return(values)
  }
  values <- with_attributes_of(values, x)
  if (!missing(j)) {
    samples <- stats::setNames(seq_len(ncol(x)), colnames(x))[j]
    attr(values, "sample_data") <- attr(x, "sample_data")[samples, , drop = FALSE]
    attr(values, "megabases") <- attr(x, "megabases")[samples]
    if (is_mixed(x)) values <- with_territories(values, attr(x, "territories")[samples])
    dropped <- attr(x, "dropped")
    attr(values, "dropped") <- dropped[dropped$sample %in% colnames(values), , drop = FALSE]
  }
  values
}

#' @export
`[.sigsift_signatures` <- function(x, i, j, ..., drop = TRUE) {
  values <- NextMethod()
  if (is.matrix(values)) with_attributes_of(values, x) else values
}

#' @export
`dimnames<-.sigsift_catalog` <- function(x, value) {
  dropped <- attr(x, "dropped")
  # Alleles that belong to no sample are listed under NA.
  if (!is.null(dropped) && !is.null(value[[2]]) && all(dropped$sample %in% c(colnames(x), NA))) {
    dropped$sample <- as.character(value[[2]])[match(dropped$sample, colnames(x))]
    attr(x, "dropped") <- dropped
  }
  attr(x, "dimnames") <- value
  x
}

# What is recorded by sample is dropped, since `[` would take the channels for samples.
#' @export
t.sigsift_catalog <- function(x) {
  structure(NextMethod(), dropped = NULL, sample_data = NULL, megabases = NULL)
}

#' @export
Ops.sigsift_catalog <- function(e1, e2) {
  if (nargs() == 2 && inherits(e1, "sigsift_catalog") && inherits(e2, "sigsift_catalog")) {
    if (!identical(rownames(e1), rownames(e2))) {
      abort_input("The two catalogs must have the same channels in the same order.", NULL)
    }
    check_same_origin(list(e1, e2), NULL)
  }
  order <- if (nargs() == 2) sample_order(colnames(e1), colnames(e2))
  operator <- get(environment()$.Generic)
  result <- if (is.null(order)) NextMethod() else operator(e1, e2[, order, drop = FALSE])
  # The ledger of the alleles no longer adds up to these counts.
  attr(result, "dropped") <- NULL
  result
}

# Where the `first` samples are among the `second`, or NULL if they pair up as they stand. Tables
# without a sample in common, such as diagnoses and relapses, are paired by position.
sample_order <- function(first, second) {
  shared <- intersect(first, second)
  if (length(shared) == 0L || identical(first, second)) {
    return(NULL)
  }
  if (!identical(sort(first), sort(second)) || anyDuplicated(first)) {
    abort_input(c(
      "The tables have different samples, but share {some(shared)}.",
      i = "Pick the same samples of both."
    ), NULL)
  }
  match(first, second)
}

# Base cbind() would join rows by position and forget the territory.
#' @export
cbind.sigsift_catalog <- function(..., deparse.level = 1) { # nolint: object_name_linter.
  parts <- list(...)
  catalogs <- Filter(function(x) inherits(x, "sigsift_catalog"), parts)
  # Plain columns state no territory, so they can be joined only to catalogs that share one.
  are_all_stated <- length(catalogs) == sum(lengths(parts) > 0)
  build <- check_same_origin(catalogs, NULL, territories = !are_all_stated)
  joined <- with_attributes_of(bind_by_label(parts), catalogs[[1]])
  if (are_all_stated) {
    joined <- with_territories(joined, do.call(c, lapply(unname(catalogs), territories_of)))
  } else {
    check_one_territory(joined, NULL)
  }
  if (length(unique(lapply(parts, attr, "counting"))) > 1) attr(joined, "counting") <- NULL
  stack <- function(name) {
    tables <- lapply(parts, attr, name)
    columns <- unique(lapply(tables, names))
    if (length(columns) == 1) do.call(rbind, unname(tables))
  }
  recorded <- unlist(lapply(parts, function(x) names(attributes(x))))
  has_sizes <- any(c("megabases", "genes_only") %in% recorded)
  sizes <- function(x) if (inherits(x, "sigsift_catalog")) megabases_of(x) else rep(NA, NCOL(x))
  structure(
    joined,
    build = build, dropped = stack("dropped"), sample_data = stack("sample_data"),
    megabases = if (has_sizes) unlist(lapply(Filter(Negate(is.null), unname(parts)), sizes))
  )
}

#' @export
cbind.sigsift_signatures <- function(..., deparse.level = 1) { # nolint: object_name_linter.
  parts <- list(...)
  sets <- Filter(function(x) inherits(x, "sigsift_signatures"), parts)
  build <- check_same_origin(sets, NULL, builds = FALSE)
  versions <- unique(lapply(parts, function(x) attr(x, "version") %||% NA_character_))
  structure(
    with_attributes_of(bind_by_label(parts), sets[[1]]),
    build = build, version = if (length(versions) == 1) versions[[1]] else NA_character_
  )
}

bind_by_label <- function(parts) {
  parts <- Filter(Negate(is.null), parts)
  labels_of <- function(x) if (is.null(dim(x))) names(x) else rownames(x)
  channels <- Find(Negate(is.null), lapply(parts, labels_of))
  do.call(cbind, lapply(parts, function(x) {
    if (!is.numeric(x)) abort_input("Only numbers can be joined; see {.fn as.data.frame}.", NULL)
    if (is.matrix(x)) x <- plain_matrix(x)
    labels <- labels_of(x)
    if (is.null(labels) || identical(labels, channels)) {
      return(x)
    }
    if (length(labels) != length(channels) || !setequal(labels, channels)) {
      abort_input(
        "Cannot join tables with different channels:
         {some(setdiff(union(labels, channels), intersect(labels, channels)))}.", NULL
      )
    }
    if (is.matrix(x)) x[channels, , drop = FALSE] else x[channels]
  }))
}

# Tables that are combined must share a territory. Gives their build, or NA.
check_same_origin <- function(tables, call, builds = TRUE, territories = TRUE) {
  distinct <- function(name) unique(lapply(tables, attr, name, exact = TRUE))
  variety <- lengths(lapply(c("territory", "opportunities", "territories"), distinct))
  if (territories && any(variety > 1)) {
    abort_input(c(
      "Cannot combine tables of different territories: {some(unlist(distinct('territory')))}.",
      i = "Fit each of them by itself. If they were sequenced alike, state their {.arg territory}."
    ), call)
  }
  stated <- setdiff(unlist(distinct("build")), NA)
  if (builds && length(stated) > 1) {
    abort_input(c(
      "Cannot combine catalogs of different builds: {some(stated)}.",
      i = "To treat them as one, state it: {.code as_catalog(x, build = \"GRCh38\")}."
    ), call)
  }
  if (length(stated) == 1) stated else NA_character_
}

#' @export
print.sigsift_catalog <- function(x, ...) {
  print_labelled(x, "Catalog", "sample", if (!anyNA(x) && ncol(x) > 0) {
    totals <- vapply(stats::quantile(colSums(x), c(0, 0.5, 1)), format_count, "")
    if (ncol(x) == 1) {
      paste("Mutations:", totals[1])
    } else {
      sprintf("Mutations per sample: %s to %s, median %s", totals[1], totals[3], totals[2])
    }
  })
}

#' @export
print.sigsift_signatures <- function(x, ...) {
  print_labelled(x, "Signatures", "signature", if (ncol(x) > 6) {
    strwrap(paste("Names:", toString(colnames(x), width = 1000)), exdent = 2)
  })
}

print_labelled <- function(x, title, unit, details) {
  check_format(x, caller_env())
  origin <- unlist(attributes(x)[c("version", "build", "territory")])
  cat(sprintf(
    "%s: %s, %s (%s)\n", title, describe_channels(rownames(x)), count_of(ncol(x), unit),
    toString(origin[!is.na(origin)])
  ))
  writeLines(as.character(details))
  corner <- plain_matrix(x)[seq_len(min(nrow(x), 6)), seq_len(min(ncol(x), 6)), drop = FALSE]
  print(corner, digits = 3)
  if (length(corner) < length(x)) cat("... as.matrix() gives all of it.\n")
  invisible(x)
}

#' @export
as.matrix.sigsift_catalog <- function(x, ...) {
  plain_matrix(x)
}

#' @export
as.matrix.sigsift_signatures <- as.matrix.sigsift_catalog
