# Learns the atlas with the code that learns a laboratory's cohort_prior(). The genomes found its
# kinds of tumour, and the exomes are then a cohort that adapts them.
source("inst/scripts/training.R")
source("inst/scripts/atlas-labels.R")
source("inst/scripts/atlas-genomes.R")
source("inst/scripts/atlas-exomes.R")

atlas_version <- "1"
atlas_types <- c("SBS96", "DBS78", "ID83")

# Chosen by inst/bench/atlas.R, which cross-validates within the training tumours.
atlas_settings <- list(
  genome = list(
    rounds_from_nothing = 8, samples_per_kind = 25, most_new_kinds = 3,
    misfit_directions = 12, weight_strength = 0.01, barred_are_known_absent = TRUE
  ),
  exome = list(rounds_from_atlas = 4, atlas_strength = 5),
  most_other_exomes = 120, # Of each tissue, besides TCGA's.
  least_mutations = 50, # Of a genome that teaches.
  least_carriers = 5, # For a tissue to have its own kind with a defining process.
  listed_prevalence = 0.3, # Before learning.
  artefact_prevalence = 0.01,
  first_dispersion = 0.01,
  other_background_weight = 0.02, # Of looking like another tissue's ordinary tumour.
  wrong_tissue_weight = 0.001, # Of being another tissue's, with its defining process.
  no_tumour_weight = 0.2, # A sample without a tissue may be a cell line, or a simulation.
  shared_kind_tumours = 30 # A tissue's weights of the shared kinds lean on this many others.
)

training_tumours <- function() {
  samples <- training_samples()
  samples$tissue[is.na(samples$tissue)] <- "other"
  read_all <- function(prefix) {
    lapply(stats::setNames(nm = atlas_types), function(type) training_matrix(paste0(prefix, type)))
  }
  tumours <- list(samples = samples, counts = read_all(""), published = read_all("published_"))
  tumours$counts$SBS96 <- tumours$counts$SBS96[, samples$sample]
  tumours$published$SBS96 <- tumours$published$SBS96[, samples$sample]
  tumours$samples$process <- defining_process(tumours)
  tumours
}

# The problems of a joint fit in which some samples lack some types.
training_problems <- function(tumours, samples) {
  lapply(tumours$counts, function(counts) {
    columns <- match(samples$sample, colnames(counts))
    counts <- replace(counts[, columns], rep(is.na(columns), each = nrow(counts)), 0)
    colnames(counts) <- samples$sample
    catalog <- sigsift::as_catalog(counts, "GRCh37", samples$territory[1])
    problem <- sigsift:::new_problem(catalog, list(), "bayes", NULL, NULL)
    c(problem, list(measured = !is.na(columns)))
  })
}

# `strata` names each sample's column of the weights. The result's `counts` are kinds x tissues.
learn_kinds <- function(problems, kinds, strata, tissues, options) {
  problems[[1]]$tissue <- strata
  options <- c(options, most_training_samples = length(strata), unlearned_weight = 0)
  model <- sigsift:::bayes_model(problems, list(), kinds, options)
  updated <- sigsift:::fit_bayes_cpp(
    model, sigsift:::kinds_for_core(kinds), list(seq_along(strata)), list(list(), list(), list()),
    sigsift:::new_run(NULL, "Learning the atlas")
  )$updated[[1]]
  updated <- sigsift:::kinds_from_core(updated, kinds)
  updated$counts <-
    updated$weights[-1, ] %*% table(factor(strata, colnames(kinds$weights)), tissues)
  updated
}

stratum_of <- function(samples) paste(samples$tissue, samples$process)

keep_kinds <- function(kinds, kept) {
  kinds$form <- kinds$form[kept]
  kinds$learned <- rep(TRUE, length(kept))
  kinds$counts <- kinds$counts[kept, ]
  kinds$types <- lapply(kinds$types, function(type) {
    type[sigsift:::kind_tables] <- lapply(type[sigsift:::kind_tables], function(x) x[, kept])
    type
  })
  kinds
}

