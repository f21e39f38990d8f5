cosmic <- cosmic_signatures()

parts_of <- function(...) sort(summary(decompose_signatures(...))$reference)

test_that("mixtures are named with their least-squares shares, and the rest is new", {
  skip_if_not_installed("nnls")
  withr::local_seed(1)
  apobec <- cosmic[, c("SBS2", "SBS13")]
  found <- cbind(
    A = drop(apobec %*% c(0.6, 0.4)) * exp(stats::rnorm(96, 0, 0.1)),
    B = as.matrix(cosmic)[, "SBS22a"], C = stats::rgamma(96, 0.3)
  )
  decomposition <- decompose_signatures(found, tissue = "breast")
  expect_identical(colnames(decomposition), c("SBS2", "SBS13", "SBS22a", "C"))
  expect_equal(as.matrix(decomposition)[, "C"], proportions(found[, "C"]))
  parts <- summary(decomposition)
  expect_identical(unique(parts$signature[parts$new]), "C")
  expect_equal(
    parts$share[parts$signature == "A"], proportions(nnls::nnls(as.matrix(apobec), found[, "A"])$x)
  )
  expect_output(print(decomposition), "3 signatures: 1 new.*SBS2 \\+ 0.4. SBS13")
  expect_false(inherits(decomposition[, 1:2], "sigsift_decomposition"))
  catalog <- simulate_catalog(decomposition, c(SBS2 = 1, C = 1), 2000)
  shares <- exposures(fit_signatures(catalog, decomposition), "share")
  expect_equal(shares["C", 1], 0.5, tolerance = 0.1)
  draw(autoplot(decomposition))
})

test_that("the search finds the cheapest of all mixtures", {
  skip_if_not_installed("nnls")
  withr::local_seed(2)
  reference <- draw_profiles(7, shape = 2)
  sets <- unlist(lapply(1:3, utils::combn, x = 7, simplify = FALSE), recursive = FALSE)
  for (i in 1:10) {
    target <- reference %*% cbind(x = stats::rgamma(7, 0.3)) * exp(stats::rnorm(40, 0, 0.1))
    costs <- vapply(sets, function(set) {
      left <- nnls::nnls(reference[, set, drop = FALSE], target)$deviance / sum(target^2)
      8 * log(left + 0.02) + length(set) * (2 - log(0.05))
    }, 0)
    cheapest <- colnames(reference)[sets[[which.min(costs)]]]
    expect_identical(parts_of(target, reference, size = 3), cheapest)
  }
})

test_that("the tissue decides between look-alikes, whatever they are called", {
  between <- cosmic[, c("SBS3", "SBS39")] %*% cbind(flat = c(0.53, 0.47))
  expect_identical(parts_of(between, tissue = "breast", size = 1), "SBS3")
  expect_identical(parts_of(between, atlas = FALSE, size = 1), "SBS39")
  renamed <- `colnames<-`(cosmic[, c("SBS3", "SBS39")], c("SBS39", "SBS3"))
  expect_identical(parts_of(between, renamed, "BRCA", size = 1), "SBS39")
  expect_refusal(decompose_signatures(between, tissue = "leaf"), "has no tissue")
  expect_refusal(decompose_signatures(between, tissue = 1), "names of tissues")
  expect_refusal(decompose_signatures(draw_profiles(2)), "Give `reference`")
})

test_that("a discovery keeps its known signatures and its territory", {
  withr::local_seed(3)
  named <- c("SBS1", "SBS4", "SBS13")
  any_exome <- as_catalog(draw_cohort(cosmic[, named], 2), territory = "exome")
  on_exome <- signatures(fit_signatures(any_exome, cosmic[, named], "nnls"))
  exome <- as_catalog(draw_cohort(on_exome, 30), territory = "exome")
  found <- discover_signatures(exome, cosmic[, "SBS1", drop = FALSE])
  decomposition <- decompose_signatures(found)
  expect_true(all(named %in% colnames(decomposition)))
  expect_false("SBS1.1" %in% colnames(decomposition))
  expect_identical(attr(decomposition, "territory"), "exome")
  expect_equal(
    fit_signatures(exome, decomposition[, named], "em")$exposures,
    fit_signatures(exome, cosmic[, named], "em")$exposures
  )
})

test_that("the command line discovers, decomposes and reports, and names stay text", {
  withr::local_dir(withr::local_tempdir())
  withr::local_seed(4)
  counts <- draw_cohort(cosmic[, c("SBS1", "SBS4")], 12)
  colnames(counts) <- paste0("<b>", 1:12)
  write_table(counts, "counts.tsv")
  run <- function(...) {
    suppressMessages(utils::capture.output(status <- sigsift_cli(c(...))))
    status
  }
  expect_identical(run("discover", "counts.tsv", "--resamples=3", "--output=new"), 0L)
  found <- withr::with_seed(1, discover_signatures(counts, resamples = 3))
  expect_equal(utils::read.delim("new/intervals.tsv")$upper, profile_intervals(found)$upper)
  expect_identical(run("decompose", "new/discovery.rds", "--tissue=lung", "--output=named"), 0L)
  expect_identical(colnames(read_signatures("named/signatures.tsv")), c("SBS1", "SBS4"))
  expect_identical(run("fit", "counts.tsv", "--signatures=named/signatures.tsv", "--output=f"), 0L)

  report <- c("report", "new/discovery.rds", "--output=new.html")
  expect_identical(run(report, "--method=em"), 2L)
  expect_identical(run(report, "--tissue=lung"), 0L)
  page <- paste(readLines("new.html"), collapse = "")
  expect_match(page, "1.00 SBS4.*&lt;b&gt;")
  expect_no_match(page, "<b>", fixed = TRUE)
  expect_identical(run(report, "--min-cosine=1"), 0L)
  expect_match(readLines("new.html"), "1.00 SBS4.*<td>yes</td>", all = FALSE)
  expect_identical(run("report", "f/fit.rds", "--min-cosine=1", "--output=f.html"), 2L)
  expect_identical(run("decompose", "new/signatures.tsv", "--output=from_table"), 0L)
  expect_refusal(signature_report(found, "new.html", samples = 1), "cannot use")
})

test_that("real breast genomes give APOBEC's two signatures, and SBS3 where repair has failed", {
  withr::local_seed(5)
  samples <- utils::read.delim(shared_path("tumours", "train", "samples.tsv.gz"))
  samples <- samples[samples$tissue %in% "breast" & samples$territory == "genome", ]
  counts <- shared_matrix("tumours", "train", "SBS96")[, samples$sample]
  named <- decompose_signatures(discover_signatures(counts), tissue = "breast")
  expect_true(all(c("SBS1", "SBS2", "SBS3", "SBS5", "SBS13") %in% colnames(named)))
  fit <- fit_signatures(counts, named, tissue = "breast")
  expect_gt(mean(exposures(fit)["SBS3", samples$hrd %in% 1] > 0), 0.7)
})
