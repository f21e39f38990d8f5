#' Plot exposures
#'
#' * `plot_exposures()` stacks the signatures of each sample, by group. Similar samples stand
#'   together. One sample gets a bar for each signature, and no tracks.
#' * `plot_exposure_heatmap()` draws the shares under the tree of [cluster_samples()]. Up to 12
#'   groups are a track of colours. More stand apart, each in the order of the tree.
#' * `plot_exposure_groups()` compares groups, with a panel for each signature.
#' * `plot_fit_quality()` shows how well each sample is reconstructed, by its number of mutations.
#'   Of the samples whose `status` is not `"ok"`, it names the five with the lowest cosine.
#'
#' Up to 60 samples or groups are named on an axis, and up to 40 categories in a legend. Long names
#' of samples are shortened. Text is laid out to fit a journal's column of 3.4 inches; more than 32
#' names need two columns. Tracks and their legends need height: allow 5 to 7 inches.
#'
#' Hypermutators do not flatten the other samples. In stacked counts, a sample with over ten times
#' the median is shrunk to that height and marked, and the burden track shows its true size.
#' `plot_exposure_groups()` draws counts on a logarithmic axis.
#'
#' @param x A fit or a discovery. Of a joint fit, the first type is drawn; pick another with `$`.
#' @param scale `"share"` or `"count"`.
#' @param by `"signature"`, or `"process"` to draw the sums of [exposures()]. `signatures` then
#'   names processes.
#' @param groups One value per sample, or the name of a column of the catalog's sample data. `NULL`
#'   takes the groups of the fit. Samples whose group is `NA` are left out.
#' @param signatures Names of the signatures to show. `NULL` picks those with the largest shares: 20
#'   for stacked bars, where the rest is "Other", 30 for the heatmap and 12 for panels (6 if there
#'   are more than 12 groups).
#' @param samples Names or numbers of the samples to show; `NULL` is all.
#' @param burden `TRUE` adds a track of each sample's mutations, per megabase if the size of every
#'   territory is known. `NULL` adds it where counts were shrunk.
#' @param annotations Tracks of numbers or categories, to draw below the samples: a character vector
#'   that names columns of the catalog's sample data, or a data frame. Its rows are matched as in
#'   [as_catalog()]. Missing values are white.
#' @return A ggplot object.
#' @family plots
#' @examples
#' reference <- signature_set("cll")
#' catalog <- round(reference %*% matrix(100 * c(1:12, 12:1), 4))
#' fit <- fit_signatures(catalog, reference, method = "em")
#' plot_exposures(fit, groups = rep(c("mutated", "unmutated"), 3))
#'
#' patients <- data.frame(age = c(61, 48, 75, NA, 66, 70), sex = c("f", "m", "m", "f", "f", "m"))
#' plot_exposure_heatmap(fit, burden = TRUE, annotations = patients)
#' @export
plot_exposures <- function(x, scale = c("share", "count"), groups = NULL, signatures = NULL,
                           samples = NULL, by = c("signature", "process"), burden = NULL,
                           annotations = NULL) {
  scale <- rlang::arg_match(scale)
  shown <- exposures_to_plot(x, scale, rlang::arg_match(by), groups, signatures, samples, most = 20)
  catalog <- first_type(x)$catalog
  if (!is.null(burden)) check_flag(burden)
  annotations <- sample_annotations(annotations, catalog, environment())
  if (ncol(shown$values) == 1) {
    return(exposure_bars(shown, scale))
  }
  values <- shown$values
  if (any(shown$rest > 0)) {
    values <- rbind(values, shown$rest)
    rownames(values) <- make.unique(c(rownames(shown$values), "Other"))
  }
  ranked <- if (scale == "count") order(-colSums(values)) else order_by_main_signature(values)
  if (!is.null(shown$groups)) ranked <- ranked[order(shown$groups[ranked])]
  values <- values[, ranked, drop = FALSE]
  groups <- shown$groups[ranked]
  samples <- shown$chosen[ranked]
  limit <- if (scale == "count") count_limit(colSums(values)) else 1
  shrunk <- which(scale == "count" & colSums(values) > limit)

  tracks <- list(
    groups = group_track(groups),
    burden = if (burden %||% (length(shrunk) > 0)) burden_track(catalog, samples),
    main = stack_track(values, c(shown$colours, "#D4D4D4"), scale, limit, shrunk, groups),
    annotations = annotation_track(lapply(annotations, `[`, samples))
  )
  track_plot(tracks, colnames(values), groups) + caption(
    if (length(shrunk) > 0) {
      sprintf(
        "Triangles mark %s with up to %s, shrunk to fit.", count_of(length(shrunk), "sample"),
        count_of(max(shown$mutations), "mutation")
      )
    },
    shown$note
  )
}

