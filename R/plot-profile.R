#' Plot mutational profiles
#'
#' `plot_profile()` draws catalogs and signatures of any type, laid out as COSMIC does.
#' `plot_reconstruction()` sets a sample beside what a fit makes of it, and the difference. Both
#' read best at about 10 inches wide.
#'
#' @param x For `plot_profile()`, a catalog, signatures or a labelled matrix. For
#'   `plot_reconstruction()`, a fit or a discovery.
#' @param samples Names or numbers of the columns to show; `NULL` is all. `plot_reconstruction()`
#'   adds them up.
#' @param scale `"count"` or `"share"`. `NULL` is counts for the bars of a catalog, else shares.
#' @param view `"bars"` gives a panel to each column. `"summary"` gives the mean share of each
#'   channel and the range of the middle 80% of samples. `"heatmap"` gives a row to each column.
#'   `"auto"` is bars for up to 8 columns, then a summary of a catalog or a heatmap of signatures.
#' @return A ggplot object.
#' @family plots
#' @examples
#' plot_profile(cosmic_signatures("ID"), c("ID1", "ID6"))
#' @export
plot_profile <- function(x, samples = NULL, scale = NULL,
                         view = c("auto", "bars", "summary", "heatmap")) {
  view <- rlang::arg_match(view)
  values <- as_channel_matrix(x, "`x`", "sample", environment())
  totals <- checked_totals(values, "`x`", "sample", environment())
  are_shares <- inherits(x, "sigsift_signatures") ||
    (!inherits(x, "sigsift_catalog") && all(abs(totals - 1) < 0.01))
  scale <- scale %||% if (are_shares) "share" else "count"
  rlang::arg_match0(scale, c("count", "share"))
  colnames(values) <- make.unique(colnames(values))
  values <- plain_matrix(values)[, pick(samples, colnames(values), "columns"), drop = FALSE]
  if (view == "auto") {
    view <- if (ncol(values) <= 8) "bars" else if (are_shares) "heatmap" else "summary"
  }
  switch(view,
    bars = profile_panels(values, scale, are_shares),
    summary = profile_summary(values),
    heatmap = profile_heatmap(values)
  )
}

profile_panels <- function(values, scale, are_shares, call = caller_env()) {
  if (ncol(values) > 100) {
    abort_input("Bars are for at most 100 columns. Pick {.arg samples} or a {.arg view}.", call)
  }
  notes <- if (!are_shares) vapply(colSums(values), count_of, "", "mutation")
  if (ncol(values) > 1 && !are_shares) colnames(values) <- paste0(colnames(values), "\n", notes)
  plot <- profile_bars(if (scale == "share") as_shares(values) else values, scale)
  if (ncol(values) == 1) plot + ggplot2::labs(title = colnames(values), subtitle = notes) else plot
}

#' @rdname plot_profile
#' @export
plot_reconstruction <- function(x, samples = NULL) {
  x <- first_type(x)
  check_model(x)
  chosen <- pick(samples, colnames(x$catalog), "samples")
  shown <- cut_samples(cut_problem(x, chosen), "exposures", chosen)
  observed <- rowSums(shown$catalog)
  expected <- Reduce(`+`, lapply(territory_profiles(shown), function(territory) {
    drop(territory$profiles %*% rowSums(shown$exposures[, territory$columns, drop = FALSE]))
  }))
  cosine <- sum(observed * expected) / sqrt(sum(observed^2) * sum(expected^2))
  values <- cbind(Observed = observed, Reconstructed = expected, Residual = observed - expected)
  top <- max(values, 1)
  profile_bars(values, "count", tops = c(top, top, top / 4)) + ggplot2::labs(
    title = if (length(chosen) == 1) {
      colnames(x$catalog)[chosen]
    } else {
      paste("Sum of", count_of(length(chosen), "sample"))
    },
    subtitle = paste0(
      count_of(sum(observed), "mutation"),
      if (is.finite(cosine)) sprintf(", cosine similarity %.3f", cosine)
    )
  )
}

check_model <- function(x, call = caller_env()) {
  check_class(x, "sigsift_model", c("fit_signatures", "discover_signatures"), "x", call)
}

