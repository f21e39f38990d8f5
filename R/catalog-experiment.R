#' Hand a catalog or a fit to Bioconductor
#'
#' [as_catalog()] and every function that takes a catalog take the result for a catalog back,
#' with its build and territory.
#'
#' @param x A catalog, or a fit from [fit_signatures()].
#' @return A SummarizedExperiment with one column per sample. For a catalog, the assay is `counts`.
#'   For a fit, rows are signatures, described by [signature_info()]; the assays are `count`,
#'   `share` and the bounds and probabilities of `as.data.frame(x)`; and `colData` has each
#'   sample's cosine and status. The `colData` that the catalog came with is kept.
#' @examplesIf nzchar(system.file(package = "SummarizedExperiment"))
#' \donttest{
#' catalog <- as_catalog(round(1000 * signature_set("cll")))
#' as_summarized_experiment(catalog)
#' }
#' @export
as_summarized_experiment <- function(x) {
  check_format(x)
  refuse_joint_fit(x, "x", environment())
  rlang::check_installed("SummarizedExperiment")
  if (inherits(x, "sigsift_fit")) {
    return(fit_to_experiment(x))
  }
  x <- checked_catalog(x, "`x`", environment())
  stated <- attributes(x)
  # By name, as the experiment may be cut to some of its samples.
  origin <- c(
    stated[intersect(names(stated), catalog_origin)],
    lapply(stated[intersect(names(stated), sample_origin)], stats::setNames, colnames(x))
  )
  SummarizedExperiment::SummarizedExperiment(
    list(counts = plain_matrix(x)),
    colData = experiment_columns(x), metadata = list(sigsift = origin)
  )
}

fit_to_experiment <- function(fit) {
  counts <- exposures(fit)
  assays <- lapply(Filter(is.numeric, estimate_rows(fit)), array, dim(counts), dimnames(counts))
  samples <- fit$samples[names(fit$samples) != "sample"]
  samples$group <- fit$groups
  SummarizedExperiment::SummarizedExperiment(
    assays,
    rowData = signature_info(fit)[-1],
    colData = experiment_columns(fit$catalog, samples),
    metadata = fit[c("signatures", "reference", "settings")]
  )
}

experiment_columns <- function(catalog, more = NULL) {
  columns <- c(as.list(attr(catalog, "sample_data")), as.list(more))
  columns <- list2DF(columns, ncol(catalog))
  names(columns) <- make.unique(as.character(names(columns)))
  rownames(columns) <- colnames(catalog)
  columns
}

experiment_to_catalog <- function(x, call) {
  if (length(SummarizedExperiment::assays(x)) == 0) {
    abort_input("The SummarizedExperiment has no assay.", call)
  }
  assay <- match("counts", SummarizedExperiment::assayNames(x), nomatch = 1L)
  counts <- as.matrix(SummarizedExperiment::assay(x, assay))
  columns <- as.data.frame(SummarizedExperiment::colData(x), optional = TRUE)
  if (!is.numeric(counts)) abort_input("The SummarizedExperiment's assay is not numeric.", call)
  if (!is.null(as_standard_channels(colnames(counts)))) {
    columns <- as.data.frame(SummarizedExperiment::rowData(x), optional = TRUE)
  }
  origin <- S4Vectors::metadata(x)$sigsift
  catalog <- with_origin(new_catalog(counts, sample_data = if (ncol(columns) > 0) columns), origin)
  of_samples <- function(values) {
    unname(values[match_samples(names(values), length(values), colnames(counts), "metadata", call)])
  }
  if (!is.null(origin$megabases)) attr(catalog, "megabases") <- of_samples(origin$megabases)
  with_territories(catalog, if (!is.null(origin[["territories"]])) of_samples(origin$territories))
}
