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

# Vectors with a value for each of a part's samples. Tumours with faulty replication are never
# taken to be germline-like, as it adds clock-like mutations of its own.
quality_measures <- function(part) {
  counts <- exposures(part$fit, by = "process")
  total_of <- function(x, processes) unname(colSums(x[rownames(x) %in% processes, , drop = FALSE]))
  shares <- as_shares(counts)
  clock <- total_of(counts, "clock")
  rate <- clock / megabases_of(part$fit$catalog)
  is_high <- rate >= germline_signs[["per_megabase"]] & clock >= germline_signs[["mutations"]] &
    total_of(shares, "clock") >= germline_signs[["share"]]
  is_hypermutated <- total_of(part$findings$call == "present", c("mmr", "pole", "pold1")) > 0
  list(
    clock_rate = if ("clock" %in% rownames(counts)) rate else rate * NA,
    unknown_share = total_of(shares, "unknown"), is_hypermutated = is_hypermutated,
    is_germline_like = is_high %in% TRUE & !is_hypermutated
  )
}

germline_text <- function(part, columns) {
  rate <- part$quality$clock_rate
  paste(c(
    if (is.na(rate) || part$fit$samples$mutations < germline_signs[["mutations"]]) {
      "Cannot be judged from these counts."
    } else if (part$quality$is_hypermutated) {
      "Cannot be judged in a hypermutated tumour."
    } else if (part$quality$is_germline_like) {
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
  is_poor <- vapply(parts, function(part) part$fit$samples$status != "ok", NA)
  cosines <- vapply(parts, function(part) part$fit$samples$cosine, 0)
  unknown <- parts[[1]]$quality$unknown_share
  paste(c(
    if (any(is_poor)) {
      sprintf("The signatures do not reproduce the %s.", in_words(sprintf(
        "%s (cosine %s)", nouns[is_poor], format_cosine(cosines[is_poor])
      )))
    } else {
      "No misfit beyond noise."
    },
    if (unknown > 0) {
      sprintf("No process is known for %s of the %s.", format_percent(unknown), nouns[1])
    }
  ), collapse = " ")
}
