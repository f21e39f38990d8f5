# Figures with the samples along x, at 1, 2 and so on, and a stack of panels: the tracks.

# A track's y runs from 0 to `top`, and it is `height` times as high as the main one.
# `layers(place)` gives its layers, each of whose data must go through `place()`.
new_track <- function(layers, height = 1, top = 1, title = "", breaks = NULL, labels = NULL) {
  list(layers = layers, height = height, top = top, title = title, breaks = breaks, labels = labels)
}

# `tracks` is a named list from top to bottom, with one named `main`, which keeps its own units.
# The panels share one y scale, so each of the others is moved to a stretch of its own.
track_plot <- function(tracks, samples, groups = NULL) {
  tracks <- Filter(Negate(is.null), tracks)
  spans <- tracks$main$top * vapply(tracks, `[[`, 0, "height")
  starts <- 2 * max(spans) * (seq_along(tracks) - match("main", names(tracks)))
  panels <- factor(names(tracks), names(tracks))
  move <- function(y, i) starts[i] + y * (spans[[i]] / tracks[[i]]$top)
  layers <- lapply(seq_along(tracks), function(i) {
    tracks[[i]]$layers(function(data) {
      heights <- intersect(names(data), c("y", "yend", "ymin", "ymax"))
      data[heights] <- lapply(data[heights], move, i)
      data$track <- rep(panels[i], nrow(data))
      data
    })
  })
  ranges <- data.frame(y = unname(c(starts, starts + spans)), track = panels)
  titles <- vapply(tracks, `[[`, "", "title")
  labels <- unlist(lapply(tracks, `[[`, "labels"), use.names = FALSE)
  ggplot2::ggplot() +
    theme_sigsift() +
    small_axes() +
    legends_below() +
    c(layers[panels == "main"], layers[panels != "main"]) +
    ggplot2::geom_blank(ggplot2::aes(y = .data$y), ranges) +
    ggplot2::facet_grid(
      ggplot2::vars(.data$track),
      scales = "free_y", space = "free_y", switch = "y", labeller = ggplot2::as_labeller(titles)
    ) +
    ggplot2::scale_y_continuous(
      NULL,
      breaks = unlist(lapply(seq_along(tracks), function(i) move(tracks[[i]]$breaks, i))),
      labels = labels, expand = c(0, 0)
    ) +
    sample_axis(samples, groups) +
    hide("panel.grid.major.x", if (all(titles == "")) "strip.text.y.left") +
    ggplot2::theme(
      strip.placement = "outside", panel.spacing.y = ggplot2::unit(4, "pt"),
      strip.switch.pad.grid = ggplot2::unit(0, "pt"),
      strip.text = ggplot2::element_text(
        face = "plain", hjust = 0.5, size = ggplot2::rel(0.75), margin = ggplot2::margin(r = 3)
      ),
      axis.text.y = ggplot2::element_text(size = names_size(1.2 * length(labels) + 16))
    )
}

# Samples are named below, and `groups`, whose samples stand together, above.
sample_axis <- function(samples, groups) {
  n <- length(samples)
  named <- if (n <= most_axis_names) seq_len(n)
  labels <- if (!is.null(named)) short_names(samples) else character()
  above <- if (!is.null(groups)) group_names(groups)
  title <- c(count_of(n, "sample"), if (!is.null(groups)) count_of(nlevels(groups), "group"))
  list(
    ggplot2::scale_x_continuous(
      if (is.null(named)) paste(title, collapse = " in "),
      breaks = as.integer(named), labels = labels, expand = c(0, 0), guide = thinned_axis(),
      sec.axis = if (is.null(above)) {
        ggplot2::waiver()
      } else {
        ggplot2::dup_axis(name = NULL, breaks = above$x, labels = above$labels)
      }
    ),
    ggplot2::expand_limits(x = c(0.5, n + 0.5)),
    ggplot2::theme(
      axis.text.x = axis_names(labels),
      axis.text.x.top = axis_names(as.character(above$labels), top = TRUE)
    )
  )
}

# The groups' `labels`, each one's `middle`, and the `x` of its label: as near to that as the others
# allow. NULL for too many groups.
group_names <- function(groups) {
  k <- nlevels(groups)
  if (k > most_axis_names) {
    return(NULL)
  }
  n <- length(groups)
  sizes <- tabulate(groups)
  middle <- cumsum(sizes) - (sizes - 1) / 2
  labels <- group_labels(groups)
  lines <- max(lengths(strsplit(labels, "\n", fixed = TRUE)))
  letters <- if (are_level(labels)) longest_line(labels) + 1 else 1.3 * lines
  room <- n * min(letters / column_letters[["axis"]], 1 / k)
  packed <- 0.5 + room * (seq_len(k) - 0.5)
  shifts <- stats::isoreg(middle - packed)$yf
  list(labels = labels, middle = middle, x = packed + pmin(pmax(shifts, 0), n - k * room))
}

