# The speed of discovery against NMF, fastTopics and RcppML, with the loss that each reaches. One
# thread. The peers take over a minute per seed.
# From the package's root: Rscript inst/bench/nmf.R [SEEDS]   5 seeds unless given
# SIGSIFT_PEER_LIBRARY may name a library that holds fastTopics.
source("inst/bench/common.R")
suppressPackageStartupMessages(library(NMF))
`%||%` <- rlang::`%||%`
RcppML::setRcppMLthreads(1)

seeds <- seq_len(as.integer(c(commandArgs(TRUE), 5)[1]))
counts <- data_matrix("pcawg", "SBS96") * 1

losses <- list(
  kl = function(means) sum(ifelse(counts > 0, counts * log(counts / means), 0) - counts + means),
  frobenius = function(means) norm(counts - means, "F")
)

# `factorise` takes a seed and gives the fitted counts, with a `time` if it kept its own.
measure <- function(factorise, loss) {
  runs <- vapply(seeds, function(seed) {
    set.seed(seed)
    time <- system.time(means <- factorise(seed))[["elapsed"]]
    c(time = attr(means, "time") %||% time, loss = losses[[loss]](means))
  }, c(time = 0, loss = 0))
  list(time = mean(runs["time", ]), loss = runs["loss", ])
}

measure_ours <- function(loss) {
  measure(function(seed) {
    stats::fitted(discover_signatures(counts, n_new = 20, loss = loss, restarts = 1, threads = 1))
  }, loss)
}

compare <- function(work, ours, peer, theirs, must, goal) {
  report_speed(work, ours$time, peer, theirs$time, must, goal)
  spread <- function(x) sprintf("%.0f (%.0f to %.0f)", mean(x), min(x), max(x))
  cat(sprintf(
    "  mean loss %s against %s: %s\n", spread(ours$loss), spread(theirs$loss),
    if (mean(ours$loss) <= mean(theirs$loss)) "no worse" else "MISSED"
  ))
}

brunet <- function(x, rank, seed) NMF::fitted(NMF::nmf(x, rank, method = "brunet", seed = seed))

kl <- measure_ours("kl")
by_brunet <- measure(function(seed) brunet(counts, 20, seed), "kl")
compare("KL NMF", kl, "brunet", by_brunet, 400, 1000)

# fastTopics runs in a process of its own, since it may need another Rcpp than sigsift was built on.
libraries <- c(Sys.getenv("SIGSIFT_PEER_LIBRARY"), .libPaths())
measure_topics <- function(extrapolate) {
  fit_topics <- function(counts, seed, extrapolate) {
    loadNamespace("fastTopics")
    set.seed(seed)
    control <- list(nc = 1, extrapolate = extrapolate)
    time <- system.time(
      fit <- fastTopics::fit_poisson_nmf(t(counts), 20, control = control, verbose = "none")
    )
    structure(tcrossprod(fit$F, fit$L), time = time[["elapsed"]])
  }
  measure(function(seed) callr::r(fit_topics, list(counts, seed, extrapolate), libraries), "kl")
}
if (length(find.package("fastTopics", libraries, quiet = TRUE)) > 0) {
  compare("KL NMF", kl, "fastTopics", measure_topics(FALSE), 50, 120)
  extrapolated <- measure_topics(TRUE)
  cat(sprintf(
    "  with extrapolation, which is not its default, fastTopics reaches %.0f in %.3g s\n",
    mean(extrapolated$loss), extrapolated$time
  ))
} else {
  cat("KL NMF against fastTopics: not measured, as it is not installed\n")
}

rcppml <- measure(function(seed) {
  fit <- RcppML::nmf(counts, 20, tol = 1e-5, seed = seed, verbose = FALSE)
  fit$w %*% (fit$d * fit$h)
}, "frobenius")
compare("Frobenius NMF", measure_ours("frobenius"), "RcppML", rcppml, 8, 15)

labels <- read.delim(data_path("pcawg", "labels.tsv.gz"))
breast <- counts[, labels$sample[labels$cancer_type == "Breast-AdenoCA"]]
known <- data_matrix("cosmic", "SBS_v2_GRCh37")[, c(1, 11, 18, 22)]
validated <- vapply(list.files(data_path("discovery")), function(cohort) {
  catalog <- data_matrix("discovery", cohort, "catalog")
  seconds(function() discover_signatures(catalog, known, 0:5, threads = 1), 0.5)
}, 0)
report_speed(
  "Cross-validated discovery", mean(validated),
  "one brunet run", seconds(function() brunet(breast, 8, 1), 3), 1, 4
)
