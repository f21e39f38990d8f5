# The page of signature_report() for a discovery.

report_discovery <- function(x, file, arguments, title, call) {
  check_format(x, call)
  usable <- names(formals(decompose_signatures))[-1]
  given <- rlang::names2(arguments)
  if (!all(given %in% usable)) {
    abort_input(c(
      "A report on a discovery cannot use {some(setdiff(given, usable))}.",
      i = "It takes {.arg {usable}}."
    ), call)
  }
  decomposition <- if (!is.null(arguments$reference %||% default_reference(x))) {
    rlang::inject(decompose_signatures(x, !!!arguments))
  }
  sections <- Filter(Negate(is.null), list(
    Overview = discovery_overview(x, decomposition, arguments$tissue),
    `The number` = if (nrow(x$curve) > 1) {
      html_plot(plot_cost_curve(x), "The evidence for each number of new signatures", 240)
    },
    Signatures = if (nrow(x$new) > 0) discovered_signatures(x, decomposition),
    Exposures = html_plot(plot_exposures(x), "The exposures of each sample", 300)
  ))
  page <- html_document(
    title, paste("Discovery in", count_of(nrow(x$samples), "sample")),
    html("<section><h2>%s</h2>\n%s</section>", names(sections), as_markup(unlist(sections)))
  )
  write_atomically(file, function(path) writeLines(page, path, useBytes = TRUE), call)
  invisible(decomposition)
}

discovery_overview <- function(x, decomposition, tissue) {
  html_join(
    html("<p>%s</p>", discovery_heading(x)),
    if (nrow(x$new) > 0) {
      html_join(html_table(discovery_table(x$new)), html_note(
        "Stability is the mean cosine with a signature's counterparts in other searches.",
        "Below about 0.9, other solutions compete with it, or it rests on very few samples."
      ))
    },
    if (nrow(x$new) > 0 && !is.null(decomposition)) {
      html_join(
        html_table(decomposition_blocks(decomposition)$table),
        html_note("A signature is new if no likely mixture of the reference's signatures is close.")
      )
    },
    html_facts(list(
      Channels = describe_channels(rownames(x$catalog)),
      Mutations = format_count(sum(x$samples$mutations)),
      Tissue = unique(as.character(tissue)),
      Known = setdiff(colnames(x$signatures), x$new$signature),
      `To fit` = colnames(decomposition)
    ))
  )
}

discovered_signatures <- function(x, decomposition, most_drawn = 60L, most_carriers = 8L) {
  shares <- exposures(x, "share")
  shown <- utils::head(x$new$signature, most_drawn)
  html_join(lapply(shown, function(name) {
    top <- utils::head(order(-shares[name, ]), most_carriers)
    top <- top[which(shares[name, top] > 0)]
    plot <- if (is.null(decomposition)) {
      plot_profile(x$signatures, name)
    } else {
      plot_decomposition(decomposition, name) + caption()
    }
    html_join(
      html("<h3>%s</h3>", name), html_plot(plot, paste("The profile of", name), 300, 720),
      html_note(
        "Largest shares:",
        toString(sprintf("%s (%s)", colnames(shares)[top], format_percent(shares[name, top])))
      )
    )
  }), html_note(not_shown(nrow(x$new) - length(shown), "new signature")))
}
