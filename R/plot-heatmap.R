#' @rdname plot_exposures
#' @export
plot_exposure_heatmap <- function(x, groups = NULL, signatures = NULL, samples = NULL,
                                  by = c("signature", "process"), burden = FALSE,
                                  annotations = NULL) {
  by <- rlang::arg_match(by)
  shown <- exposures_to_plot(x, "share", by, groups, signatures, samples, most = 30)
  catalog <- first_type(x)$catalog
  check_flag(burden)
  annotations <- sample_annotations(annotations, catalog, environment())
  tree <- if (length(shown$chosen) > 1) cluster_samples(x, shown$chosen, by)
  ranked <- tree$order %||% 1
  # Too many groups to tell by their colours stand apart, under their names.
  are_apart <- nlevels(shown$groups) > 12
  if (are_apart) ranked <- ranked[order(shown$groups[ranked])]
  groups <- shown$groups[ranked]
  samples <- shown$chosen[ranked]
  columns <- lapply(annotations, `[`, samples)
  if (!are_apart && !is.null(groups)) columns <- c(list(Group = groups), columns)
  tracks <- list(
    top = if (are_apart) group_track(groups) else if (length(ranked) > 2) tree_track(tree),
    burden = if (burden) burden_track(catalog, samples),
    main = heat_track(shown$values[, ranked, drop = FALSE], if (are_apart) groups),
    annotations = annotation_track(columns)
  )
  track_plot(tracks, colnames(catalog)[samples], if (are_apart) groups) +
    caption(shown$hidden, shown$note)
}

heat_track <- function(shares, groups) {
  n <- nrow(shares)
  cells <- long_form(shares)
  cells$x <- as.integer(cells$column)
  cells$y <- n + 0.5 - as.integer(cells$row)
  layers <- function(place) {
    list(
      heat_tiles(ncol(shares), n, place(cells), x = .data$x, y = .data$y),
      group_borders(groups, place, "#B0B0B0"),
      share_gradient("Share", limits = c(0, 1), breaks = 0:2 / 2, guide = colour_bar(order = 1))
    )
  }
  new_track(layers, top = n, breaks = n:1 - 0.5, labels = rownames(shares))
}

# Tiles with pale joints, or one image where they would be too many. `...` are further aesthetics.
heat_tiles <- function(columns, rows, cells = NULL, ...) {
  mapping <- ggplot2::aes(fill = .data$value, ...)
  if (columns > 120 && rows > 1) {
    ggplot2::geom_raster(mapping, cells)
  } else {
    joints <- if (columns <= 120) "#F2F2F2" else NA
    ggplot2::geom_tile(mapping, cells, width = 1, height = 1, colour = joints)
  }
}

tree_track <- function(tree) {
  leaves <- length(tree$order)
  children <- ifelse(tree$merge < 0, -tree$merge, tree$merge + leaves)
  x <- c(order(tree$order), numeric(leaves - 1))
  for (i in seq_len(leaves - 1)) x[leaves + i] <- sum(x[children[i, ]]) / 2
  y <- c(numeric(leaves), tree$height) / max(tree$height, 1e-12)
  joins <- y[-seq_len(leaves)]
  lines <- rbind(
    data.frame(x = x[children], y = y[children], xend = x[children], yend = joins),
    data.frame(x = x[children[, 1]], y = joins, xend = x[children[, 2]], yend = joins)
  )
  new_track(height = 0.18, top = 1.03, function(place) {
    ggplot2::geom_segment(
      segment_ends(), place(lines),
      colour = muted_ink, linewidth = 0.2, lineend = "square"
    )
  })
}
