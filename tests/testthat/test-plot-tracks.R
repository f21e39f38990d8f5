# The samples of a plot with tracks, from left to right.
samples_of <- function(plot) {
  plot$scales$get_scales("x")$labels
}

test_that("tracks follow their samples, however the annotations are given", {
  fit <- example_fit(6)
  known <- data.frame(sample = paste0("s", 1:6), age = c(60, 30, NA, 80, 50, 40))
  attr(fit$catalog, "sample_data") <- known["age"]
  forms <- list("age", known[6:1, ], known["age"], data.frame(known[6:1, ], row.names = 1))
  for (plot_samples in c(plot_exposures, plot_exposure_heatmap)) {
    for (form in forms) {
      plot <- plot_samples(fit, samples = 2:6, burden = TRUE, annotations = form)
      ages <- Find(function(layer) hasName(layer$mapping, "annotation1"), plot$layers)$data
      expect_identical(ages$value, known$age[match(samples_of(plot), known$sample)])
    }
    layers <- draw(plot)
    ages <- Find(function(layer) hasName(layer, "annotation1"), layers)
    lightness <- colSums(grDevices::col2rgb(ages$annotation1))
    expect_identical(samples_of(plot)[order(-lightness)], c("s3", "s2", "s6", "s5", "s4"))
    bars <- Find(function(layer) identical(layer$fill[1], muted_ink), layers)
    expect_equal(cor(bars$ymax, log(colSums(fit$catalog))[samples_of(plot)]), 1)
  }
})

test_that("bad tracks are refused, and empty ones drawn", {
  fit <- example_fit(3)
  expect_refusal(plot_exposures(fit, annotations = "age"), "unknown columns")
  expect_refusal(plot_exposures(fit, annotations = 1:3), "or be a data frame")
  expect_refusal(plot_exposures(fit, annotations = data.frame(age = 1:2)), "is for 2 samples")
  expect_refusal(plot_exposures(fit, annotations = data.frame(x = I(list(1, 2, 3)))), "vectors")
  expect_refusal(plot_exposure_heatmap(fit, burden = "yes"), "TRUE or FALSE")
  odd <- data.frame(none = NA, same = "a", day = as.Date("2020-01-01") + 0:2, far = c(1, Inf, 2))
  draw(plot_exposures(fit, annotations = odd))
})

test_that("the names of groups keep their order, their distance and the axis", {
  withr::local_seed(1)
  for (k in c(1, 2, 5, 32, 60)) {
    groups <- factor(rep(seq_len(k), ceiling(stats::rexp(k)^3 * 50)))
    x <- group_names(groups)$x
    n <- length(groups)
    expect_true(all(x > 0.5 & x < n + 0.5))
    expect_true(all(diff(x) > 0.999 * n / max(k, 24)))
  }
})

test_that("long names are shortened only as far as they stay distinct", {
  barcodes <- c("TCGA-AB-2803-03B-01W-0728-08", "TCGA-AB-2803-11B-01W-0728-08", "short")
  expect_identical(short_names(barcodes), c("TCGA-AB-2803-0...", "TCGA-AB-2803-1...", "short"))
  expect_identical(short_names(paste0(barcodes[1], 1:2)), paste0(barcodes[1], 1:2))
})

test_that("the outlines of a large cohort have the heights of its bars", {
  fit <- example_fit(200)
  fit$exposures[2, c(TRUE, FALSE)] <- 0
  outlines <- layer_of(plot_exposures(fit, "count"), "GeomRibbon")
  tops <- apply(fit$exposures, 2, cumsum) * (fit$exposures > 0)
  area <- function(x) sum(diff(x$x) * x$ymax[-1])
  areas <- vapply(split(outlines, outlines$fill), area, 0)
  expect_equal(areas[signature_colours(rownames(tops))], rowSums(tops), ignore_attr = TRUE)
})