# Each tissue's weights, from the `counts` of its kinds.
tissue_weights <- function(kinds, settings, counts = kinds$counts) {
  overall <- drop(proportions(counts, 2) %*% proportions(sqrt(colSums(counts))))
  is_shared <- !kinds$form %in% colnames(counts)
  own <- proportions(counts + settings$shared_kind_tumours * overall * is_shared, 2)
  stray <-
    ifelse(kinds$process == "none", settings$other_background_weight, settings$wrong_tissue_weight)
  weights <- proportions(own + stray * overall, 2)
  weights <- rbind(unlearned = 0, weights[, colnames(weights) != "other"])
  cbind(weights, unknown = c(settings$no_tumour_weight, (1 - settings$no_tumour_weight) * overall))
}

# The genomes' counts, with each defining process as common as it is in genomes and exomes together.
# Studies of genomes chose their tumours, and have few.
with_prevalences_of_all <- function(genome, exome) {
  by_process <- function(counts) rowsum(counts, genome$process)[genome$process, ]
  within <- genome$counts + 1e-3 * exome$counts + 1e-9
  within / by_process(within) * by_process(genome$counts + exome$counts)
}

# The factors that a cohort learned become the atlas's, for the signatures that are listed.
settle_forms <- function(kinds) {
  kinds$types <- lapply(kinds$types, function(type) {
    type$forms <- Map(function(form, name) {
      is_listed <- rowSums((type$prevalence * type$chance)[, kinds$form == name, drop = FALSE]) > 0
      factors <- matrix(1, nrow(form$cohort$factors), length(is_listed))
      for (change in form[intersect(c("atlas", "cohort"), names(form))]) {
        factors[, change$signatures] <- factors[, change$signatures] * change$factors
      }
      kept <- which(is_listed & colSums(abs(factors - 1) > 0.02) > 0)
      form$atlas <- list(signatures = kept, factors = signif(factors[, kept, drop = FALSE], 3))
      form[names(form) != "cohort"]
    }, type$forms, names(type$forms))
    type
  })
  kinds
}

# What a kind does not list is left to the unlearned kind.
without_unlisted <- function(type) {
  is_unlisted <- type$prevalence * type$chance == 0
  type$centre[is_unlisted] <- type$variance[is_unlisted] <- NA
  type$chance[type$prevalence == 0] <- NA
  type
}

with_expected <- function(type, names, forms) {
  family <- sigsift:::info_of(names, names)$family
  family_of <- function(signature) {
    own <- sigsift:::info_of(signature, signature)$family
    names == signature | family %in% own & !is.na(own)
  }
  for (i in seq_len(nrow(expected_anyway))) {
    rows <- family_of(expected_anyway$signature[i])
    kinds <- is.na(expected_anyway$tissue[i]) | forms == expected_anyway$tissue[i]
    least <- expected_anyway$prevalence[i]
    type$prevalence[rows, kinds] <- pmax(type$prevalence[rows, kinds], least)
    # The family may be listed for another of its members.
    own <- names == expected_anyway$signature[i]
    type$chance[own, kinds] <-
      pmax(type$chance[own, kinds], 0.8 * least / type$prevalence[own, kinds])
  }
  type
}

finish_atlas <- function(kinds, names) {
  kinds$types <- Map(function(type, names) {
    type <- without_unlisted(type)
    type <- with_expected(type, names, kinds$form)
    # A laboratory's cohort can still learn what no training tumour of the kind had.
    for (name in c("prevalence", "chance")) type[[name]] <- pmin(pmax(type[[name]], 1e-7), 0.9999)
    for (name in sigsift:::signature_tables) rownames(type[[name]]) <- names
    for (name in sigsift:::kind_tables) type[[name]] <- signif(type[[name]], 4)
    type
  }, kinds$types, names)
  kinds$weights <- signif(kinds$weights, 4)
  c(
    kinds[c("form", "learned", "weights", "types")],
    list(version = atlas_version, tumours = round(colSums(kinds$counts)))
  )
}

# `chosen` says which of the tumours to learn from.
learn_atlas <- function(tumours, chosen = TRUE, settings = atlas_settings) {
  samples <- tumours$samples[chosen, ]
  genomes <- samples[samples$territory == "genome", ]
  genomes <- genomes[colSums(tumours$counts$SBS96[, genomes$sample]) >= settings$least_mutations, ]
  genome <- learn_genomes(tumours, genomes, settings)
  exome <- learn_exomes(tumours, samples, genome, settings)
  genome$weights <- tissue_weights(genome, settings, with_prevalences_of_all(genome, exome))
  names <- lapply(training_problems(tumours, genomes[1:2, ]), function(x) x$info$signature)
  lapply(list(genome = genome, exome = exome), finish_atlas, names)
}
