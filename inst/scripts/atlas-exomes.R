# The exomes adapt the genomes' kinds, as a laboratory's cohort would. Part of atlas-learning.R.

# How much more often each channel is seen in exomes than in genomes of the same tissues, beyond
# what the exome's contexts explain. Indels have no contexts to go by.
exome_bias <- function(tumours, samples, type) {
  counts <- sigsift:::in_core_order(tumours$counts[[type]])
  samples <-
    samples[samples$sample %in% colnames(counts) & !samples$process %in% shared_processes, ]
  counts <- counts[, samples$sample]
  capped <- t(counts) / pmax(colSums(counts) / 20, 1)
  spectra <- lapply(split(seq_len(nrow(samples)), samples$territory), function(rows) {
    rowsum(capped[rows, ], samples$tissue[rows])
  })
  tissues <- intersect(rownames(spectra$exome), rownames(spectra$genome))
  seen <- spectra$exome[tissues, ]
  expected <- proportions(spectra$genome[tissues, ], 1) * rowSums(seen)
  signif(unname((colSums(seen) + 5) / (colSums(expected) + 5)), 3)
}

learn_exomes <- function(tumours, all_samples, genome, settings) {
  samples <- all_samples[all_samples$territory == "exome", ]
  samples <- samples[colSums(tumours$counts$SBS96[, samples$sample]) >= 5, ]
  by_study <- split(samples, list(samples$study, samples$tissue), drop = TRUE)
  samples <- do.call(rbind, lapply(by_study, function(part) {
    most <- if (part$study[1] == "tcga") Inf else settings$most_other_exomes
    part[unique(round(seq(1, nrow(part), length.out = min(most, nrow(part))))), ]
  }))
  problems <- training_problems(tumours, samples)

  kinds <- genome
  kinds$types$ID83$forms <-
    lapply(kinds$types$ID83$forms, c, list(bias = exome_bias(tumours, all_samples, "ID83")))
  kinds$types <- Map(function(type, problem) {
    type$prevalence[problem$info$role == "artefact", ] <- 0.001
    type$log_burden[2, ] <- type$log_burden[2, ] + 0.25
    type
  }, kinds$types, problems)
  # A label says which kinds a tumour can be of. Unstable ones are told by their labels alone.
  samples$process[is.na(samples$process) & samples$mmr %in% 0] <- "stable"
  strata <- unique(samples[c("tissue", "process")])
  kinds$weights <- mapply(function(tissue, process) {
    is_near <- kinds$form == tissue | !kinds$form %in% colnames(genome$counts) | tissue == "other"
    suits <-
      is.na(process) | kinds$process %in% process | process %in% "stable" & kinds$process != "mmr"
    if (!any(suits & is_near)) is_near <- TRUE
    c(0, proportions(genome$weights[-1, sub("other", "unknown", tissue)] * suits * is_near))
  }, strata$tissue, strata$process)
  dimnames(kinds$weights) <- list(rownames(genome$weights), stratum_of(strata))

  updated <- learn_kinds(problems, kinds, stratum_of(samples), samples$tissue, settings$exome)
  exome <- sigsift:::with_cohort_kinds(kinds, updated)
  exome$counts <- updated$counts
  exome <- keep_kinds(exome, names(genome$form))
  exome$types <- lapply(exome$types, function(type) {
    type$forms <- lapply(type$forms[unique(genome$form)], function(form) {
      c(form, if (is.null(form$cohort)) list(cohort = list(factors = form$atlas$factors[, 0])))
    })
    type
  })
  exome$process <- genome$process
  exome$weights <- tissue_weights(exome, settings)
  settle_forms(exome)
}
