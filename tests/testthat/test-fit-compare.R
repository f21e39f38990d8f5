myeloma <- signature_set("myeloma")

test_that("the level holds when groups differ only in burden and were pooled apart", {
  set.seed(1)
  p <- replicate(40, simplify = FALSE, {
    burdens <- rep(c(60, 4000), each = 10)
    catalog <- simulate_catalog(myeloma, varied_shares(20), burdens, dispersion = 0.02)
    compare_exposures(fit_signatures(catalog, myeloma, groups = rep(1:2, each = 10)))$p
  })
  expect_lt(mean(unlist(p) < 0.05), 0.09)
  expect_gt(mean(unlist(p) < 0.5), 0.35)
})

test_that("the level holds for two samples, and a real difference is measured", {
  set.seed(2)
  trunk <- c(SBS1 = 0.1, SBS2 = 0.1, SBS5 = 0.8)
  shares <- cbind(trunk = trunk, same = trunk, branch = c(0.1, 0.4, 0.5))
  tests <- do.call(rbind, replicate(60, simplify = FALSE, {
    fit <- fit_signatures(simulate_catalog(myeloma, shares, c(3000, 200, 200)), myeloma, "em")
    compare_exposures(fit, samples = colnames(shares), signatures = "SBS2")
  }))
  expect_lt(mean(tests$p[tests$group_2 == "same"] < 0.05), 0.12)
  real <- tests[tests$group_1 == "trunk" & tests$group_2 == "branch", ]
  expect_true(all(real$p < 0.01))
  expect_equal(mean(real$difference), 0.3, tolerance = 0.05)
  expect_gt(mean(real$lower < 0.3 & 0.3 < real$upper), 0.7)
})

test_that("memory grows with the channels, not with their square", {
  withr::local_seed(1)
  profiles <- matrix(stats::runif(2e5), 1e5, dimnames = list(seq_len(1e5), c("a", "b")))
  fit <- fit_signatures(simulate_catalog(profiles, c(a = 1, b = 1), 1e6, 2), profiles, "nnls")
  expect_lt(max(abs(compare_exposures(fit, c(1, 2))$difference)), 0.02)
})

test_that("with exact counts it is Welch's test on the shares", {
  set.seed(3)
  shares <- varied_shares(16)
  fit <- fit_signatures(round(1e7 * myeloma[, rownames(shares)] %*% shares), myeloma)
  groups <- rep(c("a", "b"), c(6, 10))
  ours <- compare_exposures(fit, groups, signatures = list(APOBEC = c("SBS2", "SBS13")))
  apobec <- colSums(shares[c("SBS2", "SBS13"), ])
  welch <- stats::t.test(apobec[groups == "b"], apobec[groups == "a"])
  # Its degrees of freedom are those of equal variances.
  df <- (1 / 6 + 1 / 10)^2 / (1 / (36 * 5) + 1 / (100 * 9))
  expect_equal(ours$p, 2 * stats::pt(-abs(welch$statistic[[1]]), df), tolerance = 1e-3)
  expect_equal(ours$upper - ours$lower, 2 * stats::qt(0.975, df) * welch$stderr, tolerance = 1e-3)
  expect_equal(compare_exposures(fit, groups, signatures = "apobec", by = "process")$p, ours$p)
  expect_identical(nrow(compare_exposures(fit, replace(groups, 1, NA), signatures = "SBS1")), 1L)
  expect_error(compare_exposures(fit), "groups")
  expect_error(compare_exposures(fit, rep(1, 16)), "two or more")
})

test_that("named groups are matched by name or refused, and samples that they lack are left out", {
  set.seed(4)
  fit <- fit_signatures(simulate_catalog(myeloma, varied_shares(8), 1000), myeloma)
  groups <- stats::setNames(rep(c("a", "b"), 4), paste0("s", 1:8))
  expected <- compare_exposures(fit, replace(unname(groups), 1:2, NA))
  partial <- c(rev(groups[3:8]), other = "c", s2 = "")
  expect_message(expect_identical(compare_exposures(fit, partial), expected), "s1")
  for (plot in c(plot_exposures, plot_exposure_groups, plot_exposure_heatmap)) {
    expect_message(figure <- plot(fit, groups = partial), "s1")
    draw(figure)
  }
  misspelled <- stats::setNames(groups, toupper(names(groups)))
  expect_error(compare_exposures(fit, misspelled), "not those of the samples")
  expect_error(fit_signatures(fit$catalog, groups = misspelled), "not those of the samples")

  single <- fit_signatures(fit$catalog, myeloma[, "SBS5", drop = FALSE])
  expect_equal(compare_exposures(single, groups)$share_1, 1)
})

