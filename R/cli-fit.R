# The commands that fit: one type, or several jointly.

cli_fit <- function(options) {
  write <- results_writer(options)
  threads <- options[["threads"]]
  input <- fitting_input(options)
  options$type <- input$type
  catalogs <- input$catalog %||% count_input(options)
  if (!is.list(catalogs)) catalogs <- list(catalogs)
  fits <- named_fits(fit_types(catalogs, input$arguments, threads, NULL))
  fits[] <- lapply(fits, function(fit) {
    if (!is.null(fit$intervals) && is.null(options[["replicates"]])) {
      return(fit)
    }
    rlang::inject(bootstrap_fit(fit, !!!arguments_from(options, "fit"), threads = threads))
  })
  # The first type's files lie in the folder itself, as they do when it is the only one.
  folders <- c("", paste0(names(fits)[-1], "/", recycle0 = TRUE))
  of_types <- function(files_of) {
    do.call(c, unname(Map(function(fit, folder) {
      files <- files_of(fit)
      stats::setNames(files, paste0(folder, names(files)))
    }, fits, folders)))
  }
  is_joint <- inherits(fits, "sigsift_joint_fit")
  write(as_results(
    c(
      list(processes = processes_table(fits, threads)),
      of_types(function(fit) fit_tables(fit, options))
    ),
    c(
      of_types(function(fit) list(fit = fit, signatures = signatures(fit))),
      if (is_joint) list(joint = fits)
    )
  ))
  writeLines(in_shell_words(utils::capture.output(if (is_joint) fits else fits[[1]])))
}

fit_tables <- function(fit, options) {
  calls <- call_rows(fit, options[["threads"]], strands = TRUE)
  list(
    exposures = fit, calls = calls[!names(calls) %in% c("open", "cause", "artefact")],
    samples = fit$samples, signatures = signatures(fit),
    process_exposures = process_sums(fit, options[["style"]] %||% "sigprofiler"),
    dropped = input_dropped(options, fit$uncollapsed %||% fit$catalog),
    explanations = if (!is.null(fit$posterior)) explanations(fit)
  )
}

processes_table <- function(fits, threads, samples = colnames(fits[[1]]$exposures)) {
  fits <- lapply(in_type_order(fits), function(fit) {
    fit_of_samples(fit, match(samples, colnames(fit$exposures)))
  })
  joined_findings(lapply(fits, process_findings, threads, NULL), fits[[1]]$catalog)
}

cli_report <- function(options) {
  # The script starts without these, and ggplot2 looks for some of their names on the search path.
  lapply(setdiff(c("stats", "graphics", "grDevices", "utils"), .packages()), attachNamespace)
  x <- options$input
  saved <- if (all(is_rds(x))) lapply(x, read_saved)
  if (inherits(saved[[1]], "sigsift_discovery")) {
    return(cli_report_discovery(saved[[1]], options))
  }
  refuse_options(options, names(cli_options$mixtures), "to a fit")
  arguments <- list()
  if (inherits(saved[[1]], c("sigsift_fit", "sigsift_joint_fit"))) {
    steps <- c("reference", "text", "keeping", "fitting", "counting")
    unused <- c("sheet", unlist(lapply(cli_options[steps], names)))
    refuse_options(options, unused, "to a finished fit")
    x <- if (length(saved) == 1) saved[[1]] else saved
  } else {
    input <- fitting_input(options)
    x <- input$catalog %||% x
    arguments <- input$arguments
    if (is.null(input$catalog)) {
      counting <- arguments_from(replace(options, "type", list(input$type)), "counting")
      arguments <- c(counting, arguments)
    }
  }
  beside <- paste0(tools::file_path_sans_ext(options$output), c(".processes.tsv", ".report.json"))
  check_inputs_survive(beside, options)
  fits <- rlang::inject(signature_report(
    x, options$output, !!!arguments, !!!arguments_from(options, "report"),
    seed = options[["seed"]] %||% 1, threads = options[["threads"]]
  ))
  samples <- options[["samples"]] %||% colnames(fits[[1]]$exposures)
  write_table(processes_table(fits, options[["threads"]], unique(samples)), beside[1])
  write_record(run_record(options, fits), beside[2])
  message("Wrote ", some(c(options$output, beside)), ".")
}

# The `arguments` of fit_types(), and either a table's `catalog` or the `type`s to count.
fitting_input <- function(options) {
  if (!has_variants(options)) {
    catalog <- table_input(options)
    return(list(catalog = catalog, arguments = fitting_arguments(options, type_and_build(catalog))))
  }
  genome <- if (!is.null(options[["genome"]])) open_genome(options[["genome"]], NULL)
  build <- agreed_build(genome, options[["genes"]], options[["build"]], NULL)
  type <- unique(options[["type"]])
  of_one <- intersect(c("signatures", "only", "keep"), names(options))
  if (length(type) > 1) refuse_options(options, of_one, "to several types")
  type <- type %||% default_types(length(of_one) > 0, build)
  arguments <- fitting_arguments(options, list(type = type, build = build))
  arguments$megabases <- options[["megabases"]]
  list(type = type, arguments = arguments)
}

# For one type its signatures, and for several a list by type. NULL leaves the choice to the fit.
fitting_signatures <- function(options, origin, prior) {
  # A prior holds only for the signatures that it was learned with, which may lack formalin.
  with_formalin <- (options[["method"]] %||% "bayes") == "bayes" && is.null(options[["only"]]) &&
    (!inherits(prior, "sigsift_prior") || "formalin" %in% signature_info(prior$signatures)$process)
  by_type <- lapply(stats::setNames(nm = origin$type), function(type) {
    reference <- input_signatures(options, list(type = type, build = origin$build))
    if (with_formalin && !is.null(options[["cosmic"]])) add_formalin(reference) else reference
  })
  if (length(by_type) == 1 || is.null(by_type[[1]])) by_type[[1]] else by_type
}

# "Patient=P17;Site=liver" as a named vector, or NA.
read_specimen <- function(text) {
  fields <- strsplit(text, ";", fixed = TRUE)[[1]]
  if (!all(grepl("^[^=]*[^= ][^=]*=", fields))) {
    return(NA)
  }
  stats::setNames(trimws(sub("^[^=]*=", "", fields)), trimws(sub("=.*", "", fields)))
}