# A panel for each column of `values`, whose axis reaches at least `tops`.
profile_bars <- function(values, scale, tops = as.numeric(colSums(values) == 0)) {
  layout <- channel_layout(rownames(values))
  cells <- profile_cells(values, layout)
  reach <- data.frame(column = factor(colnames(values), colnames(values)), value = tops)
  ggplot2::ggplot(cells) +
    ggplot2::geom_rect(ggplot2::aes(
      xmin = .data$x - .data$width / 2, xmax = .data$x + .data$width / 2,
      ymin = pmin(.data$value, 0), ymax = pmax(.data$value, 0), fill = .data$fill
    )) +
    ggplot2::geom_blank(ggplot2::aes(y = .data$value), reach) +
    ggplot2::geom_hline(yintercept = 0, colour = muted_ink, linewidth = 0.2) +
    channel_axis(layout) +
    ggplot2::scale_fill_manual(
      NULL, values = layout$fills, guide = if (layout$stranded) "legend" else "none"
    ) +
    ggplot2::scale_y_continuous(
      scale_title(scale),
      labels = scale_labels(scale), expand = from_zero(0.12 + 0.02 * min(ncol(values), 8)),
      breaks = function(range) few_breaks(range, if (ncol(values) > 3) 3 else 5, scale == "count")
    ) +
    if (ncol(values) > 1) ggplot2::facet_grid(ggplot2::vars(.data$column), scales = "free_y")
}

# Few breaks, and none at the top, where it would meet the zero of the panel above.
few_breaks <- function(range, n, whole) {
  breaks <- pretty(range, n)
  breaks <- breaks[breaks >= range[1] & breaks <= range[2] - 0.12 * diff(range)]
  if (whole) breaks[breaks == round(breaks)] else breaks
}

profile_cells <- function(values, layout) {
  cells <- long_form(values[layout$bars$channel, , drop = FALSE])
  list2DF(c(cells[c("column", "value")], lapply(layout$bars, `[`, cells$row)))
}

profile_summary <- function(values) {
  used <- colSums(values) > 0
  shares <- as_shares(values[, used | !any(used), drop = FALSE])
  bars <- channel_layout(rownames(values))$bars
  range <- apply(shares[bars$channel, , drop = FALSE], 1, stats::quantile, c(0.1, 0.9))
  profile_bars(cbind(mean = rowMeans(shares)), "share") +
    ggplot2::geom_linerange(
      ggplot2::aes(.data$x, ymin = .data$lower, ymax = .data$upper),
      data.frame(x = bars$x, lower = range[1, ], upper = range[2, ]),
      colour = muted_ink, linewidth = min(0.3, 60 / nrow(bars))
    ) +
    ggplot2::labs(
      title = count_of(ncol(values), "sample"),
      subtitle = "Mean share; lines span the middle 80% of the samples that have mutations"
    )
}

profile_heatmap <- function(values) {
  layout <- channel_layout(rownames(values))
  peaks <- apply(values, 2, max)
  cells <- profile_cells(values / rep(pmax(peaks, 1e-300), each = nrow(values)), layout)
  # Bars leave gaps between slots; tiles share them out.
  slot <- round(cells$x)
  stretch <- layout$slots / nrow(values) / cells$width
  cells$x <- slot + (cells$x - slot) * stretch
  named <- if (ncol(values) <= 2 * most_axis_names) seq_len(ncol(values))
  ggplot2::ggplot(cells, ggplot2::aes(.data$x, -as.integer(.data$column), fill = .data$value)) +
    ggplot2::geom_raster() +
    channel_axis(layout) +
    share_gradient("Part of the row's\nlargest channel") +
    ggplot2::scale_y_continuous(
      NULL,
      breaks = -as.integer(named), labels = colnames(values)[named],
      expand = ggplot2::expansion(mult = c(0, 0.03))
    ) +
    hide("panel.grid.major.y") +
    ggplot2::theme(
      axis.text.y = ggplot2::element_text(size = ggplot2::rel(min(1, 50 / ncol(values)))),
      legend.position = "right"
    )
}

share_gradient <- function(name, labels = percent_labels, ...) {
  ggplot2::scale_fill_gradientn(
    name,
    colours = c("#FFFFFF", "#BFDDF0", "#5FA5D6", accent, "#0A2A55"),
    values = c(0, 0.1, 0.3, 0.6, 1), labels = labels, ...
  )
}
