#' @rdname plot_exposures
#' @export
plot_fit_quality <- function(x) {
  x <- first_type(x)
  check_class(x, "sigsift_fit", "fit_signatures")
  samples <- x$samples[x$samples$mutations > 0 & is.finite(x$samples$cosine), ]
  # Few mutations give a low cosine even to a sound fit, so the status says what is wrong.
  samples <- samples[order(samples$status != "ok", -samples$cosine), ]
  flagged <- samples[rev(which(samples$status != "ok")), ]
  size <- min(max(25 / sqrt(nrow(samples)), 0.6), 2)
  ggplot2::ggplot(samples, ggplot2::aes(.data$mutations, .data$cosine)) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$status),
      size = ifelse(samples$status == "ok", size, max(size, 1.3)), alpha = 0.8, shape = 16
    ) +
    (if (nrow(flagged) > 0) flagged_names(utils::head(flagged, 5), samples)) +
    ggplot2::scale_colour_manual(
      NULL,
      values = c(ok = pale_accent, unexplained = alert, `not converged` = "#F28E1C"),
      guide = if (nrow(flagged) == 0) "none" else "legend"
    ) +
    ggplot2::scale_x_log10("Mutations", labels = count_labels) +
    ggplot2::expand_limits(y = c(0.9, 1)) +
    ggplot2::labs(y = "Cosine of the reconstruction") +
    caption(
      if (nrow(flagged) > 5) sprintf("The worst 5 of %s flagged are named.", nrow(flagged)),
      not_shown(nrow(x$samples) - nrow(samples), "empty sample")
    ) +
    theme_sigsift() +
    small_axes() +
    legends_below()
}

# The names stand in the empty corner, at many mutations and a low cosine, each on a line from its
# point. Those further left stand lower, so that no lines cross.
flagged_names <- function(named, samples) {
  named <- named[order(named$mutations), ]
  step <- 0.07 * (1 - min(samples$cosine, 0.9))
  lowest <- min(samples$cosine, named$cosine - step * nrow(named))
  named$y <- lowest + step * (seq_len(nrow(named)) - 1)
  line <- function(ends) ggplot2::geom_segment(ends, named, colour = "#999999", linewidth = 0.15)
  list(
    line(ggplot2::aes(xend = .data$mutations, yend = .data$y)),
    line(ggplot2::aes(y = .data$y, xend = Inf, yend = .data$y)),
    ggplot2::geom_text(
      ggplot2::aes(Inf, .data$y, label = .data$sample), named,
      hjust = 1, vjust = -0.35, size = 2.1, colour = ink
    )
  )
}
