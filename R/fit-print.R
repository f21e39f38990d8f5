# What is shown of a fit. The console is narrow, so only `wide` tables spell out causes and
# processes.

#' @export
print.sigsift_fit <- function(x, ...) {
  print_blocks(x, fit_blocks(x))
}

#' @export
print.sigsift_joint_fit <- function(x, ...) {
  where <- sprintf("Signatures are in %s.", toString(paste0("$", names(x))))
  print_blocks(x, c(joint_blocks(x), where))
}

#' @export
print.summary.sigsift_fit <- function(x, ...) {
  print_blocks(x, summary_blocks(x))
}

#' @export
print.summary.sigsift_joint_fit <- print.summary.sigsift_fit

fit_blocks <- function(fit, wide = FALSE) {
  signatures <- if (ncol(fit$exposures) == 1) {
    signature_calls_table(open_calls(call_rows(fit)), fit, wide)
  } else {
    totals_table(signature_totals(fit), wide, fit_info(fit))
  }
  list(fit_header(fit), processes_block(fit, wide), signatures)
}

joint_blocks <- function(fit, wide = FALSE) {
  list(joint_header(fit), processes_block(fit, wide))
}

summary_blocks <- function(x, wide = FALSE) {
  tables <- if (inherits(x, "summary.sigsift_joint_fit")) {
    lapply(unique(x$signatures$type), function(type) {
      of_type <- function(rows) rows[rows$type == type, ]
      table <- totals_table(of_type(x$signatures), wide, of_type(x$info))
      structure(table, caption = paste0(type, ". ", attr(table, "caption")))
    })
  } else {
    list(totals_table(x$signatures, wide, x$info), worst_samples_table(x$samples))
  }
  c(list(x$header, totals_table(x$processes, wide)), tables)
}

processes_block <- function(fit, wide) {
  if (ncol(first_type(fit)$exposures) > 1 || !holds_calls(fit, "process")) {
    return(totals_table(process_totals(fit), wide))
  }
  rows <- processes(fit)
  rows$open <- rows$call == "present" | is_likely(rows)
  rows <- open_calls(rows)
  text_table(c(
    list(Process = if (wide) label_processes(rows$process) else rows$process),
    estimate_columns(rows, first_type(fit))
  ), "llr")
}

# The `open` rows of one sample, those that are present first.
open_calls <- function(rows) {
  rows <- rows[rows$open, ]
  if (is.null(rows$call)) {
    return(rows[order(-rows$share), ])
  }
  rows[order(rows$call != "present", -rows$share, -rows$probability), ]
}

signature_calls_table <- function(rows, fit, wide = FALSE) {
  text_table(c(
    list(Signature = rows$signature, `Proposed cause` = if (wide) rows$cause),
    estimate_columns(rows, fit),
    list(`Detection limit` = if (holds_calls(fit)) format_limit(rows$detection_limit))
  ), "lllr")
}

estimate_columns <- function(rows, fit) {
  is_called <- holds_calls(fit)
  columns <- list(
    rows$call, if (is_called) format_probability(rows$probability, !is.null(fit$posterior)),
    if (!is.null(rows$count)) format_count(rows$count), format_percent(rows$share),
    if (is_called) format_interval(rows)
  )
  stats::setNames(columns, c(
    "Call", if (is.null(fit$posterior)) "Resamples" else "Probability", "Mutations", "Share",
    paste(format_percent(fit$intervals$level %||% NA, 3L), "interval")
  ))
}

# Of signature_totals() or process_totals(), with the commonest first. `info` has the causes.
totals_table <- function(totals, wide, info = NULL) {
  if (is.null(totals)) {
    return(NULL)
  }
  totals <- totals[order(-totals$samples), ]
  if (wide && is.null(totals$signature)) totals$process <- label_processes(totals$process)
  if (wide && is.null(totals$process)) totals$cause <- causes_of(totals$signature, info)
  is_called <- !is.null(totals$absent)
  counts <- function(name) {
    if (!is.null(totals[[name]])) replace(format_count(totals[[name]]), is.na(totals[[name]]), "")
  }
  text_table(list(
    Process = totals$process, Signature = totals$signature, `Proposed cause` = totals$cause,
    Samples = if (!is_called) counts("samples"), Present = if (is_called) counts("samples"),
    Uncertain = counts("uncertain"), Absent = counts("absent"),
    `Median share` = format_percent(totals$median_share),
    Highest = format_percent(totals$max_share), Mutations = counts("mutations")
  ), "lllr", caption = if (is_called) {
    "Samples with each call; shares are from those called present."
  } else {
    "Samples with an exposure above zero; shares are from those samples."
  })
}

worst_samples_table <- function(samples) {
  samples <- samples[order(samples$status == "ok", samples$cosine), ]
  text_table(list(
    Sample = samples$sample, Mutations = format_count(samples$mutations),
    Cosine = format_cosine(samples$cosine), Signatures = samples$signatures,
    Largest = samples$largest, Status = samples$status
  ), "lrrrll", "Samples, with the worst fit first.", most_rows = 10L)
}
