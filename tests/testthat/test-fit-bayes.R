cosmic <- cosmic_signatures(version = "3.4")
myeloma <- signature_set("myeloma")

test_that("probabilities equal those of brute-force integration over every set", {
  set.seed(1)
  profiles <- made_up_profiles(letters[1:4])
  prevalence <- c(a = 0.5, b = 0.3, c = 0.5, d = 0.2)
  planted <- cbind(x = c(150, 60, 0, 0), y = c(60, 0, 100, 25), z = c(0, 40, 40, 0))
  counts <- round(profiles %*% planted)
  fit <- fit_signatures(counts, profiles, prior = prevalence)
  expect_true(any(fit$posterior$probability > 0.2 & fit$posterior$probability < 0.8))
  for (i in 1:3) {
    expected <- sampled_posterior(list(counts[, i]), list(profiles), 1:4, prevalence)
    expect_lt(max(abs(fit$posterior$probability[, i] - expected)), 0.07)
  }
})

test_that("planted signatures are found among all of COSMIC, and mutations are conserved", {
  set.seed(2)
  shares <- varied_shares(40)
  catalog <- simulate_catalog(cosmic, shares, 5000)
  fit <- fit_signatures(catalog, cosmic)
  found <- exposures(fit, "share")
  expect_identical(found[rownames(shares), ] > 0, shares > 0)
  expect_lt(max(abs(found[rownames(shares), ] - shares)), 0.06)
  expect_equal(colSums(exposures(fit)), colSums(catalog))
  expect_identical(found > 0, fit$posterior$probability > 0.5)
  expect_lt(stats::median(fit$samples$dispersion), 0.002)
  expect_identical(fit$samples$pooled_with, rep(0L, 40))
})

test_that("20% of SBS9 is found beside 50% of APOBEC", {
  set.seed(3)
  shares <- c(SBS1 = 0.05, SBS5 = 0.25, SBS2 = 0.25, SBS13 = 0.25, SBS9 = 0.2)
  fit <- fit_signatures(simulate_catalog(cosmic, shares, 5000, 20), cosmic, pool = FALSE)
  expect_true(all(abs(exposures(fit, "share")["SBS9", ] - 0.2) < 0.05))
})

test_that("intervals cover the truth, and the dispersion is recovered", {
  set.seed(4)
  for (dispersion in c(0, 0.05)) {
    shares <- varied_shares(200)
    fit <- fit_signatures(simulate_catalog(cosmic, shares, 3000, dispersion = dispersion), cosmic)
    bounds <- lapply(fit$intervals[c("lower", "upper")], function(x) x[rownames(shares), ])
    coverage <- mean((bounds$lower <= shares & shares <= bounds$upper)[shares > 0])
    expect_gt(coverage, 0.92)
    expect_lt(coverage, 0.98)
    expect_lt(abs(stats::median(fit$samples$dispersion) - dispersion), 0.015)
  }
})

test_that("the order and names of samples, channels and signatures, and threads, change nothing", {
  set.seed(5)
  catalog <- simulate_catalog(cosmic, varied_shares(45), 300, dispersion = 0.02)
  order <- sample(45)
  shuffled <- catalog[sample(96), order]
  colnames(shuffled) <- paste0("other", 1:45)
  renamed <- `colnames<-`(cosmic, rev(colnames(cosmic)))
  for (pool in c(FALSE, TRUE)) {
    fit <- fit_signatures(catalog, cosmic, pool = pool, threads = 1)
    expect_identical(fit_signatures(catalog, cosmic, pool = pool, threads = 2), fit)
    again <- fit_signatures(shuffled, renamed, pool = pool)
    expect_identical(unname(exposures(again)), unname(exposures(fit)[, order]))
    expect_identical(unname(again$intervals$upper), unname(fit$intervals$upper[, order]))
    expect_identical(unname(again$posterior$sums$call), unname(fit$posterior$sums$call[, order]))
  }
})

test_that("every vector path gives the same fit", {
  set.seed(6)
  catalog <- simulate_catalog(cosmic, varied_shares(12), 2000, dispersion = 0.02)
  fits <- lapply(instruction_sets(), function(path) {
    with_instruction_set(path, as.data.frame(fit_signatures(catalog, cosmic)))
  })
  for (fit in fits) expect_equal(fit, fits[[1]], tolerance = 1e-4)
})

