#' Plot exposures
#'
#' * `plot_exposures()` stacks the signatures of each sample, by group. Similar samples stand
#'   together. One sample gets a bar for each signature.
#' * `plot_exposure_heatmap()` clusters the samples by Ward's method on the Hellinger distance of
#'   their shares. Above 5,000 samples it sorts them by their main signature.
#' * `plot_exposure_groups()` compares groups, with a panel for each signature.
#' * `plot_fit_quality()` shows how well each sample is reconstructed, by its number of mutations.
#'
#' Samples are named on the axis if there are at most 60.
#'
#' @param x A fit or a discovery. Of a joint fit, the first type is drawn; pick another with `$`.
#' @param scale `"share"` or `"count"`.
#' @param by `"signature"`, or `"process"` to draw the sums of [exposures()]. `signatures` then
#'   names processes.
#' @param groups One value per sample, or the name of a column of the catalog's sample data. `NULL`
#'   takes the groups of the fit.
#' @param signatures Names of the signatures to show. `NULL` picks those with the largest shares: 20
#'   for stacked bars, where the rest is "Other", 40 for the heatmap and 12 for panels.
#' @param samples Names or numbers of the samples to show; `NULL` is all.
#' @return A ggplot object.
#' @family plots
#' @examples
#' reference <- signature_set("cll")
#' catalog <- round(reference %*% matrix(100 * c(1:12, 12:1), 4))
#' fit <- fit_signatures(catalog, reference, method = "em")
#' plot_exposures(fit, groups = rep(c("mutated", "unmutated"), 3))
#' @export
plot_exposures <- function(x, scale = c("share", "count"), groups = NULL, signatures = NULL,
                           samples = NULL, by = c("signature", "process")) {
  scale <- rlang::arg_match(scale)
  shown <- exposures_to_plot(x, scale, rlang::arg_match(by), groups, signatures, samples, most = 20)
  if (ncol(shown$values) == 1) {
    return(exposure_bars(shown, scale))
  }
  values <- shown$values
  if (any(shown$rest > 0)) {
    values <- rbind(values, shown$rest)
    rownames(values) <- make.unique(c(rownames(shown$values), "Other"))
  }
  by_size <- order(-colSums(values))
  ranked <- if (scale == "count") by_size else order_by_main_signature(values)
  cells <- long_form(values[, ranked, drop = FALSE])
  cells$top <- as.vector(apply(values[, ranked, drop = FALSE], 2, cumsum))
  groups <- shown$groups[ranked]
  cells$group <- groups[cells$column]
  # Each group takes a stretch of one axis, so that panels share their labels.
  position <- order(order(groups %||% seq_along(ranked)))
  cells$x <- position[cells$column]
  named <- if (ncol(values) <= most_axis_names) seq_along(ranked)

  ggplot2::ggplot() +
    (if (ncol(values) > 150) stacked_areas(cells) else stacked_bars(cells)) +
    ggplot2::scale_fill_manual(
      NULL,
      values = unname(c(shown$colours, "#D4D4D4")), drop = FALSE,
      guide = ggplot2::guide_legend(reverse = TRUE, ncol = 1)
    ) +
    ggplot2::scale_x_continuous(
      if (is.null(named)) count_of(ncol(values), "sample"),
      breaks = position[named], labels = levels(cells$column)[named], expand = c(0, 0)
    ) +
    ggplot2::scale_y_continuous(
      scale_title(scale),
      labels = scale_labels(scale), limits = c(0, if (all(values == 0)) 1 else NA),
      expand = from_zero(0.01)
    ) +
    theme_sigsift() +
    hide("panel.grid.major.x") +
    ggplot2::theme(axis.text.x = upright_names(ncol(values))) +
    group_panels(groups)
}

stacked_bars <- function(cells) {
  ggplot2::geom_rect(ggplot2::aes(
    xmin = .data$x - 0.44, xmax = .data$x + 0.44, ymin = .data$top - .data$value, ymax = .data$top,
    fill = .data$row
  ), cells)
}

