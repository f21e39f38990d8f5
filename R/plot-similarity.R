#' Plot how alike signatures are
#'
#' A heatmap of [compare_signatures()], in which darker is more alike.
#'
#' @inheritParams compare_signatures
#' @param x,y Signatures, or anything else that [compare_signatures()] takes.
#' @param cluster Whether to put similar signatures side by side.
#' @return A ggplot object. Up to 400 cells show their value.
#' @family plots
#' @examples
#' plot_similarity(signature_set("myeloma"), signature_set("aml"), "cosine")
#' @export
plot_similarity <- function(x, y = x, measure = c("hellinger", "cosine"), cluster = TRUE) {
  measure <- rlang::arg_match(measure)
  check_flag(cluster)
  values <- compare_signatures(x, y, measure)
  arrange <- function(by) {
    tree <- if (cluster && nrow(by) > 2) stats::hclust(stats::dist(by), "average")
    tree$order %||% seq_len(nrow(by))
  }
  cells <- long_form(values[rev(arrange(values)), arrange(t(values)), drop = FALSE])
  likeness <- if (measure == "cosine") cells$value else 1 - cells$value
  cells$text <- ifelse(likeness > 0.62, "white", ink)
  shades <- c("#FFFFFF", "#E3EFF8", "#9CC3E4", accent, "#0A2A55")
  fitting_size <- function(n) ggplot2::rel(min(1, 50 / n))
  ggplot2::ggplot(cells, ggplot2::aes(.data$column, .data$row)) +
    heat_tiles(ncol(values), nrow(values)) +
    (if (length(values) <= 400 && ncol(values) <= 25) {
      ggplot2::geom_text(
        ggplot2::aes(label = sprintf("%.2f", .data$value), colour = I(.data$text)), size = 2.8
      )
    }) +
    ggplot2::scale_fill_gradientn(
      if (measure == "cosine") "Cosine\nsimilarity" else "Hellinger\ndistance",
      colours = if (measure == "cosine") shades else rev(shades), limits = c(0, 1)
    ) +
    ggplot2::labs(x = NULL, y = NULL) +
    theme_sigsift() +
    hide(
      "panel.grid.major",
      if (ncol(values) > 2 * most_axis_names) "axis.text.x.bottom",
      if (nrow(values) > 2 * most_axis_names) "axis.text.y.left"
    ) +
    ggplot2::theme(
      axis.text.x = ggplot2::element_text(
        angle = 90, hjust = 1, vjust = 0.5, size = fitting_size(ncol(values))
      ),
      axis.text.y = ggplot2::element_text(size = fitting_size(nrow(values)))
    )
}