test_that("groups are fitted apart, and by default a sample is the same in any batch", {
  set.seed(7)
  catalog <- simulate_catalog(cosmic, varied_shares(9), 200)
  grouped <- fit_signatures(catalog, cosmic, groups = c(rep(c("a", "b"), 4), "c"))
  on_their_own <- function(i) {
    exposures(fit_signatures(catalog[, i, drop = FALSE], cosmic, pool = TRUE))
  }
  expect_identical(exposures(grouped)[, c(1, 3, 5, 7)], on_their_own(c(1, 3, 5, 7)))
  alone <- fit_signatures(catalog, cosmic)
  expect_identical(exposures(alone)[, 9], exposures(grouped)[, 9])
  expect_identical(exposures(alone)[, 2], on_their_own(2)[, 1])
  expect_error(fit_signatures(catalog, cosmic, pool = FALSE, groups = 1:9), "none do")
  expect_snapshot(fit_signatures(catalog, myeloma, groups = grouped$groups, atlas = FALSE))
})

test_that("a group too large to learn from whole still informs all its samples", {
  set.seed(8)
  shares <- varied_shares(2100)
  fit <-
    fit_signatures(simulate_catalog(myeloma, shares, 1000), myeloma, pool = TRUE, atlas = FALSE)
  expect_equal(unname(colSums(exposures(fit))), rep(1000, 2100))
  expect_gt(mean((exposures(fit)[rownames(shares), ] > 0) == (shares > 0)), 0.99)
})

test_that("keep forces a signature and candidates exclude one", {
  set.seed(9)
  catalog <- simulate_catalog(myeloma, c(SBS1 = 0.1, SBS2 = 0.2, SBS5 = 0.7), 2000, 2)
  candidates <- list(c("SBS1", "SBS5", "SBS13"), colnames(myeloma))
  fit <- fit_signatures(catalog, myeloma, keep = "SBS18", candidates = candidates)
  expect_true(all(exposures(fit)["SBS18", ] > 0))
  expect_identical(unname(exposures(fit)["SBS2", ] > 0), c(FALSE, TRUE))
  expect_identical(unname(is.na(fit$posterior$detection_limit["SBS2", ])), c(TRUE, FALSE))
  expect_identical(fit$samples$status, c("unexplained", "ok"))
})

test_that("awkward shapes work", {
  set.seed(10)
  counts <- cbind(
    empty = 0, one = c(1, rep(0, 95)), huge = round(myeloma[, c(1, 3)] %*% c(2e9, 6e9))[, 1]
  )
  fit <- fit_signatures(counts, myeloma)
  expect_identical(fit$samples$status, c("no mutations", "ok", "ok"))
  expect_equal(exposures(fit)[c(1, 3), "huge"], c(SBS1 = 2e9, SBS5 = 6e9), tolerance = 1e-4)
  expect_identical(unique(presence(fit)$call[1:8]), "uncertain")
  expect_equal(exposures(fit_signatures(counts, myeloma[, 3, drop = FALSE]))[1, ], colSums(counts))
  expect_identical(sum(exposures(fit_signatures(counts[, 1, drop = FALSE], myeloma))), 0)

  # The mutations of identical signatures go to the first, and the others are not called absent.
  apobec <- myeloma[, "SBS2"]
  twins <- cbind(myeloma[, c("SBS1", "SBS5")], a = apobec, b = apobec, c = apobec)
  tumour <- simulate_catalog(twins, c(SBS1 = 0.1, SBS5 = 0.5, a = 0.4), 1e5)
  fit <- fit_signatures(tumour, twins, prior = c(a = 0.05, b = 0.05, c = 0.05))
  expect_equal(unname(exposures(fit, "share")[, 1]), c(0.1, 0.5, 0.4, 0, 0), tolerance = 0.02)
  expect_identical(presence(fit)$call[3:5], c("present", "uncertain", "uncertain"))
})

test_that("500 signatures with exact zeros on 1,536 channels work", {
  set.seed(11)
  profiles <- matrix(stats::rgamma(1536 * 500, 0.5) * (stats::runif(1536 * 500) < 0.3), 1536)
  dimnames(profiles) <- list(channel_sets$SBS1536, paste0("k", 1:500))
  shares <- c(k7 = 0.5, k250 = 0.3, k500 = 0.2)
  found <- exposures(fit_signatures(simulate_catalog(profiles, shares, 5e6, 2), profiles), "share")
  expect_equal(found[found[, 1] > 0, 1], shares, tolerance = 0.01)
})

