test_that("each bar stands at its own channel, whatever the order of the rows", {
  for (type in names(channel_sets)) {
    counts <- example_counts(type, "a")
    bars <- draw(plot_profile(counts[rev(rownames(counts)), , drop = FALSE]))[[1]]
    expect_identical(bars$ymax, unname(counts[, 1]))
    expect_identical(anyDuplicated(bars$xmin), 0L)
  }
  counts <- example_counts("SBS192", "a") * 0
  counts["U:A[C>T]G", ] <- 5
  bar <- subset(draw(plot_profile(counts))[[1]], ymax > 0)
  expect_identical(channel_layout(rownames(counts))$ticks$label[round(bar$xmin + 0.1)], "ACG")
  expect_identical(unname(bar$fill), strand_colours[["Untranscribed"]])
})

test_that("profiles look as they did", {
  expect_picture("sbs96", plot_profile(signature_set("cll"), "SBS1"))
  expect_picture("sbs24", plot_profile(example_counts("SBS24", c("a", "b"))))
  expect_picture("dbs78", plot_profile(cosmic_signatures("DBS"), "DBS2"))
  expect_picture("id83", plot_profile(cosmic_signatures("ID"), "ID6"))
  expect_picture("summary", plot_profile(example_counts("SBS6", paste0("s", 1:1000))))
  own <- example_counts(c("gain:short", "gain:long", "loss:short", "loss:long"), c("x", "y", "z"))
  expect_picture("heatmap", plot_profile(own, view = "heatmap"))
  expect_picture(
    "reconstruction", plot_reconstruction(fit_signatures(own, own[, 2:3], "nnls"), "x")
  )
})

test_that("many columns are summed up", {
  counts <- example_counts(samples = paste0("s", 1:20))
  bars <- draw(plot_profile(cbind(counts, empty = 0)))[[1]]
  expect_equal(bars$ymax, unname(rowMeans(proportions(counts, 2))))
  expect_identical(nrow(draw(autoplot(cosmic_signatures()))[[1]]), 96L * 97L)
  draw(plot_profile(example_counts("SBS192"), view = "heatmap"))
})

test_that("a reconstruction adds up", {
  fit <- fit_signatures(example_counts(), signature_set("cll"), method = "em")
  bars <- draw(plot_reconstruction(fit, "b"))[[1]]
  expect_equal(
    bars$ymax + bars$ymin, unname(c(fit$catalog[, 2], fitted(fit)[, 2], residuals(fit)[, 2]))
  )
})

test_that("bad arguments are refused", {
  expect_refusal(plot_profile(example_counts(), "d"), "`samples` names unknown columns: \"d\"")
  expect_refusal(plot_profile(example_counts(samples = 1:101), view = "bars"), "at most 100")
  expect_refusal(plot_reconstruction(example_counts()), "must come from")
  expect_error(autoplot(signature_set("cll"), sampels = 1), "unused argument")
})