# Bars thinner than a pixel would fade. One outline per signature stays solid, each over the last.
stacked_areas <- function(cells) {
  steps <- cells[rep(order(cells$x), each = 2), ]
  steps$x <- steps$x + c(-0.5, 0.5)
  ggplot2::geom_ribbon(ggplot2::aes(
    .data$x,
    ymin = 0, ymax = .data$top, fill = .data$row, group = -as.integer(.data$row)
  ), steps)
}

group_panels <- function(groups) {
  if (is.null(groups)) {
    return(NULL)
  }
  # About 100 characters fit across a plot.
  sizes <- c(table(groups))
  crowded <- any(nchar(names(sizes)) > 100 * sizes / length(groups))
  # A small group gets room for its name.
  middles <- cumsum(sizes) - (sizes - 1) / 2
  room <- data.frame(
    group = factor(names(sizes), names(sizes)),
    x = c(middles - length(groups) / 150, middles + length(groups) / 150), row.names = NULL
  )
  list(
    if (length(sizes) <= most_axis_names) ggplot2::geom_blank(ggplot2::aes(.data$x), room),
    ggplot2::facet_grid(cols = ggplot2::vars(.data$group), scales = "free_x", space = "free_x"),
    ggplot2::theme(panel.spacing.x = ggplot2::unit(min(6, 60 / length(sizes)), "pt")),
    if (length(sizes) > most_axis_names) {
      hide("strip.text.x")
    } else if (crowded) {
      ggplot2::theme(strip.text.x = ggplot2::element_text(angle = 90, size = ggplot2::rel(0.9)))
    }
  )
}

# The chosen `values`, signatures x samples; the `rest` per sample; and their groups and colours.
exposures_to_plot <- function(x, scale, by, groups, signatures, samples, most,
                              call = caller_env()) {
  x <- first_type(x, call)
  check_model(x, call)
  all_rows <- plot_rows(x, by)
  chosen <- pick(samples, colnames(x$catalog), "samples", call = call)
  groups <- sample_groups(groups, x$catalog, allow_na = TRUE, call = call) %||% x$groups
  chosen <- setdiff(chosen, which(is.na(groups)))
  if (length(chosen) == 0) abort_input("{.arg groups} is NA for every sample.", call)
  values <- exposures(x, scale, by)[, chosen, drop = FALSE]
  rows <- pick_signatures(signatures, as_shares(values), most, call)
  list(
    values = values[rows, , drop = FALSE], rest = colSums(values[-rows, , drop = FALSE]),
    groups = if (!is.null(groups)) factor(groups[chosen]), chosen = chosen,
    mutations = colSums(x$catalog)[chosen], colours = all_rows$colours[rows], info = all_rows$info,
    hidden = not_shown(sum(rowSums(values)[-rows] > 0), paste("other", by))
  )
}

# The rows that were asked for, or else up to `most` of the largest, in the reference's order.
pick_signatures <- function(signatures, weights, most, call) {
  if (!is.null(signatures)) {
    return(pick(signatures, rownames(weights), "signatures", call = call))
  }
  sizes <- rowSums(weights, na.rm = TRUE)
  sort(utils::head(order(-sizes), max(min(most, sum(sizes > 0)), 1)))
}

order_by_main_signature <- function(values) {
  main <- max.col(t(values), "first")
  largest <- values[cbind(main, seq_along(main))]
  order(largest == 0, -tabulate(main)[main], main, -largest)
}

exposure_bars <- function(shown, scale) {
  cells <- long_form(shown$values)
  cells$label <- if (scale == "share") format_percent(cells$value) else format_count(cells$value)
  ggplot2::ggplot(cells, ggplot2::aes(.data$value, .data$row)) +
    ggplot2::geom_col(ggplot2::aes(fill = .data$row), width = 0.7, orientation = "y") +
    ggplot2::geom_text(ggplot2::aes(label = .data$label), hjust = -0.15, size = 3.2, colour = ink) +
    ggplot2::scale_fill_manual(values = shown$colours, guide = "none") +
    ggplot2::scale_x_continuous(
      scale_title(scale),
      labels = scale_labels(scale), limits = c(0, if (all(cells$value == 0)) 1 else NA),
      expand = from_zero(0.12)
    ) +
    signature_axis(shown$info) +
    caption(shown$hidden) +
    ggplot2::labs(title = colnames(shown$values), subtitle = count_of(shown$mutations, "mutation"))
}

