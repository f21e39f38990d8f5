# Each fixture holds a result of every class, as the release with that format saved it. They stand
# for users' files, and so are never made again.
stored <- readRDS(test_path("fixtures", "format-1.rds"))

# Every way of using a result of each class. They may also run in another process.
uses_of <- function(name, catalog) {
  shown <- list(function(x) utils::capture.output(print(x)))
  drawn <- list(function(x) ggplot2::ggplot_build(sigsift::autoplot(x)))
  written <- list(function(x) sigsift::write_table(x, tempfile()))
  of_model <- list(
    summary, stats::fitted, stats::residuals, sigsift::exposures, sigsift::signatures,
    sigsift::plot_exposures, sigsift::plot_reconstruction
  )
  of_fit <- c(shown, drawn, written, of_model, list(
    as.data.frame, sigsift::presence, sigsift::processes, sigsift::signature_info,
    function(x) sigsift::bootstrap_fit(x, 3),
    function(x) sigsift::compare_exposures(x, samples = c("breast", "lung"))
  ))
  as_reference <- list(function(x) sigsift::fit_signatures(catalog, x, "nnls"))
  switch(name,
    catalog = c(shown, drawn, written, sigsift::dropped, sigsift::fit_signatures),
    signatures = c(shown, drawn, written, as_reference),
    pooled = ,
    bayes = c(
      of_fit, sigsift::explanations, sigsift::cohort_prior,
      function(x) sigsift::share_intervals(x, c("SBS2", "SBS13"))
    ),
    joint = c(shown, drawn, written, summary, as.data.frame, sigsift::processes, function(x) x[1]),
    em = of_fit,
    nnls = of_fit,
    prior = c(shown, function(x) sigsift::fit_signatures(catalog, prior = x)),
    selection = c(shown, drawn, as_reference, summary, sigsift::cost_curve, sigsift::signatures),
    extraction = c(shown, drawn, as_reference, of_model, sigsift::profile_intervals),
    decomposition = c(shown, drawn, as_reference),
    discovery = c(shown, drawn, as_reference, of_model, sigsift::cost_curve),
    strand_bias = c(drawn, written)
  )
}

test_that("saved results of every class work in a new R process", {
  environment(uses_of) <- globalenv()
  files <- normalizePath(test_path("fixtures", sprintf("format-%d.rds", seq_len(format_version))))
  changes <- callr::r(function(files, uses_of) {
    options(warn = 2, sigsift.threads = 2)
    library(sigsift)
    vapply(lapply(files, readRDS), function(stored) {
      for (name in names(stored)) {
        for (use in uses_of(name, stored$catalog)) use(stored[[name]])
      }
      again <- fit_signatures(stored$catalog, prior = stored$prior)
      max(abs(exposures(again, "share") - exposures(stored$bayes, "share")))
    }, 0)
  }, list(files, uses_of))
  expect_lt(max(changes), 0.05)
})

test_that("a result of a newer format is refused, however it is used", {
  for (name in names(stored)) {
    newer <- stored[[name]]
    if (is.null(attr(newer, "format_version"))) {
      newer$format_version <- format_version + 1L
    } else {
      attr(newer, "format_version") <- format_version + 1L
    }
    for (use in uses_of(name, stored$catalog)) {
      expect_error(use(newer), "newer sigsift", class = "sigsift_error", info = name)
    }
  }
})

# Copies of `x`, each with one of the list's elements at `path` spoilt in one way.
damaged_copies <- function(x, path, fields = names(x[[path]])) {
  spoilers <- list(
    function(value) NULL, function(value) "text", function(value) c(value, 1e300),
    function(value) replace(value, 1, NaN), function(value) replace(value, 1, -1e300)
  )
  unlist(recursive = FALSE, lapply(fields, function(field) {
    lapply(spoilers, function(spoil) {
      if (is.null(path)) x[[field]] <- spoil(x[[field]])
      if (!is.null(path)) x[[path]][[field]] <- spoil(x[[path]][[field]])
      x
    })
  }))
}

test_that("a fit in format 1 keeps its own results, and its prior what it had learned", {
  fit <- stored$bayes
  expect_identical(exposures(fit), fit$exposures)
  expect_identical(presence(fit)$probability, as.vector(fit$posterior$probability))
  expect_identical(presence(fit)$call == "present", as.vector(fit$posterior$probability >= 0.9))
  expect_true(with(processes(fit), all(lower <= share + 1e-9 & share <= upper + 1e-9)))
  learned <- stored$prior$learned
  type <- upgraded_prior(stored$prior, NULL)$kinds$types$SBS96
  has_relatives <- colnames(fit$signatures) %in% c("SBS2", "SBS13")
  expect_equal(
    unname(type$prevalence * type$chance), learned$prevalence * learned$within_family^has_relatives
  )
  expect_identical(cohort_prior(fit)$kinds, upgraded_prior(stored$prior, NULL)$kinds)
})

test_that("a damaged prior is an error", {
  fields <- c("weight", "prevalence", "within_family", "centre", "variance", "dispersion", "drift")
  out_of_range <- stored$prior
  out_of_range$learned[c("drifted", "drift")] <- list(99L, matrix(1 / 96, 96))
  prior <-
    cohort_prior(fit_signatures(round(stored$catalog / 20), stored$signatures, tissue = "lung"))
  tables <- c("kinds", "types", "SBS96")
  form <- c(tables, "forms", prior$kinds$form[[which(!startsWith(prior$kinds$form, "cohort"))[1]]])
  damaged <- c(
    damaged_copies(stored$prior, "learned", fields), list(out_of_range),
    damaged_copies(prior, "kinds", c("weights", "types")),
    damaged_copies(prior, tables, signature_tables),
    damaged_copies(prior, c(form, "atlas"))
  )
  for (prior in damaged) {
    expect_error(fit_signatures(stored$catalog, prior = prior), "damaged", class = "sigsift_error")
  }
})

test_that("a damaged fit is an error", {
  for (fit in stored[c("bayes", "em", "nnls")]) {
    copies <- damaged_copies(fit, NULL, c("catalog", "signatures", "exposures"))
    copies$cut <- replace(fit, "catalog", list(fit$catalog[, 1:2]))
    copies$candidates <- replace(fit, "candidates", list(matrix(TRUE, 2, 2)))
    for (copy in copies) {
      expect_error(bootstrap_fit(copy, 2), "damaged", class = "sigsift_error")
    }
    if (fit$settings$method != "bayes") expect_error(presence(copies$cut), "damaged")
  }
  copies <- damaged_copies(stored$bayes, "posterior", c("pool", "priors"))
  for (copy in copies) expect_error(bootstrap_fit(copy, 2), "damaged", class = "sigsift_error")
})

test_that("a prior or a fit from another version of the atlas is not mixed with this one", {
  fit <- fit_signatures(round(stored$catalog / 20), stored$signatures)
  prior <- cohort_prior(fit)
  prior$atlas <- fit$settings$atlas <- "genomes, v0"
  expect_error(fit_signatures(fit$catalog, prior = prior), "another atlas", class = "sigsift_error")
  expect_error(bootstrap_fit(fit, 2), "another atlas", class = "sigsift_error")
  expect_output(print(fit), "genomes, v0")
})
