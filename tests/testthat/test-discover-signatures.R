test_that("planted signatures and their number are found on every vector path", {
  withr::local_seed(1)
  profiles <- draw_profiles(5, 45)
  counts <- draw_cohort(profiles, 37)
  for (path in instruction_sets()) {
    for (loss in c("kl", "frobenius")) {
      found <- with_instruction_set(
        path, discover_signatures(counts, profiles[, 1:3], 0:3, loss, restarts = 3, folds = 5)
      )
      expect_identical(colnames(signatures(found)), c("P01", "P02", "P03", "New1", "New2"))
      expect_equal(as.matrix(signatures(found))[, 1:3], profiles[, 1:3])
      expect_gt(min(recovery(found, profiles[, 4:5])), 0.95)
    }
  }
  de_novo <- discover_signatures(counts, n_new = 0:6, restarts = 3)
  expect_identical(cost_curve(de_novo)$n_new, 1:6)
  expect_identical(ncol(signatures(de_novo)), 5L)
  expect_gt(min(recovery(de_novo, profiles)), 0.95)
})

test_that("nothing is found where nothing is, with few mutations or overdispersed counts", {
  withr::local_seed(2)
  for (case in list(c(20, Inf), c(5000, Inf), c(5000, 10), c(1e5, 3))) {
    profiles <- draw_profiles(4, 96)
    counts <- draw_cohort(profiles, 30, case[1], case[2])
    found <- discover_signatures(counts, profiles, 0:2)
    expect_identical(colnames(signatures(found)), colnames(profiles))
    expect_identical(nrow(summary(found)), 0L)
    expect_identical(nrow(nearest_signatures(found)), 0L)
    expect_identical(nrow(signature_mixtures(found)), 0L)
  }
})

test_that("the loss is as low as plain R reaches, and is reported truly", {
  withr::local_seed(3)
  counts <- draw_cohort(draw_profiles(3), 30, 20000)
  divergence <- function(means) sum(counts * log(pmax(counts, 1) / means) - counts + means)
  w <- matrix(runif(120), 40)
  h <- matrix(runif(90), 3)
  for (step in 1:3000) {
    h <- h * crossprod(w, counts / (w %*% h)) / colSums(w)
    w <- w * tcrossprod(counts / (w %*% h), h) / rep(rowSums(h), each = 40)
  }
  kl <- discover_signatures(counts, n_new = 3)
  expect_lt(divergence(fitted(kl)), 1.02 * divergence(w %*% h))
  expect_equal(min(kl$restarts$loss), divergence(fitted(kl)), tolerance = 0.01)

  # No factorisation of rank 3 beats the singular value decomposition.
  bound <- sqrt(sum(svd(counts)$d[-(1:3)]^2))
  frobenius <- discover_signatures(counts, n_new = 3, loss = "frobenius")
  expect_equal(norm(residuals(frobenius), "F"), bound, tolerance = 0.002)
  expect_equal(min(frobenius$restarts$loss), bound, tolerance = 0.002)
})

test_that("the paper's curves are mean residual lengths", {
  skip_if_not_installed("nnls")
  withr::local_seed(4)
  profiles <- draw_profiles(3)
  counts <- draw_cohort(profiles, 8)
  known <- profiles[, 1:2]
  curve <- cost_curve(discover_signatures(counts, known, 0:1))
  left <- mean(sqrt(colSums((counts - known %*% oracle_nnls(counts, known))^2)))
  expect_equal(c(curve$training[1], curve$test[1]), c(left, left), tolerance = 1e-5)
  expect_true(curve$training[2] < curve$test[2] && curve$test[2] < left)
})

test_that("refinement improves on the residual's factorisation", {
  withr::local_seed(5)
  profiles <- draw_profiles(4, 96, shape = 2)
  counts <- draw_cohort(profiles, 30, 20000)
  found <- function(refine) {
    recovery(discover_signatures(counts, profiles[, 1:3], 1, refine = refine), profiles)[4]
  }
  expect_gt(found(TRUE), found(FALSE) + 0.03)
  expect_gt(found(FALSE), 0.7)
})

