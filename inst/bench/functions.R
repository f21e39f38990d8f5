# Times every exported function and command, on one thread, for 1, 100 and 10,000 simulated samples
# with 96 and 1,536 channels. From the package root: Rscript inst/bench/functions.R [SAMPLES ...]
source("inst/bench/common.R")
options(sigsift.threads = 1)
set.seed(2)
sizes <- if (length(commandArgs(TRUE)) > 0) as.integer(commandArgs(TRUE)) else c(1L, 100L, 10000L)
grDevices::pdf(NULL)
file <- tempfile(fileext = ".tsv")
page <- tempfile(fileext = ".html")

# COSMIC has no SBS1536 signatures, so each channel is split at random among its 16 wider contexts.
narrow <- cosmic_signatures(version = "3.3")
wide_channels <- channel_names("SBS1536")
wide <- as.matrix(narrow)[substr(wide_channels, 2, 8), ] * stats::rgamma(1536 * ncol(narrow), 4)
references <- list(`96` = narrow, `1536` = as_signatures(`rownames<-`(wide, wide_channels)))
rm(wide)

# Run in order, so a step can use what an earlier one assigned. Plots are drawn, too.
per_cohort <- expression(
  simulate_catalog = catalog <- simulated_cohort(reference, samples),
  downsample_catalog = downsample_catalog(catalog, 100),
  as_catalog = as_catalog(counts),
  collapse_catalog = collapse_catalog(catalog, "SBS6"),
  write_table = write_table(catalog, file),
  read_catalog = read_catalog(file),
  fit_signatures = fit <- fit_signatures(catalog, reference),
  `fit_signatures em` = fit_signatures(catalog, reference, "em"),
  `fit_signatures em, 7 signatures` = em <- fit_signatures(catalog, known, "em"),
  `fit_signatures nnls` = nnls <- fit_signatures(catalog, reference, "nnls"),
  bootstrap_fit = bootstrap_fit(fit, 4),
  `bootstrap_fit em, 7 signatures` = em <- bootstrap_fit(em, 4),
  `bootstrap_fit nnls` = bootstrap_fit(nnls, 4),
  exposures = exposures(fit, "share"),
  signatures = signatures(fit),
  residuals = residuals(fit),
  as.data.frame = as.data.frame(fit),
  summary = utils::capture.output(summary(fit)),
  presence = presence(fit),
  `presence em` = presence(em),
  processes = processes(fit),
  explanations = explanations(fit),
  share_intervals = share_intervals(fit, c("SBS2", "SBS13")),
  cohort_prior = if (samples > 1) cohort_prior(fit),
  compare_exposures = if (samples > 1) tests <- compare_exposures(fit, halves),
  regress_exposures = if (samples > 2) regress_exposures(fit, ~half, data.frame(half = halves)),
  `fit[samples]` = fit[1],
  cluster_samples = if (samples > 1) cluster_samples(fit),
  as_summarized_experiment = as_summarized_experiment(fit),
  select_signatures = selection <- select_signatures(catalog, reference),
  cost_curve = cost_curve(selection),
  discover_signatures = found <- discover_signatures(catalog, known, n_new = 1, restarts = 2),
  plot_profile = print(plot_profile(catalog)),
  plot_reconstruction = print(plot_reconstruction(fit)),
  plot_exposures = print(plot_exposures(fit)),
  plot_exposure_groups = print(plot_exposure_groups(fit, halves)),
  plot_exposure_heatmap = print(plot_exposure_heatmap(fit)),
  plot_landscape = print(plot_landscape(fit, halves)),
  plot_effects = if (samples > 1) print(plot_effects(tests)),
  plot_fit_quality = print(plot_fit_quality(fit)),
  plot_intervals = print(plot_intervals(fit)),
  plot_presence = print(plot_presence(fit)),
  plot_cost_curve = print(plot_cost_curve(selection)),
  plot_new_signatures = print(plot_new_signatures(found, reference)),
  autoplot = print(autoplot(fit)),
  signature_report = signature_report(fit, page)
)

per_variants <- expression(
  read_variants = read_variants(variants),
  build_catalog = stranded <- build_catalog(variants, genome, "SBS384", genes = genes),
  dropped = dropped(stranded),
  strand_bias = bias <- strand_bias(stranded),
  plot_strand_bias = print(plot_strand_bias(bias)),
  `fit_signatures stranded` = fit <- fit_signatures(stranded),
  `presence stranded` = presence(fit),
  attribute_variants = attribute_variants(fit, variants, genome)
)

