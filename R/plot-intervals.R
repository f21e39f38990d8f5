# Up to this many samples get a panel each; for more, the signatures do.
most_sample_panels <- 6L

#' Plot intervals and calls
#'
#' * `plot_intervals()` draws each share with its interval. Up to 6 samples get a panel each. For
#'   more, each signature gets a panel, in which the samples are sorted by its share.
#' * `plot_presence()` draws, for up to 6 samples, each share with its call, its probability and its
#'   detection limit. For more, it draws how often each signature gets each call.
#'
#' @param x A fit. For `plot_intervals()`, one by `"em"` or `"nnls"` needs [bootstrap_fit()] first.
#'   Of a joint fit, the first type is drawn; pick another with `$`.
#' @inheritParams plot_exposures
#' @param samples Names or numbers of the samples to show; `NULL` is all.
#' @param signatures Names of the signatures to show. `NULL` leaves out those for which there is no
#'   sign in any sample, unless the reference is short. Name one to see its detection limit.
#' @param strand_bias The result of [strand_bias()] for the same samples. A signature is marked
#'   where its pooled channels lean the expected way (the column `supports`).
#' @return A ggplot object.
#' @family plots
#' @examples
#' reference <- signature_set("myeloma")
#' counts <- round(reference %*% cbind(tumour = c(100, 200, 900, 0, 400, 100, 0, 0)))
#' fit <- bootstrap_fit(fit_signatures(counts, reference, method = "em"), 200)
#' plot_intervals(fit)
#' @export
plot_intervals <- function(x, samples = NULL, signatures = NULL, strand_bias = NULL,
                           by = c("signature", "process")) {
  x <- first_type(x)
  check_class(x, "sigsift_fit", "fit_signatures")
  if (is.null(x$intervals)) abort_input("{.arg x} has no intervals; see {.fn bootstrap_fit}.")
  chosen <- pick(samples, colnames(x$catalog), "samples")
  few <- length(chosen) <= most_sample_panels
  all_rows <- plot_rows(x, rlang::arg_match(by))
  bounds <- plot_bounds(x, all_rows)
  shares <- all_rows$shares[, chosen, drop = FALSE]
  # Among many samples, the bounds that absent signatures would have if present hide the rest.
  possible <- bounds$possible[, chosen, drop = FALSE]
  upper <- bounds$upper[, chosen, drop = FALSE] * (few | possible)
  signs <- rowSums(shares) + rowSums(upper * possible, na.rm = TRUE) / 100
  weights <- cbind(signs + is_short(signs))
  rows <- pick_signatures(signatures, weights, if (few) 25 else 12, environment())
  cells <- long_form(shares[rows, , drop = FALSE])
  cells$lower <- as.vector(bounds$lower[rows, chosen])
  cells$upper <- as.vector(upper[rows, ])
  cells$biased <- is_strand_biased(strand_bias, cells$column, cells$row, environment())
  draw <- if (few) intervals_by_sample else intervals_by_signature
  draw(all_rows$info, cells, all_rows$colours, sample_titles(x)) +
    caption(
      paste("Lines are", format_percent(x$intervals$level, 3L), "intervals."),
      if (!is.null(strand_bias)) "A star marks a signature whose expected strand bias was found.",
      not_shown(nrow(shares) - length(rows), all_rows$noun)
    )
}

# Of a short reference, the absent signatures are shown too.
is_short <- function(signatures) {
  length(signatures) <= 12
}

sample_titles <- function(fit) {
  titles <- paste0(fit$samples$sample, "\n", format_count(fit$samples$mutations), " mutations")
  stats::setNames(titles, fit$samples$sample)
}

sample_panels <- function(info, titles, room) {
  list(
    ggplot2::facet_wrap(ggplot2::vars(.data$column), labeller = ggplot2::as_labeller(titles)),
    ggplot2::scale_x_continuous(
      scale_title("share"), labels = percent_labels, expand = from_zero(room), n.breaks = 4
    ),
    ggplot2::expand_limits(x = c(0, 0.1)),
    signature_axis(info),
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1.2, "lines"))
  )
}

intervals_by_sample <- function(info, cells, colours, titles) {
  ggplot2::ggplot(cells, ggplot2::aes(.data$value, .data$row)) +
    ggplot2::geom_col(ggplot2::aes(fill = .data$row), width = 0.7, orientation = "y") +
    ggplot2::geom_errorbar(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper),
      width = 0.3, linewidth = 0.4, colour = ink, orientation = "y", na.rm = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(pmax(.data$upper, .data$value) + 0.05 * max(cells$upper, 0.1, na.rm = TRUE)),
      cells[cells$biased, ],
      shape = 8, colour = ink
    ) +
    ggplot2::scale_fill_manual(values = colours, guide = "none") +
    sample_panels(info, titles, 0.05)
}

