# Up to this many samples get a panel each; for more, the signatures do.
most_sample_panels <- 6L

#' Plot intervals and calls
#'
#' * `plot_intervals()` draws each share with its interval. Up to 6 samples get a panel each. For
#'   more, each signature gets a panel, in which the samples are sorted by its share.
#' * `plot_presence()` draws, for up to 6 samples, each share with its call, its probability and its
#'   detection limit. For more, it draws how often each signature gets each call, in each of up to
#'   60 groups.
#'
#' One sample fits a journal's column of 3.4 inches; panels of several samples need two columns.
#'
#' @param x A fit. For `plot_intervals()`, one by `"em"` or `"nnls"` needs [bootstrap_fit()] first.
#'   Of a joint fit, the first type is drawn; pick another with `$`.
#' @inheritParams plot_exposures
#' @param samples Names or numbers of the samples to show; `NULL` is all.
#' @param signatures Names of the signatures to show. `NULL` leaves out those for which there is no
#'   sign in any sample, unless the reference is short. For more than 6 samples, `plot_presence()`
#'   shows only those that are present in some. Name one to see its detection limit.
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
  # A signature may well be there, and yet have no share in the estimate.
  signs <- rowSums(shares) + rowSums(bounds$possible[, chosen, drop = FALSE], na.rm = TRUE) / 1000
  rows <- pick_signatures(signatures, signs + is_short(signs), if (few) 25 else 12, environment())
  cells <- long_form(shares[rows, , drop = FALSE])
  cells$lower <- as.vector(bounds$lower[rows, chosen])
  cells$upper <- as.vector(bounds$upper[rows, chosen])
  known_as <- all_rows$info$known_as[match(cells$row, all_rows$info$signature)]
  cells$biased <- is_strand_biased(strand_bias, cells$column, cells$row, known_as, environment())
  plot <- if (few) {
    intervals_by_sample(all_rows$info, cells, all_rows$colours, sample_titles(x, chosen))
  } else {
    intervals_by_signature(cells)
  }
  plot +
    caption(
      paste("Lines are", format_percent(x$intervals$level, 3L), "intervals."),
      if (!is.null(strand_bias)) "A star marks a signature whose expected strand bias was found.",
      not_shown(nrow(shares) - length(rows), all_rows$noun)
    )
}

# The `lower` and `upper` bounds of the `rows`, and whether each is `possible` in each sample.
plot_bounds <- function(x, rows) {
  if (rows$noun == "signature") {
    return(c(x$intervals[c("lower", "upper")], list(possible = is_possible(x))))
  }
  found <- process_findings(x, NULL, NULL)
  # What is unknown has a share, but no bounds.
  in_rows <- function(values) values[match(rownames(rows$shares), rownames(values)), , drop = FALSE]
  list(
    lower = in_rows(found$lower), upper = in_rows(found$upper),
    possible = rows$shares > 0 | in_rows(found$probability) > call_thresholds[["absent"]]
  )
}

# Of a short reference, the absent signatures are shown too.
is_short <- function(signatures) {
  length(signatures) <= 12
}

# Each sample's `name`, and a `note` of its size and group.
sample_titles <- function(fit, chosen, groups = NULL) {
  sizes <- vapply(fit$samples$mutations[chosen], count_of, "", "mutation")
  list(
    name = fit$samples$sample[chosen],
    note = if (is.null(groups)) sizes else paste0(sizes, "\n", groups)
  )
}

sample_panels <- function(info, titles, room) {
  strips <- stats::setNames(paste0(wrap_names(titles$name), "\n", titles$note), titles$name)
  list(
    if (length(strips) == 1) {
      ggplot2::labs(title = titles$name, subtitle = titles$note)
    } else {
      ggplot2::facet_wrap(ggplot2::vars(.data$column), labeller = ggplot2::as_labeller(strips))
    },
    ggplot2::scale_x_continuous(
      scale_title("share"),
      labels = percent_labels, expand = from_zero(room), guide = thinned_axis(),
      breaks = function(range) pretty(pmin(range, 1), 3)
    ),
    ggplot2::expand_limits(x = c(0, 0.1)),
    # Two rows of panels leave no room for the causes.
    signature_axis(if (length(strips) <= 3) info),
    narrow_panels()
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

intervals_by_signature <- function(cells) {
  n <- nlevels(cells$column)
  # Up to 12 samples keep their order and their names.
  named <- if (n <= 12) seq_len(n)
  names <- if (!is.null(named)) short_names(levels(cells$column)) else character()
  cells$x <- as.integer(cells$column)
  if (is.null(named)) cells$x[order(cells$row, cells$value, cells$upper)] <- seq_len(n)
  ggplot2::ggplot(cells, ggplot2::aes(.data$x, .data$value)) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      colour = pale_accent, linewidth = min(max(40 / n, 0.2), 1), na.rm = TRUE,
      # Solid lines would pile up, and show only the widest intervals.
      alpha = min(max(400 / n, 0.04), 1)
    ) +
    ggplot2::geom_point(size = min(max(60 / n, 0.4), 1.5), colour = ink, shape = 16) +
    ggplot2::geom_point(
      ggplot2::aes(y = pmax(.data$upper, .data$value) * 1.08), cells[cells$biased, ],
      shape = 8, size = 1, stroke = 0.3, colour = ink
    ) +
    ggplot2::scale_x_continuous(
      if (is.null(named)) paste0(count_of(n, "sample"), ", sorted in each panel"),
      breaks = as.integer(named), labels = names
    ) +
    ggplot2::scale_y_continuous(
      scale_title("share"),
      labels = percent_labels, limits = c(0, NA), n.breaks = 3
    ) +
    theme_sigsift() +
    row_panels(length(named)) +
    hide("panel.grid.major.x") +
    ggplot2::theme(axis.text.x = axis_names(names, panels_across(length(named))))
}
