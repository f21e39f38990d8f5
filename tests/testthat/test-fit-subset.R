myeloma <- signature_set("myeloma")
catalog <- withr::with_seed(1, simulate_catalog(myeloma, varied_shares(5), 400))

test_that("some samples of a fit are the fit of those samples", {
  picks <- list(c("s4", "s2"), c(4, 2), -c(1, 3), c(NA, TRUE, FALSE, TRUE, FALSE), factor("s3"))
  columns <- list(c(4, 2), c(4, 2), c(2, 4, 5), c(2, 4), 3)
  for (method in c("bayes", "em", "nnls")) {
    fit <- fit_signatures(catalog, myeloma, method)
    for (case in seq_along(picks)) {
      alone <- fit_signatures(catalog[, columns[[case]], drop = FALSE], myeloma, method)
      expect_identical(fit[picks[[case]]], alone)
    }
  }
})

test_that("pooled, resampled and joint fits keep each sample's results", {
  rows_of <- function(table) `rownames<-`(table[table$sample == "s2", ], NULL)
  pooled <- fit_signatures(catalog, myeloma, groups = c(1, 2, 1, 2, 2))
  resampled <- bootstrap_fit(fit_signatures(catalog, myeloma, "em"), 20)
  indels <- simulate_catalog(cosmic_signatures("ID"), c(ID1 = 0.5, ID2 = 0.5), 50, 5)
  colnames(indels) <- colnames(catalog)
  joint <- fit_signatures(list(SBS96 = catalog, ID83 = indels))
  for (fit in list(pooled, resampled, joint)) {
    for (tabulate in c(processes, presence, as.data.frame)) {
      expect_identical(tabulate(fit["s2"]), rows_of(tabulate(fit)))
    }
  }
  apobec <- c("SBS2", "SBS13")
  expect_identical(share_intervals(pooled[2], apobec), rows_of(share_intervals(pooled, apobec)))
  expect_identical(explanations(pooled[2:3], "s2"), explanations(pooled, "s2"))
  expect_s3_class(joint[2:3], "sigsift_joint_fit")
})

test_that("a wrong index is refused, and the parts of a fit can still be named", {
  fit <- fit_signatures(catalog, myeloma, "nnls")
  expect_error(fit["s9"], "unknown samples: \"s9\"")
  expect_error(fit[c(1, 1)], "repeats \"s1\"")
  expect_error(fit[c(TRUE, FALSE)], "for 2 samples, not for 5")
  expect_error(fit[, 1], "one index")
  for (i in list(6, 1.5, c(1, -2), NA_real_, list(1))) expect_error(fit[i], "numbers from 1 to 5")
  for (i in list(character(), -(1:5), rep(FALSE, 5))) expect_error(fit[i], "no sample")
  expect_identical(fit[c("exposures", "samples")], unclass(fit)[c("exposures", "samples")])
})
