#' A forest plot of effects
#'
#' Draws each estimate with its interval, in a panel for each term or pair of groups. A point is
#' filled if its `p_adjusted` is below `alpha`. A tick marks the `corrected` estimate. Each term
#' has its own axis, while pairs of groups share one.
#'
#' @param x A data frame from [regress_exposures()] or [compare_exposures()], or some of its rows.
#' @param terms Character: the terms to show, or for a comparison the pairs, as in `"b vs a"`. By
#'   default the first 3 to 12, as many as leave room for the signatures' names.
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
  if (is.null(terms)) shown <- utils::head(shown, effect_panels(rows, offered))
  rows$term <- factor(rows$term, shown)
  rows <- rows[!is.na(rows$term), ]
  rows$signature <- factor(rows$signature, unique(rows$signature))
  rows$is_significant <- rows$p_adjusted < alpha
  is_pairs <- is_comparison(x)
  across <- max(ceiling(sqrt(length(shown))), 3)
  lines <- nlevels(rows$signature) * ceiling(length(shown) / across)
  ggplot2::ggplot(rows, ggplot2::aes(.data$estimate, .data$signature)) +
    ggplot2::geom_vline(xintercept = 0, colour = muted_ink, linewidth = 0.3) +
    ggplot2::geom_pointrange(
      ggplot2::aes(
        xmin = .data$lower, xmax = .data$upper,
        colour = I(ifelse(.data$is_significant, accent, muted_ink)),
        fill = I(ifelse(.data$is_significant, accent, "white"))
      ),
      shape = 21, size = 0.3, stroke = 0.6, linewidth = 0.4, orientation = "y"
    ) +
    ggplot2::geom_point(ggplot2::aes(.data$corrected), shape = "|", size = 2, colour = ink) +
    ggplot2::facet_wrap(
      ggplot2::vars(.data$term),
      ncol = across, scales = if (is_pairs) "fixed" else "free_x",
      labeller = ggplot2::as_labeller(if (length(shown) > 1) wrap_names else identity)
    ) +
    effect_axis(rows$scale[1]) +
    ggplot2::scale_y_discrete(NULL, limits = rev) +
    theme_sigsift() +
    small_axes() +
    narrow_panels() +
    ggplot2::theme(
      axis.text.y = ggplot2::element_text(size = names_size(lines + 4)),
      plot.margin = ggplot2::margin(5, 18, 5, 5)
    ) +
    caption(
      sprintf("Filled points have an adjusted p below %g.", alpha),
      "Ticks are corrected for what the fit missed.",
      not_shown(length(offered) - length(shown), if (is_pairs) "pair" else "term")
    )
}

# Panels stand in threes, and a figure has room for about 24 lines of signatures.
effect_panels <- function(rows, terms) {
  lines <- function(n) n / 3 * length(unique(rows$signature[rows$term %in% utils::head(terms, n)]))
  Find(function(n) lines(n) <= 24, c(12, 9, 6), nomatch = 3)
}

effect_axis <- function(scale) {
  titles <- c(share = "Change in share (percentage points)", count = "Change in mutations")
  ggplot2::scale_x_continuous(
    titles[[scale]],
    labels = function(x) count_labels(x * if (scale == "share") 100 else 1), n.breaks = 4,
    guide = thinned_axis()
  )
}

is_comparison <- function(x) {
  is.data.frame(x) && all(c("group_1", "group_2", "difference", "lower", "upper") %in% names(x))
}

# A comparison's pair of groups is its term.
effect_rows <- function(x, call) {
  if (is_comparison(x)) {
    x$term <- paste(x$group_2, "vs", x$group_1, recycle0 = TRUE)
    x[c("estimate", "scale")] <- list(x$difference, rep("share", nrow(x)))
  }
  needed <- c("signature", "term", "estimate", "lower", "upper", "p_adjusted", "corrected", "scale")
  if (!is.data.frame(x) || !all(needed %in% names(x)) || length(unique(x$scale)) != 1) {
    abort_input(
      "{.arg x} must be rows of one scale from {.fn regress_exposures} or {.fn compare_exposures}.",
      call
    )
  }
  as.data.frame(x)[needed]
}
