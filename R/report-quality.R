# The quality of one sample. `parts` and `answers` are cut down to it.

quality_facts <- function(parts, answers, columns = NULL) {
  if (!any(vapply(parts, `[[`, NA, "has_mutations"))) {
    return(NULL)
  }
  html("<div class='quality'>%s</div>", html_facts(list(
    Burden = burden_text(parts, answers), Formalin = damage_text("formalin", parts, answers),
    `Other artefacts` = damage_text("artefact", parts, answers),
    `Germline leakage` = germline_text(parts[[1]], columns), Unexplained = unexplained_text(parts)
  )))
}

burden_text <- function(parts, answers) {
  mutations <- vapply(parts, function(part) part$fit$samples$mutations, 0)
  counted <- in_words(unlist(Map(count_of, mutations, type_nouns(parts))))
  megabases <- megabases_of(parts[[1]]$fit$catalog)
  if (is.na(megabases)) {
    return(paste0(counted, ", in a territory of unknown size."))
  }
  is_damaged <- is_damage(answers$process) & answers$call == "present"
  damage <- sum(answers$per_megabase[is_damaged], na.rm = TRUE)
  rate <- sum(mutations) / megabases
  net <- sprintf(", or %s without the artefacts", format_rate(max(rate - damage, 0)))
  sprintf("%s: %s per megabase%s.", counted, format_rate(rate), if (damage > 0) net else "")
}

format_rate <- function(x) {
  trimws(formatC(signif(x, 2), format = "fg", digits = 2, big.mark = ","))
}

damage_text <- function(process, parts, answers) {
  answer <- answers[answers$process == process, ]
  if (nrow(answer) == 0) {
    return("Not tested: the reference has no signature of it.")
  }
  shares <- unlist(Map(function(part, noun) {
    found <- type_evidence(part, answer)
    if (is_seen(found$count)) {
      sprintf("%s of the %ss (%s)", format_percent(found$share), noun, format_interval(found))
    }
  }, parts, type_nouns(parts)))
  amount <- if (length(shares) > 0) paste0(": ", in_words(shares)) else ""
  if (answer$call == "present") {
    paste0("Present", amount, ".")
  } else if (answer$open || length(shares) > 0) {
    paste0("Uncertain", amount, ".")
  } else if (answer$call == "absent") {
    "Not found."
  } else {
    "No sign, but could be missed."
  }
}

# Inherited variants have the clock-like spectrum, and come in greater numbers than a tumour's own.
germline_signs <- c(per_megabase = 8, share = 0.6, mutations = 50)

# For each sample. Tumours with faulty replication are exempt, as it adds clock-like mutations.
is_germline_like <- function(part) {
  clock <- function(scale) {
    sums <- exposures(part$fit, scale, "process")
    unname(colSums(sums[rownames(sums) == "clock", , drop = FALSE]))
  }
  is_high <- clock("per_megabase") >= germline_signs[["per_megabase"]] &
    clock("share") >= germline_signs[["share"]] & clock("count") >= germline_signs[["mutations"]]
  is_high %in% TRUE & !is_hypermutated(part)
}

is_hypermutated <- function(part) {
  calls <- part$findings$call
  is_faulty <- rownames(calls) %in% c("mmr", "pole", "pold1")
  unname(colSums(calls[is_faulty, , drop = FALSE] == "present")) > 0
}

germline_text <- function(part, columns) {
  sums <- exposures(part$fit, "per_megabase", "process")
  rate <- sums[match("clock", rownames(sums)), 1]
  paste(c(
    if (is.na(rate) || part$fit$samples$mutations < germline_signs[["mutations"]]) {
      "Cannot be judged from these counts."
    } else if (is_hypermutated(part)) {
      "Cannot be judged in a hypermutated tumour."
    } else if (is_germline_like(part)) {
      sprintf(paste(
        "Possible: there are %s clock-like mutations per megabase, more than tumours usually have,",
        "and inherited variants look like them."
      ), format_rate(rate))
    } else {
      "No sign in the spectrum, which shows only heavy leakage."
    },
    if (!is.null(columns) && length(columns$normals) == 0) "The VCF has no column for a normal."
  ), collapse = " ")
}

unexplained_text <- function(parts) {
  parts <- Filter(function(part) part$has_mutations, parts)
  nouns <- paste0(type_nouns(parts), "s")
  samples <- data.table::rbindlist(lapply(parts, function(part) {
    part$fit$samples[c("status", "cosine")]
  }))
  is_poor <- samples$status != "ok"
  shares <- exposures(parts[[1]]$fit, "share", "process")
  unknown <- sum(shares[rownames(shares) == "unknown", ])
  paste(c(
    if (any(is_poor)) {
      sprintf("The signatures do not reproduce the %s.", in_words(sprintf(
        "%s (cosine %s)", nouns[is_poor], format_cosine(samples$cosine[is_poor])
      )))
    } else {
      "No misfit beyond noise."
    },
    if (unknown > 0) {
      sprintf("No process is known for %s of the %s.", format_percent(unknown), nouns[1])
    }
  ), collapse = " ")
}