order_by_main_signature <- function(values) {
  main <- max.col(t(values), "first")
  largest <- values[cbind(main, seq_along(main))]
  order(largest == 0, -tabulate(main)[main], main, -largest)
}

# The top of an axis of counts, which leaves the median sample a tenth of its height.
count_limit <- function(totals) {
  if (all(totals == 0)) {
    return(1)
  }
  min(max(totals), 10 * stats::quantile(totals[totals > 0], 0.5, type = 1, names = FALSE))
}

# The samples that are `shrunk` to the `limit` keep their shares.
stack_track <- function(values, colours, scale, limit, shrunk, groups) {
  values[, shrunk] <- limit * as_shares(values[, shrunk, drop = FALSE])
  cells <- long_form(values)
  cells$x <- as.integer(cells$column)
  cells$ymax <- as.vector(apply(values, 2, cumsum))
  cells$ymin <- cells$ymax - cells$value
  top <- limit * if (length(shrunk) > 0) 1.06 else 1.001
  breaks <- if (scale == "share") 0:4 / 4 else pretty(c(0, limit))
  breaks <- breaks[breaks <= limit & (scale == "share" | breaks == round(breaks))]
  layers <- function(place) {
    list(
      sample_bars(place(cells), ggplot2::aes(fill = .data$row)),
      group_borders(groups, place, "white"),
      if (length(shrunk) > 0) {
        marks <- data.frame(x = unname(shrunk), y = 1.03 * limit)
        ggplot2::geom_point(
          ggplot2::aes(.data$x, .data$y), place(marks),
          shape = 17, size = 0.9, colour = ink
        )
      },
      ggplot2::scale_fill_manual(
        NULL,
        values = unname(colours), drop = FALSE, guide = wrapped_legend(rownames(values), order = 1)
      )
    )
  }
  # On one line, it would run into the title of the track above.
  title <- sub(" of ", " of\n", scale_title(scale), fixed = TRUE)
  new_track(layers, 1, top, title, breaks, scale_labels(scale)(breaks))
}

exposure_bars <- function(shown, scale) {
  cells <- long_form(shown$values)
  cells$label <- if (scale == "share") format_percent(cells$value) else format_count(cells$value)
  ggplot2::ggplot(cells, ggplot2::aes(.data$value, .data$row)) +
    ggplot2::geom_col(ggplot2::aes(fill = .data$row), width = 0.7, orientation = "y") +
    ggplot2::geom_text(ggplot2::aes(label = .data$label), hjust = -0.15, size = 2.8, colour = ink) +
    ggplot2::scale_fill_manual(values = shown$colours, guide = "none") +
    ggplot2::scale_x_continuous(
      scale_title(scale),
      labels = scale_labels(scale), limits = c(0, if (all(cells$value == 0)) 1 else NA),
      expand = from_zero(0.3), guide = thinned_axis()
    ) +
    signature_axis(shown$info) +
    caption(shown$hidden) +
    ggplot2::labs(title = colnames(shown$values), subtitle = count_of(shown$mutations, "mutation"))
}
