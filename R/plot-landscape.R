#' Plot the signatures of many groups
#'
#' The pan-cancer figure, with a dot for each group and signature. A dot's area is the part of the
#' group's samples that carry the signature. Its colour is the median of the signature's mutations
#' per megabase in those samples, or of its mutations if the size of any territory is unknown.
#'
#' A sample carries what [presence()] or [processes()] calls `"present"`. A discovery has no calls,
#' nor has a fit by `"em"` or `"nnls"` before [bootstrap_fit()]; there any exposure above zero
#' counts, as it does for the process `"unknown"`. Samples with few mutations are seldom called
#' present, so their groups have small dots.
#'
#' @param fit A fit or a discovery. Of a joint fit, the first type is drawn; pick another with `$`.
#' @param groups One value per sample, or the name of a column of the catalog's sample data. `NULL`
#'   takes the groups of the fit, or else its tissues. Samples whose group is `NA` are left out. The
#'   levels of a factor give the order.
#' @param signatures Names of the signatures to show. `NULL` picks up to 30 that samples carry.
#' @inheritParams plot_exposures
#' @return A ggplot object. Its `data` has a row for each dot: the `signature`, the `group`, its
#'   `samples` and `carriers`, their `prevalence` and their median `burden`.
#' @family plots
#' @examples
#' reference <- signature_set("myeloma")
#' early <- simulate_catalog(reference, c(SBS1 = 0.1, SBS5 = 0.7, SBS9 = 0.2), 2000, replicates = 4)
#' fit <- fit_signatures(early, reference)
#' plot_landscape(fit, groups = c("a", "a", "b", "b"))
#' @export
plot_landscape <- function(fit, groups = NULL, signatures = NULL, by = c("signature", "process")) {
  by <- rlang::arg_match(by)
  x <- first_type(fit)
  check_class(x, "sigsift_model", c("fit_signatures", "discover_signatures"), "fit")
  shown <- plot_samples(x, groups, NULL, environment())
  groups <- shown$groups %||% tissue_groups(x)
  carried <- is_carried(fit, by)[, shown$chosen, drop = FALSE]
  carriers <- t(rowsum(t(carried) + 0L, groups))
  prevalence <- carriers / rep(tabulate(groups), each = nrow(carriers))
  rows <- pick_signatures(signatures, rowSums(prevalence), 30, environment())
  units <- burden_units(x$catalog, shown$chosen)
  counts <- exposures(x, "count", by)[, shown$chosen, drop = FALSE]
  burdens <- counts / rep(units$size, each = nrow(counts))
  dots <- landscape_dots(carried[rows, , drop = FALSE], burdens[rows, , drop = FALSE], groups)

  widest <- min(max(100 / max(nlevels(groups), 0.8 * length(rows)), 3.8), 6)
  ggplot2::ggplot(dots, ggplot2::aes(as.integer(.data$group), .data$signature)) +
    ggplot2::geom_point(
      ggplot2::aes(size = .data$prevalence, fill = .data$burden),
      shape = 21, stroke = 0.15, colour = ink
    ) +
    ggplot2::scale_size_area(
      "Samples that carry it",
      max_size = widest, limits = c(0, 1), breaks = c(0.05, 0.25, 0.5, 1), labels = percent_labels,
      guide = ggplot2::guide_legend(order = 1, override.aes = list(fill = "#B0B0B0"))
    ) +
    burden_gradient(paste(c("Median mutations", units$unit), collapse = " "), dots$burden) +
    ggplot2::scale_y_discrete(NULL, limits = rev(levels(dots$signature))) +
    theme_sigsift() +
    small_axes() +
    legends_below() +
    group_axis(groups) +
    ggplot2::theme(axis.text.y = ggplot2::element_text(size = names_size(length(rows)))) +
    caption(not_shown(sum(rowSums(carriers)[-rows] > 0), paste("other", by)), shown$note)
}

tissue_groups <- function(x) {
  tissues <- x[["tissue"]] %||% rep(NA, ncol(x$catalog))
  unknown <- if (all(is.na(tissues))) "All" else "unknown"
  factor(replace(tissues, is.na(tissues), unknown), union(sort(tissues), unknown[anyNA(tissues)]))
}

landscape_dots <- function(carried, burdens, groups) {
  cells <- which(carried, arr.ind = TRUE, useNames = FALSE)
  dot <- cells[, 1] + nrow(carried) * as.integer(groups)[cells[, 2]]
  values <- unname(split(burdens[carried], factor(dot, unique(dot))))
  cells <- cells[!duplicated(dot), , drop = FALSE]
  samples <- tabulate(groups)[groups[cells[, 2]]]
  data.frame(
    signature = factor(rownames(carried), rownames(carried))[cells[, 1]],
    group = groups[cells[, 2]], samples = samples, carriers = lengths(values),
    prevalence = lengths(values) / samples, burden = vapply(values, stats::median, 0)
  )
}

# Logarithmic, over at least a factor of ten. A process can be present although none of its
# look-alike signatures has an exposure; it gets the palest colour.
burden_gradient <- function(title, burdens) {
  ends <- range(if (any(burdens > 0)) burdens[burdens > 0] else 1)
  ends <- ends * max(10 * ends[1] / ends[2], 1)^c(-0.5, 0.5)
  shades <- grDevices::hcl.colors(9, "Inferno", rev = TRUE)[-9]
  decades <- diff(log10(ends))
  breaks <- c(outer(c(1, if (decades < 2) 3), 10^seq(-6, 8, by = ceiling(decades / 4.5))))
  ggplot2::scale_fill_gradientn(
    title,
    colours = shades, na.value = shades[1], trans = "log10", limits = ends, breaks = breaks,
    labels = count_labels, guide = colour_bar(order = 2)
  )
}