once <- expression(
  cosmic_signatures = cosmic_signatures(),
  signature_set = myeloma <- signature_set("myeloma"),
  signature_info = signature_info(),
  signature_colours = signature_colours(colnames(narrow)),
  channel_names = channel_names("SBS1536"),
  sigsift_example = sigsift_example("vcf"),
  theme_sigsift = theme_sigsift(),
  as_signatures = as_signatures(unclass(narrow)),
  `write_table signatures` = write_table(narrow, file),
  read_signatures = read_signatures(file),
  compare_signatures = compare_signatures(narrow),
  nearest_signatures = nearest_signatures(myeloma, narrow),
  signature_mixtures = signature_mixtures(myeloma, narrow),
  plot_similarity = print(plot_similarity(narrow)),
  count_opportunities = count_opportunities(genes, genome),
  tissues = tissues(),
  `discover_signatures, 20 samples` = found <- discover_signatures(simulated_cohort(narrow, 20)),
  profile_intervals = profile_intervals(found),
  decompose_signatures = decomposition <- decompose_signatures(myeloma),
  plot_decomposition = print(plot_decomposition(decomposition)),
  split_variants = parts <- split_variants(sigsift_example("relapse.vcf.gz"), breaks = 0.2),
  `fit_signatures of parts` = fit <- fit_signatures(build_catalog(parts, genome), myeloma),
  plot_vaf = print(plot_vaf(fit)),
  dilution_series = dilution_series(myeloma, "SBS2", c(SBS1 = 1, SBS5 = 9))
)

timed <- c(names(per_cohort), names(per_variants), names(once))
untimed <- setdiff(getNamespaceExports("sigsift"), c(timed, "sigsift_cli"))
if (length(untimed) > 0) stop("No benchmark for ", toString(untimed))

milliseconds <- function(steps, inputs) {
  frame <- list2env(inputs, parent = globalenv())
  vapply(steps, function(step) {
    signif(1000 * seconds(function() suppressMessages(eval(step, frame)), budget = 0.1), 2)
  }, 0)
}
show <- function(title, columns) {
  cat("\n", title, "\n", sep = "")
  table <- as.data.frame(columns, check.names = FALSE)
  print(format(table, drop0trailing = TRUE, scientific = FALSE))
}
invisible(lapply(c("ggplot2", "SummarizedExperiment"), loadNamespace))

design <- expand.grid(samples = sizes, channels = names(references), stringsAsFactors = FALSE)
columns <- Map(function(samples, channels) {
  reference <- references[[channels]]
  milliseconds(per_cohort, list(
    samples = samples, reference = reference, halves = rep_len(c("a", "b"), samples),
    counts = as.matrix(simulated_cohort(reference, samples)),
    known = reference[, c("SBS1", "SBS5", "SBS2", "SBS13", "SBS4", "SBS8", "SBS18")]
  ))
}, design$samples, design$channels)
names(columns) <- paste(design$samples, "x", design$channels)
show("Milliseconds by samples x channels; bootstraps have 4 replicates", columns)

genome <- sigsift_example("genome.fa.gz")
genes <- sigsift_example("genes.bed")
pool <- suppressMessages(read_variants(sigsift_example("lung.vcf.gz")))
drawn_variants <- function(samples) {
  variants <- list2DF(lapply(pool, `[`, c(replicate(samples, sample.int(nrow(pool), 200)))))
  variants$sample <- rep(paste0("s", seq_len(samples)), each = 200)
  variants
}
columns <- lapply(stats::setNames(nm = sizes), function(samples) {
  milliseconds(per_variants, list(variants = drawn_variants(samples)))
})
show("Milliseconds by samples of 200 variants", columns)
show("Milliseconds, for work that has no samples", list(ms = milliseconds(once, list())))

command <- function(...) {
  script <- system.file("cli", "sigsift", package = "sigsift")
  arguments <- c(script, ..., "--threads 1")
  stopifnot(system2(file.path(R.home("bin"), "Rscript"), arguments, FALSE, FALSE) == 0)
}
commands <- expression(
  catalog = command("catalog", variants, "--genome", genome, "--output", tempfile()),
  fit = command("fit", file, "--output", folder),
  select = command("select", file, "--output", tempfile()),
  discover = command("discover", file, "--n-new 1 --output", tempfile()),
  report = command("report", file.path(folder, "fit.rds"), "--output", page)
)
columns <- lapply(stats::setNames(nm = sizes), function(samples) {
  write_table(simulated_cohort(narrow, samples), file)
  table <- tempfile(fileext = ".tsv")
  write_table(drawn_variants(samples), table)
  milliseconds(commands, list(variants = table, folder = tempfile()))
})
show("Milliseconds for each command, R's start included, by samples", columns)

report_time("\nlibrary(sigsift)", as.numeric(system2(
  file.path(R.home("bin"), "Rscript"), c("-e", shQuote("cat(system.time(library(sigsift))[[3]])")),
  stdout = TRUE
)))