test_that("many equal signatures are all found under noise", {
  withr::local_seed(1)
  profiles <- matrix(stats::rgamma(1536 * 16, 0.3), 1536)
  dimnames(profiles) <- list(paste0("c", 1:1536), paste0("S", 1:16))
  shares <- stats::setNames(rep(1, 16), colnames(profiles))
  fit <- fit_signatures(simulate_catalog(profiles, shares, 1e7, dispersion = 0.01), profiles)
  expect_true(all(presence(fit)$call == "present"))
})

test_that("any signature of COSMIC is found at half of 20,000 mutations, in any tissue", {
  set.seed(14)
  newest <- cosmic_signatures()
  shares <- diag(0.5, ncol(newest))
  dimnames(shares) <- list(colnames(newest), colnames(newest))
  shares[c("SBS1", "SBS5"), ] <- shares[c("SBS1", "SBS5"), ] + c(0.05, 0.45)
  catalog <- simulate_catalog(newest, shares, 20000)
  for (tissue in c(NA, "breast")) {
    found <- diag(exposures(fit_signatures(catalog, tissue = tissue), "share")[colnames(newest), ])
    expect_identical(colnames(newest)[found < 0.3], character())
  }
})

test_that("a sample with a signature that the reference lacks is flagged", {
  set.seed(12)
  shares <- cbind(known = c(SBS1 = 0.1, SBS5 = 0.9, SBS17b = 0), new = c(0.1, 0.6, 0.3))
  fit <- fit_signatures(simulate_catalog(cosmic, shares, 3000), myeloma)
  expect_identical(fit$samples$status, c("ok", "unexplained"))
  expect_output(print(fit), "discover_signatures")
})

test_that("bootstrap_fit resamples a Bayesian fit with its dispersion", {
  set.seed(13)
  shares <- c(SBS1 = 0.1, SBS5 = 0.6, SBS9 = 0.3)
  fit <- fit_signatures(simulate_catalog(myeloma, shares, 20000, 6, dispersion = 0.05), myeloma)
  resampled <- withr::with_seed(1, bootstrap_fit(fit, 200, threads = 1))
  expect_identical(withr::with_seed(1, bootstrap_fit(fit, 200, threads = 2)), resampled)
  width <- function(x) mean(x$intervals$upper["SBS9", ] - x$intervals$lower["SBS9", ])
  expect_equal(width(resampled) / width(fit), 1, tolerance = 0.3)
  expect_true(all(resampled$intervals$kept[names(shares), ] > 0.95))
})

test_that("a signature that is no candidate is as if the reference lacked it", {
  set.seed(11)
  reference <- cosmic_signatures()
  others <- setdiff(colnames(reference), "SBS3")
  catalogs <- list(
    SBS96 = simulate_catalog(reference, c(SBS1 = 0.05, SBS3 = 0.5, SBS5 = 0.45), 100, 8),
    ID83 = simulate_catalog(cosmic_signatures("ID"), c(ID6 = 0.7, ID1 = 0.3), 8, 8)
  )
  catalogs <- lapply(catalogs, as_catalog, megabases = 38)
  of_id6 <- function(...) {
    fit_signatures(catalogs, tissue = "breast", ...)$ID83$posterior$probability["ID6", ]
  }
  lacking <- of_id6(signatures = list(SBS96 = reference[, others]))
  expect_gt(mean(lacking), 0.5)
  barred <- of_id6(signatures = list(SBS96 = reference), candidates = list(SBS96 = others))
  expect_lt(max(abs(barred - lacking)), 0.05)
})

test_that("every mutation is attributed, however few there are", {
  set.seed(12)
  channels <- channel_names("DBS78")
  counts <- `dimnames<-`(stats::rmultinom(60, 2, rep(1, 78)), list(channels, 1:60))
  fit <- fit_signatures(counts, atlas = FALSE)
  expect_true(any(colSums(fit$posterior$probability > 0.5) == 0))
  expect_equal(colSums(exposures(fit)), colSums(counts))
})
