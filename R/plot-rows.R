# The rows of a plot: a fit's signatures, or their sums by process.

# Each row's `shares`, its colour, the `info` that labels it, and the `noun` for one.
plot_rows <- function(x, by) {
  shares <- exposures(x, "share", by)
  colours <- (if (by == "process") process_colours else signature_colours)(rownames(shares))
  list(shares = shares, info = if (by == "signature") fit_info(x), colours = colours, noun = by)
}

# The `chosen` samples, by number, and their `groups`. A `note` counts those in no group.
plot_samples <- function(x, groups, samples, call) {
  chosen <- pick(samples, colnames(x$catalog), "samples", call = call)
  groups <- sample_groups(groups, x$catalog, allow_na = TRUE, call = call) %||% x$groups
  grouped <- setdiff(chosen, which(is.na(groups)))
  if (length(grouped) == 0) abort_input("{.arg groups} is NA for every sample.", call)
  list(
    chosen = grouped, groups = if (!is.null(groups)) factor(groups[grouped]),
    note = not_shown(length(chosen) - length(grouped), "ungrouped sample")
  )
}

# As plot_samples(), with the chosen `values`, rows by samples, and the `rest` of each sample.
# `most` is a number of rows, or a function of the groups that gives it.
exposures_to_plot <- function(x, scale, by, groups, signatures, samples, most,
                              call = caller_env()) {
  x <- first_type(x, call)
  check_model(x, call)
  all_rows <- plot_rows(x, by)
  shown <- plot_samples(x, groups, samples, call)
  values <- exposures(x, scale, by)[, shown$chosen, drop = FALSE]
  if (is.function(most)) most <- most(shown$groups)
  rows <- pick_signatures(signatures, rowSums(as_shares(values)), most, call)
  c(shown, list(
    values = values[rows, , drop = FALSE], rest = colSums(values[-rows, , drop = FALSE]),
    mutations = colSums(x$catalog)[shown$chosen], colours = all_rows$colours[rows],
    info = all_rows$info, hidden = not_shown(sum(rowSums(values)[-rows] > 0), paste("other", by))
  ))
}

# The rows that were asked for, or else up to `most` of the largest, in the reference's order.
pick_signatures <- function(signatures, sizes, most, call) {
  if (!is.null(signatures)) {
    return(pick(signatures, names(sizes), "signatures", call = call))
  }
  sort(utils::head(order(-sizes), max(min(most, sum(sizes > 0)), 1)))
}

# Signatures down the y axis, each with its cause where `info` knows one.
signature_axis <- function(info) {
  with_cause <- function(names) {
    cause <- causes_of(as.character(names), info)
    # Few rows have room for two lines each.
    if (length(names) <= 12) cause <- sub("^(?=.{25})(.{1,28}) ", "\\1\n", cause, perl = TRUE)
    ifelse(cause %in% c(NA, "Unknown"), names, paste0(cause, "  |  ", names))
  }
  list(
    ggplot2::scale_y_discrete(NULL, limits = rev, labels = with_cause),
    theme_sigsift(), small_axes(), hide("panel.grid.major.y")
  )
}

# Groups along the x axis, at 1, 2 and so on, each with its size. Too many to name are counted.
group_axis <- function(groups, panels = 1) {
  n <- nlevels(groups)
  named <- if (n <= most_axis_names) seq_len(n)
  sizes <- paste0("(", format_count(tabulate(groups)), ")")
  titles <- paste(group_labels(groups), sizes, sep = "\n")
  if (!are_level(titles, panels)) titles <- paste(group_labels(groups), sizes)
  list(
    ggplot2::scale_x_continuous(
      if (is.null(named)) count_of(n, "group"),
      breaks = as.integer(named), labels = titles[named],
      limits = c(0.4, n + 0.6), expand = c(0, 0),
      guide = ggplot2::guide_axis(check.overlap = n > 32)
    ),
    ggplot2::theme(axis.text.x = axis_names(titles, panels))
  )
}
