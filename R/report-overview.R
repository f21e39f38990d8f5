# A cohort's processes. `answers` come from report_answers().

cohort_conclusion <- function(answers) {
  samples <- length(unique(answers$sample))
  totals <- ranked_totals(answers[is_question(answers$process), ])
  counted <- function(counts) {
    labels <- label_processes(totals$process, TRUE)
    in_words(sprintf("%s in %s", labels, format_count(counts))[counts > 0])
  }
  open <- totals$uncertain * totals$process %in% repair_questions
  html("<p class='conclusion'><b>%s</b> %s</p>", if (any(totals$samples > 0)) {
    sprintf("Of %s, the mutations show %s.", count_of(samples, "sample"), counted(totals$samples))
  } else {
    paste("No repair defect or exposure is established in any sample.", untested_note(answers))
  }, if (any(open > 0)) sprintf("They leave open %s.", counted(open)) else "")
}

# Defects of repair come first, and then the commonest processes.
ranked_totals <- function(answers) {
  totals <- totals_by(answers, "process")
  totals[order(!totals$process %in% repair_questions, -totals$samples), ]
}

processes_by_sample <- function(parts, answers, most_columns = 10L) {
  totals <- ranked_totals(answers[answers$process != "clock", ])
  totals <- totals[totals$process %in% repair_questions | totals$samples > 0, ]
  if (nrow(totals) == 0) {
    return(html("<p>%s</p>", "No process was found."))
  }
  samples <- nrow(parts[[1]]$fit$samples)
  grid <- process_grid(parts, answers, utils::head(totals$process, most_columns))
  table <- totals_table(totals, wide = TRUE)
  title <- paste("Processes in", count_of(min(samples, most_listed_samples), "sample"))
  html_join(
    if (samples > 20 || nrow(totals) > most_columns) {
      html_join(html_table(table), html_note(attr(table, "caption")))
    },
    if (samples > 100) html_folded(title, grid) else grid
  )
}

# A row for each sample, with those that share a process together.
process_grid <- function(parts, answers, processes) {
  samples <- parts[[1]]$fit$samples
  of_process <- lapply(processes, function(process) answers[answers$process == process, ])
  ranked <- do.call(order, lapply(of_process, function(rows) rows$call != "present"))
  ranked <- utils::head(ranked, most_listed_samples)
  cells <- lapply(of_process, function(rows) {
    rows <- rows[ranked, ]
    share <- ifelse(is.na(rows$share) | rows$share == 0, "yes", format_percent(rows$share))
    as_markup(data.table::fcase(
      rows$call == "present", unclass(html("<b>%s</b>", share)), rows$open, "<i>?</i>",
      rows$call == "uncertain", "?",
      default = "\u2013"
    ))
  })
  noun <- paste0(type_nouns(parts)[1], "s")
  columns <- c(list(
    html("%s<small class='alert'>%s</small>", samples$sample[ranked], sample_flags(parts)[ranked]),
    format_count(samples$mutations[ranked])
  ), cells)
  names(columns) <- c("Sample", capitalised(noun), label_processes(processes))
  html_join(
    html("<div class='grid-of-calls'>%s</div>", html_table(text_table(columns, "lr"))),
    html_note(
      sprintf("A number means present, and is the share of the %s. A dash means absent.", noun),
      "A question mark means uncertain, and is shaded where there is a sign of the process."
    )
  )
}