test_that("threads, order and the split of the jobs change nothing", {
  withr::local_seed(6)
  profiles <- draw_profiles(3)
  counts <- draw_cohort(profiles, 12)
  discover <- function(x, threads) {
    force(x)
    withr::with_seed(7, discover_signatures(x, profiles[, 1:2], 0:2, threads = threads))
  }
  first <- discover(counts, 1)
  expect_identical(discover(counts, 2), first)
  shuffled <- discover(counts[sample(40), sample(12)], 2)
  expect_identical(cost_curve(shuffled), cost_curve(first))
  expect_identical(exposures(shuffled)[, colnames(counts)], exposures(first))

  plan <- discovery_plan(match_reference(counts, profiles), first$settings)
  jobs <- cbind(c(0L, 0L, 1L, 2L), c(1L, 1L, 2L, 1L), c(0L, 1L, 3L, 4L))
  run <- new_run(1, "Discovering")
  together <- discovery_jobs_cpp(jobs, plan, run)
  expect_identical(discovery_jobs_cpp(jobs[c(4, 2), ], plan, run), together[c(4, 2)])
  expect_false(identical(together[[1]], together[[2]]))
})

test_that("awkward catalogs give finite, converged fits", {
  withr::local_seed(8)
  profiles <- draw_profiles(4, 96)
  counts <- draw_cohort(profiles, 15)
  catalogs <- list(
    sparse = draw_cohort(profiles, 25, 20), huge = counts * 1e7, two = counts[, 1:2],
    empty_channels = counts * (1:96 > 40), empty_sample = cbind(counts, empty = 0),
    hypermutator = counts * rep(c(1000, rep(1, 14)), each = 96),
    clones = `colnames<-`(counts[, rep(1, 5)], 1:5)
  )
  for (x in catalogs) {
    for (known in list(NULL, profiles[, 1:2])) {
      found <- expect_silent(discover_signatures(x, known, 2, restarts = 2))
      expect_equal(unname(colSums(signatures(found))), rep(1, ncol(signatures(found))))
      expect_equal(colSums(exposures(found)), colSums(x))
      expect_identical(found$samples$status == "no mutations", unname(colSums(x) == 0))
    }
  }
})

test_that("stability pairs signatures one to one", {
  best <- diag(3)[, 1:2]
  expect_equal(stability(best, list(best[, 2:1], diag(3)[, c(1, 1)])), c(1, 0.5))
  expect_identical(stability(best, list()), c(NA_real_, NA_real_))
})

test_that("a discovery keeps its territory, prints, and feeds the next step", {
  withr::local_seed(9)
  planted <- cosmic_signatures(version = "3.1")[, c("SBS1", "SBS13", "SBS22")]
  counts <- draw_cohort(planted, 20, 50000)
  found <- discover_signatures(counts, planted[, 1, drop = FALSE], 0:3)
  expect_setequal(sub("a$", "", summary(found)$nearest), c("SBS13", "SBS22"))
  expect_snapshot(found, transform = function(x) gsub("[01][.][0-9]{2}", "0.00", x))
  expect_equal(exposures(fit_signatures(counts, found, "em", prune = 0)), exposures(found))
  expect_identical(discover_signatures(counts, found, 1, restarts = 1)$new$signature, "New3")

  exome <- as_catalog(counts, territory = "exome")
  on_exome <- discover_signatures(exome, n_new = 3, restarts = 1)
  expect_identical(attr(signatures(on_exome), "territory"), "exome")
  expect_output(print(on_exome), "New3")
  expect_equal(fitted(fit_signatures(exome, on_exome, "em", prune = 0)), fitted(on_exome))
})

test_that("bad arguments are refused", {
  withr::local_seed(10)
  counts <- draw_cohort(draw_profiles(2), 3)
  expect_snapshot(error = TRUE, {
    discover_signatures(counts, n_new = 0)
    discover_signatures(counts, n_new = 4)
    discover_signatures(counts, n_new = 1.5)
    discover_signatures(counts, restarts = 0)
    discover_signatures(counts, folds = 1)
    discover_signatures(counts * 0)
  })
})

