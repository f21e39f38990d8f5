reference <- cosmic_signatures(version = "3.1")

test_that("rivals are ranked, and agree with the signatures' probabilities", {
  set.seed(1)
  catalog <- simulate_catalog(reference, c(SBS1 = 0.1, SBS5 = 0.6, SBS40 = 0.3), 600, 6)
  fit <- fit_signatures(catalog, reference, pool = FALSE)
  rivals <- explanations(fit)
  expect_gt(nrow(rivals), 12)
  expect_equal(vapply(rivals$shares, sum, 0), rep(1, nrow(rivals)))
  for (sample in split(rivals, rivals$sample)) {
    expect_false(is.unsorted(-sample$probability))
    expect_identical(sample$rank, seq_len(nrow(sample)))
    listed <- sum(sample$probability[grepl("SBS40", sample$signatures)])
    stated <- fit$posterior$probability["SBS40", sample$sample[1]]
    expect_lte(listed, stated + 1e-9)
    expect_gte(listed + 1 - sum(sample$probability), stated - 1e-9)
  }
  one <- colnames(catalog)[2]
  expect_identical(explanations(fit, one)$shares, rivals$shares[rivals$sample == one])
})

test_that("the sum of look-alikes is more certain than its parts", {
  set.seed(2)
  shares <- c(SBS1 = 0.1, SBS2 = 0.1, SBS5 = 0.5, SBS40 = 0.3)
  fit <- fit_signatures(simulate_catalog(reference, shares, 3000, 30), reference, pool = FALSE)
  sums <- share_intervals(fit, list(flat = c("SBS3", "SBS5", "SBS40"), "SBS5"))
  flat <- sums[sums$signature == "flat", ]
  single <- sums[sums$signature == "SBS5", ]
  expect_gte(mean(flat$lower <= 0.8 & 0.8 <= flat$upper), 0.85)
  expect_lt(mean(flat$upper - flat$lower), 0.6 * mean(single$upper - single$lower))
  expect_equal(single$upper, unname(fit$intervals$upper["SBS5", ]))
  narrow <- share_intervals(fit, "SBS5", level = 0.5)
  expect_true(all(narrow$upper < single$upper))
  expect_error(share_intervals(fit, "SBS0"), "SBS0")
})

test_that("the kept moments give the intervals of the whole posterior", {
  set.seed(3)
  shares <- c(SBS1 = 0.1, SBS2 = 0.1, SBS5 = 0.5, SBS40 = 0.3)
  catalog <- simulate_catalog(reference, shares, 2000, 20)
  catalog[, 1] <- 0
  flat <- c("SBS5", "SBS40")
  fit <- fit_signatures(catalog, reference, info = data.frame(signature = flat, process = "flat"))
  whole <- share_intervals(fit, flat)
  fit$info$process[fit$info$signature %in% flat] <- c("flat", NA)
  kept <- share_intervals(fit, flat)
  expect_false(identical(kept, whole))
  expect_lt(mean(abs(c(kept$lower - whole$lower, kept$upper - whole$upper))), 0.01)
  everything <- share_intervals(fit[-1], colnames(reference), level = 0.9)
  expect_equal(everything$lower, rep(1, 19), tolerance = 1e-4)
  fit$posterior$moments[[2]] <- 1L
  expect_error(share_intervals(fit, flat), "damaged")
})

test_that("intervals of different levels are nested, even with few mutations", {
  set.seed(4)
  catalog <- simulate_catalog(reference, c(SBS1 = 0.2, SBS2 = 0.1, SBS5 = 0.7), 25, 30)
  fit <- fit_signatures(catalog, reference, tissue = "breast")
  sums <- list("SBS5", c("SBS2", "SBS13"), c("SBS5", "SBS40"))
  rows <- lapply(c(0.8, 0.95, 0.99), function(level) share_intervals(fit, sums, level))
  for (i in 1:2) {
    expect_true(all(rows[[i + 1]]$lower <= rows[[i]]$lower))
    expect_true(all(rows[[i + 1]]$upper >= rows[[i]]$upper))
  }
})
