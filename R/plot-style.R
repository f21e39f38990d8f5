# What all plots share. ggplot2 is called with `::`, so that it loads with the first plot.

ink <- "#252525"
muted_ink <- "#666666"
accent <- "#1F6FB2"
pale_accent <- "#6FA3D0"
alert <- "#D1352B"
call_colours <- c(present = accent, uncertain = "#F5B84A", absent = "#D4D4D4")

# Past this many, names on an axis would overlap.
most_axis_names <- 60L

# Text is laid out to fit a journal's column of 3.4 inches, which holds about this many letters of
# an axis, and of a caption or legend.
column_letters <- c(axis = 38, small = 58)

#' The style of sigsift's plots
#'
#' `theme_sigsift()` is the theme of every plot, and `signature_colours()` gives the colours of
#' signatures, for plots of your own.
#'
#' @param base_size Font size in points.
#' @param names Names of signatures. COSMIC's have the same colour in every plot. Others, in the
#'   order given, take colours that stand apart from those already in use.
#' @return A ggplot2 theme; a named character vector of colours.
#' @examples
#' signature_colours(c("SBS1", "SBS2", "SBS13", "mine"))
#' @export
theme_sigsift <- function(base_size = 11) {
  check_number(base_size, 1, 100)
  ggplot2::theme_minimal(base_size) + ggplot2::theme(
    text = ggplot2::element_text(colour = ink),
    plot.background = ggplot2::element_rect(fill = "white", colour = NA),
    plot.title = ggplot2::element_text(face = "bold", size = ggplot2::rel(1.05)),
    plot.subtitle = ggplot2::element_text(colour = muted_ink, size = ggplot2::rel(0.9)),
    plot.caption = ggplot2::element_text(colour = muted_ink, hjust = 0, size = ggplot2::rel(0.7)),
    plot.title.position = "plot",
    plot.caption.position = "plot",
    panel.grid.major = ggplot2::element_line(colour = "#E8E8E8", linewidth = 0.3),
    panel.grid.minor = ggplot2::element_blank(),
    strip.text = ggplot2::element_text(face = "bold", hjust = 0),
    strip.clip = "off",
    legend.key.size = ggplot2::unit(0.8, "lines")
  )
}

percent_labels <- function(x) {
  format_percent(x, 3L)
}

count_labels <- function(x) {
  format(x, big.mark = ",", scientific = FALSE, trim = TRUE, drop0trailing = TRUE)
}

scale_labels <- function(scale) {
  if (scale == "share") percent_labels else count_labels
}

scale_title <- function(scale) {
  if (scale == "share") "Share of mutations" else "Mutations"
}

from_zero <- function(room = 0.04) {
  ggplot2::expansion(mult = c(0, room))
}

# A caption's sentence on what a plot leaves out, or NULL.
not_shown <- function(n, unit) {
  if (n > 0) paste0("Not shown: ", count_of(n, unit), ".")
}

# On one line if it is short, else each sentence starts a line.
caption <- function(...) {
  sentences <- c(...)
  width <- column_letters[["small"]]
  text <- paste(sentences, collapse = " ")
  if (nchar(text) > width) text <- paste(strwrap(sentences, width + 1), collapse = "\n")
  ggplot2::labs(caption = if (nzchar(text)) text)
}

hide <- function(...) {
  do.call(ggplot2::theme, sapply(c(...), function(part) ggplot2::element_blank(), simplify = FALSE))
}

small_axes <- function() {
  ggplot2::theme(
    axis.text = ggplot2::element_text(size = ggplot2::rel(0.65)),
    axis.title = ggplot2::element_text(size = ggplot2::rel(0.75)),
    plot.margin = ggplot2::margin(5, 9, 5, 5)
  )
}

# The size in points at which `n` names fit side by side, but never too small to print.
names_size <- function(n, largest = 8) {
  max(min(175 / n, largest), 5.5)
}

# The text of an x axis with these `names`, in each of `panels` side by side: level where they fit,
# and else upright.
axis_names <- function(names, panels = 1, top = FALSE) {
  if (are_level(names, panels)) {
    return(ggplot2::element_text(angle = 0, hjust = 0.5, size = 8))
  }
  size <- names_size(length(names) * panels, 6.5)
  ggplot2::element_text(angle = 90, hjust = 1 - top, vjust = 0.5, size = size)
}

