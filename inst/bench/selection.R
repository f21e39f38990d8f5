# The speed of "nnls" and of stepwise selection, against the nnls package. One thread.
# From the package's root: Rscript inst/bench/selection.R
source("inst/bench/common.R")

solve_each <- function(counts, reference) {
  apply(counts, 2, function(x) nnls::nnls(reference, x), simplify = FALSE)
}

times <- vapply(list.files(data_path("accuracy", "full-2000")), function(cohort) {
  counts <- data_matrix("accuracy", "full-2000", cohort, "catalog")
  reference <- data_matrix("accuracy", "full-2000", cohort, "signatures")[rownames(counts), ]
  reference <- proportions(reference, 2)
  ours <- function() fit_signatures(counts, reference, method = "nnls", threads = 1)
  theirs <- function() solve_each(counts, reference)
  stopifnot(max(abs(exposures(ours()) - sapply(theirs(), `[[`, "x"))) < 1e-6)
  c(seconds(ours), seconds(theirs, 0.3)) / ncol(counts)
}, numeric(2))
report_speed("\"nnls\", per sample", mean(times[1, ]), "nnls::nnls", mean(times[2, ]), 20, 40)

plain_backward <- function(counts, reference) {
  left <- colnames(reference)
  ranking <- character()
  while (length(left) > 1) {
    costs <- vapply(seq_along(left), function(i) {
      sum(vapply(solve_each(counts, reference[, left[-i], drop = FALSE]), `[[`, 0, "deviance"))
    }, 0)
    ranking <- c(left[which.min(costs)], ranking)
    left <- left[-which.min(costs)]
  }
  c(left, ranking)
}

times <- vapply(list.files(data_path("discovery")), function(cohort) {
  counts <- data_matrix("discovery", cohort, "catalog")
  reference <- proportions(data_matrix("cosmic", "SBS_v2_GRCh37")[rownames(counts), ], 2)
  ours <- function() select_signatures(counts, reference, threads = 1)
  theirs <- system.time(ranking <- plain_backward(counts, reference))[["elapsed"]]
  # Signatures that no sample uses tie, so the tail's order is free.
  stopifnot(identical(cost_curve(ours())$signature[1:10], ranking[1:10]))
  c(seconds(ours), theirs)
}, numeric(2))
report_speed("Backward selection", mean(times[1, ]), "the plain loop", mean(times[2, ]), 300, 600)
