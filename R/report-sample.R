# The account of each of `samples` in one fit: a list of its `calls` and their `evidence`.
sample_accounts <- function(part, samples, answers, threads) {
  fit <- fit_of_samples(part$fit, match(samples, colnames(part$fit$exposures)))
  by_sample <- function(table) if (!is.null(table)) split(table, factor(table$sample, samples))
  calls <- by_sample(with_causes_checked(call_table(fit, threads), fit, answers))
  rivals <- by_sample(if (!is.null(fit$posterior)) explanations(fit))
  strands <- by_sample(class_strand_tests(part, samples))
  observed <- plain_matrix(fit$catalog)
  expected <- fitted(fit)
  lapply(seq_along(samples), function(i) {
    quality <- fit$samples[i, ]
    if (quality$mutations == 0) {
      return(list(calls = html("<p>%s</p>", "No mutations were counted, so nothing can be said.")))
    }
    evidence <- html_join(
      absent_list(calls[[i]]),
      html(
        "<figure><h3>Profile</h3>%s%s</figure>",
        profile_figure(one_column(observed, i), one_column(expected, i), part), profile_key(part)
      ),
      rivals_table(rivals[[i]]), strand_table(strands[[i]])
    )
    findings <- html_join(quality_line(quality), calls_table(calls[[i]], fit))
    list(calls = findings, evidence = evidence)
  })
}

# A signature can be present without its process, whose answer rests on all types.
with_causes_checked <- function(calls, fit, answers) {
  denied <- answers[answers$call != "present" & is_question(answers$process), ]
  process <- rep_len(fit_info(fit)$process, nrow(calls))
  is_denied <- calls$call == "present" & !is.na(calls$cause) &
    paste(calls$sample, process, sep = "\t") %in% paste(denied$sample, denied$process, sep = "\t")
  calls$cause[is_denied] <- paste(calls$cause[is_denied], "(not established in this sample)")
  calls
}

# One sample's sections, by title: the calls of all types, then the evidence of each.
sample_sections <- function(parts, accounts, sample) {
  of_types <- function(name) lapply(accounts, function(account) account[[sample]][[name]])
  titles <- type_titles(parts)
  calls <- html("<h3>%s</h3>%s", titles, as_markup(unlist(of_types("calls"))))
  evidence <- stats::setNames(of_types("evidence"), paste(titles, "in detail"))
  c(list(Signatures = html_join(calls, signatures_key())), evidence[lengths(evidence) > 0])
}

signatures_key <- function() {
  html_note(
    "A share is a part of the sample's mutations of that type. The detection limit is about the",
    "smallest share that this sample would have revealed. A proposed cause is an association found",
    "in research cohorts, and some signatures have several causes. A process can be certain while",
    "its signatures, which look alike, are not: go by the clinical questions."
  )
}

one_column <- function(x, column) {
  stats::setNames(x[, column], rownames(x))
}

profile_key <- function(part) {
  html_note(
    "Bars are the mutations observed, and dark marks what the signatures account for.",
    "Below is the difference.", if (part$layout$stranded) {
      sprintf("From the left, bars are: %s.", toString(tolower(levels(part$layout$bars$fill))))
    }
  )
}

quality_line <- function(quality) {
  verdict <- switch(quality$status,
    unexplained = "The reference does not explain this sample, so these calls are doubtful.",
    `not converged` = "The fit did not converge, so these calls are doubtful.",
    if (isTRUE(quality$cosine < 0.9)) {
      "That is low. It may be mere noise, but it leaves open whether the reference fits."
    }
  )
  html(
    "<p><b>%s.</b> The reconstruction has a cosine similarity of %s (1 is perfect). %s</p>",
    count_of(quality$mutations, "mutation"), format_cosine(quality$cosine),
    html("<b class='alert'>%s</b>", verdict %||% "")
  )
}