are_level <- function(names, panels = 1) {
  letters <- length(names) * (longest_line(names) + 1)
  panels * (letters + 6) <= column_letters[["axis"]] + 6
}

longest_line <- function(names) {
  max(nchar(unlist(strsplit(names, "\n", fixed = TRUE)), "width"), 0)
}

# Lines of up to 16 letters, which fit above a narrow panel.
wrap_names <- function(names) {
  gsub("(?=.{17})(.{5,15}[-_. ]|.{16})", "\\1\n", names, perl = TRUE)
}

# Long names would leave no height for the data, but only a few groups have room for more lines.
group_labels <- function(groups) {
  if (nlevels(groups) <= 8) wrap_names(levels(groups)) else levels(groups)
}

# Long names, such as TCGA's barcodes, lose as much of their end as leaves them distinct.
short_names <- function(names) {
  longest <- max(nchar(names), 0)
  width <- Find(function(width) !anyDuplicated(substr(names, 1, width)), 12:max(longest, 12))
  ifelse(nchar(names) > width + 4, paste0(substr(names, 1, width), "..."), names)
}

# Where even the smallest names collide, some are left out.
thinned_axis <- function() {
  ggplot2::guide_axis(check.overlap = TRUE)
}

# A panel for each `row`, with as many side by side as leave room for `n` names in each.
row_panels <- function(n, scales = "free_y") {
  list(
    ggplot2::facet_wrap(ggplot2::vars(.data$row), ncol = panels_across(n), scales = scales),
    small_axes(),
    ggplot2::theme(
      strip.text = ggplot2::element_text(
        size = ggplot2::rel(0.7), margin = ggplot2::margin(1, 0, 2, 0)
      ),
      panel.spacing.y = ggplot2::unit(3, "pt")
    )
  )
}

panels_across <- function(n) {
  max(min(24 %/% n, 3), 1)
}

narrow_panels <- function() {
  ggplot2::theme(
    panel.spacing.x = ggplot2::unit(1.2, "lines"),
    strip.text = ggplot2::element_text(size = ggplot2::rel(0.6))
  )
}

# Legends go below the panel, where their height does not depend on the figure's. The margin on the
# right makes up for the axis on the left, so that they are centred on the figure.
legends_below <- function() {
  ggplot2::theme(
    legend.position = "bottom", legend.box = "vertical", legend.box.just = "left",
    legend.box.margin = ggplot2::margin(r = 40), legend.margin = ggplot2::margin(t = 2),
    legend.box.spacing = ggplot2::unit(5, "pt"), legend.spacing.y = ggplot2::unit(2, "pt"),
    legend.spacing.x = ggplot2::unit(2, "pt"), legend.key.size = ggplot2::unit(8, "pt"),
    legend.title = ggplot2::element_text(size = 7, margin = ggplot2::margin(r = 5)),
    legend.text = ggplot2::element_text(size = 7, margin = ggplot2::margin(r = 3))
  )
}

# A legend with as many columns of `labels` as fit.
wrapped_legend <- function(labels, title = "", ...) {
  room <- column_letters[["small"]]
  width <- max(nchar(labels), 2, na.rm = TRUE) + 5
  ggplot2::guide_legend(
    ncol = max(min(room %/% width, length(labels)), 1),
    title.position = if (nchar(title) + width * length(labels) > room) "top" else "left", ...
  )
}

colour_bar <- function(...) {
  ggplot2::guide_colourbar(
    barwidth = ggplot2::unit(100, "pt"), barheight = ggplot2::unit(6, "pt"), title.vjust = 1, ...
  )
}

# A matrix as one row per cell, with `row` and `column` as factors in the matrix's order.
long_form <- function(x) {
  data.frame(
    row = factor(rownames(x), rownames(x))[row(x)],
    column = factor(colnames(x), colnames(x))[col(x)], value = as.vector(x)
  )
}

# Positions among `offered` of an argument that holds names or numbers. NULL picks all.
pick <- function(x, offered, what, arg = caller_arg(x), call = caller_env()) {
  if (is.null(x)) {
    return(seq_along(offered))
  }
  if (length(x) == 0) abort_input("{.arg {arg}} is empty.", call)
  if (is.numeric(x) && all(x %in% seq_along(offered))) {
    return(unique(as.integer(x)))
  }
  force(arg)
  if (is.factor(x)) x <- as.character(x)
  unique(match(check_members(x, offered, what, arg, call), offered))
}
