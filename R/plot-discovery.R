#' Plot selections and discoveries
#'
#' * `plot_cost_curve()` draws, for a selection, the cost as each signature joins those before it.
#'   For a discovery it draws the evidence for each number of new signatures. If the numbers were
#'   given, it draws the cross-validation: the CaMuS paper's training and test cost, and the
#'   held-out deviance on which the number is chosen.
#' * `plot_new_signatures()` draws each new signature, with its 95% intervals if it has any, above
#'   the reference with the highest cosine.
#'
#' @param x A selection or a discovery. `plot_new_signatures()` also takes signatures.
#' @param most Whole number: the most steps of a selection to show. `NULL` is the selected ones and
#'   ten more, but at least 30.
#' @param reference Signatures to compare with, as in [nearest_signatures()].
#' @param signatures Names of the new signatures to show. `NULL` is the first 6.
#' @return A ggplot object.
#' @family plots
#' @examples
#' reference <- signature_set("myeloma")
#' counts <- round(reference %*% cbind(tumour = c(100, 200, 900, 0, 400, 100, 0, 0)))
#' plot_cost_curve(select_signatures(counts, reference))
#' @export
plot_cost_curve <- function(x, most = NULL) {
  curve <- cost_curve(x)
  if (!is.null(most)) check_count(most)
  if (inherits(x, "sigsift_selection")) {
    return(selection_curve(curve, ncol(signatures(x)), most))
  }
  if (nrow(curve) == 0) {
    abort_input("{.arg x} has no cost curve: that takes more than one {.arg n_new}.")
  }
  (if (is_extraction(x)) evidence_curve else validation_curves)(curve, nrow(x$new))
}

curve_points <- function(is_chosen) {
  fill <- ifelse(is_chosen, accent, "white")
  ggplot2::geom_point(fill = fill, shape = 21, size = 2.4, stroke = 0.4)
}

selection_curve <- function(curve, selected, most) {
  shown <- utils::head(curve, most %||% max(selected + 10, 30))
  ggplot2::ggplot(shown, ggplot2::aes(.data$size, .data$cost)) +
    ggplot2::geom_vline(
      xintercept = min(selected, nrow(shown)) + 0.5,
      colour = muted_ink, linetype = "dashed", linewidth = 0.3
    ) +
    (if (nrow(shown) > 1) ggplot2::geom_line(colour = muted_ink, linewidth = 0.4)) +
    curve_points(shown$size <= selected) +
    ggplot2::scale_x_continuous("Signature added", breaks = shown$size, labels = shown$signature) +
    ggplot2::scale_y_continuous("Cost", labels = count_labels, limits = c(0, NA)) +
    ggplot2::labs(
      title = paste(selected, "of", count_of(nrow(curve), "signature"), "selected"),
      caption = if (nrow(shown) < nrow(curve)) {
        sprintf("With all %d the cost is %s.", nrow(curve), signif(curve$cost[nrow(curve)], 3))
      }
    ) +
    theme_sigsift() +
    hide("panel.grid.major.x") +
    ggplot2::theme(axis.text.x = axis_names(shown$signature))
}

evidence_curve <- function(curve, chosen) {
  # Linear near zero, and logarithmic beyond.
  height <- function(evidence) asinh(evidence / 20)
  breaks <- c(-10^(8:2), 0, 10^(2:8))
  ggplot2::ggplot(curve, ggplot2::aes(.data$n_new, height(.data$evidence))) +
    ggplot2::geom_line(colour = muted_ink, linewidth = 0.4) +
    curve_points(curve$n_new == chosen) +
    ggplot2::scale_x_continuous("New signatures", breaks = function(range) {
      if (nrow(curve) <= 30) curve$n_new else pretty(range, 10)
    }) +
    ggplot2::scale_y_continuous(
      "Log evidence, less that of the result",
      breaks = height(breaks), labels = format_count(breaks)
    ) +
    ggplot2::labs(title = paste(count_of(chosen, "new signature"), "chosen")) +
    caption(if (max(curve$evidence) > 0) {
      "Numbers with more evidence have signatures that the search did not confirm."
    }) +
    theme_sigsift() +
    hide("panel.grid.major.x")
}

