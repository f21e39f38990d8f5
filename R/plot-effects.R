most_effect_panels <- 12L

#' A forest plot of effects
#'
#' Draws each estimate with its interval, in a panel for each term or pair of groups. A point is
#' filled if its `p_adjusted` is below `alpha`. A tick marks the `corrected` estimate.
#'
#' @param x A data frame from [regress_exposures()] or [compare_exposures()], or some of its rows.
#' @param terms Character: the terms to show, or for a comparison the pairs, as in `"b vs a"`. By
#'   default the first 12.
#' @param alpha A number between 0 and 1.
#' @return A ggplot object.
#' @family plots
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- cbind(c(SBS1 = 0.1, SBS5 = 0.9, SBS9 = 0), c(0.1, 0.7, 0.2))
#' fit <- fit_signatures(simulate_catalog(reference, shares, 800, replicates = 10), reference)
#' sheet <- data.frame(ighv = rep(c("germline", "mutated"), each = 10))
#' plot_effects(regress_exposures(fit, ~ighv, sheet))
#' @export
plot_effects <- function(x, terms = NULL, alpha = 0.05) {
  rows <- effect_rows(x, environment())
  check_level(alpha)
  offered <- unique(rows$term)
  shown <- offered[pick(terms, offered, "terms")]
  if (is.null(terms)) shown <- utils::head(shown, most_effect_panels)
  rows$term <- factor(rows$term, shown)
  rows <- rows[!is.na(rows$term), ]
  rows$signature <- factor(rows$signature, unique(rows$signature))
  rows$is_significant <- rows$p_adjusted < alpha
  is_count <- identical(attr(x, "scale"), "count")
  ggplot2::ggplot(rows, ggplot2::aes(.data$estimate, .data$signature)) +
    ggplot2::geom_vline(xintercept = 0, colour = muted_ink, linewidth = 0.3) +
    ggplot2::geom_pointrange(
      ggplot2::aes(
        xmin = .data$lower, xmax = .data$upper,
        colour = I(ifelse(.data$is_significant, accent, muted_ink)),
        fill = I(ifelse(.data$is_significant, accent, "white"))
      ),
      shape = 21, size = 0.4, stroke = 0.6, orientation = "y"
    ) +
    ggplot2::geom_point(ggplot2::aes(.data$corrected), shape = "|", size = 2, colour = ink) +
    ggplot2::facet_wrap(
      ggplot2::vars(.data$term),
      scales = "free_x", labeller = ggplot2::label_wrap_gen(20)
    ) +
    ggplot2::scale_x_continuous(
      if (is_count) "Change in mutations" else "Change in share (percentage points)",
      labels = function(x) count_labels(x * if (is_count) 1 else 100), n.breaks = 4,
      guide = thinned_axis()
    ) +
    ggplot2::scale_y_discrete(NULL, limits = rev) +
    theme_sigsift() +
    small_axes() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1.2, "lines")) +
    caption(
      sprintf("Filled: adjusted p below %g.", alpha), "Ticks: with what the fit missed.",
      not_shown(length(offered) - length(shown), "term")
    )
}

# A comparison's pair of groups is its term.
effect_rows <- function(x, call) {
  if (is.data.frame(x) && all(c("group_1", "group_2", "difference") %in% names(x))) {
    x <- transform(x, term = paste(x$group_2, "vs", x$group_1), estimate = x$difference)
  }
  needed <- c("signature", "term", "estimate", "lower", "upper", "p_adjusted", "corrected")
  if (!is.data.frame(x) || !all(needed %in% names(x)) || nrow(x) == 0) {
    abort_input(
      "{.arg x} must be rows from {.fn regress_exposures} or {.fn compare_exposures}.", call
    )
  }
  as.data.frame(x)[needed]
}
