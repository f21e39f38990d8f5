test_that("the tree is that of hclust() on the Hellinger distances", {
  withr::local_seed(1)
  fit <- example_fit(120, cosmic_signatures()[, 1:8])
  fit$exposures[] <- stats::rexp(960) * c(rbind(1, 1, matrix(stats::runif(720) < 0.4, 6)))
  for (n in c(2, 3, 17, 120)) {
    tree <- cluster_samples(fit, seq_len(n))
    roots <- t(sqrt(exposures(fit, "share")[, seq_len(n)]))
    expected <- stats::hclust(stats::dist(roots) / sqrt(2), "ward.D2")
    expect_equal(tree$height, expected$height)
    expect_identical(stats::cutree(tree, seq_len(n)), stats::cutree(expected, seq_len(n)))
    expect_identical(tree$order, stats::order.dendrogram(stats::as.dendrogram(tree)))
  }
})

test_that("equal and empty samples are clustered, and the heatmap has the tree's order", {
  fit <- example_fit(12)
  fit$exposures[] <- cbind(fit$exposures[, 1:2], 0)
  tree <- cluster_samples(fit)
  expect_identical(stats::cutree(tree, 3), stats::setNames(rep(1:3, 4), paste0("s", 1:12)))
  axis <- plot_exposure_heatmap(fit)$scales$get_scales("x")
  expect_identical(axis$labels, tree$labels[tree$order])
  expect_refusal(cluster_samples(fit, "s1"), "at least two")
})