intervals_by_signature <- function(info, cells, colours, titles) {
  n <- nlevels(cells$column)
  # Up to 20 samples keep their order and their names.
  named <- if (n <= 20) seq_len(n)
  cells$x <- as.integer(cells$column)
  if (is.null(named)) cells$x[order(cells$row, cells$value, cells$upper)] <- seq_len(n)
  ggplot2::ggplot(cells, ggplot2::aes(.data$x, .data$value)) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper, colour = .data$row),
      linewidth = min(max(40 / n, 0.2), 1), na.rm = TRUE
    ) +
    ggplot2::geom_point(size = min(max(60 / n, 0.4), 1.5), colour = ink, shape = 16) +
    ggplot2::geom_point(
      ggplot2::aes(y = pmax(.data$upper, .data$value) * 1.08), cells[cells$biased, ],
      shape = 8, size = 1, stroke = 0.3, colour = ink
    ) +
    ggplot2::facet_wrap(ggplot2::vars(.data$row), scales = "free_y") +
    ggplot2::scale_colour_manual(values = colours, guide = "none") +
    ggplot2::scale_x_continuous(
      if (is.null(named)) paste0(count_of(n, "sample"), ", sorted in each panel"),
      breaks = as.integer(named), labels = levels(cells$column)[named]
    ) +
    ggplot2::scale_y_continuous(scale_title("share"), labels = percent_labels, limits = c(0, NA)) +
    theme_sigsift() +
    hide("panel.grid.major.x") +
    ggplot2::theme(axis.text.x = upright_names(4 * n))
}

#' @rdname plot_intervals
#' @export
plot_presence <- function(x, samples = NULL, signatures = NULL, by = c("signature", "process")) {
  x <- first_type(x)
  check_class(x, "sigsift_fit", "fit_signatures")
  chosen <- pick(samples, colnames(x$catalog), "samples")
  all_rows <- plot_rows(x, rlang::arg_match(by))
  calls <- plot_calls(x, all_rows$noun)
  shares <- all_rows$shares[unique(calls$signature), chosen, drop = FALSE]
  if (nrow(shares) == 0) abort_input("No signature of {.arg x} belongs to a known process.")
  calls$row <- factor(calls$signature, rownames(shares))
  calls$column <- factor(calls$sample, colnames(shares))
  calls <- calls[!is.na(calls$column), ]
  calls$value <- shares[cbind(calls$row, calls$column)]
  calls$call <- factor(calls$call, names(call_colours))

  signs <- table(calls$row[calls$call %in% c("present", "uncertain")])
  weights <- cbind(c(signs) + rowSums(shares) + is_short(signs))
  shown <- rownames(shares)[pick_signatures(signatures, weights, 30, environment())]
  calls$row <- factor(calls$row, shown)
  calls <- calls[!is.na(calls$row), ]
  note <- not_shown(nrow(shares) - length(shown), all_rows$noun)
  if (length(chosen) > most_sample_panels) {
    return(presence_by_signature(all_rows$info, calls, note))
  }
  numbers <- switch(x$settings$method,
    bayes = "probability of presence",
    "part of the resamples that used the signature"
  )
  note <- c(paste0("Numbers are the ", numbers, "."), note)
  presence_by_sample(all_rows$info, calls, sample_titles(x), note)
}

call_legend <- function() {
  list(
    ggplot2::scale_fill_manual(NULL, values = call_colours, limits = names(call_colours)),
    ggplot2::theme(legend.position = "bottom")
  )
}

presence_by_sample <- function(info, calls, titles, note) {
  calls$label <- ifelse(is.na(calls$probability), "", sprintf("%.2f", calls$probability))
  crowded <- nlevels(calls$row) > 12 || nlevels(calls$column) > 3
  # Where no share could have been detected, the bar spans the panel.
  calls$limit <- ifelse(is.na(calls$detection_limit), Inf, calls$detection_limit)
  ggplot2::ggplot(calls, ggplot2::aes(.data$value, .data$row)) +
    ggplot2::geom_segment(
      ggplot2::aes(0, xend = .data$limit, yend = .data$row),
      colour = "#E4E4E4", linewidth = if (crowded) 3 else 6
    ) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = 0, yend = .data$row), colour = muted_ink, linewidth = 0.3
    ) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$call), shape = 21, size = 3, stroke = 0.3, show.legend = TRUE
    ) +
    ggplot2::geom_text(
      ggplot2::aes(Inf, label = .data$label), hjust = 1, size = 3, colour = muted_ink
    ) +
    sample_panels(info, titles, 0.25) +
    ggplot2::coord_cartesian(clip = "off") +
    call_legend() +
    ggplot2::theme(
      axis.text.y.left = ggplot2::element_text(margin = ggplot2::margin(r = 7)),
      panel.spacing.x = ggplot2::unit(2.2, "lines")
    ) +
    caption("Shares within the grey bars could have been missed.", note)
}

presence_by_signature <- function(info, calls, note) {
  n <- nlevels(calls$column)
  tally <- as.data.frame(table(row = calls$row, call = calls$call))
  limits <- replace(calls$detection_limit, is.na(calls$detection_limit), Inf)
  limits <- tapply(limits, calls$row, stats::median)
  limits <- data.frame(
    row = names(limits), label = ifelse(is.finite(limits), format_percent(limits), "none")
  )
  ggplot2::ggplot(tally, ggplot2::aes(.data$Freq / n, .data$row)) +
    ggplot2::geom_col(
      ggplot2::aes(fill = .data$call),
      position = ggplot2::position_stack(reverse = TRUE), width = 0.75, orientation = "y"
    ) +
    ggplot2::geom_text(
      ggplot2::aes(1.02, label = .data$label), limits, hjust = 0, size = 3, colour = muted_ink
    ) +
    ggplot2::scale_x_continuous(
      paste("Part of", count_of(n, "sample")),
      labels = percent_labels, breaks = 0:4 / 4, expand = from_zero(0.1)
    ) +
    signature_axis(info) +
    call_legend() +
    caption("At the right is the median detection limit.", note)
}
