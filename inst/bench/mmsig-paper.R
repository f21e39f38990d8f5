# The experiments of the mmsig paper (Rustad et al. 2021) with method = "em", as quoted in
# vignettes/mmsig-paper.Rmd. From the package's root: Rscript inst/bench/mmsig-paper.R
source("inst/bench/common.R")
options(cli.progress_show_after = Inf, width = 120)

myeloma_set <- signature_set("myeloma")
myelomas <- data_matrix("myeloma", "catalog")[rownames(myeloma_set), ]
exposed <- startsWith(colnames(myelomas), "MEL_")
pcawg <- data_matrix("pcawg", "SBS96")
clls <- pcawg[, startsWith(colnames(pcawg), "Lymph-CLL")]
amls <- pcawg[, startsWith(colnames(pcawg), "Myeloid-AML")]
# The paper's average myeloma.
average <- c(SBS1 = 4.8, SBS2 = 5.1, SBS5 = 34.1, SBS8 = 18.2, SBS9 = 18.9, `SBS-MM1` = 18.8)
average <- proportions(average)

fit_em <- function(catalog, reference = myeloma_set, ...) {
  fit_signatures(catalog, reference, method = "em", ...)
}

shares_of <- function(...) exposures(fit_em(...), "share")

lower_bounds <- function(catalog, reference, replicates = 1000) {
  bootstrap_fit(fit_em(catalog, reference), replicates)$intervals$lower
}

percent <- function(x) round(100 * x, 1)

# Each experiment has its own seed, so that it can be rerun alone.
experiment <- function(title, result) {
  set.seed(1)
  cat("\n==", title, "\n")
  print(result)
}

dilution <- function(signature, shares) {
  series <- dilution_series(myeloma_set, signature, average, shares, 5000, 2000, method = "em")
  setNames(100 * series$sensitivity, paste0(100 * shares, "%"))
}
experiment("Sensitivity (%) by share of SBS2", dilution("SBS2", 0:6 / 100))
experiment("Sensitivity (%) by share of SBS-MM1", dilution("SBS-MM1", c(0, 8:15) / 100))

coverage <- function(...) {
  catalog <- simulate_catalog(myeloma_set, average, 5000, replicates = 500)
  intervals <- bootstrap_fit(fit_em(catalog, ...))$intervals
  rows <- names(average)
  covered <- intervals$lower[rows, ] <= average & average <= intervals$upper[rows, ]
  percent(c(rowMeans(covered), all = mean(covered)))
}
experiment("Coverage (%) of 95% intervals", rbind(
  pruned = coverage(), unpruned = coverage(prune = 0)
))

mean_estimates <- function(mutations, noise) {
  catalog <- simulate_catalog(myeloma_set, average, mutations, replicates = 2000, noise = noise)
  shares <- shares_of(catalog)[names(average), ]
  c(mutations = mutations, noise = 100 * noise, percent(rowMeans(shares)))
}
experiment("Mean share (%) by noise and burden", t(mapply(
  mean_estimates, c(5000, 5000, 5000, 5000, 1000, 250, 100), c(0, 0.05, 0.1, 0.2, 0, 0, 0)
)))

# As in the paper, the truth is the whole genome's call, and samples whose estimate and interval
# disagree there are left out.
downsampling <- function(catalog, reference, signature, burdens) {
  present <- lower_bounds(catalog, reference)[signature, ] > 0
  clear <- present | shares_of(catalog, reference)[signature, ] == 0
  t(vapply(burdens, function(mutations) {
    used <- clear & colSums(catalog) >= mutations
    draws <- downsample_catalog(catalog[, used], mutations, replicates = 100)
    origin <- attr(draws, "sample_data")
    truth <- present[origin$source]
    point <- shares_of(draws, reference)[signature, ] > 0
    # Intervals cost more: about 500 draws with the signature, and 500 without.
    few <- origin$replicate <= 5e4 / ifelse(truth, sum(truth), sum(!truth))
    interval <- lower_bounds(draws[, few], reference, 200)[signature, ] > 0
    c(mutations = mutations, with = sum(present & used), without = sum(!present & used), percent(c(
      point_sensitivity = mean(point[truth]), point_specificity = mean(!point[!truth]),
      interval_sensitivity = mean(interval[truth[few]]),
      interval_specificity = mean(!interval[!truth[few]])
    )))
  }, numeric(7)))
}
burdens <- c(1000, 500, 250, 100)
cll_set <- signature_set("cll")
experiment("Downsampling, SBS2", downsampling(myelomas, myeloma_set, "SBS2", burdens))
experiment("Unpruned share (%) of SBS2 where it is pruned", percent(quantile(
  shares_of(myelomas, prune = 0)["SBS2", shares_of(myelomas)["SBS2", ] == 0]
)))
experiment("Downsampling, SBS-MM1", downsampling(myelomas, myeloma_set, "SBS-MM1", burdens))
experiment("Downsampling, SBS9 in CLL", downsampling(clls, cll_set, "SBS9", burdens))

