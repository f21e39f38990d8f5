# What a specialist would ask of fits of real tumours. `held` are training tumours that the atlas in
# use was not learned from, as from training_tumours().
catalog_of <- function(tumours, samples, type = "SBS96", ...) {
  as_catalog(tumours$counts[[type]][, samples$sample], territory = samples$territory[1], ...)
}
tissue_of <- function(samples) replace(samples$tissue, samples$tissue == "other", NA)
evenly <- function(samples, most) samples[unique(round(seq(1, nrow(samples), length.out = most))), ]
shares_of <- function(...) exposures(suppressWarnings(fit_signatures(...)), "share")
has_any <- function(shares, signatures) colSums(shares[signatures, , drop = FALSE]) > 0
draw <- function(spectrum, size) stats::rmultinom(1, round(size), spectrum)[, 1]

# Signatures per tumour that the consortium attributed to no training genome of its tissue. Repair
# defects can arise in any, and artefacts are not counted.
foreign_calls <- function(tumours, samples, shares) {
  genomes <- tumours$samples[tumours$samples$territory == "genome", ]
  seen <- rowsum(t(tumours$published$SBS96[, genomes$sample]), genomes$tissue) > 0
  info <- signature_info(rownames(shares))
  anywhere <- info$artefact | info$process %in% c("hrd", shared_processes) |
    info$signature %in% c(everywhere, sbs(8, 18))
  plausible <- vapply(samples$tissue, function(tissue) {
    anywhere | info$signature %in%
      c(sigsift:::current_names(colnames(seen)[seen[tissue, ]]), later_signatures[[tissue]])
  }, anywhere)
  shares > 0 & !plausible
}

# The purest training tumours of each mutagen. No tumour is mostly platinum, so that is simulated.
donor_spectra <- function(tumours) {
  published <- proportions(tumours$published$SBS96 + 1e-9, 2)
  counts <- tumours$counts$SBS96
  is_genome <- tumours$samples$territory == "genome"
  purest <- function(signatures) {
    purity <- colSums(published[signatures, , drop = FALSE]) * (colSums(counts) > 5000 & is_genome)
    counts[, which.max(purity)]
  }
  platinum <- cosmic_signatures()[rownames(counts), sbs(31, 35)] %*% c(0.6, 0.4)
  cbind(
    uv = purest(sbs("7a", "7b")), tobacco = purest(sbs(4)), aristolochic_acid = purest(sbs(22)),
    temozolomide = purest(sbs(11)), platinum = drop(platinum) * stats::rgamma(96, 20)
  )
}

spiked <- function(tumours, hosts, donors, share, tissue = hosts$tissue) {
  counts <- tumours$counts$SBS96[, hosts$sample]
  for (i in seq_len(ncol(counts))) {
    donor <- donors[rownames(counts), 1 + i %% ncol(donors)]
    counts[, i] <- counts[, i] + draw(donor, sum(counts[, i]) * share / (1 - share))
  }
  shares_of(counts, tissue = tissue)
}

auc <- function(score, truth) {
  (mean(rank(score)[truth]) - (sum(truth) + 1) / 2) / sum(!truth)
}

# The rows of processes() for `process`, with the `truth`. `part` keeps that part of the mutations.
diagnosed <- function(tumours, samples, process, types, label = process, part = 1, ...) {
  samples <- samples[!is.na(samples[[label]]), ]
  samples <- rbind(samples[samples[[label]] == 1, ], evenly(samples[samples[[label]] == 0, ], 400))
  catalogs <- lapply(stats::setNames(nm = types), function(type) {
    counts <- catalog_of(tumours, samples, type, ...)
    replace(counts, TRUE, stats::rbinom(length(counts), counts, part))
  })
  found <- processes(suppressWarnings(fit_signatures(catalogs, tissue = tissue_of(samples))))
  found <- found[found$process == process, ]
  found$probability[is.na(found$probability)] <- 0
  cbind(found, truth = samples[[label]] == 1)
}

