# A sample's profile as a few kilobytes of SVG. A ggplot takes a hundred times as long to draw, and
# a report may hold 150 of them.

profile_frame <- list(left = 46, width = 910, top = 46, height = 130, residual = 36, labels = 34)

slot_width <- function(layout) {
  profile_frame$width / layout$slots
}

slot_position <- function(x, layout) {
  round(profile_frame$left + (x - 0.5) * slot_width(layout), 1)
}

# The bands and labels of the channels, written once for all profiles of a type.
profile_axis <- function(part) {
  layout <- part$layout
  frame <- profile_frame
  at <- function(x) slot_position(x, layout)
  bottom <- frame$top + frame$height + 2 * frame$residual + 8
  tick <- if (layout$upright) {
    "<text class='tick upright' transform='translate(%s %s) rotate(-90)'>%s</text>"
  } else {
    "<text class='tick' x='%s' y='%s' dy='8'>%s</text>"
  }
  axis <- html_join(
    html(
      "<path d='M%s %sH%s' stroke='%s' stroke-width='7'/>", at(layout$classes$from),
      frame$top - 10, at(layout$classes$to), layout$classes$colour
    ),
    html(
      "<text class='heading' x='%s' y='%s'>%s</text>", at(layout$headings$x),
      frame$top - 19 - 15 * layout$headings$raised, layout$headings$label
    ),
    html(tick, at(layout$ticks$x), bottom, layout$ticks$label)
  )
  html("<svg class='shared' aria-hidden='true'><g id='axis-%s'>%s</g></svg>", part$id, axis)
}

# Bars of the `observed` counts, a mark at the `expected` ones, and below them the difference.
profile_figure <- function(observed, expected, part) {
  layout <- part$layout
  frame <- profile_frame
  bars <- layout$bars
  observed <- observed[bars$channel]
  expected <- expected[bars$channel]
  x <- slot_position(bars$x, layout)
  width <- round(bars$width[1] * slot_width(layout), 2)
  fills <- layout$fills[match(bars$fill, names(layout$fills))]
  draw <- function(zero, lengths) {
    strokes <- tapply(sprintf("M%g %gv%.1f", x, zero, -lengths), fills, paste, collapse = "")
    html("<path d='%s' stroke='%s' stroke-width='%s'/>", strokes, names(strokes), width)
  }
  grid <- function(y, labels) {
    html(
      "<path class='grid' d='M%s %sh%s'/><text class='scale' x='%s' y='%s'>%s</text>",
      frame$left, round(y, 1), frame$width, frame$left - 5, round(y + 4, 1), labels
    )
  }
  top <- max(observed, expected, 1)
  unit <- frame$height / top
  base <- frame$top + frame$height
  breaks <- Filter(function(at) at <= top && at == round(at), pretty(c(0, top), 3))
  # The difference keeps the scale of the counts, unless it would then leave its panel.
  panel <- frame$residual - 8
  reach <- max(abs(observed - expected), panel / unit)
  middle <- base + frame$residual + 6
  html(
    "<svg class='profile' viewBox='0 0 %s %s' role='img' aria-label='%s'>%s</svg>",
    frame$left + frame$width + 4, base + 2 * frame$residual + frame$labels + label_room(layout),
    paste("Observed and reconstructed profile,", part$type), html_join(
      html("<use href='#axis-%s'/>", part$id),
      grid(base - unit * breaks, short_counts(breaks)), draw(base, unit * observed),
      html("<path class='expected' d='%s'/>", paste(
        sprintf("M%.1f %.1fh%.1f", x - 0.65 * width, base - unit * expected, 1.3 * width),
        collapse = ""
      )),
      grid(middle + -1:1 * panel, paste0(c("+", "", "-"), short_counts(c(reach, 0, reach)))),
      draw(middle, (observed - expected) / reach * panel)
    )
  )
}

# Two digits, with a letter for thousands.
short_counts <- function(x) {
  x <- signif(x, 2)
  power <- pmax(floor(log10(x) / 3), 0)
  paste0(x / 1000^power, c("", "k", "M", "G", "T", "P")[power + 1])
}

# Further height for upright labels that are longer than a trinucleotide.
label_room <- function(layout) {
  layout$upright * 6 * min(max(nchar(layout$ticks$label) - 3, 0), 20)
}

# Each share as a bar on a scale of 0 to 100%, with its interval as a line.
share_bars <- function(calls) {
  at <- function(share) sprintf("%.1f", 100 * share)
  html(
    paste0(
      "<svg class='share' viewBox='0 0 100 12' aria-hidden='true'>",
      "<path class='track' d='M0 6H100'/><path class='bar' d='M0 6H%s'/>",
      "<path class='interval' d='M%s 3v6m0-3H%sm0-3v6'/></svg>"
    ),
    at(calls$share), at(calls$lower), at(calls$upper)
  )
}
