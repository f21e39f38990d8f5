# What all plots share. ggplot2 is called with `::`, so that it loads with the first plot.

ink <- "#252525"
muted_ink <- "#666666"
accent <- "#1F6FB2"
alert <- "#D1352B"
call_colours <- c(present = accent, uncertain = "#F5B84A", absent = "#D4D4D4")

# Past this many, names on an axis would overlap.
most_axis_names <- 60L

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
    plot.caption = ggplot2::element_text(colour = muted_ink, hjust = 0),
    plot.title.position = "plot",
    plot.caption.position = "plot",
    panel.grid.major = ggplot2::element_line(colour = "#E8E8E8", linewidth = 0.3),
    panel.grid.minor = ggplot2::element_blank(),
    strip.text = ggplot2::element_text(face = "bold", hjust = 0),
    strip.clip = "off",
    legend.key.size = ggplot2::unit(0.8, "lines")
  )
}

#' @rdname theme_sigsift
#' @export
signature_colours <- function(names) {
  if (!is.character(names)) abort_input("{.arg names} must be names of signatures.")
  distinct <- unique(names)
  colours <- unname(fixed_colours[distinct])
  colours[is.na(colours)] <- distant_colours(sum(is.na(colours)), colours[!is.na(colours)])
  stats::setNames(colours[match(names, distinct)], names)
}

favourite_colours <- c(
  "#1B4F8A", "#F28E1C", "#2E8B3D", "#D1352B", "#9CC3E4", "#7B4FB0", "#F5C518", "#3FA7A3", "#D6479A",
  "#6B4226", "#B5D66B", "#F79C8E"
)

# `n` colours that stand apart from the `taken` ones and from each other: the next favourite that
# does, or else the farthest of a wide range.
distant_colours <- function(n, taken = character()) {
  if (n == 0) {
    return(character())
  }
  grid <- expand.grid(h = seq(0, 350, 10), c = c(65, 45, 25), l = c(50, 65, 80, 35))
  pool <- c(favourite_colours, grDevices::hcl(grid$h, grid$c, grid$l))
  in_lab <- function(x) t(grDevices::convertColor(t(grDevices::col2rgb(x)) / 255, "sRGB", "Lab"))
  lab <- in_lab(pool)
  distance_from <- function(colour) sqrt(colSums((lab - colour)^2))
  nearest <- rep(Inf, length(pool))
  for (colour in taken) nearest <- pmin(nearest, distance_from(c(in_lab(colour))))
  picks <- integer(min(n, length(pool)))
  for (i in seq_along(picks)) {
    picks[i] <- c(which(nearest[seq_along(favourite_colours)] > 25), which.max(nearest))[1]
    nearest <- pmin(nearest, distance_from(lab[, picks[i]]))
  }
  rep_len(pool[picks], n)
}

# Signatures of one process share a hue. Those that often occur together differ most.
fixed_colours <- local({
  common <- c(
    SBS1 = "#1B4F8A", SBS5 = "#9CC3E4", SBS40 = "#3FA7A3", SBS40a = "#3FA7A3", SBS40b = "#A5DED0",
    SBS40c = "#1D6B6B", SBS2 = "#D1352B", SBS13 = "#F79C8E", SBS3 = "#2E8B3D", SBS8 = "#B5D66B",
    SBS4 = "#6B4226", SBS92 = "#B08968", SBS7a = "#F5C518", SBS7b = "#FBE89A", SBS7c = "#C79A00",
    SBS7d = "#857000", SBS9 = "#7B4FB0", SBS18 = "#F28E1C", SBS17a = "#F6B8DC", SBS17b = "#D6479A",
    SBS6 = "#4B2A82", SBS15 = "#A98BDB", SBS26 = "#D9CBF2", SBS44 = "#8E2C8E", SBS10a = "#00B7E0",
    SBS10b = "#4C6FE0", SBS31 = "#7A8B2E", SBS35 = "#55D68B", SBS99 = "#7A1232",
    `SBS-MM1` = "#7A1232", `SBS-HSPC` = "#E0B34C", SBS22 = "#B5551D", SBS22a = "#B5551D",
    SBS100 = "#3B2414", SBS102 = "#D9C7A3"
  )
  rare <- setdiff(paste0("SBS", c(11:60, 84:110, "10c", "10d", "22b")), names(common))
  numbered <- distant_colours(30)
  c(
    common, stats::setNames(distant_colours(length(rare), common), rare),
    stats::setNames(rep(numbered, 3), paste0(rep(c("DBS", "ID", "Signature_"), each = 30), 1:30))
  )
})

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

# On one line if it is short, else a sentence to a line.
caption <- function(...) {
  sentences <- c(...)
  between <- if (sum(nchar(sentences)) > 90) "\n" else " "
  ggplot2::labs(caption = if (length(sentences) > 0) paste(sentences, collapse = between))
}

hide <- function(...) {
  do.call(ggplot2::theme, sapply(c(...), function(part) ggplot2::element_blank(), simplify = FALSE))
}

upright_names <- function(n, ...) {
  size <- ggplot2::rel(if (n > 40) 0.7 else 1)
  ggplot2::element_text(angle = 90, hjust = 1, vjust = 0.5, size = size, ...)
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
