# `result` comes from a method: `exposures` (counts, signatures x samples), `cosine`, `converged`,
# `iterations`, `kkt` and optionally `unexplained` per sample. "bayes" adds `mutations` and
# `diagnostics` (more per sample), `posterior`, and `intervals` as in the help of bootstrap_fit().
new_fit <- function(problem, result, settings) {
  catalog <- problem$catalog
  settings <- append(settings, list(keep = colnames(problem$signatures)[problem$keep]), 1)
  # colSums() can copy the catalog, for which the default method's large result leaves no room.
  mutations <- result$mutations %||% unname(colSums(catalog))
  status <- ifelse(result$converged, "ok", "not converged")
  status[result$unexplained %||% FALSE] <- "unexplained"
  status[mutations == 0] <- "no mutations"
  warn_unconverged(colnames(catalog)[!result$converged], "The fit")
  if (is.null(dimnames(result$exposures))) {
    dimnames(result$exposures) <- list(colnames(problem$signatures), colnames(catalog))
  }
  structure(
    list(
      exposures = result$exposures,
      samples = list2DF(c(list(
        sample = colnames(catalog), mutations = mutations, cosine = result$cosine,
        iterations = result$iterations, kkt = result$kkt, converged = result$converged,
        status = status
      ), result$diagnostics)),
      catalog = catalog,
      uncollapsed = problem$uncollapsed,
      signatures = problem$signatures,
      candidates = problem$candidates,
      groups = problem$groups,
      tissue = problem$tissue,
      info = problem$info,
      reference = describe_reference(problem$signatures),
      settings = settings,
      posterior = result$posterior,
      intervals = result$intervals,
      format_version = format_version
    ),
    class = c("sigsift_fit", "sigsift_model")
  )
}

warn_unconverged <- function(samples, what) {
  if (length(samples) > 0) {
    cli::cli_warn("{what} of {some(samples)} did not converge.", class = "sigsift_warning")
  }
}
