joint <- fit_signatures(two_types(), tissue = "breast")

test_that("plots draw sums by process", {
  shares <- exposures(joint, "share", "process")
  bars <- ggplot2::layer_data(plot_exposures(joint$ID83, by = "process", samples = "brca"))
  indels <- exposures(joint$ID83, "share", "process")[, "brca"]
  expect_equal(sort(bars$xmax), sort(unname(indels[indels > 0])))

  figure <- autoplot(joint, signatures = "hrd")
  hrd <- subset(processes(joint), process == "hrd")
  expect_equal(figure$data[c("value", "lower", "upper")], hrd[c("share", "lower", "upper")],
    ignore_attr = TRUE
  )
  calls <- plot_presence(joint, signatures = "hrd", by = "process")$data
  expect_equal(as.character(calls$call), hrd$call)
  for (draw in list(plot_exposures, plot_exposure_heatmap, plot_exposure_groups, plot_intervals)) {
    expect_no_warning(ggplot2::ggplot_build(draw(joint, by = "process")))
  }
  expect_equal(plot_reconstruction(joint)$data, plot_reconstruction(joint$SBS96)$data)
  expect_error(plot_exposures(joint, by = "process", signatures = "SBS3"), class = "sigsift_error")
})

test_that("a joint fit has a summary, and prints as Markdown", {
  totals <- summary(joint)
  hrd <- subset(totals$processes, process == "hrd")
  expect_equal(c(hrd$samples, hrd$uncertain + hrd$absent), c(1, 1))
  expect_equal(totals$samples$type, rep(c("SBS96", "ID83"), each = 2))
  expect_output(print(totals), "hrd.*SBS3.*ID6")
  expect_equal(subset(signature_info(joint), signature == "ID6")$process, "hrd")
  skip_if_not_installed("knitr")
  expect_match(knitr::knit_print(joint), "\\|Homologous recombination deficiency *\\| *1\\|")
  expect_match(knitr::knit_print(totals), "\\|ID6 ")
  by_em <- fit_signatures(two_types(), method = "nnls")
  expect_match(knitr::knit_print(summary(by_em)), "\\|ID6 ")
})

test_that("tables hold sums by process", {
  file <- withr::local_tempfile(fileext = ".tsv")
  write_table(joint, file, by = "process")
  expect_equal(utils::read.delim(file), processes(joint))
  write_table(joint$ID83, file, "sigprofiler", by = "process")
  expect_equal(
    t(as.matrix(utils::read.delim(file, row.names = 1))), exposures(joint$ID83, by = "process")
  )
  expect_error(write_table(myelomas(), file, by = "process"), "fit_signatures")
})

test_that("what needs one type says to pick one", {
  needs_one <- list(
    fitted, residuals, signatures, explanations, attribute_variants,
    share_intervals, as_signatures, as_summarized_experiment
  )
  for (read in needs_one) expect_error(read(joint), "Pick a type", class = "sigsift_error")
})
