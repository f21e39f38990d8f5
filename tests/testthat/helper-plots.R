# Draws a plot, which must give no warning or message, and returns the data of its layers.
draw <- function(plot) {
  withr::local_options(lifecycle_verbosity = "warning")
  withr::local_pdf(NULL)
  testthat::expect_silent({
    built <- ggplot2::ggplot_build(plot)
    ggplot2::ggplot_gtable(built)
  })
  invisible(built$data)
}

# Pictures differ between releases of ggplot2; ours were taken with 3.4. Under another, the test
# still draws every plot and checks all else, and each picture is reported as skipped.
expect_picture <- function(title, plot) {
  draw(plot)
  testthat::announce_snapshot_file(name = paste0(chartr(" ", "-", title), ".svg"))
  version <- utils::packageVersion("ggplot2")
  if (version[, 1:2] == "3.4" && rlang::is_installed("vdiffr")) {
    vdiffr::expect_doppelganger(title, plot)
  } else {
    reason <- paste("pictures need vdiffr and ggplot2 3.4; this is ggplot2", version)
    # skip() would end the test.
    testthat::exp_signal(testthat::new_expectation("skip", reason))
  }
}

# The layer of a plot that `geom` draws, as ggplot2 builds it.
layer_of <- function(plot, geom, which = 1) {
  draw(plot)[vapply(plot$layers, function(layer) inherits(layer$geom, geom), NA)][[which]]
}

# A fit whose exposures are known exactly, with intervals that need no random draws.
example_fit <- function(samples = 3, reference = signature_set("cll")) {
  cells <- seq_len(ncol(reference) * samples)
  planted <- matrix(100 * ((cells * 7) %% 11 + 1) + cells, ncol(reference))
  colnames(planted) <- paste0("s", seq_len(samples))
  fit <- fit_signatures(as.matrix(reference) %*% planted, reference, method = "nnls")
  shares <- exposures(fit, "share")
  fit$intervals <- list(
    mean = shares, lower = shares * 0.8, upper = shares * 1.1, kept = shares * 0 + 1, level = 0.95,
    replicates = 10L
  )
  fit
}
