# The account of each of `samples` in one fit: a list of its `calls` and their `evidence`.
sample_accounts <- function(part, samples, answers, threads) {
  fit <- fit_of_samples(part$fit, match(samples, colnames(part$fit$exposures)))
  by_sample <- function(table) if (!is.null(table)) split(table, factor(table$sample, samples))
  calls <- by_sample(with_causes_checked(call_rows(fit, threads, strands = TRUE), fit, answers))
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

# A signature can be called present when its process is not, as the process's call also rests on
# the other types. Its cause is then marked as not established.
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
    "smallest share that this sample would have revealed; over 100% means that any share could be",
    "missed. A proposed cause is an association found in research cohorts, and some signatures",
    "have several causes. A process can be certain while its signatures, which look alike, are",
    "not: go by the clinical questions."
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

# The table of a printed fit, with a bar for each share and the strand ratios.
calls_table <- function(calls, fit) {
  calls <- open_calls(calls)
  if (nrow(calls) == 0) {
    return(html("<p>%s</p>", "No signature was found."))
  }
  columns <- signature_calls_table(calls, fit)
  forced <- ifelse(calls$signature %in% fit$settings$keep, "forced", "")
  columns$Signature <- html("<b>%s</b><small>%s</small>", calls$signature, calls$cause)
  columns$Call <- html("<span class='call'>%s</span><small>%s</small>", calls$call, forced)
  names(columns)[1] <- "Signature, proposed cause"
  columns <- append(columns, list(share_bars(calls)), match("Share", names(columns)))
  columns["Strand ratio"] <- list(if (!is.null(calls$strand_p)) {
    ratio <- format_ratio(calls$strand_ratio)
    p <- sub("p = <", "p < ", paste("p =", format_p(calls$strand_p)), fixed = TRUE)
    html("%s<small>%s</small>", ratio, ifelse(nzchar(ratio), p, ""))
  })
  html_table(text_table(columns, "llrrrlrrr"), calls$call)
}

# Causes are not listed, since a process can be present without one of its signatures.
absent_list <- function(calls) {
  calls <- calls[!calls$open, ]
  if (nrow(calls) == 0) {
    return(NULL)
  }
  has_limit <- !is.na(calls$detection_limit)
  limits <- paste0(calls$signature, "\u00a0", format_percent(calls$detection_limit))
  html("<div class='absent'>%s</div>", html_folded(
    paste("Not found:", count_of(nrow(calls), "signature")),
    html_note(
      if (any(has_limit)) {
        sprintf("Absent, with their detection limits: %s.", toString(limits[has_limit]))
      },
      if (!all(has_limit)) {
        sprintf("Could be missed at any share: %s.", toString(calls$signature[!has_limit]))
      }
    )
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
    html_table(text_table(list(
      `Signatures and their shares` = as_markup(sets),
      Probability = format_probability(rivals$probability)
    ), "lr")),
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
  side <- ifelse(tests$ratio > 1, "transcribed", "untranscribed")
  if (any(tests$base_ratio != 1)) title <- paste0(title, ", per base of each strand")
  html("<div class='block'><h3>%s</h3>%s</div>", title, html_table(text_table(list(
    Class = tests$feature, Transcribed = format_count(tests$transcribed),
    Untranscribed = format_count(tests$untranscribed), Ratio = format_ratio(tests$ratio),
    `95% interval` = paste(format_ratio(tests$lower), "to", format_ratio(tests$upper)),
    `Adjusted p` = format_p(tests$p_adjusted),
    Excess = html("<b>%s</b>", ifelse(tests$p_adjusted < 0.05, side, ""))
  ), "lrrrrrl")))
}
