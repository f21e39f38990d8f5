# Where COSMIC's plots put each channel, and in which colour.

strand_names <- c(T = "Transcribed", U = "Untranscribed", B = "Both strands", N = "Intergenic")
strand_colours <- stats::setNames(c("#1F6FB2", "#E32926", "#8E6BBF", "#BDBDBD"), strand_names)

# What both the ggplots and the report's SVG draw. `bars` has each channel's position, width, class
# colour and fill; `classes` are the bands, and `headings` the text above them, on two lines if some
# are `raised`. Of the `slots` along the axis, those in `ticks` are labelled.
channel_layout <- function(channels) {
  entry <- type_entry(channel_type(channels))
  if (length(entry$channels) > 0) channels <- entry$channels
  if (is.null(entry$drawing)) entry <- layout_from_labels(channels)
  drawing <- entry$drawing
  slot <- drawing$slot %||% channels
  slot <- match(slot, unique(slot))
  class <- factor(entry$classes, unique(entry$classes))
  per_slot <- length(channels) / max(slot)
  width <- (if (per_slot > 1) 0.84 else 0.7) / per_slot
  offset <- data.table::rowid(slot) - (per_slot + 1) / 2
  classes <- data.frame(
    name = levels(class), colour = unname(drawing$colours),
    from = c(tapply(slot, class, min)) - 0.4, to = c(tapply(slot, class, max)) + 0.4
  )
  stranded <- !is.null(drawing$strand)
  fill <- if (stranded) droplevels(factor(strand_names[drawing$strand], strand_names)) else class
  labelled <- seq(1, max(slot), by = ceiling(max(slot) / 120))
  list(
    bars = data.frame(
      channel = channels, x = slot + offset * width, width = width, colour = classes$colour[class],
      fill = fill
    ),
    fills = if (stranded) strand_colours else stats::setNames(classes$colour, classes$name),
    stranded = stranded, classes = classes, slots = max(slot),
    ticks = data.frame(x = labelled, label = drawing$tick[match(labelled, slot)]),
    headings = data.frame(
      x = c((classes$from + classes$to) / 2, unname(drawing$groups)),
      label = c(drawing$heading %||% classes$name, names(drawing$groups)),
      raised = rep(c(FALSE, TRUE), c(nrow(classes), length(drawing$groups)))
    ),
    title = drawing$title, upright = drawing$upright %||% TRUE, family = drawing$family %||% "mono"
  )
}

# Labels such as 2:het:>1Mb fall into classes by what precedes their last colon.
layout_from_labels <- function(channels) {
  classes <- sub(":[^:]*$", "", channels)
  runs <- length(rle(classes)$values)
  if (runs > min(12, length(channels) / 2) || runs != length(unique(classes))) {
    classes[] <- ""
    return(list(classes = classes, drawing = list(tick = channels, colours = accent)))
  }
  list(
    classes = classes,
    drawing = list(tick = sub("^.*:", "", channels), family = "", colours = distant_colours(runs))
  )
}

# The x axis, with a band of each class's colour along the top of every panel.
channel_axis <- function(layout) {
  size <- ggplot2::rel(if (layout$slots > 50) 0.75 else 1)
  headings <- layout$headings
  if (any(headings$raised)) {
    headings$label <- sprintf(ifelse(headings$raised, "%s\n ", " \n%s"), headings$label)
  }
  list(
    if (nrow(layout$classes) > 1) {
      ggplot2::geom_segment(
        ggplot2::aes(.data$from, Inf, xend = .data$to, yend = Inf, colour = I(.data$colour)),
        layout$classes,
        linewidth = 4, inherit.aes = FALSE
      )
    },
    ggplot2::scale_x_continuous(
      layout$title,
      breaks = layout$ticks$x, labels = layout$ticks$label, expand = ggplot2::expansion(add = 0.2),
      sec.axis = ggplot2::dup_axis(name = NULL, breaks = headings$x, labels = headings$label)
    ),
    theme_sigsift(),
    hide("panel.grid.major.x"),
    ggplot2::theme(
      axis.text.x.bottom = ggplot2::element_text(
        angle = 90 * layout$upright, vjust = 0.5, hjust = if (layout$upright) 1 else 0.5,
        size = size, family = layout$family
      ),
      axis.text.x.top = ggplot2::element_text(face = "bold", colour = ink),
      strip.text.y = ggplot2::element_text(angle = 0),
      legend.position = "bottom"
    )
  )
}
