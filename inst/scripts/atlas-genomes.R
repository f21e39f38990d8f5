# The genomes found the atlas's kinds of tumour. Part of atlas-learning.R.

# The `form` and defining `process` of each founder, by name: every tissue's ordinary tumours, those
# of a tissue that has enough with a defining process, and those of each shared process.
founders_of <- function(samples, settings) {
  defined <- samples[samples$process %in% setdiff(defining_processes, shared_processes), ]
  is_common <- stats::ave(seq_len(nrow(defined)), stratum_of(defined), FUN = length) >=
    settings$least_carriers
  shared <- intersect(shared_processes, samples$process)
  founders <- unique(data.frame(
    form = c(samples$tissue, defined$tissue[is_common], shared),
    process = c(rep("none", nrow(samples)), defined$process[is_common], shared)
  ))
  is_both <- !founders$process %in% c("none", shared)
  rownames(founders) <- ifelse(is_both, paste(founders$form, founders$process), founders$form)
  founders
}

# Of all types, the signatures that a founder lists: those that several of its tumours carry, and
# those of its defining process, but none of a process that has a kind of its own.
listed_signatures <- function(founder, founders, samples, info, carries) {
  is_member <- if (founder$form %in% shared_processes) {
    samples$process %in% founder$form
  } else {
    samples$tissue == founder$form & !samples$process %in% shared_processes
  }
  is_carried <- rowSums(carries[, is_member, drop = FALSE]) >= min(2, sum(is_member) / 10)
  apart <- c(shared_processes, "hrd", founders$process[founders$form == founder$form])
  is_apart <- info$process %in% setdiff(apart, founder$process)
  info$signature[is_carried & !is_apart | marks_process(info, founder$process)]
}

# One unlearned kind for each founder. What it does not list has a prevalence or chance of 0.
founding_kinds <- function(samples, problems, settings) {
  founders <- founders_of(samples, settings)
  names <- rownames(founders)
  all_info <- do.call(rbind, lapply(problems, `[[`, "info"))
  carries <- do.call(rbind, lapply(problems, `[[`, "candidates"))
  types <- lapply(problems, function(problem) {
    info <- problem$info
    type <- sigsift:::unknown_type(nrow(info), names)
    type$log_dispersion[] <- c(log(settings$first_dispersion), 1)
    for (kind in names) {
      listed <- listed_signatures(founders[kind, ], founders, samples, all_info, carries)
      families <- stats::na.omit(all_info$family[all_info$signature %in% listed])
      at_work <- info$signature %in% listed | info$family %in% families
      defines <- info$family %in% founders[kind, "process"]
      type$prevalence[, kind] <- ifelse(at_work, settings$listed_prevalence, 0)
      type$prevalence[info$role == "clock", kind] <- NA
      type$prevalence[info$role == "artefact" & at_work, kind] <- settings$artefact_prevalence
      type$prevalence[defines, kind] <- 1
      type$chance[at_work & !info$signature %in% listed, kind] <- 0
      type$chance[defines & info$signature %in% defining_signatures, kind] <- 1
    }
    type
  })
  list(
    form = stats::setNames(founders$form, names), learned = rep(FALSE, length(names)),
    types = types, process = stats::setNames(founders$process, names)
  )
}

# A tumour can be of the kinds of its tissue, and of the shared ones, that its label allows.
founding_weights <- function(kinds, samples) {
  strata <- unique(samples[c("tissue", "process")])
  weights <- mapply(function(tissue, process) {
    suits <- if (is.na(process)) kinds$process %in% c("none", "hrd") else kinds$process == process
    is_own <- kinds$form == tissue
    if (!any(suits & (is_own | kinds$form == kinds$process))) suits <- kinds$process == "none"
    suits <- suits & (is_own | kinds$form %in% shared_processes)
    c(0, proportions(suits * ifelse(kinds$process == "hrd", 0.2, 1)))
  }, strata$tissue, strata$process)
  `dimnames<-`(weights, list(c("unlearned", names(kinds$form)), stratum_of(strata)))
}

learn_genomes <- function(tumours, samples, settings) {
  problems <- training_problems(tumours, samples)
  for (type in atlas_types) {
    problems[[type]]$candidates <- known_carriers(tumours, samples, problems[[type]], type)
  }
  kinds <- founding_kinds(samples, problems, settings)
  kinds$weights <- founding_weights(kinds, samples)
  updated <- learn_kinds(problems, kinds, stratum_of(samples), samples$tissue, settings$genome)
  is_kept <- updated$form != "cohort" & rowSums(updated$counts)[names(updated$form)] >= 2
  updated <- keep_kinds(updated, names(updated$form)[is_kept])
  updated$process <- kinds$process[sub(" [0-9]+$", "", names(updated$form))]
  updated$weights <- tissue_weights(updated, settings)
  settle_forms(updated)
}
