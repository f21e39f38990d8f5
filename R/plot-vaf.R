#' Plot signatures against the allele fraction
#'
#' Shows how each signature's share changes from the mutations that all cells have, on the left, to
#' those of few cells, which arose later. Each part stands at its median allele fraction, with the
#' fit's intervals if it has any. There is a panel for each sample that was divided.
#'
#' @param x A fit of the parts from [split_variants()]. Of a joint fit, the first type is drawn.
#' @param signatures Names of the signatures to show. `NULL` picks the six with the largest shares.
#' @param samples Names or numbers of the parts to show; `NULL` is all.
#' @return A ggplot object.
#' @family plots
#' @examples
#' parts <- split_variants(sigsift_example("relapse.vcf.gz"), "vaf", breaks = c(0.2, 0.35))
#' catalog <- build_catalog(parts, sigsift_example("genome.fa.gz"))
#' plot_vaf(fit_signatures(catalog, signature_set("myeloma")))
#' @export
plot_vaf <- function(x, signatures = NULL, samples = NULL) {
  x <- first_type(x)
  shown <- exposures_to_plot(x, "share", "signature", NULL, signatures, samples, most = 6)
  parts <- attr(x$catalog, "sample_data")
  if (!is.numeric(parts[["vaf"]]) || is.null(parts[["origin"]])) {
    abort_input("{.arg x} must be a fit of parts from {.fn split_variants}, with allele fractions.")
  }
  parts <- parts[shown$chosen, ]
  cells <- long_form(shown$values)
  cells$vaf <- parts$vaf[cells$column]
  cells$origin <- factor(parts$origin, unique(parts$origin))[cells$column]
  for (bound in if (!is.null(x$intervals)) c("lower", "upper")) {
    cells[[bound]] <- c(x$intervals[[bound]][rownames(shown$values), shown$chosen])
  }
  is_empty <- shown$mutations == 0 | is.na(parts$vaf)
  cells <- cells[!is_empty[cells$column], ]
  if (nrow(cells) == 0) abort_input("None of these parts has mutations.")
  # Side by side, so that no interval hides another.
  rank <- as.integer(cells$row) - (nlevels(cells$row) + 1) / 2
  cells$x <- cells$vaf + rank * max(cells$vaf) / (15 * max(nlevels(cells$row), 6))
  has_line <- data.table::rowid(cells$origin, cells$row) > 1

  ggplot2::ggplot(cells, ggplot2::aes(.data$x, .data$value, colour = .data$row)) +
    (if (!is.null(x$intervals)) {
      ggplot2::geom_linerange(ggplot2::aes(ymin = .data$lower, ymax = .data$upper), alpha = 0.6)
    }) +
    ggplot2::geom_line(data = cells[cells$origin %in% cells$origin[has_line], ], linewidth = 0.7) +
    ggplot2::geom_point(size = 1.8) +
    ggplot2::facet_wrap(ggplot2::vars(.data$origin)) +
    ggplot2::scale_colour_manual(NULL, values = unname(shown$colours), drop = FALSE) +
    ggplot2::scale_x_reverse("Allele fraction", limits = c(NA, 0)) +
    ggplot2::scale_y_continuous(scale_title("share"), labels = percent_labels, limits = c(0, NA)) +
    caption(shown$hidden, not_shown(sum(is_empty), "empty part")) +
    theme_sigsift() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1.2, "lines"))
}
