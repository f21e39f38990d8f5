# The overview of one fit of several samples.
cohort_section <- function(part) {
  fit <- part$fit
  if (!any(part$has_mutations)) {
    return(html("<p>%s</p>", "No sample has mutations of this type, so nothing can be said."))
  }
  samples <- colnames(fit$exposures)
  burden <- format_count(stats::quantile(fit$samples$mutations, c(0.5, 0, 1)))
  html_join(
    html(
      "<p><b>Median %s mutations in a sample</b>, from %s to %s. %s.</p>", burden[1], burden[2],
      burden[3], describe_cosines(fit$samples$cosine) %||% "No fit"
    ),
    prevalence_table(part),
    html_plot(plot_exposures(fit), "The shares of the signatures in each sample", 300),
    html(
      "<figure><h3>Profile of all samples together</h3>%s%s</figure>",
      profile_figure(rowSums(fit$catalog), rowSums(fitted(fit)), part), profile_key(part)
    ),
    if (length(samples) > most_sample_panels) {
      html(
        "<div class='block'><h3>Fit quality</h3>%s</div>",
        html_plot(plot_fit_quality(fit), "Reconstruction cosine by number of mutations", 220)
      )
    },
    strand_table(
      class_strand_tests(part, samples, rep("all", length(samples))),
      "Transcriptional strand bias of all samples together"
    )
  )
}

# The table of a printed fit, for the signatures that are present anywhere, with their limits.
prevalence_table <- function(part) {
  calls <- part$calls
  totals <- signature_totals(part$fit, calls)
  table <- totals_table(totals[totals$samples > 0, ], wide = TRUE, fit_info(part$fit))
  present <- table$Signature
  limits <- matrix(calls$detection_limit, nrow(part$fit$exposures))
  limits <- limits[match(present, calls$signature), part$has_mutations, drop = FALSE]
  table$`Median detection limit` <-
    format_limit(apply(replace(limits, is.na(limits), Inf), 1, stats::median))
  table$Signature <- html("<b>%s</b>", present)
  doubtful <- intersect(rownames(part$fit$exposures), setdiff(calls$signature[calls$open], present))
  html_join(
    if (length(present) > 0) html_table(text_table(table, "llr")),
    html_note(
      if (length(present) > 0) attr(table, "caption") else "No signature is called present.",
      if (length(doubtful) > 0) {
        sprintf("Uncertain in some samples and present in none: %s.", toString(doubtful))
      }
    )
  )
}

# `samples` are in the order to show, and `accounts` are those of the `detailed` ones, by part.
# `front` gives what opens a sample's account.
samples_section <- function(parts, samples, detailed, accounts, front) {
  flags <- sample_flags(parts)
  flags <- flags[match(samples, colnames(parts[[1]]$fit$exposures))]
  listed <- seq_len(min(length(samples), most_listed_samples))
  index <- samples_table(parts, samples[listed], flags[listed], length(detailed))
  few <- length(samples) <= most_sample_panels
  html_join(
    if (length(samples) > 100) {
      html_folded(paste("Calls in", count_of(length(listed), "sample")), index)
    } else {
      index
    },
    if (length(detailed) < length(samples)) {
      html_note(sprintf(
        "Of %s, %s are listed and %s are set out below, those with a warning first.",
        count_of(length(samples), "sample"), format_count(length(listed)), length(detailed)
      ), "The argument \"samples\" gives a report on any others.")
    },
    lapply(seq_along(detailed), function(i) {
      sections <- sample_sections(parts, accounts, i)
      content <- html("<h3 class='type'>%s</h3>%s", names(sections), as_markup(unlist(sections)))
      html("<div class='sample'>%s</div>", html_folded(
        html("<b>%s</b> <span class='alert'>%s</span>", detailed[i], flags[i]),
        html("<div id='sample-%s'>%s</div>", i, html_join(front(detailed[i]), content)), few
      ))
    })
  )
}

# The first `linked` samples lead to their accounts.
samples_table <- function(parts, samples, flags, linked) {
  calls <- data.table::rbindlist(fill = TRUE, lapply(parts, function(part) {
    calls <- part$calls[part$calls$open & part$calls$sample %in% samples, ]
    calls[order(-calls$share, -calls$probability), ]
  }))
  listing <- function(call, text) {
    rows <- calls$call == call
    vapply(split(text[rows], factor(calls$sample[rows], samples)), some, "", 20L, quote = "")
  }
  first <- parts[[1]]$fit$samples
  first <- first[match(samples, first$sample), ]
  names <- ifelse(
    seq_along(samples) <= linked,
    html("<a href='#sample-%s'>%s</a>", seq_along(samples), samples), escape_html(samples)
  )
  columns <- list(
    html("%s<small class='alert'>%s</small>", as_markup(names), flags),
    format_count(first$mutations), format_cosine(first$cosine),
    listing("present", paste0(calls$signature, "\u00a0", format_percent(calls$share))),
    listing("uncertain", calls$signature)
  )
  type <- if (length(parts) > 1) paste0(" (", parts[[1]]$type, ")")
  names(columns) <- c("Sample", paste0(c("Mutations", "Cosine"), type), "Present", "Uncertain")
  html("<div class='sample-list'>%s</div>", html_table(text_table(columns, "lrrl")))
}