# The catalogs have no positions, so a mutation falls in the "exome" with a chance in proportion to
# how enriched its context is there. That is the ratio of COSMIC's two versions of a signature.
sbs5 <- function(table) data_matrix("cosmic", table)[rownames(myeloma_set), "SBS5"]
enrichment <- sbs5("SBS_v3.4_GRCh37_exome") / sbs5("SBS_v3.4_GRCh37")
exome <- function(catalog, reference, signature, captured) {
  catalog <- catalog[names(enrichment), ]
  chance <- enrichment * captured * sum(catalog) / sum(catalog * enrichment)
  genomes <- catalog[, rep(seq_len(ncol(catalog)), 100)]
  colnames(genomes) <- make.unique(colnames(genomes))
  exomes <- array(rbinom(length(genomes), genomes, chance), dim(genomes), dimnames(genomes))
  whole <- shares_of(genomes, reference)[signature, ]
  against_whole <- function(reference) {
    shares <- shares_of(exomes, reference)[signature, ]
    c(mutations = round(mean(colSums(exomes))), percent(c(
      sensitivity = mean(shares[whole > 0] > 0), specificity = mean(shares[whole == 0] == 0),
      genome_share = mean(whole[whole > 0]), exome_share = mean(shares[whole > 0])
    )))
  }
  rbind(
    as_in_paper = against_whole(reference),
    rescaled = against_whole(reference[names(enrichment), ] * enrichment)
  )
}
experiment("Exome, SBS-MM1", exome(myelomas, myeloma_set, "SBS-MM1", 245 / 5437))
experiment("Exome, SBS9 in CLL", exome(clls, cll_set, "SBS9", 108 / 2391))

version_2 <- data_matrix("cosmic", "SBS_v2_GRCh37")
colnames(version_2) <- sub("Signature_", "SBS", colnames(version_2))
version_2 <- cbind(
  version_2[rownames(myeloma_set), setdiff(colnames(myeloma_set), "SBS-MM1")],
  `SBS-MM1` = myeloma_set[, "SBS-MM1"]
)
with_reference <- function(reference) {
  unpruned <- fit_em(myelomas, reference, prune = 0)
  pruned <- fit_em(myelomas, reference)
  melphalan <- exposures(pruned)["SBS-MM1", ] > 0
  c(
    percent(apply(exposures(unpruned, "share"), 1, median)),
    cosine = round(median(unpruned$samples$cosine), 3),
    pruned_cosine = round(median(pruned$samples$cosine), 3),
    nnls_cosine = round(median(fit_signatures(myelomas, reference, "nnls")$samples$cosine), 3),
    MM1_exposed = sum(melphalan[exposed]), MM1_unexposed = sum(melphalan[!exposed])
  )
}
experiment(
  "Median unpruned share (%) by COSMIC version",
  rbind(v2 = with_reference(version_2), v3.1 = with_reference(myeloma_set))
)

calls <- function(catalog, reference, signature) {
  fit <- bootstrap_fit(fit_em(catalog, reference))
  shares <- exposures(fit, "share")[signature, ]
  c(
    samples = ncol(catalog), median_mutations = median(colSums(catalog)),
    by_estimate = sum(shares > 0), by_interval = sum(fit$intervals$lower[signature, ] > 0),
    mean_share = percent(mean(shares[shares > 0])),
    cosine = round(median(fit$samples$cosine), 3)
  )
}
experiment("PCAWG", rbind(
  `SBS9 in CLL` = calls(clls, cll_set, "SBS9"),
  `SBS35 in AML` = calls(amls, signature_set("aml"), "SBS35")
))
platinum <- colnames(amls)[shares_of(amls, signature_set("aml"))["SBS35", ] > 0]
for (sample in platinum) {
  aml <- amls[, sample, drop = FALSE]
  experiment(sample, fit_em(aml, signature_set("aml")))
  experiment("With COSMIC v3.1", fit_em(aml, cosmic_signatures(version = "3.1")))
}
