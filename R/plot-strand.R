#' Plot strand bias
#'
#' Draws the ratio of the transcribed strand's rate of mutations to the untranscribed's. Up to 6
#' samples get a panel each, with intervals; of more, each is one point. Ratios beyond 16 or 1/16
#' are drawn at the edge. For the counts themselves, give the stranded catalog to [plot_profile()].
#'
#' @param x The result of [strand_bias()].
#' @param by Which tests to show: `"pool"`, `"class"` or both, or else `"channel"`. `NULL` is the
#'   pools and classes, or the channels if `x` has only those.
#' @param samples Names or numbers of the samples to show; `NULL` is all.
#' @return A ggplot object.
#' @family plots
#' @examples
#' counts <- cbind(tumour = stats::setNames(rep(20, 192), channel_names("SBS192")))
#' counts["T:G[C>T]C", ] <- 90
#' plot_strand_bias(strand_bias(counts))
#' @export
plot_strand_bias <- function(x, by = NULL, samples = NULL) {
  check_class(x, "sigsift_strand_bias", "strand_bias")
  tested <- unique(x$by)
  by <- by %||% if (identical(tested, "channel")) tested else setdiff(tested, "channel")
  check_members(by, tested, "tests")
  if (length(by) == 0) abort_input("{.arg x} has no tests to show.")
  if ("channel" %in% by && length(by) > 1) abort_input("Channels need a plot of their own.")
  names <- unique(x$sample)
  names <- names[pick(samples, names, "samples")]
  tests <- as.data.frame(x)[x$by %in% by & x$sample %in% names, ]
  tests$sample <- factor(tests$sample, names)
  alpha <- 1 - (attr(x, "level") %||% 0.95)
  excess <- ifelse(tests$ratio > 1, 1, 2)
  tests$excess <- factor(ifelse(tests$p_adjusted < alpha, excess, 3), 1:3, names(excess_colours()))
  # Where there are no mutations there is no ratio, and nothing is drawn.
  bounds <- c("ratio", "lower", "upper")
  tests[bounds] <- lapply(tests[bounds], function(ratio) {
    replace(pmin(pmax(log2(ratio), -4), 4), is.na(tests$ratio), NA)
  })
  few <- length(names) <= most_sample_panels
  draw <- if (identical(by, "channel")) strand_by_channel else strand_by_feature
  draw(tests, few) +
    ggplot2::labs(title = if (length(names) == 1) names else count_of(length(names), "sample")) +
    ggplot2::scale_fill_manual(
      paste("Excess at adjusted p <", signif(alpha, 3)),
      values = excess_colours(), limits = names(excess_colours()),
      guide = ggplot2::guide_legend(override.aes = list(size = 2.5, alpha = 1))
    ) +
    ggplot2::theme(legend.position = "bottom") +
    caption(if (few) paste("Lines are", format_percent(1 - alpha, 3L), "intervals."))
}

excess_colours <- function() {
  c(strand_colours[1:2], None = "#BDBDBD")
}

# The ratios are drawn as their logarithms, on an axis that is symmetric about 1.
ratio_axis <- function(scale, tests, few, ...) {
  reach <- max(abs(unlist(tests[if (few) c("lower", "upper") else "ratio"])), 1, na.rm = TRUE)
  scale(
    paste0("Transcribed to untranscribed", if (any(tests$base_ratio != 1)) ", per base"),
    limits = c(-reach, reach), breaks = -4:4, labels = c(paste0("1/", 2^(4:1)), 2^(0:4)), ...
  )
}

ratio_points <- function(few, size, position = "identity") {
  ggplot2::geom_point(
    ggplot2::aes(fill = .data$excess),
    shape = 21, colour = "transparent", size = if (few) size else size / 2,
    alpha = if (few) 1 else 0.7,
    position = if (few) "identity" else position, na.rm = TRUE, show.legend = TRUE
  )
}

biased_on_top <- function(tests) {
  tests[order(tests$excess, decreasing = TRUE), ]
}

strand_by_feature <- function(tests, few) {
  label <- ifelse(tests$by == "pool", paste(tests$feature, "pool"), tests$feature)
  tests$label <- factor(label, rev(unique(label)))
  ggplot2::ggplot(biased_on_top(tests), ggplot2::aes(.data$ratio, .data$label)) +
    ggplot2::geom_vline(xintercept = 0, colour = muted_ink, linewidth = 0.3) +
    (if (few) {
      ggplot2::geom_linerange(
        ggplot2::aes(xmin = .data$lower, xmax = .data$upper),
        colour = muted_ink, orientation = "y", na.rm = TRUE
      )
    }) +
    ratio_points(few, 3.2, ggplot2::position_jitter(0, 0.3, seed = 1)) +
    ratio_axis(ggplot2::scale_x_continuous, tests, few) +
    (if (few && nlevels(tests$sample) > 1) ggplot2::facet_wrap(ggplot2::vars(.data$sample))) +
    ggplot2::labs(y = NULL) +
    theme_sigsift()
}

strand_by_channel <- function(tests, few) {
  layout <- channel_layout(channel_sets$SBS96)
  tests$x <- match(tests$feature, layout$bars$channel)
  ggplot2::ggplot(biased_on_top(tests), ggplot2::aes(.data$x, .data$ratio)) +
    ggplot2::geom_hline(yintercept = 0, colour = muted_ink, linewidth = 0.3) +
    (if (few) {
      ggplot2::geom_linerange(
        ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
        colour = "#BDBDBD", linewidth = 0.3, na.rm = TRUE
      )
    }) +
    ratio_points(few, 2.2, ggplot2::position_jitter(0.3, 0, seed = 1)) +
    ratio_axis(ggplot2::scale_y_continuous, tests, few, expand = ggplot2::expansion(c(0.03, 0.1))) +
    channel_axis(layout) +
    if (few && nlevels(tests$sample) > 1) ggplot2::facet_grid(ggplot2::vars(.data$sample))
}

# Whether a pool of each signature leans the expected way in each sample: the built-in pool of what
# it is `known_as`, or the user's pool of its name.
is_strand_biased <- function(tests, samples, signatures, known_as, call) {
  if (is.null(tests)) {
    return(logical(length(samples)))
  }
  check_class(tests, "sigsift_strand_bias", "strand_bias", "strand_bias", call)
  untested <- setdiff(levels(samples), tests$sample)
  if (length(untested) > 0) {
    abort_input("{.arg strand_bias} has no tests for {some(untested)}.", call)
  }
  supported <- paste(tests$sample, tests$feature, sep = "\r")[which(tests$supports)]
  supports <- function(pool) !is.na(pool) & paste(samples, pool, sep = "\r") %in% supported
  supports(published_pool_of(as.character(known_as))) |
    supports(signatures) & !signatures %in% names(published_pools())
}
