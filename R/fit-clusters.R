#' Cluster samples by their exposures
#'
#' Builds the tree that [plot_exposure_heatmap()] draws: Ward's method on the Hellinger distances
#' between the samples' shares of all signatures. It needs no table of distances, so it also suits
#' cohorts of many thousands. [stats::cutree()] divides it into clusters, named by sample, which can
#' be the `groups` or `annotations` of a plot.
#'
#' @inheritParams plot_exposures
#' @param by `"signature"`, or `"process"` to cluster the sums of [exposures()].
#' @param samples Names or numbers of at least two samples; `NULL` is all.
#' @return An object of class `hclust`, as from [stats::hclust()] with `"ward.D2"`. Its `order` is
#'   that of the heatmap's columns.
#' @examples
#' reference <- signature_set("cll")
#' catalog <- round(reference %*% matrix(100 * c(1:12, 12:1), 4))
#' fit <- fit_signatures(catalog, reference, method = "em")
#' clusters <- cutree(cluster_samples(fit), k = 2)
#' plot_exposure_heatmap(fit, groups = clusters)
#' @export
cluster_samples <- function(x, samples = NULL, by = c("signature", "process")) {
  shares <- exposures(x, "share", rlang::arg_match(by))
  shares <- shares[, pick(samples, colnames(shares), "samples"), drop = FALSE]
  n <- ncol(shares)
  if (n < 2) abort_input("Clustering needs at least two samples.")
  tree <- ward_tree_cpp(t(sqrt(shares / 2)))
  # hclust() lists the joins by height, and gives the samples negative numbers.
  by_height <- order(tree$height)
  numbers <- c(-seq_len(n), order(by_height))
  structure(
    list(
      merge = matrix(numbers[tree$children[by_height, ]], ncol = 2),
      height = tree$height[by_height], order = tree$order, labels = colnames(shares),
      method = "ward.D2", dist.method = "Hellinger"
    ),
    class = "hclust"
  )
}
