reference <- signature_set("myeloma")
shares <- c(SBS1 = 0.03, SBS2 = 0.1, SBS5 = 0.8, SBS9 = 0.07)
shares <- cbind(a = shares, b = shares, c = shares, d = shares)
catalog <- withr::with_seed(1, simulate_catalog(reference, shares, c(0, 30, 100, 3000)))

test_that("a sample carries what is called present, where the fit holds calls", {
  resampled <- withr::with_seed(1, bootstrap_fit(fit_signatures(catalog, reference, "em"), 50))
  for (fit in list(fit_signatures(catalog, reference), resampled)) {
    expect_identical(as.vector(is_carried(fit)), presence(fit)$call == "present")
    expect_false(identical(is_carried(fit), exposures(fit) > 0))
    carried <- is_carried(fit, "process")
    calls <- processes(fit)
    expect_identical(dimnames(carried), dimnames(exposures(fit, by = "process")))
    expect_identical(carried[cbind(calls$process, calls$sample)], calls$call == "present")
    expect_identical(carried["unknown", ], exposures(fit, by = "process")["unknown", ] > 0)
  }
})

test_that("without calls, a sample carries what has an exposure", {
  fit <- fit_signatures(catalog, reference, "nnls")
  for (by in c("signature", "process")) {
    expect_identical(is_carried(fit, by), exposures(fit, by = by) > 0)
  }
})