# A band in alternating shades, with a line from each group to its name.
group_track <- function(groups) {
  if (is.null(groups)) {
    return(NULL)
  }
  names <- group_names(groups)
  has_lines <- any(abs(names$x - names$middle) > tabulate(groups) / 3)
  band <- runs_of(groups)
  band$ymin <- 0
  band$ymax <- 1
  top <- if (has_lines) 5 else 1
  shades <- rep_len(c(ink, "#B0B0B0"), nrow(band))
  new_track(height = 0.025 * top, top = top, function(place) {
    list(
      ggplot2::geom_rect(rect_corners(), place(band), fill = shades),
      if (has_lines) {
        lines <- data.frame(x = names$middle, y = 1, xend = names$x, yend = top)
        ggplot2::geom_segment(segment_ends(), place(lines), colour = muted_ink, linewidth = 0.15)
      }
    )
  })
}

group_borders <- function(groups, place, colour) {
  if (nlevels(groups) %in% 2:most_axis_names) {
    lines <- place(data.frame(x = utils::head(cumsum(tabulate(groups)), -1) + 0.5))
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data$x), lines, colour = colour, linewidth = 0.2)
  }
}

# The stretches of samples with one `value`. A shape thinner than a pixel would fade, so each
# reaches under the next.
runs_of <- function(values) {
  n <- length(values)
  firsts <- which(!duplicated(data.table::rleid(values)))
  ends <- pmin(pmax(c(firsts[-1], n + 1), firsts + n / 300), n + 1)
  data.frame(xmin = firsts - 0.5, xmax = ends - 0.5, value = values[firsts])
}

rect_corners <- function(...) {
  ggplot2::aes(xmin = .data$xmin, xmax = .data$xmax, ymin = .data$ymin, ymax = .data$ymax, ...)
}

segment_ends <- function() {
  ggplot2::aes(.data$x, .data$y, xend = .data$xend, yend = .data$yend)
}

# Bars at `x`, from `ymin` to `ymax`, of each `row`. Bars thinner than a pixel would fade, so many
# become one outline per row, each over the last.
sample_bars <- function(cells, mapping = NULL, ...) {
  with_mapping <- function(base) replace(base, names(mapping), mapping)
  if (max(cells$x) <= 150) {
    cells$xmin <- cells$x - 0.44
    cells$xmax <- cells$x + 0.44
    return(ggplot2::geom_rect(with_mapping(rect_corners()), cells, ...))
  }
  cells <- cells[order(cells$row, cells$x), ]
  bottom <- min(cells$ymin)
  # An empty bar would tint the edge of the one that covers it.
  cells$ymax[cells$ymax == cells$ymin] <- bottom
  run <- data.table::rleid(cells$row, cells$ymax)
  corners <- rbind(which(!duplicated(run)), which(!duplicated(run, fromLast = TRUE)))
  steps <- list2DF(lapply(cells, `[`, c(corners)))
  steps$x <- steps$x + c(-0.5, 0.5)
  steps$ymin <- bottom
  outline <- ggplot2::aes(
    .data$x,
    ymin = .data$ymin, ymax = .data$ymax, group = -as.integer(.data$row)
  )
  ggplot2::geom_ribbon(with_mapping(outline), steps, ...)
}

# Counts per megabase where every sample's territory has a known size, and else as they are.
burden_units <- function(catalog, samples) {
  megabases <- megabases_of(catalog)[samples]
  if (anyNA(megabases)) list(size = 1, unit = NULL) else list(size = megabases, unit = "per Mb")
}

# The mutations of the `samples`, on a logarithmic axis.
burden_track <- function(catalog, samples) {
  units <- burden_units(catalog, samples)
  logs <- log10(unname(colSums(catalog))[samples] / units$size)
  ends <- if (any(is.finite(logs))) range(logs, finite = TRUE) else c(0, 1)
  bottom <- min(ceiling(ends[1] - 1.1), floor(ends[2]) - 2)
  top <- ends[2] - bottom
  powers <- seq(1, top, by = if (top < 3) 1 else 2)
  bars <- data.frame(x = seq_along(logs), ymin = 0, ymax = pmax(logs - bottom, 0), row = 1)
  new_track(
    function(place) sample_bars(place(bars), fill = muted_ink),
    height = 0.3, top = top, title = paste(c("Mutations", units$unit), collapse = "\n"),
    breaks = powers, labels = count_labels(10^(bottom + powers))
  )
}