validation_curves <- function(curve, chosen) {
  lines <- c("Training samples" = "#8FB8DC", "Test samples" = accent, "Held-out counts" = alert)
  panels <- c("Cost of samples", "Deviance of held-out counts")
  points <- data.frame(
    n_new = curve$n_new, value = c(curve$training, curve$test, curve$held_out),
    se = c(rep(NA, 2 * nrow(curve)), curve$se),
    line = rep(factor(names(lines), names(lines)), each = nrow(curve)),
    panel = rep(panels[c(1, 1, 2)], each = nrow(curve))
  )
  ggplot2::ggplot(points, ggplot2::aes(.data$n_new, .data$value, colour = .data$line)) +
    ggplot2::geom_vline(
      xintercept = chosen, colour = muted_ink, linetype = "dashed", linewidth = 0.3
    ) +
    ggplot2::geom_line(linewidth = 0.5) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$value - .data$se, ymax = .data$value + .data$se),
      points[!is.na(points$se), ],
      show.legend = FALSE
    ) +
    ggplot2::geom_point(size = 1.8) +
    ggplot2::facet_wrap(ggplot2::vars(.data$panel), scales = "free_y") +
    ggplot2::scale_colour_manual(NULL, values = lines) +
    ggplot2::scale_x_continuous("New signatures", breaks = curve$n_new) +
    ggplot2::labs(
      y = NULL, title = paste(count_of(chosen, "new signature"), "chosen"),
      caption = "Vertical bars are one standard error of the difference from the best."
    ) +
    theme_sigsift() +
    hide("panel.grid.major.x") +
    ggplot2::theme(legend.position = "bottom")
}

#' @rdname plot_cost_curve
#' @export
plot_new_signatures <- function(x, reference = NULL, signatures = NULL) {
  is_discovery <- inherits(x, "sigsift_discovery")
  if (is_discovery && nrow(x$new) == 0) abort_input("{.arg x} has no new signatures.")
  if (is_discovery && is.null(reference %||% default_reference(x))) {
    return(plot_profile(x$signatures, signatures))
  }
  pair <- align_with_reference(x, reference)
  signatures <- signatures %||% utils::head(colnames(pair$x), 6)
  shown <- pick(signatures, colnames(pair$x), "signatures")
  nearest <- nearest_signatures(x, reference, n = 1, measure = "cosine")[shown, ]
  nearest_profiles <- pair$y[, nearest$reference, drop = FALSE]
  colnames(nearest_profiles) <- sprintf(
    "%s, nearest to %s\ncosine %.2f", nearest$reference, nearest$signature, nearest$cosine
  )
  paired_profiles(
    pair$x[, shown, drop = FALSE], nearest_profiles, if (is_discovery) aligned_bounds(x, pair),
    not_shown(ncol(pair$x) - length(shown), "new signature")
  )
}

# A discovery's intervals, unless its profiles in `pair` were rescaled to another territory.
aligned_bounds <- function(discovery, pair) {
  own <- discovery$signatures[, colnames(pair$x)]
  if (isTRUE(all.equal(c(pair$x), c(own)))) discovery$bounds
}

# Each column of `upper` above that of `lower`, on one scale. `bounds` is NULL or those of `upper`.
paired_profiles <- function(upper, lower, bounds, note) {
  values <- cbind(upper, lower)[, order(rep(seq_len(ncol(upper)), 2)), drop = FALSE]
  highest <- if (is.null(bounds)) upper else bounds$upper[, colnames(upper), drop = FALSE]
  tops <- rep(pmax(apply(highest, 2, max), apply(lower, 2, max)), each = 2)
  profile_bars(values, "share", tops = tops) +
    (if (!is.null(bounds)) interval_lines(bounds, colnames(upper), colnames(values))) +
    caption(if (!is.null(bounds)) "Lines are 95% intervals.", note)
}

interval_lines <- function(bounds, signatures, panels) {
  layout <- channel_layout(rownames(bounds$lower))
  cells <- lapply(bounds, function(bound) profile_cells(bound[, signatures, drop = FALSE], layout))
  ggplot2::geom_linerange(
    ggplot2::aes(.data$x, ymin = .data$lower, ymax = .data$upper),
    data.frame(
      column = factor(cells$lower$column, panels), x = cells$lower$x,
      lower = cells$lower$value, upper = cells$upper$value
    ),
    colour = muted_ink, linewidth = min(0.3, 60 / nrow(layout$bars))
  )
}
