# What a reader must know beside the calls. `fitted` are the parts that are shown.
notes_section <- function(parts, fitted) {
  notes <- function(class, text) html("<li class='%s'>%s</li>", class, unique(unlist(text)))
  first <- parts[[1]]
  warnings <- c(
    lapply(fitted, status_warnings, first$type), lapply(fitted, artefact_warning),
    germline_warning(first), lapply(parts, genome_warning)
  )
  html("<ul class='notes'>%s</ul>", html_join(
    notes("warning", warnings),
    notes("", list(
      burden_note(first), dropped_note(parts), types_note(parts), atlas_note(first),
      lapply(if (are_joint(parts)) parts[1] else parts, pooling_note), origin_note(first)
    ))
  ))
}

are_joint <- function(parts) {
  !any(is_separate(lapply(parts, `[[`, "fit")))
}

types_note <- function(parts) {
  if (length(parts) > 1 && !are_joint(parts)) {
    "Each type of mutation was fitted separately. The others do not add to the first's evidence."
  } else if (length(parts[[1]]$fit[["joint"]]) > length(parts)) {
    "The calls also rest on other types of mutation of a joint fit, which are not shown here."
  }
}

# For each sample, what is wrong with its fits, or NA. Only the first type must have mutations.
sample_flags <- function(parts) {
  flags <- Map(function(part, is_first) {
    status <- part$fit$samples$status
    status[has_artefact(part) & status == "ok"] <- "suspected artefact"
    status[part$quality$is_germline_like & status == "ok"] <- "possible germline leakage"
    fine <- status == "ok" | (status == "no mutations" & !is_first)
    ifelse(fine, NA, if (length(parts) > 1) paste(part$type, status) else status)
  }, parts, seq_along(parts) == 1)
  Reduce(function(a, b) ifelse(is.na(a), b, ifelse(is.na(b), a, paste(a, b, sep = "; "))), flags)
}

# "this sample", or how many and which of a cohort's.
which_samples <- function(part, chosen) {
  samples <- part$fit$samples$sample
  if (length(samples) == 1) {
    return("this sample")
  }
  sprintf(
    "%s of %s (%s)", format_count(sum(chosen)), count_of(length(samples), "sample"),
    some(samples[chosen], 5L, quote = "")
  )
}

status_warnings <- function(part, first_type) {
  templates <- c(
    unexplained = paste(
      "The %s signatures do not explain %s. Those calls are doubtful: the cause may be an",
      "artefact, germline variants or a process that the reference lacks."
    ),
    `not converged` = "The %s fit did not converge for %s. Those calls are doubtful.",
    `no mutations` = if (part$type == first_type) "No %s mutations were counted in %s."
  )
  status <- part$fit$samples$status
  vapply(intersect(names(templates), status), function(name) {
    sprintf(templates[[name]], part$type, which_samples(part, status == name))
  }, "")
}

# For each sample. Signatures are checked too, as a user's own artefact may have no process.
has_artefact <- function(part) {
  calls <- part$findings$call
  by_signature <- part$calls$sample[part$calls$call == "present" & part$calls$artefact]
  unname(colSums(calls[is_damage(rownames(calls)), , drop = FALSE] == "present")) > 0 |
    part$fit$samples$sample %in% by_signature
}

artefact_warning <- function(part) {
  if (any(has_artefact(part))) {
    sprintf(
      "Artefacts are among the %ss of %s. Check the variant calls.",
      part$noun, which_samples(part, has_artefact(part))
    )
  }
}

germline_warning <- function(part) {
  if (any(part$quality$is_germline_like)) {
    sprintf(
      "Germline variants may have leaked into %s. Check the filter against the normal.",
      which_samples(part, part$quality$is_germline_like)
    )
  }
}

genome_warning <- function(part) {
  ledger <- part_ledger(part)
  odd <- ledger$reason %in% drop_reason(c("ref_mismatch", "beyond_contig", "unknown_contig"))
  if (any(odd)) {
    sprintf(
      "Left out for not matching the genome: %s of %s. Is it the one they were called on?",
      count_of(sum(ledger$alleles[odd]), "allele"),
      which_samples(part, part$fit$samples$sample %in% ledger$sample[odd])
    )
  }
}

