# The methods "em" and "bayes" beside MutationalPatterns. Run from the package root.
source("inst/bench/common.R")

myelomas <- data_matrix("myeloma", "catalog")
eight <- data_matrix("myeloma", "signatures")
types <- list.files(data_path("accuracy", "full-2000"))
cohort <- do.call(cbind, lapply(types, function(type) {
  catalog <- data_matrix("accuracy", "full-2000", type, "catalog")
  colnames(catalog) <- paste(type, colnames(catalog))
  catalog
}))
cosmic <- data_matrix("accuracy", "full-2000", types[1], "signatures")
stopifnot(rownames(eight) == rownames(myelomas), rownames(cosmic) == rownames(cohort))
invisible(loadNamespace("MutationalPatterns"))
set.seed(1)

fit <- fit_signatures(myelomas, eight, method = "em")
ours <- seconds(function() bootstrap_fit(fit, 1000, threads = 1)) / (1000 * ncol(myelomas))
theirs <- seconds(function() {
  MutationalPatterns::fit_to_signatures_bootstrapped(myelomas, eight, n_boots = 3, verbose = FALSE)
}) / (3 * ncol(myelomas))
report_speed(
  "em bootstrap, per replicate", ours, "fit_to_signatures_bootstrapped", theirs, 700, 1200
)

ours <- seconds(function() fit_signatures(cohort, cosmic, "em", threads = 1)) / ncol(cohort)
spread <- round(seq(1, ncol(cohort), length.out = 20))
theirs <- seconds(function() {
  MutationalPatterns::fit_to_signatures_strict(cohort[, spread], cosmic)
}) / length(spread)
report_speed("em with pruning, per sample", ours, "fit_to_signatures_strict", theirs, 200, 600)

ours <- seconds(function() fit_signatures(cohort, cosmic, threads = 1))
report_speed(
  "Default method, per sample", ours / ncol(cohort), "fit_to_signatures_strict", theirs, 400, 1000
)

labels <- read.delim(data_path("pcawg", "labels.tsv.gz"))
types <- c(SBS96 = "SBS96", DBS78 = "DBS78", ID83 = "ID83")
genomes <- lapply(types, function(type) data_matrix("pcawg", type)[, labels$sample])
tissue <- labels$cancer_type
bundled <- as.matrix(cosmic_signatures())[rownames(genomes$SBS96), ]
spread <- round(seq(1, nrow(labels), length.out = 12))
theirs <- seconds(function() {
  MutationalPatterns::fit_to_signatures_strict(genomes$SBS96[, spread], bundled)
}) / length(spread)
on_real_genomes <- function(work, must, goal, fit) {
  ours <- seconds(fit) / nrow(labels)
  report_speed(paste("Real genomes,", work), ours, "fit_to_signatures_strict", theirs, must, goal)
}
on_real_genomes("tissue given", 350, 1000, function() {
  fit_signatures(genomes$SBS96, tissue = tissue, threads = 1)
})
on_real_genomes("no tissue", 200, 500, function() fit_signatures(genomes$SBS96, threads = 1))
on_real_genomes("pooled", 200, 500, function() {
  fit_signatures(genomes$SBS96, tissue = tissue, groups = tissue, threads = 1)
})
on_real_genomes("three types and processes()", 200, 500, function() {
  processes(fit_signatures(genomes, tissue = tissue, threads = 1))
})
