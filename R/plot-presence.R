#' @rdname plot_intervals
#' @export
plot_presence <- function(x, samples = NULL, signatures = NULL, by = c("signature", "process"),
                          groups = NULL) {
  fit <- first_type(x)
  check_class(fit, "sigsift_fit", "fit_signatures", "x")
  all_rows <- plot_rows(fit, rlang::arg_match(by))
  shown <- plot_samples(fit, groups, samples, environment())
  few <- length(shown$chosen) <= most_sample_panels
  found <- plot_calls(x, all_rows)
  if (nrow(found$call) == 0) abort_input("No signature of {.arg x} belongs to a known process.")
  found <- lapply(found, function(values) values[, shown$chosen, drop = FALSE])

  signs <- rowSums(found$call == "present")
  if (few || all(signs == 0)) {
    is_likely <- found$probability > call_thresholds[["absent"]]
    signs <- signs + rowSums(found$value + is_likely / 100, na.rm = TRUE) + is_short(signs)
  }
  rows <- pick_signatures(signatures, signs, 25, environment())
  calls <- long_form(found$value[rows, , drop = FALSE])
  calls[names(found)] <- lapply(found, function(values) as.vector(values[rows, ]))
  calls$call <- factor(calls$call, names(call_colours))
  notes <- c(not_shown(length(signs) - length(rows), all_rows$noun), shown$note)
  if (!few) {
    return(presence_by_signature(calls, shown$groups, notes))
  }
  numbers <- switch(fit$settings$method,
    bayes = "probability of presence",
    "part of the resamples that used the signature"
  )
  notes <- c(paste0("Numbers are the ", numbers, "."), notes)
  presence_by_sample(all_rows$info, calls, sample_titles(fit, shown$chosen, shown$groups), notes)
}

# Matrices of rows by samples: the share as `value`, the `call`, its `probability` and, where the
# method has one, the detection `limit`, which is infinite if no share would do.
plot_calls <- function(x, rows) {
  fit <- first_type(x)
  table <- if (rows$noun == "signature") presence(fit) else processes(x)
  names <- intersect(table[[rows$noun]], rownames(rows$shares))
  shares <- rows$shares[names, , drop = FALSE]
  in_rows <- function(values) {
    array(values[table[[rows$noun]] %in% names], dim(shares), dimnames(shares))
  }
  limit <- if (rows$noun == "signature") {
    in_rows(table$detection_limit)
  } else {
    fit$posterior$sums$detection_limit[names, , drop = FALSE]
  }
  found <- c(list(value = shares), lapply(table[c("call", "probability")], in_rows))
  if (!is.null(limit)) found$limit <- replace(limit, is.na(limit), Inf)
  found
}

call_legend <- function() {
  list(
    ggplot2::scale_fill_manual(NULL, values = call_colours, limits = names(call_colours)),
    legends_below()
  )
}

presence_by_sample <- function(info, calls, titles, notes) {
  calls$label <- ifelse(is.na(calls$probability), "", sprintf("%.2f", calls$probability))
  crowded <- nlevels(calls$row) > 12 || nlevels(calls$column) > 3
  has_limits <- !is.null(calls[["limit"]])
  ggplot2::ggplot(calls, ggplot2::aes(.data$value, .data$row)) +
    (if (has_limits) {
      ggplot2::geom_segment(
        ggplot2::aes(0, xend = .data$limit, yend = .data$row),
        colour = "#E4E4E4", linewidth = if (crowded) 3 else 6
      )
    }) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = 0, yend = .data$row),
      colour = muted_ink, linewidth = 0.3
    ) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$call),
      shape = 21, size = 2.6, stroke = 0.3, show.legend = TRUE
    ) +
    ggplot2::geom_text(
      ggplot2::aes(Inf, label = .data$label),
      hjust = 1, size = 2.5, colour = muted_ink
    ) +
    sample_panels(info, titles, 0.35) +
    ggplot2::coord_cartesian(clip = "off") +
    call_legend() +
    ggplot2::theme(
      axis.text.y.left = ggplot2::element_text(margin = ggplot2::margin(r = 7)),
      panel.spacing.x = ggplot2::unit(1.6, "lines")
    ) +
    caption(if (has_limits) "Shares within the grey bars could have been missed.", notes)
}

# A bar for each row and group, divided among the calls.
presence_by_signature <- function(calls, groups, notes) {
  if (nlevels(groups) > most_axis_names) {
    notes <- c(paste(count_of(nlevels(groups), "group"), "are too many to draw apart."), notes)
  }
  if (!nlevels(groups) %in% 2:most_axis_names) groups <- factor(rep(1, nlevels(calls$column)))
  rows <- levels(calls$row)
  tally <- table(call = calls$call, row = calls$row, group = groups[calls$column])
  bars <- as.data.frame(proportions(tally, c("row", "group")), responseName = "part")
  width <- 0.9
  ends <- as.vector(apply(matrix(bars$part, nlevels(calls$call)), 2, cumsum))
  bars$xmax <- as.integer(bars$group) + width * (ends - 0.5)
  bars$xmin <- bars$xmax - width * bars$part
  bars$ymin <- -as.integer(bars$row) - 0.4
  bars$ymax <- bars$ymin + 0.8
  # Many groups need the room, and share no limit.
  has_limits <- !is.null(calls[["limit"]]) && nlevels(groups) <= 4
  limits <- if (has_limits) tapply(calls$limit, calls$row, stats::median)
  # The limits take a third of a narrow figure.
  x_axis <- group_axis(groups, panels = if (has_limits) 1.5 else 1)
  if (nlevels(groups) == 1) x_axis <- part_axis(length(groups), width)
  ggplot2::ggplot(bars[bars$part > 0, ]) +
    ggplot2::geom_rect(rect_corners(fill = .data$call), show.legend = TRUE) +
    ggplot2::scale_y_continuous(
      NULL,
      breaks = -seq_along(rows), labels = rows, expand = ggplot2::expansion(add = 0.1),
      sec.axis = if (is.null(limits)) {
        ggplot2::waiver()
      } else {
        ggplot2::dup_axis(name = "Median detection limit", labels = unname(format_limit(limits)))
      }
    ) +
    theme_sigsift() +
    small_axes() +
    x_axis +
    call_legend() +
    hide("panel.grid.major") +
    ggplot2::theme(axis.text.y = ggplot2::element_text(size = names_size(length(rows)))) +
    caption(if (nlevels(groups) > 1) "Each bar is all the samples of a group.", notes)
}

part_axis <- function(samples, width) {
  parts <- 0:4 / 4
  ggplot2::scale_x_continuous(
    paste("Part of", count_of(samples, "sample")),
    breaks = 1 + width * (parts - 0.5), labels = percent_labels(parts), expand = c(0.01, 0)
  )
}