# Signatures down the y axis, each with its cause where one is known.
signature_axis <- function(info) {
  with_cause <- function(names) {
    cause <- causes_of(as.character(names), info)
    ifelse(cause %in% c(NA, "Unknown"), names, paste0(cause, "  |  ", names))
  }
  list(
    ggplot2::scale_y_discrete(NULL, limits = rev, labels = with_cause),
    theme_sigsift(), hide("panel.grid.major.y")
  )
}

#' @rdname plot_exposures
#' @export
plot_exposure_groups <- function(x, groups = NULL, scale = c("share", "count"), signatures = NULL,
                                 by = c("signature", "process")) {
  scale <- rlang::arg_match(scale)
  shown <- exposures_to_plot(x, scale, rlang::arg_match(by), groups, signatures, NULL, most = 12)
  groups <- shown$groups %||% factor(rep("All samples", ncol(shown$values)))
  sizes <- table(groups)
  cells <- long_form(shown$values)
  cells$group <- groups[cells$column]
  # A sample with no mutations has no shares.
  used <- scale == "count" | shown$mutations > 0
  if (any(used)) cells <- cells[used[cells$column], ]
  many <- ncol(shown$values) > 200
  ggplot2::ggplot(cells, ggplot2::aes(.data$group, .data$value)) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$row),
      position = ggplot2::position_jitter(0.22 * (max(sizes) > 1), 0, seed = 1),
      size = if (many) 0.6 else 1.6, alpha = if (many) 0.5 else 0.85, shape = 16
    ) +
    ggplot2::geom_boxplot(
      fill = NA, colour = ink, outlier.shape = NA, linewidth = 0.3, width = 0.6
    ) +
    ggplot2::facet_wrap(ggplot2::vars(.data$row), scales = "free_y") +
    ggplot2::scale_colour_manual(values = shown$colours, guide = "none") +
    ggplot2::scale_x_discrete(NULL, labels = function(name) paste0(name, " (", sizes[name], ")")) +
    ggplot2::scale_y_continuous(
      scale_title(scale), labels = scale_labels(scale), limits = c(0, NA)
    ) +
    theme_sigsift() +
    caption(shown$hidden) +
    hide("panel.grid.major.x") +
    if (length(sizes) > most_axis_names / 2) {
      hide("axis.text.x")
    } else if (sum(nchar(names(sizes)) + 5) > 28) {
      ggplot2::theme(axis.text.x = upright_names(4 * length(sizes)))
    }
}

#' @rdname plot_exposures
#' @export
plot_fit_quality <- function(x) {
  x <- first_type(x)
  check_class(x, "sigsift_fit", "fit_signatures")
  samples <- x$samples[x$samples$mutations > 0 & is.finite(x$samples$cosine), ]
  worst <- samples[utils::head(order(samples$cosine), 3), ]
  ggplot2::ggplot(samples, ggplot2::aes(.data$mutations, .data$cosine)) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$status),
      size = if (nrow(samples) > 200) 1 else 2, alpha = 0.8, shape = 16
    ) +
    ggplot2::geom_text(
      ggplot2::aes(label = .data$sample), worst,
      vjust = -0.9, hjust = "inward", size = 3, colour = muted_ink, check_overlap = TRUE
    ) +
    ggplot2::scale_colour_manual(
      "Status",
      values = c(ok = accent, unexplained = alert, `not converged` = "#F28E1C"),
      guide = if (all(samples$status == "ok")) "none" else "legend"
    ) +
    ggplot2::scale_x_log10("Mutations", labels = count_labels) +
    ggplot2::expand_limits(y = c(0.9, 1)) +
    ggplot2::labs(y = "Cosine similarity of the reconstruction") +
    caption(not_shown(nrow(x$samples) - nrow(samples), "empty sample")) +
    theme_sigsift()
}
