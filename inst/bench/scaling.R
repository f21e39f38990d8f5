# Threads, size, vector paths and memory. From the package root: Rscript inst/bench/scaling.R
source("inst/bench/common.R")
set.seed(3)
reference <- cosmic_signatures(version = "3.3")
cohort <- simulated_cohort(reference, 40000)
first <- function(samples) cohort[, seq_len(samples)]
eight <- reference[, c("SBS1", "SBS5", "SBS2", "SBS13", "SBS4", "SBS8", "SBS17b", "SBS18")]

# Each job takes a size and gives a function of the thread count.
fitting <- function(...) {
  function(samples) {
    catalog <- first(samples)
    function(threads) fit_signatures(catalog, reference, ..., threads = threads)$exposures
  }
}
discovering <- function(...) {
  function(samples) {
    catalog <- first(samples)
    function(threads) discover_signatures(catalog, ..., threads = threads)$signatures
  }
}
jobs <- list(
  `bayes pooled, samples` = list(fitting(pool = TRUE), 2000),
  `bayes, samples` = list(fitting(), 5000),
  `em, samples` = list(fitting(method = "em"), 2000),
  `nnls, samples` = list(fitting(method = "nnls"), 40000),
  `em bootstrap of one sample, replicates` = list(function(replicates) {
    fit <- fit_signatures(cohort[, 1, drop = FALSE], eight, "em")
    function(threads) bootstrap_fit(fit, replicates, threads = threads)$intervals
  }, 200000),
  `backward selection, samples` = list(function(samples) {
    catalog <- first(samples)
    function(threads) cost_curve(select_signatures(catalog, reference, threads = threads))
  }, 4000),
  `KL NMF of rank 8, samples` = list(discovering(n_new = 8), 10000),
  `cross-validated discovery, samples` = list(discovering(known = eight[, 1:6], n_new = 0:5), 1000)
)

seeded <- function(work, threads) {
  set.seed(1)
  work(threads)
}
rows <- lapply(jobs, function(job) {
  work <- job[[1]](job[[2]])
  tenth <- job[[1]](job[[2]] / 10)
  stopifnot(identical(seeded(tenth, 1), seeded(tenth, 2)))
  time <- function(work, threads = 1) seconds(function() seeded(work, threads), 0.5)
  paths <- sigsift:::instruction_sets()
  # In turns, so that a change in the machine's load falls on all alike.
  times <- apply(replicate(3, c(
    one = time(work), two = time(work, 2),
    vapply(paths, function(path) sigsift:::with_instruction_set(path, time(tenth)), 0)
  )), 1, stats::median)
  widest <- times[[length(times)]]
  c(
    size = job[[2]], seconds = times[["one"]], two_threads = times[["one"]] / times[["two"]],
    ten_times = times[["one"]] / widest, times[paths] / widest
  )
})
cat("Speed-up on two threads (must: 1.8 over a second), cost of ten times the size (must: 11),\n")
cat("and each vector path's time relative to the widest\n")
print(signif(do.call(rbind, rows), 3))

report_memory <- function(work, code) {
  cat(work, ": peak ", in_new_process(c(code, "cat(round(peak_megabytes()))")), " MB\n", sep = "")
}
if (file.exists("/proc/self/status")) {
  file <- tempfile()
  saveRDS(as.matrix(simulated_cohort(reference, 1e5)), file, compress = FALSE)
  load_counts <- sprintf("counts <- readRDS(%s)", deparse(file))
  for (method in c("bayes", "em", "nnls")) {
    report_memory(
      sprintf("100,000 samples by \"%s\" with COSMIC v3.5 (must: 1,000 MB)", method),
      c(load_counts, sprintf("fit <- fit_signatures(counts, method = '%s')", method))
    )
  }
  for (replicates in c(100, 1000)) {
    report_memory(sprintf("Bootstrap of 1,000 samples x %d replicates", replicates), c(
      "reference <- signature_set('myeloma')",
      "catalog <- simulate_catalog(reference, c(SBS1 = 1, SBS5 = 9), 3000, 1000)",
      sprintf("fit <- bootstrap_fit(fit_signatures(catalog, reference, 'em'), %d)", replicates)
    ))
  }
}

# The main kernels' share of the processor's peak.
configured <- function(name) tools::Rcmd(c("config", name), stdout = TRUE)
program <- tempfile()
stopifnot(system(paste(
  configured("CXX17"), configured("CXX17STD"), configured("CXX17FLAGS"),
  "-Isrc -Iinst/bench inst/bench/peak.cpp src/numeric/isa.cpp -o", program, "&&", program
)) == 0)
