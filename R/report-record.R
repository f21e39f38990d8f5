# The closing sections: what went in, and what was done to it.

part_ledger <- function(part) {
  attr(part$fit$uncollapsed %||% part$fit$catalog, "dropped")
}

# Alleles by reason and type, with the rows "read" and "counted" first; NULL if it is not known.
allele_account <- function(parts) {
  ledgers <- lapply(parts, part_ledger)
  if (any(vapply(ledgers, is.null, NA))) {
    return(NULL)
  }
  ledger <- data.table::rbindlist(ledgers, idcol = "type")
  reasons <- factor(ledger$reason, unique(c("read", "counted", ledger$reason)))
  types <- factor(ledger$type, names(parts))
  account <- tapply(ledger$alleles, list(reasons, types), sum, default = 0)
  account[c(1:2, 2 + order(-rowSums(account)[-(1:2)])), , drop = FALSE]
}

input_section <- function(parts, analysis) {
  catalog <- parts[[1]]$fit$catalog
  account <- allele_account(parts)
  # The paths of a whole cohort would name samples that the report leaves out.
  all_shown <- length(analysis$shown) == ncol(parts[[1]]$whole$exposures)
  html_join(
    html_facts(list(
      Variants = if (all_shown && length(analysis$files) > 0) some(analysis$files, 20L, quote = ""),
      Genome = describe_argument(analysis$arguments$genome),
      Build = data.table::fcoalesce(attr(catalog, "build"), "not known"),
      Territory = attr(catalog, "territory"),
      Regions = describe_argument(analysis$arguments$regions),
      Genes = attr(parts[[1]]$stranded, "annotation")
    )),
    if (!is.null(account)) account_table(account)
  )
}

account_table <- function(account, most = 30L) {
  if (nrow(account) > most) {
    rest <- colSums(account[most:nrow(account), , drop = FALSE])
    account <- rbind(account[seq_len(most - 1), , drop = FALSE], `other reasons` = rest)
  }
  labels <- c("Read", "Counted", paste("Left out:", rownames(account)[-(1:2)], recycle0 = TRUE))
  counts <- lapply(stats::setNames(nm = colnames(account)), function(type) {
    format_count(account[, type])
  })
  html("<div class='block'>%s</div>", html_table(
    text_table(c(list(`Variant alleles` = labels), counts), "lr"),
    ifelse(seq_along(labels) <= 2, "total", "")
  ))
}

describe_argument <- function(value) {
  if (is.atomic(value) && length(value) > 0) {
    some(value, 20L, quote = "")
  } else if (is_s4(value, "BSgenome")) {
    value@pkgname
  } else if (!is.null(value)) {
    paste("supplied", class(value)[1])
  }
}

methods_section <- function(parts) {
  fits <- lapply(parts, `[[`, "whole")
  has_strands <- !all(vapply(parts, function(part) is.null(part$stranded), NA))
  html("<p>%s</p>", paste(collapse = " ", c(
    sprintf("Mutational signatures were analysed with sigsift %s.", getNamespaceVersion("sigsift")),
    vapply(fits, reference_sentence, ""),
    unique(unlist(lapply(fits, method_sentences))),
    if (length(parts) > 1 && are_joint(parts)) {
      "The types were fitted jointly, so each is evidence for the processes in the others."
    },
    "A sample is unexplained if its cosine is below 0.95 by more than counting noise accounts for.",
    if (has_strands) {
      paste(
        "Strand ratios are of transcribed to untranscribed mutations, per base where the strands'",
        "bases are known. The exact Poisson test is adjusted over the six classes after Benjamini",
        "and Hochberg. A signature's ratio is that of its characteristic channels, which other",
        "signatures may share; it is not adjusted and does not enter the call."
      )
    }
  )))
}

reference_sentence <- function(fit) {
  keep <- fit$settings$keep
  origin <- stats::na.omit(unlist(fit$reference[c("version", "build")]))
  sprintf(
    "%s counts were fitted with %s%s%s%s.", describe_channels(rownames(fit$catalog)),
    count_of(nrow(fit$exposures), "signature"),
    if (length(origin) > 0) sprintf(" (%s)", toString(origin)) else "",
    if (identical(fit$reference$territory, "genome")) "" else ", scaled to the sequenced territory",
    if (length(keep) > 0) paste(", always keeping", toString(keep)) else ""
  )
}

method_sentences <- function(fit) {
  settings <- fit$settings
  intervals <- fit$intervals
  c(
    switch(settings$method,
      bayes = sprintf(paste(
        "Sets of signatures were weighed by Bayesian model averaging, with negative-binomial",
        "counts. A signature is called present from a posterior probability of %g, if the sample",
        "itself supports it, and absent up to %g. It is given a share if it is more likely than",
        "not, as it would be at its detection limit in about 9 of 10 samples."
      ), call_thresholds[["present"]], call_thresholds[["absent"]]),
      em = sprintf(paste(
        "Shares maximise the multinomial likelihood, and signatures were removed while that cost",
        "less than %g in cosine similarity, as in mmsig (Rustad et al. 2021)."
      ), settings$prune),
      nnls = sprintf(
        "Shares are from non-negative least squares, with a smallest share of %s.",
        format_percent(settings$min_share, 3L)
      )
    ),
    if (!is.null(settings$atlas)) {
      "The prior was an atlas of kinds of tumour, learned from data of Alexandrov et al. (2020)."
    },
    if (any(fit$samples$pooled_with > 0)) {
      "Samples of a group shared their signatures' prevalences and usual shares by empirical Bayes."
    },
    if (is.null(intervals$kept)) {
      sprintf(
        "Intervals hold %s of the posterior, and leave out zero only for what is called present.",
        format_percent(intervals$level, 3L)
      )
    } else {
      sprintf(
        "Intervals span %s of %s, in each of which the whole fit was repeated.",
        format_percent(intervals$level, 3L), count_of(intervals$replicates, "bootstrap replicate")
      )
    },
    if (settings$method != "bayes") {
      paste(
        "A signature is called present if its interval lies above zero, and absent if all of it is",
        "zero. The part of the resamples with a signature is not a calibrated probability."
      )
    }
  )
}

settings_section <- function(parts, analysis) {
  fits <- lapply(parts, `[[`, "whole")
  settings <- lapply(fits, function(fit) {
    reference <- c(sprintf("method \"%s\"", fit$settings$method), describe_settings(fit))
    described <- c(reference, describe_atlas(fit), describe_pooling(fit))
    paste(sub("^Settings: ", "", described), collapse = "; ")
  })
  options <- analysis$arguments
  options <- options[!names(options) %in% c("genome", "genes", "regions", "sample_names")]
  resampled <- any(vapply(fits, function(fit) !is.null(fit$intervals$kept), NA))
  html_facts(c(settings, list(
    Counting = paste(names(options), "=", vapply(options, describe_argument, ""), recycle0 = TRUE),
    Seed = if (!is.null(analysis$seed)) {
      sprintf("%.0f", analysis$seed)
    } else if (resampled) {
      "not recorded: the fit came with its bootstrap"
    } else {
      "none: no random numbers were drawn"
    },
    Software = c(
      paste("sigsift", getNamespaceVersion("sigsift")), R.version.string, R.version$platform
    ),
    Written = format(Sys.time(), "%Y-%m-%d %H:%M %Z")
  )))
}