test_that("a difference is that of the fit's mean shares, for any number of groups", {
  set.seed(5)
  catalog <- simulate_catalog(myeloma, varied_shares(66), rep(c(10, 80, 500), 22))
  fit <- fit_signatures(catalog, myeloma)
  groups <- rep(1:33, each = 2)
  tests <- compare_exposures(fit, groups, signatures = c("SBS2", "SBS9"))
  expect_identical(nrow(tests), 33L * 32L)
  means <- t(rowsum(t(exposures(fit, "share")), groups)) / 2
  expect_equal(tests$share_1, means[cbind(tests$signature, tests$group_1)])
  expect_equal(tests$share_2, means[cbind(tests$signature, tests$group_2)])
  expect_equal(tests$difference, tests$share_2 - tests$share_1)
  expect_true(all(tests$lower <= tests$difference & tests$difference <= tests$upper))
  expect_identical(range(tests$lower, tests$upper), c(-1, 1))
  expect_identical(tests$p < 0.05, tests$lower > 0 | tests$upper < 0)
})

test_that("a tissue's own background is not taken for a signature", {
  tumours <- real_tumours(study == "tcga" & tissue %in% c("colorectal", "uterus"))
  tissue <- tumours$samples$tissue
  fit <- fit_signatures(tumours$counts(), tissue = tissue)
  tests <- compare_exposures(fit, tissue, signatures = c("SBS3", "SBS1", "SBS13"))
  expect_lt(max(abs(tests$corrected - tests$difference)), 0.01)
  expect_identical(sign(tests$difference[-1]), c(-1, 1))
  expect_lt(max(tests$p[-1]), 0.001)
})

test_that("a small group that lacks a rare signature does not differ", {
  set.seed(6)
  shares <- rbind(SBS1 = 0.1, SBS5 = 0.9, SBS9 = rep(c(1, 0), c(15, 145)))
  fit <- fit_signatures(simulate_catalog(myeloma, shares, 1e5), myeloma)
  groups <- rep(1:2, c(150, 10))
  expect_lt(stats::t.test(exposures(fit, "share")["SBS9", ] ~ groups)$p.value, 0.001)
  expect_gt(compare_exposures(fit, groups, signatures = "SBS9")$p, 0.1)
})

test_that("misfit in one group does not let a difference in burden pass for one in shares", {
  set.seed(7)
  reference <- cbind(myeloma, other = cosmic_signatures()[, "SBS17b"])
  usual <- c(SBS1 = 0.1, SBS5 = 0.76, SBS2 = 0.03, SBS13 = 0.03, SBS9 = 0.08, other = 0)
  shares <- cbind(many = usual, few = usual + c(0, -0.05, 0, 0, 0, 0.05))
  p <- replicate(10, {
    fit <- fit_signatures(simulate_catalog(reference, shares, c(3000, 60), 100), myeloma)
    compare_exposures(fit, rep(1:2, each = 100), signatures = c("SBS2", "SBS13"))$p
  })
  expect_lt(mean(p < 0.05), 0.25)
})

test_that("a branch of few mutations does not differ from its trunk by chance", {
  set.seed(8)
  reference <- cosmic_signatures(version = "3.1")
  shares <- c(SBS1 = 0.1, SBS5 = 0.4, SBS4 = 0.2, SBS8 = 0.15, SBS18 = 0.15)
  catalog <- simulate_catalog(reference, cbind(shares, shares, deparse.level = 0), c(3000, 100), 60)
  fit <- fit_signatures(catalog, reference)
  p <- unlist(lapply(1:60, function(i) compare_exposures(fit[c(i, 60 + i)], 1:2)$p))
  expect_lt(mean(p < 0.05), 0.09)
})

test_that("two samples still differ when every signature is tested", {
  set.seed(1)
  shares <- cbind(a = c(SBS1 = 4, SBS5 = 34, SBS2 = 1, SBS13 = 1), b = c(4, 20, 8, 8)) / 40
  fit <- fit_signatures(simulate_catalog(signature_set("myeloma"), shares, 2000))
  tests <- compare_exposures(fit, 1:2, signatures = rownames(exposures(fit)))
  expect_lt(max(tests$p[tests$signature %in% c("SBS2", "SBS5")]), 1e-6)
})