test_that("one sample gives a new signature only when asked to", {
  withr::local_seed(1)
  cosmic <- cosmic_signatures(version = "3.1")
  tumour <- simulate_catalog(cosmic, c(SBS1 = 1, SBS5 = 5, SBS17b = 3), 5000)
  known <- cosmic[, c("SBS1", "SBS5")]
  expect_message(found <- discover_signatures(tumour, known), "One sample")
  expect_identical(nrow(found$new), 0L)
  expect_identical(summary(discover_signatures(tumour, known, 1))$nearest, "SBS17b")
})

test_that("a single sample, whose prior leans on its own fit, converges", {
  withr::local_seed(2)
  reference <- plain_matrix(cosmic_signatures(version = "3.3"))
  known <- reference[, c("SBS1", "SBS5", "SBS2", "SBS13", "SBS4", "SBS8", "SBS18")]
  catalog <- random_catalog(known, rep(c(300, 1000, 3000), 8), used = 4)
  for (sample in colnames(catalog)) {
    found <- discover_signatures(catalog[, sample, drop = FALSE], known, 1, restarts = 2)
    expect_true(all(found$restarts$converged))
  }
})

test_that("the slopes of the volume and exposure priors are those of their penalties", {
  withr::local_seed(11)
  profiles <- random_signatures(12, 3)
  # The first two signatures are in every sample, and the third is nearly absent from many.
  amounts <- stats::rgamma(60, rep(c(2, 30, 0.4), each = 20), rep(c(1, 15, 1), each = 20))
  shares <- proportions(matrix(amounts + 0.01, 20), 1)
  burdens <- stats::runif(20, 200, 5000)
  counts <- shares * burdens
  by_channel <- stats::runif(12, 5, 20)
  slopes <- factor_prior_cpp(profiles, counts, by_channel, 1 / burdens, n_known = 1)
  numerical_slopes <- function(penalty, x) {
    replace(x, TRUE, vapply(seq_along(x), function(i) {
      step <- 1e-4 * x * (seq_along(x) == i)
      (penalty(x + step) - penalty(x - step)) / (2 * step[i])
    }, 0))
  }

  # The penalties of src/discover/prior.h, with the defaults of src/discover/options.h.
  log_volume <- function(x, weights, ridge) {
    c(determinant(crossprod(x, weights * x) + diag(ridge, ncol(x)))$modulus) / 2
  }
  means <- colMeans(shares)
  squares <- colMeans(shares^2)
  shapes <- means * (means * (1 - means) / (squares - means^2) - 1)
  barriers <- 0.6 * (pmin(pmax(shapes, 1), 3) - 1)
  expect_equal(range(barriers), c(0, 1.2))
  on_exposures <- function(x) {
    0.2 * 12 * log_volume(x[, -1], 1 / burdens, 12) +
      sum(barriers) * sum(x / burdens) - sum(log(x) %*% barriers)
  }
  expected <- numerical_slopes(on_exposures, counts)
  expect_equal(slopes$exposures * counts, expected * counts, tolerance = 1e-3)

  carriers <- 20 * mean(pmin(1, 2 * means^2 / squares)[-1])
  on_profiles <- function(x) 0.25 * carriers * log_volume(x, by_channel, 25 * mean(1 / burdens))
  # A profile sums to 1, so its slope is defined up to a constant.
  centred <- function(x) scale(x[, -1], scale = FALSE)[, ]
  expected <- numerical_slopes(on_profiles, profiles)
  expect_equal(
    centred(slopes$signatures), centred(expected),
    tolerance = 1e-3, ignore_attr = TRUE
  )
  # The constant is such that scaling a profile up and its exposures down changes nothing.
  expect_equal(
    colSums(slopes$signatures * profiles)[-1], colSums(slopes$exposures * counts)[-1],
    tolerance = 1e-3, ignore_attr = TRUE
  )
})
