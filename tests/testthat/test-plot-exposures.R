test_that("plots of fits look as they did", {
  fit <- example_fit(4)
  groups <- c("treated", "naive", "treated", "naive")
  expect_picture("stacked", plot_exposures(fit, groups = groups))
  expect_picture("one sample", plot_exposures(fit, "count", samples = "s2"))
  known <- data.frame(age = c(61, 48, NA, 75), smoker = c(1, 0, 0, NA))
  expect_picture("heatmap", plot_exposure_heatmap(fit, groups, burden = TRUE, annotations = known))
  expect_picture("landscape", plot_landscape(fit, groups))
  expect_picture("groups", plot_exposure_groups(fit, groups, signatures = c("SBS1", "SBS9")))
  expect_picture("intervals", plot_intervals(fit, 1:2))
  expect_picture("intervals by signature", plot_intervals(example_fit(7), signatures = "SBS5"))
  fit$samples$cosine <- c(0.99, 0.8, 0.97, 0.95)
  fit$samples$status[2] <- "unexplained"
  expect_picture("quality", plot_fit_quality(fit))
})

test_that("plots of calls look as they did", {
  calls <- data.frame(
    row = factor(c("SBS1", "SBS2", "SBS3")), column = factor("s1"), value = c(0.4, 0.05, 0),
    probability = c(1, 0.6, 0.2), limit = c(0.02, 0.08, Inf),
    call = factor(c("present", "uncertain", "uncertain"), names(call_colours))
  )
  titles <- list(name = "s1", note = "100 mutations")
  expect_picture("presence", presence_by_sample(signature_info(), calls, titles, NULL))
  expect_picture("presence by signature", presence_by_signature(calls, NULL, NULL))
})

test_that("each stack belongs to the sample and group that label it", {
  fit <- example_fit(6)
  groups <- c("y", "x", "y", "x", "x", "y")
  plot <- plot_exposures(fit, "count", groups)
  bars <- draw(plot)[[1]]
  axis <- plot$scales$get_scales("x")
  sample <- axis$labels[match(round((bars$xmin + bars$xmax) / 2), axis$breaks)]
  colours <- plot_rows(fit, "signature")$colours
  signature <- names(colours)[match(bars$fill, colours)]
  expect_equal(bars$ymax - bars$ymin, exposures(fit)[cbind(signature, sample)])
  expect_identical(groups[match(axis$labels, colnames(fit$catalog))], sort(groups))
  expect_equal(axis$secondary.axis$breaks, c(2, 5))
  expect_identical(axis$secondary.axis$labels, c("x", "y"))
})

test_that("signatures that are not shown still count", {
  fit <- example_fit(2, cosmic_signatures()[, 1:25])
  bars <- draw(plot_exposures(fit))[[1]]
  expect_identical(nrow(bars), 2L * 21L)
  expect_equal(sum(bars$ymax - bars$ymin), 2)
  expect_match(plot_exposure_groups(fit)$labels$caption, "13 other signatures")
})

test_that("every plot takes empty samples, one or twin signatures, and 300 samples", {
  counts <- cbind(example_counts(samples = paste0("s", 1:7)), empty = 0)
  reference <- signature_set("cll")
  fits <- list(
    fit_signatures(counts[, "empty", drop = FALSE], reference),
    bootstrap_fit(fit_signatures(counts, reference[, 2, drop = FALSE], "em"), 5),
    bootstrap_fit(fit_signatures(counts[, 7:8], reference[, c(2, 2)], "nnls"), 5),
    example_fit(300, reference[, 1:2])
  )
  plots <- list(
    plot_exposures, plot_exposure_heatmap, plot_exposure_groups, plot_fit_quality, plot_intervals,
    plot_presence, plot_landscape, plot_reconstruction
  )
  for (fit in fits) for (plot in plots) draw(plot(fit))
  draw(plot_profile(counts[, "empty", drop = FALSE], scale = "share"))
  draw(plot_exposures(fits[[4]], groups = rep(c("a", "b", "rare"), c(200, 99, 1))))
})

test_that("a hypermutator is shrunk and marked, and leaves the others their height", {
  fit <- example_fit(5)
  fit$exposures[, 2] <- 1000 * fit$exposures[, 2]
  totals <- colSums(fit$exposures)
  plot <- plot_exposures(fit, "count")
  bars <- layer_of(plot, "GeomRect")
  heights <- c(tapply(bars$ymax, bars$xmin, max))
  expect_equal(heights, c(10 * median(totals), sort(totals[-2], TRUE)), ignore_attr = TRUE)
  expect_equal((bars$ymax - bars$ymin)[1:4] / heights[[1]], unname(exposures(fit, "share")[, 2]))
  expect_equal(layer_of(plot, "GeomPoint")$x, 1)

  boxes <- layer_of(plot_exposure_groups(fit, c(1, 1, 2, 1, 2), "count", "SBS1"), "GeomSegment")
  medians <- tapply(fit$exposures["SBS1", ], c(1, 1, 2, 1, 2), median)
  expect_equal(expm1(boxes$y), medians, ignore_attr = TRUE)
})

