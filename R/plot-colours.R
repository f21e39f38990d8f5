#' @rdname theme_sigsift
#' @export
signature_colours <- function(names) {
  if (!is.character(names)) abort_input("{.arg names} must be names of signatures.")
  distinct <- unique(names)
  colours <- unname(fixed_colours()[distinct])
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

# inst/scripts/make-colours.R sets signatures that occur together far apart.
fixed_colours <- function() {
  state$colours <- state$colours %||% utils::read.delim(
    system.file("extdata", "colours.tsv", package = "sigsift", mustWork = TRUE)
  )
  stats::setNames(state$colours$colour, state$colours$signature)
}

# A known process has the colour of its first signature.
process_colours <- function(processes) {
  known <- known_signatures()
  first <- known$known_as[match(processes, known$process)]
  colours <- signature_colours(ifelse(is.na(first), processes, first))
  stats::setNames(replace(colours, processes == "unknown", "#8C8C8C"), processes)
}
