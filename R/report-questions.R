# The conclusion and the clinical questions of one sample. `answers` are its rows of
# report_answers(), and `parts` are cut down to it.

conclusion <- function(parts, answers) {
  mutations <- vapply(parts, function(part) part$fit$samples$mutations, 0)
  if (sum(mutations) == 0) {
    return(html("<p class='conclusion'>%s</p>", "No mutations were counted: nothing can be said."))
  }
  questions <- answers[is_question(answers$process), ]
  sentence <- function(template, rows, last = "and") {
    if (any(rows)) sprintf(template, in_words(label_processes(questions$process[rows], TRUE), last))
  }
  is_repair <- questions$process %in% repair_questions
  is_uncertain <- questions$call == "uncertain"
  # A probability with no mutation behind it comes from the prior, and is not a sign.
  has_trace <- Reduce(`|`, lapply(parts, function(x) is_seen(type_evidence(x, questions)$count)))
  is_hinted <- is_uncertain & has_trace &
    (questions$disputed | is_likely(questions, ifelse(is_repair, 0.1, 0.5)))
  is_few <- mutations[1] < few_mutations / 4
  finding <- if (nrow(questions) == 0) {
    "No signature of this reference belongs to a process that answers a clinical question."
  } else {
    sentence("The mutations show %s.", questions$call == "present")
  }
  if (is.null(finding) && !is_few) {
    finding <- no_finding(answers, is_repair & is_uncertain | is_hinted)
  }
  counted <- if (sum(mutations) < few_mutations / 4) {
    count_of(sum(mutations), "mutation")
  } else {
    count_of(mutations[1], type_nouns(parts)[1])
  }
  few <- sprintf("The sample has only %s, too few for most questions.", counted)
  is_blind <- is_repair & is_uncertain & !is_hinted
  html("<p class='conclusion'>%s</p>", html_join(
    separator = " ", html("<b class='alert'>%s</b>", doubt_sentences(parts, answers)),
    html("<b>%s</b>", as.character(c(if (is_few) few, finding))),
    sentence("There are signs of %s, but not enough for a call.", is_hinted),
    sentence("This sample can neither show nor rule out %s.", is_blind, "or"),
    sentence("The evidence is against %s.", is_repair & questions$call == "absent")
  ))
}

# "Nothing was found" would pass for a negative result where sample or reference cannot tell.
no_finding <- function(answers, is_open) {
  if (any(is_open)) {
    "The result is inconclusive."
  } else if (all(repair_questions %in% answers$process)) {
    "No repair defect or exposure was found."
  } else {
    paste("Nothing was found among the processes tested.", untested_note(answers))
  }
}

# Under this many, only large or distinctive signatures can show.
few_mutations <- 200

# What must be known before the finding.
doubt_sentences <- function(parts, answers, much = 0.1) {
  nouns <- paste0(type_nouns(parts), "s")
  is_doubtful <- vapply(parts, function(part) {
    part$fit$samples$status %in% c("unexplained", "not converged")
  }, NA)
  doubtful <- in_words(nouns[is_doubtful])
  damage <- answers[which(is_damage(answers$process) & answers$call == "present"), ]
  share <- sum(damage$share, na.rm = TRUE)
  as.character(c(
    if (any(is_doubtful)) {
      sprintf("The %s are not well explained, so the calls are doubtful.", doubtful)
    },
    if (share >= much) {
      sprintf(
        "About %s of the %s come from %s, not from the tumour, and can hide weaker processes.",
        format_percent(share), nouns[1], in_words(label_processes(damage$process, TRUE))
      )
    },
    if (parts[[1]]$quality$is_germline_like) "Germline variants may be among the mutations."
  ))
}