test_that("the flagged samples are named, not those with few mutations", {
  fit <- example_fit(4)
  fit$samples$cosine <- c(0.5, 0.8, 0.6, 0.7)
  expect_false(any(vapply(draw(plot_fit_quality(fit)), hasName, NA, "label")))
  fit$samples$status[2] <- "unexplained"
  expect_identical(layer_of(plot_fit_quality(fit), "GeomText")$label, "s2")
})

test_that("a cohort's calls are counted by group, for the signatures that are present", {
  fit <- example_fit(8)
  fit$intervals$lower["SBS1", ] <- 0
  fit$intervals$lower["SBS5", c(1, 2, 8)] <- 0
  bars <- plot_presence(fit, groups = rep(c("a", "b"), each = 4))$data
  expect_false("SBS1" %in% bars$row)
  present <- bars[bars$row == "SBS5" & bars$call == "present", ]
  expect_equal(stats::setNames(present$part, present$group), c(a = 0.5, b = 0.75))
  expect_identical(nlevels(plot_presence(example_fit(61), groups = 1:61)$data$group), 1L)
})

test_that("the landscape has the carriers of presence(), and their median burden", {
  withr::local_seed(1)
  reference <- signature_set("myeloma")
  planted <- matrix(stats::rexp(8 * 12, 1 / 300) * stats::rbinom(8 * 12, 1, 0.5), 8)
  counts <- round(as.matrix(reference) %*% planted)
  groups <- rep(c("b", "a", NA), c(5, 6, 1))
  for (megabases in list(1:12, c(NA, 2:12))) {
    fit <- fit_signatures(as_catalog(counts, megabases = megabases), reference, atlas = FALSE)
    calls <- presence(fit)
    calls$group <- rep(groups, each = 8)
    calls$burden <- c(exposures(fit, if (anyNA(megabases)) "count" else "per_megabase"))
    calls <- calls[calls$call == "present", ]
    expected <- merge(
      aggregate(burden ~ signature + group, calls, median),
      aggregate(cbind(carriers = burden) ~ signature + group, calls, length)
    )
    dots <- plot_landscape(fit, groups)$data
    dots <- dots[match(do.call(paste, expected[1:2]), paste(dots$signature, dots$group)), ]
    expect_equal(dots$burden, expected$burden)
    expect_equal(dots$prevalence, expected$carriers / ifelse(expected$group == "a", 6, 5))
  }
  fit$tissue <- rep(c("lung", NA, "breast"), 4)
  expect_identical(levels(plot_landscape(fit)$data$group), c("breast", "lung", "unknown"))
})

test_that("colours are stable and distinct", {
  skip_if_not_installed("farver")
  everything <- signature_colours(colnames(cosmic_signatures()))
  rgb <- farver::decode_colour(everything)
  apart <- farver::compare_colour(rgb, rgb, "rgb", method = "cie2000")
  expect_gt(min(apart[upper.tri(apart)]), 9)
  expect_identical(signature_colours(c("SBS18", "new", "SBS2"))[-2], everything[c("SBS18", "SBS2")])
  expect_identical(anyDuplicated(signature_colours(c("SBS1", "SBS2", paste0("New", 1:40)))), 0L)
})

test_that("plot() draws what autoplot() returns, and leaves the random numbers alone", {
  withr::local_pdf(NULL)
  withr::local_seed(1)
  fit <- example_fit(8)
  seed <- .Random.seed
  expect_invisible(figure <- plot(fit, "count"))
  expect_identical(draw(figure), draw(plot_exposures(fit, "count")))
  expect_identical(draw(autoplot(example_fit(2))), draw(plot_intervals(example_fit(2))))
  draw(plot_exposure_groups(fit))
  expect_identical(.Random.seed, seed)
})

test_that("ggplot2 loads with the first plot, not with the package", {
  skip_if_not(file.exists(system.file("Meta", package = "sigsift")), "not an installed package")
  code <- "library(sigsift); cat(isNamespaceLoaded('ggplot2'), '');
    cat(inherits(autoplot(signature_set('cll')), 'ggplot'))"
  script <- withr::local_tempfile(lines = code)
  expect_identical(
    system2(file.path(R.home("bin"), "Rscript"), shQuote(script), TRUE), "FALSE TRUE"
  )
})

test_that("the long names of a few groups are wrapped whole", {
  groups <- c("treated with platinum, then olaparib", "untreated")
  wrapped <- c("treated with \nplatinum, then \nolaparib", "untreated")
  fit <- example_fit(2)
  x_scale <- function(plot) ggplot2::layer_scales(plot)$x
  expect_identical(x_scale(plot_exposures(fit, groups = groups))$secondary.axis$labels, wrapped)
  expect_identical(x_scale(plot_landscape(fit, groups))$labels, paste0(wrapped, "\n(1)"))
})