burden_note <- function(part, few = few_mutations) {
  low <- part$has_mutations & part$fit$samples$mutations < few
  if (any(low)) {
    sprintf(
      "There are under %d %s mutations in %s, so only large or distinctive signatures can show.",
      few, part$type, which_samples(part, low)
    )
  }
}

dropped_note <- function(parts) {
  account <- allele_account(parts)
  if (is.null(account)) {
    return("The counts came ready-made, so it is not known which variants were left out of them.")
  }
  lost <- unfitted_alleles(account)
  lost <- sort(lost[lost > 0], decreasing = TRUE)
  if (length(lost) > 0) {
    sprintf(
      "Of %s read, %s (%s) went into no fit: %s.", count_of(account["read", 1], "variant allele"),
      format_count(sum(lost)), format_percent(sum(lost) / account["read", 1]),
      some(sprintf("%s (%s)", names(lost), format_count(lost)), 4L, quote = "")
    )
  }
}

# By reason, the alleles that are in none of the catalogs.
unfitted_alleles <- function(account) {
  account <- account[, !duplicated(type_fact(colnames(account), "mutation")), drop = FALSE]
  elsewhere <- drop_reason(stats::na.omit(type_fact(colnames(account), "dropped_as")))
  # A catalog gives these reasons only to alleles of its own kind, and the others to all.
  of_own_kind <-
    rownames(account) %in% drop_reason(c("context_n", "contig_end", "no_gene", "both_strands"))
  alleles <- ifelse(of_own_kind, rowSums(account), apply(account, 1, max))
  names(alleles) <- rownames(account)
  alleles[!names(alleles) %in% c("read", "counted", elsewhere)]
}

atlas_note <- function(part) {
  if (is.null(part$fit$settings$atlas)) {
    return(NULL)
  }
  tissues <- sort(unique(part$fit$tissue))
  paste(
    "The calls lean on an atlas of real tumours.",
    if (length(tissues) > 0) {
      sprintf("The tissue was given as %s.", some(tissues, 5L, quote = ""))
    } else {
      "No tissue was given, so all were allowed for."
    }
  )
}

pooling_note <- function(part) {
  fit <- part$fit
  pooled <- fit$samples$pooled_with
  if (inherits(fit$settings$prior, "sigsift_prior")) {
    sprintf(
      "The %s calls lean on a prior that was learned from an earlier cohort of %s.", part$type,
      count_of(fit$settings$prior$samples, "sample")
    )
  } else if (is.numeric(fit$settings$prior)) {
    sprintf("The %s calls lean on prevalences that the analyst gave.", part$type)
  } else if (any(pooled > 0)) {
    paste(
      if (length(pooled) == 1) {
        "This sample was fitted together with others,"
      } else if (is.null(fit$groups)) {
        "The samples were fitted together,"
      } else {
        "The samples of each group were fitted together,"
      },
      "and they share information. Alone or in other company, a sample may get other calls."
    )
  }
}

origin_note <- function(part) {
  catalog <- part$fit$catalog
  build <- part$fit$reference$build
  c(
    if (attr(catalog, "territory") == "genome" && is.null(attr(catalog, "megabases"))) {
      "The analysis assumes whole-genome sequencing. An exome or a panel needs its regions stated."
    } else if (attr(catalog, "territory") == "genome") {
      "The signatures were not scaled to this territory. An exome or a panel needs its regions."
    },
    if (any(territory_names(catalog) == exome_or_panel & is.na(megabases_of(catalog)))) {
      "Variants that lie in exons are an exome's or a panel's. Without its size, no burden is used."
    },
    if (is.na(attr(catalog, "build")) && isTRUE(!is.na(build))) {
      sprintf("The genome's build is not known; the signatures are those for %s.", build)
    }
  )
}