diagnosis_measures <- function(rows) {
  c(
    auc = auc(rows$probability, rows$truth), found = mean(rows$call[rows$truth] == "present"),
    false = mean(rows$call[!rows$truth] == "present"),
    denied = mean(rows$call[rows$truth] == "absent")
  )
}

diagnoses <- function(tumours, held) {
  pcawg <- held[held$study == "pcawg" & !is.na(held$peer_chord), ]
  tcga <- held[held$study == "tcga", ]
  has_hrd <- function(x) x[x$tissue %in% c("breast", "ovary", "pancreas", "prostate"), ]
  both <- c("SBS96", "ID83")
  list(
    hrd_genome = diagnosed(tumours, pcawg, "hrd", atlas_types),
    hrd_sbs = diagnosed(tumours, has_hrd(pcawg), "hrd", "SBS96"),
    hrd_exome = diagnosed(tumours, has_hrd(tcga), "hrd", both),
    mmr_exome = diagnosed(tumours, tcga, "mmr", both),
    mmr_panel = diagnosed(tumours, tcga, "mmr", both, part = 1 / 25, megabases = 1.5),
    pole_exome = diagnosed(tumours, tcga, "pole", both),
    tobacco_exome = diagnosed(tumours, tcga[tcga$tissue == "lung", ], "tobacco", both, "smoker")
  )
}

genome_measures <- function(tumours, held) {
  mutations <- colSums(tumours$counts$SBS96)
  genomes <- held[held$territory == "genome" & held$tissue != "other", ]
  genomes <- evenly(genomes[mutations[genomes$sample] >= 200, ], 600)
  catalog <- catalog_of(tumours, genomes)
  foreign <- function(...) mean(colSums(foreign_calls(tumours, genomes, shares_of(catalog, ...))))
  usual <- genomes[mutations[genomes$sample] >= 2000 & mutations[genomes$sample] <= 20000, ]
  hosts <- evenly(usual[usual$tissue %in% c("breast", "prostate", "pancreas", "ovary"), ], 60)
  donors <- donor_spectra(tumours)
  marks <- split(signature_info()$signature, signature_info()$process)
  marks <- lapply(marks, intersect, colnames(cosmic_signatures()))
  found <- vapply(colnames(donors), function(process) {
    share <- if (process == "tobacco") 0.25 else 0.1
    mean(has_any(spiked(tumours, hosts, donors[, process, drop = FALSE], share), marks[[process]]))
  }, 0)
  fixed <- spiked(tumours, hosts, training_matrix("formalin"), 0.5)
  whole <- catalog_of(tumours, usual)
  few <- replace(whole, TRUE, apply(whole, 2, draw, 300))
  c(
    foreign = foreign(tissue = genomes$tissue), no_tissue = foreign(),
    pooled = foreign(tissue = genomes$tissue, groups = genomes$tissue),
    spiked = mean(found), found,
    formalin_misread = mean(has_any(fixed, sbs(11, 30, 32, 102, "7a", "7b"))),
    thinned = mean(colSums(abs(
      shares_of(whole, tissue = usual$tissue) - shares_of(few, tissue = usual$tissue)
    ))) / 2
  )
}

exome_measures <- function(tumours, held) {
  exomes <- held[held$study == "tcga" & held$tissue != "other", ]
  exomes <- exomes[colSums(tumours$counts$SBS96)[exomes$sample] >= 20, ]
  spread <- evenly(exomes, 500)
  shares <- shares_of(catalog_of(tumours, spread), tissue = spread$tissue)
  visit <- rbind(evenly(exomes[exomes$tissue == "breast", ], 40), exomes[exomes$tissue == "lung", ])
  smoking_guests <- function(...) {
    shares <- shares_of(catalog_of(tumours, visit), tissue = "lung", ...)
    mean(has_any(shares, sbs(4, 92, 100))[visit$tissue == "breast"])
  }
  c(
    foreign_exome = mean(colSums(foreign_calls(tumours, spread, shares))),
    guests = smoking_guests(), guests_pooled = smoking_guests(pool = TRUE)
  )
}
