#' @rdname plot_exposures
#' @export
plot_exposure_groups <- function(x, groups = NULL, scale = c("share", "count"), signatures = NULL,
                                 by = c("signature", "process")) {
  scale <- rlang::arg_match(scale)
  # Many groups need the whole width, which leaves room for fewer panels.
  most <- function(groups) if (panels_across(nlevels(groups)) == 1) 6 else 12
  shown <- exposures_to_plot(x, scale, rlang::arg_match(by), groups, signatures, NULL, most)
  n <- ncol(shown$values)
  groups <- shown$groups %||% factor(rep("All", n))
  cells <- long_form(shown$values)
  cells$x <- as.integer(groups)[cells$column]
  # A sample with no mutations has no shares.
  used <- scale == "count" | shown$mutations > 0
  if (any(used)) cells <- cells[used[cells$column], ]
  height <- if (scale == "count") log1p else identity
  across <- min(panels_across(nlevels(groups)), nlevels(cells$row))
  ggplot2::ggplot(cells) +
    ggplot2::geom_point(
      ggplot2::aes(.data$x, height(.data$value)),
      position = ggplot2::position_jitter(0.25 * (n > nlevels(groups)), 0, seed = 1),
      colour = pale_accent, size = min(max(14 / sqrt(n), 0.4), 1.5), alpha = 0.8, shape = 16
    ) +
    quartile_boxes(cells, height, if (nlevels(groups) > most_axis_names) 0.1 else 0.25) +
    (if (scale == "count") {
      log_count_axis(max(cells$value))
    } else {
      ggplot2::scale_y_continuous(
        scale_title(scale),
        labels = percent_labels, limits = c(0, NA), n.breaks = 3
      )
    }) +
    theme_sigsift() +
    row_panels(nlevels(groups), if (scale == "count") "fixed" else "free_y") +
    group_axis(groups, across) +
    hide("panel.grid.major.x") +
    caption("Boxes show the median and quartiles.", shown$hidden, shown$note)
}

# geom_boxplot() builds each box apart, which is slow for hundreds of groups.
quartile_boxes <- function(cells, height, linewidth) {
  box <- as.integer(cells$row) + nlevels(cells$row) * cells$x
  values <- split(cells$value, factor(box, unique(box)))
  quartiles <- height(vapply(values, stats::quantile, numeric(3), 1:3 / 4, names = FALSE))
  boxes <- cells[!duplicated(box), c("row", "x")]
  boxes[c("xmin", "xmax")] <- list(boxes$x - 0.35, boxes$x + 0.35)
  boxes[c("ymin", "y", "ymax")] <- as.data.frame(t(quartiles))
  list(
    ggplot2::geom_rect(rect_corners(), boxes, fill = NA, colour = ink, linewidth = linewidth),
    ggplot2::geom_segment(
      ggplot2::aes(.data$xmin, .data$y, xend = .data$xmax, yend = .data$y), boxes,
      colour = ink, linewidth = 2 * linewidth
    )
  )
}

# For counts that went through log1p(), which has a place for zero.
log_count_axis <- function(highest) {
  breaks <- c(0, 10, if (highest < 1000) 100 else 10^c(3, 5, 7))
  ggplot2::scale_y_continuous(
    scale_title("count"),
    breaks = log1p(breaks), labels = count_labels(breaks), limits = log1p(c(0, max(highest, 10))),
    guide = thinned_axis()
  )
}