calls_table <- function(calls, fit) {
  calls <- calls[calls$open, ]
  calls <- calls[order(calls$call != "present", -calls$share, -calls$probability), ]
  if (nrow(calls) == 0) {
    return(html("<p>%s</p>", "No signature was found."))
  }
  forced <- calls$signature %in% fit$settings$keep
  probability <- format_percent(pmin(calls$probability, if (is.null(fit$posterior)) 1 else 0.999))
  columns <- list(
    html("<b>%s</b><small>%s</small>", calls$signature, calls$cause),
    html("<span class='call'>%s</span><small>%s</small>", calls$call, ifelse(forced, "forced", "")),
    probability, format_count(calls$count), format_percent(calls$share), share_bars(calls),
    format_interval(calls), format_limit(calls$detection_limit),
    if (!is.null(calls$strand_p)) {
      ratio <- format_ratio(calls$strand_ratio)
      p <- sub("p = <", "p < ", paste("p =", format_p(calls$strand_p)), fixed = TRUE)
      html("%s<small>%s</small>", ratio, ifelse(nzchar(ratio), p, ""))
    }
  )
  names(columns) <- c(
    "Signature, proposed cause", "Call",
    if (is.null(fit$posterior)) "Resamples with it" else "Probability", "Mutations", "Share", "",
    paste(format_percent(fit$intervals$level, 3L), "interval"), "Detection limit", "Strand ratio"
  )
  html_table(columns, "llrrrlrrr", calls$call)
}

format_interval <- function(calls) {
  paste(format_percent(calls$lower), "to", format_percent(calls$upper))
}

format_limit <- function(limit) {
  ifelse(is.finite(limit), format_percent(limit), "none")
}

format_ratio <- function(ratio) {
  ifelse(is.na(ratio), "", ifelse(is.finite(ratio), sprintf("%.2f", ratio), "\u221e"))
}

# Without causes: one signature of a process can be missing where the process is present.
absent_list <- function(calls) {
  calls <- calls[!calls$open, ]
  if (nrow(calls) == 0) {
    return(NULL)
  }
  limits <- sub("^([0-9])", "<\\1", format_limit(calls$detection_limit))
  limits[limits == "none"] <- "(no limit)"
  html("<div class='absent'>%s</div>", html_folded(
    paste("Not found:", count_of(nrow(calls), "signature")),
    html_note("With their detection limits:", toString(paste0(calls$signature, "\u00a0", limits)))
  ))
}

rivals_table <- function(rivals) {
  if (NROW(rivals) == 0) {
    return(NULL)
  }
  everywhere <- Reduce(intersect, lapply(rivals$shares, names))
  sets <- vapply(rivals$shares, function(shares) {
    html_join(separator = ", ", html(
      "<span class='%s'>%s\u00a0%s</span>", ifelse(names(shares) %in% everywhere, "", "rival"),
      names(shares), format_percent(shares)
    ))
  }, "")
  html(
    "<div class='block'><h3>Rival explanations</h3>%s%s</div>",
    html_table(list(
      `Signatures and their shares` = as_markup(sets),
      Probability = format_percent(pmin(rivals$probability, 0.999))
    ), "lr"),
    html_note(
      "The likeliest sets of signatures.",
      if (nrow(rivals) > 1) "Those in bold are not in every set.",
      if (sum(rivals$probability) < 0.99) {
        sprintf("All other sets have %s together.", format_percent(1 - sum(rivals$probability)))
      }
    )
  )
}

# NULL where there are no strands, or no whole counts to test.
class_strand_tests <- function(part, samples, groups = NULL) {
  counts <- part$stranded[, samples, drop = FALSE]
  if (!is.null(counts) && all(plain_matrix(counts) %% 1 == 0)) {
    as.data.frame(strand_bias(counts, by = "class", groups = groups))
  }
}

strand_table <- function(tests, title = "Transcriptional strand bias") {
  if (is.null(tests)) {
    return(NULL)
  }
  side <- ifelse(tests$transcribed > tests$untranscribed, "transcribed", "untranscribed")
  html("<div class='block'><h3>%s</h3>%s</div>", title, html_table(list(
    Class = tests$feature, Transcribed = format_count(tests$transcribed),
    Untranscribed = format_count(tests$untranscribed), Ratio = format_ratio(tests$ratio),
    `95% interval` = paste(format_ratio(tests$lower), "to", format_ratio(tests$upper)),
    `Adjusted p` = format_p(tests$p_adjusted),
    Excess = html("<b>%s</b>", ifelse(tests$p_adjusted < 0.05, side, ""))
  ), "lrrrrrl"))
}
