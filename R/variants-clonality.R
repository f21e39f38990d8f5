# The parts of split_variants(by = "vaf").
split_by_vaf <- function(variants, samples, breaks, call) {
  vaf <- variants[["vaf"]] %||% rep(NA_real_, nrow(variants))
  if (!is.numeric(vaf)) abort_input("The column {.field vaf} must be numbers.", call)
  rows <- split(seq_along(vaf), factor(variants$sample, samples))
  lacking <- samples[vapply(rows, function(own) length(own) > 0L && all(is.na(vaf[own])), NA)]
  if (length(lacking) > 0L) abort_input("There are no allele fractions for {some(lacking)}.", call)
  breaks <- if (is.null(breaks)) {
    estimated_breaks(variants, rows, call)
  } else {
    checked_breaks(breaks, samples, call)
  }

  edges <- as_text(c(0, breaks[[1L]], 1))
  labels <- paste0("vaf_", edges[-length(edges)], "-", edges[-1L])
  if (length(labels) == 2L) labels <- c("subclonal", "clonal")
  vaf <- run_means(vaf, variants)
  part <- rep(NA_integer_, length(vaf))
  part[unlist(rows)] <- unlist(Map(function(own, breaks, sample) {
    (sample - 1L) * length(labels) + findInterval(vaf[own], stats::na.omit(breaks)) + 1L
  }, rows, breaks, seq_along(samples)))
  origin <- rep(samples, each = length(labels))
  list(
    variants = variants, part = part, reason = "no allele fraction",
    parts = data.frame(sample = paste0(origin, "_", labels), origin, part = factor(labels, labels)),
    breaks = if (length(labels) == 2L) unlist(breaks) else breaks
  )
}

# A list with the breaks of each sample.
checked_breaks <- function(breaks, samples, call) {
  by_sample <- any(names(breaks) %in% samples)
  if (by_sample && !all(samples %in% names(breaks))) {
    abort_input("{.arg breaks} has none for {some(setdiff(samples, names(breaks)))}.", call)
  }
  is_sound <- is.numeric(breaks) && length(breaks) > 0L && isTRUE(all(breaks > 0 & breaks < 1))
  if (!is_sound || (!by_sample && is.unsorted(breaks, strictly = TRUE))) {
    abort_input("{.arg breaks} must be increasing numbers between 0 and 1, such as 0.25.", call)
  }
  lapply(stats::setNames(nm = samples), function(sample) {
    unname(if (by_sample) breaks[sample] else breaks)
  })
}

estimated_breaks <- function(variants, rows, call) {
  fewest <- 30L
  vaf <- variants[["vaf"]]
  if (any(vaf < 0 | vaf > 1, na.rm = TRUE)) {
    abort_input("The column {.field vaf} must lie between 0 and 1 to estimate breaks.", call)
  }
  is_autosome <- !by_distinct(as_text(variants$chrom), contig_keys) %in% c("X", "Y", "MT")
  usable <- lapply(rows, function(own) own[is_autosome[own] & !is.na(vaf[own])])
  few <- names(rows)[lengths(rows) > 0L & lengths(usable) < fewest]
  if (length(few) > 0L) {
    abort_input(c(
      "Estimating a break takes {fewest} allele fractions. There are fewer for {some(few)}.",
      i = "Give {.arg breaks}."
    ), call)
  }
  lapply(usable, function(own) {
    if (length(own) > 0L) clonal_break(vaf[own], variants[["depth"]][own]) else NA_real_
  })
}

# On the scale of asin(sqrt(vaf)), every clone has the spread 1 / (2 sqrt(depth)).
clonal_break <- function(vaf, depth) {
  usual_depth <- 60
  depth <- if (is.numeric(depth) && any(depth > 0, na.rm = TRUE)) depth else usual_depth
  # At great depth, copy number and the library widen a peak more than the reads do.
  spread <- 0.5 / sqrt(min(stats::median(depth[depth > 0], na.rm = TRUE), 300))
  smooth <- stats::density(asin(sqrt(vaf)), 0.6 * spread, from = 0, to = pi / 2, n = 512L)
  at <- smooth$x
  height <- smooth$y
  peaks <- which(diff(sign(diff(c(-1, height, -1)))) < 0)
  large <- peaks[height[peaks] >= max(height) / 5]
  # A peak well above 0.5 holds mutations in several copies, so it is clonal only if none is lower.
  clonal <- max(large[1L], large[sin(at[large])^2 <= 0.55])
  below <- peaks[at[peaks] < at[clonal] - 2 * spread & height[peaks] >= height[clonal] / 50]
  cut <- if (length(below) > 0L) {
    between <- max(below):clonal
    at[between[which.min(height[between])]]
  } else {
    max(at[clonal] + stats::qnorm(0.01) * spread, at[2L])
  }
  signif(sin(cut)^2, 3L)
}

# The two records of a doublet must not end up as single substitutions in two parts.
run_means <- function(vaf, variants) {
  ref <- as.character(variants$ref)
  alt <- as.character(variants$alt)
  rows <- which(nchar(ref) == nchar(alt) & ref != "-" & alt != "-")
  place <- list(variants$sample[rows], as_text(variants$chrom)[rows])
  sorted <- do.call(order, c(place, list(variants$pos[rows], method = "radix")))
  rows <- rows[sorted]
  contig <- data.table::rleidv(lapply(place, `[`, sorted))
  step <- diff(variants$pos[rows])
  # Two ALTs of one base are two mutations.
  joined <- diff(contig) == 0L & step > 0 & step <= nchar(ref[rows])[-length(rows)]
  run <- cumsum(c(TRUE, !joined))[seq_along(rows)]
  known <- !is.na(vaf[rows])
  replace(vaf, rows, (rowsum(replace(vaf[rows], !known, 0), run) / rowsum(+known, run))[run])
}
