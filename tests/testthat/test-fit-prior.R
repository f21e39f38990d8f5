cosmic <- cosmic_signatures(version = "3.4")

test_that("a saved prior helps later samples, whatever else is in their batch", {
  set.seed(1)
  prior <- cohort_prior(fit_signatures(simulate_catalog(cosmic, varied_shares(80), 3000), cosmic))
  file <- withr::local_tempfile()
  saveRDS(prior, file)
  shares <- varied_shares(40)
  later <- simulate_catalog(cosmic, shares, 80)
  error <- function(fit) mean(abs(exposures(fit, "share")[rownames(shares), ] - shares))
  informed <- fit_signatures(later, prior = readRDS(file))
  expect_lt(error(informed), 0.8 * error(fit_signatures(later, cosmic, pool = FALSE)))
  single <- fit_signatures(later[sample(96), 3, drop = FALSE], prior = prior)
  expect_identical(exposures(single)[, 1], exposures(informed)[, 3])
  expect_true(all(bootstrap_fit(single, 20)$intervals$kept["SBS5", ] == 1))
  expect_snapshot(cohort_prior(fit_signatures(later, signature_set("myeloma"), atlas = FALSE)))

  stranger <- simulate_catalog(cosmic, c(SBS7a = 0.75, SBS7b = 0.25), 20000)
  found <- exposures(fit_signatures(stranger, prior = prior), "share")
  expect_equal(found[c("SBS7a", "SBS7b"), 1], c(SBS7a = 0.75, SBS7b = 0.25), tolerance = 0.05)
})

test_that("a fit that was not pooled gives the prior of one that was, with its tissue", {
  set.seed(3)
  catalog <- as_catalog(simulate_catalog(cosmic, varied_shares(6), 200), territory = "exome")
  prior <- cohort_prior(fit_signatures(catalog, tissue = "CLL"))
  expect_identical(prior, cohort_prior(fit_signatures(catalog, tissue = "CLL", pool = TRUE)))
  expect_identical(
    fit_signatures(catalog, cosmic_signatures(), prior = prior),
    fit_signatures(catalog, prior = prior)
  )
  expect_identical(prior[c("tissue", "territory")], list(tissue = "lymphoid", territory = "exome"))
})

test_that("a cohort learns a process that the atlas does not expect, and gives it to no other", {
  set.seed(4)
  treated <- c(SBS1 = 0.1, SBS5 = 0.7, SBS31 = 0.2)
  untreated <- c(SBS1 = 0.12, SBS5 = 0.88, SBS31 = 0)
  draw <- function(mutations, each) {
    simulate_catalog(cosmic, cbind(treated, untreated), mutations, each)
  }
  prior <- cohort_prior(fit_signatures(draw(3000, 20), cosmic, tissue = "ovary"))
  later <- draw(150, 40)
  found <- function(...) {
    exposures(fit_signatures(later, cosmic, tissue = "ovary", ...))["SBS31", ] > 0
  }
  is_treated <- startsWith(colnames(later), "treated")
  expect_gt(mean(found(prior = prior)[is_treated]), mean(found()[is_treated]) + 0.25)
  expect_lte(mean(found(prior = prior)[!is_treated]), 0.1)
})

test_that("given prevalences move a doubtful call", {
  counts <- round(cosmic[, c("SBS1", "SBS5", "SBS3")] %*% cbind(x = c(30, 220, 50)))
  chance <- function(prior) {
    fit_signatures(counts, cosmic, prior = prior)$posterior$probability["SBS3", 1]
  }
  expect_lt(chance(NULL), 0.5)
  expect_gt(chance(c(SBS3 = 0.9)), 0.8)
})

test_that("bad priors are refused", {
  set.seed(2)
  myeloma <- signature_set("myeloma")
  catalog <- simulate_catalog(myeloma, varied_shares(4), 500)
  fit <- fit_signatures(catalog, myeloma, groups = c("a", "a", "b", "b"), tissue = "myeloma")
  expect_identical(cohort_prior(fit, "b")$samples, 2L)
  expect_snapshot(error = TRUE, {
    cohort_prior(fit)
    cohort_prior(fit_signatures(catalog[, 1, drop = FALSE], myeloma))
    cohort_prior(fit_signatures(catalog, myeloma, "em"))
    fit_signatures(catalog, cosmic, prior = cohort_prior(fit, "a"))
    fit_signatures(as_catalog(catalog, territory = "exome"), prior = cohort_prior(fit, "a"))
    fit_signatures(catalog, prior = cohort_prior(fit, "a"), tissue = "lung")
    fit_signatures(catalog, prior = cohort_prior(fit, "a"), atlas = FALSE)
    fit_signatures(catalog, myeloma, prior = c(SBS2 = 1))
    fit_signatures(catalog, myeloma, prior = c(SBS3 = 0.5))
    fit_signatures(catalog, myeloma, prior = 0.5)
  })
})

test_that("a part of a pooled fit states its groups' sizes, and gives a prior of its own samples", {
  signatures <- signature_set("myeloma")
  counts <- myelomas(300, 7)
  pooled <- fit_signatures(counts, signatures, pool = TRUE, groups = rep(c("a", "b"), 4:3))
  expect_output(print(pooled[1]), "Pooled: 4 samples share information, in 1 group")
  for (part in list(1:2, 5:7)) {
    alone <- fit_signatures(counts[, part], signatures, pool = TRUE)
    expect_equal(cohort_prior(pooled[part]), cohort_prior(alone))
  }
  expect_error(cohort_prior(pooled[1:2], "b"), "pooled groups")
})

test_that("samples that may not use a signature say nothing against it in the others", {
  set.seed(1)
  reference <- signature_set("myeloma")
  shares <- c(SBS1 = 0.1, SBS5 = 0.6, SBS2 = 0.27, SBS13 = 0.03)
  catalog <- simulate_catalog(reference, shares, 300, replicates = 40)
  allowed <- matrix(TRUE, 8, 40, dimnames = list(colnames(reference), colnames(catalog)))
  allowed["SBS13", 1:35] <- FALSE
  calls <- presence(fit_signatures(catalog, reference, candidates = allowed, pool = TRUE)[36:40])
  expect_gt(mean(calls$probability[calls$signature == "SBS13"]), 0.5)
})