questions_table <- function(parts, answers) {
  answers <- answers[is_question(answers$process), ]
  is_shown <- answers$call == "present" | answers$disputed | is_likely(answers, 0.5) |
    answers$process %in% standing_questions
  shown <- answers[is_shown, ]
  shown <- shown[order(!shown$process %in% repair_questions, shown$call != "present"), ]
  evidence <- lapply(parts, evidence_cells, shown)
  mutations <- vapply(parts, function(part) format_count(part$fit$samples$mutations), "")
  names(evidence) <- sprintf("%ss (%s)", capitalised(type_nouns(parts)), mutations)
  html_join(
    if (nrow(shown) > 0) {
      html("<div class='questions'>%s</div>", html_table(text_table(c(list(
        Question = html("<b>%s</b>", label_processes(shown$process)),
        Answer = html(
          "<span class='call'>%s</span><small>%s</small>", shown$call,
          answer_reasons(shown, !is.null(parts[[1]]$fit$posterior))
        )
      ), evidence), "l"), shown$call))
    },
    html_note(
      other_answers(answers[!is_shown, ]), untested_note(answers),
      "Shares are of the mutations of that type, with",
      format_percent(parts[[1]]$fit$intervals$level, 3L),
      "intervals; a limit is the smallest share that would have shown. Absent means that the",
      "sample could have shown the process. Uncertain is not a negative result."
    )
  )
}

# Where the sample gave no evidence, the probability is not shown: it is only the prior's, and
# would be read as a result.
answer_reasons <- function(answers, is_posterior) {
  probability <- answers$probability
  stated <- ifelse(probability < 0.01, "<1%", format_probability(probability))
  stated <- paste("probability", stated)
  if (!is_posterior) stated <- ifelse(answers$call == "uncertain", "in some resamples", "")
  data.table::fcase(
    is.na(probability), "not tested",
    answers$disputed, "the types disagree",
    answers$call != "uncertain", stated,
    !answers$open, "could be missed",
    is_posterior & probability >= call_thresholds[["present"]], "likely, not shown",
    rep(TRUE, nrow(answers)), stated
  )
}

evidence_cells <- function(part, answers) {
  found <- type_evidence(part, answers)
  has_share <- is_seen(found$count)
  is_mute <- is.na(found$count) | !part$has_mutations
  counts <- part$fit$exposures[, 1]
  members <- vapply(answers$process, function(process) {
    own <- sort(counts[fit_info(part$fit)$process %in% process & counts > 0], decreasing = TRUE)
    some(names(own), 3L, quote = "")
  }, "")
  is_outweighed <- has_share & !answers$open
  is_excluded <- found$call %in% "absent" & answers$call == "absent"
  share <- ifelse(has_share, format_percent(found$share), "")
  remark <- data.table::fcase(
    is_outweighed, sprintf("%s (%s)", share, format_interval(found)),
    has_share, sprintf("(%s)", format_interval(found)),
    is_mute, if (part$has_mutations) "no signature" else "\u2013",
    default = "none seen"
  )
  lead <- html("<b>%s</b> <span class='faint'>%s</span>", replace(share, is_outweighed, ""), remark)
  detail <- data.table::fcase(
    is_mute, "",
    is_outweighed, paste("in", members, "but outweighed"),
    has_share, paste(format_count(found$count), "in", members),
    is_excluded & !is.na(found$limit), paste("limit", format_percent(found$limit)),
    default = ""
  )
  hallmarks <- hallmark_counts(part, answers$process)
  html("%s<small>%s</small><small>%s</small>", lead, detail, hallmarks)
}

# The mutations that specialists count for a process, straight from the catalog.
hallmark_counts <- function(part, processes) {
  marks <- type_entry(part$type)$hallmarks
  counts <- plain_matrix(part$fit$catalog)
  vapply(processes, function(process) {
    mark <- marks[[process, exact = TRUE]]
    if (is.null(mark) || !part$has_mutations) {
      return("")
    }
    count <- sum(counts[grepl(mark[["channels"]], rownames(counts)), ])
    paste(format_count(count), mark[["text"]])
  }, "", USE.NAMES = FALSE)
}

other_answers <- function(answers) {
  if (nrow(answers) == 0) {
    return(NULL)
  }
  unsure <- label_processes(answers$process[answers$call != "absent"], TRUE)
  if (length(unsure) > 3) unsure <- if (all(answers$call != "absent")) "all" else length(unsure)
  caveat <- if (length(unsure) > 0) sprintf(", of which %s could be missed", in_words(unsure))
  paste0("Other processes not found: ", nrow(answers), caveat, ".")
}

untested_note <- function(answers) {
  untested <- setdiff(standing_questions, answers$process)
  if (length(untested) > 0) {
    sprintf("Not tested, for want of a signature: %s.", toString(label_processes(untested, TRUE)))
  }
}
