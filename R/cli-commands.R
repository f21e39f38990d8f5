cli_commands <- function() {
  counts <- "INPUT is one table of counts, or with --genome variant files or folders of them."
  each_type <- function(analyse) function(options) analyse_each_type(options, analyse)
  list(
    catalog = list(
      run = cli_catalog, purpose = "Count variants into catalogs.",
      input = "INPUT is VCF, BCF, MAF or table files, or folders of them.",
      output = "The folder gets a table of counts for each type, and dropped.tsv.",
      options = c("tables", "counting")
    ),
    fit = list(
      run = cli_fit,
      purpose = "Fit known signatures, with calls, intervals and detection limits.",
      input = counts,
      output = "The folder gets processes.tsv, exposures.tsv, calls.tsv, samples.tsv and more.",
      options = c("tables", "reference", "text", "keeping", "fitting", "fit", "random", "counting")
    ),
    select = list(
      run = each_type(cli_select),
      purpose = "Rank signatures by what they do for a cohort, and select some.",
      input = counts,
      output = "The folder gets signatures.tsv and cost_curve.tsv, for each --type.",
      options = c("tables", "reference", "text", "keeping", "select", "counting")
    ),
    discover = list(
      run = each_type(cli_discover),
      purpose = "Discover new signatures, beside known ones or from scratch.",
      input = paste(counts, "No signature is known unless you name some.", sep = "\n"),
      output = "The folder gets signatures.tsv, exposures.tsv, new.tsv and more, for each --type.",
      options = c("tables", "reference", "text", "discover", "random", "counting")
    ),
    decompose = list(
      run = cli_decompose, purpose = "Name discovered signatures in terms of a reference.",
      input = "INPUT is the discovery.rds of sigsift discover, or a table of signatures.",
      output = "The folder gets signatures.tsv, for fit --signatures, and decomposition.tsv.",
      options = c("tables", "decompose", "mixtures", "text")
    ),
    report = list(
      run = cli_report, purpose = "Write an HTML report on a sample or a cohort.",
      input = paste(counts, "Or joint.rds, each type's fit.rds, or discovery.rds.", sep = "\n"),
      options = c(
        "report", "reference", "text", "keeping", "fitting", "mixtures", "random", "counting"
      )
    )
  )
}

cli_catalog <- function(options) {
  write <- results_writer(options)
  catalogs <- named_by_type(count_input(options))
  write(as_results(c(catalogs, list(dropped = dropped(catalogs))), catalogs))
}

# Runs `analyse(catalog, options)` on each type, and writes the results that it gives. Several types
# get a folder each. The first object of each is printed.
analyse_each_type <- function(options, analyse) {
  write <- results_writer(options)
  if (length(unique(options[["type"]])) > 1) {
    refuse_options(options, c("signatures", "only", "keep"), "to several types")
  }
  outcomes <- lapply(input_catalogs(options), function(catalog) {
    outcome <- analyse(catalog, options)
    outcome$tables$dropped <- input_dropped(options, catalog)
    outcome
  })
  write(do.call(c, unname(Map(function(outcome, type) {
    results <- as_results(outcome$tables, outcome$objects)
    if (length(outcomes) > 1) names(results) <- file.path(type, names(results))
    results
  }, outcomes, names(outcomes)))))
  for (outcome in outcomes) writeLines(in_shell_words(utils::capture.output(outcome$objects[[1]])))
}

cli_select <- function(catalog, options) {
  selection <- rlang::inject(select_signatures(
    catalog, input_signatures(options, type_and_build(catalog)),
    !!!arguments_from(options, c("keeping", "select")),
    threads = options[["threads"]]
  ))
  list(
    tables = list(signatures = signatures(selection), cost_curve = summary(selection)),
    objects = list(selection = selection, signatures = signatures(selection))
  )
}

cli_discover <- function(catalog, options) {
  discovery <- rlang::inject(discover_signatures(
    catalog, input_signatures(options, type_and_build(catalog)),
    !!!arguments_from(options, "discover"),
    threads = options[["threads"]]
  ))
  list(tables = list(
    signatures = signatures(discovery), exposures = discovery, new = summary(discovery),
    intervals = if (is_extraction(discovery)) profile_intervals(discovery),
    cost_curve = cost_curve(discovery)
  ), objects = list(discovery = discovery, signatures = signatures(discovery)))
}

fitting_arguments <- function(options, origin) {
  if (isTRUE(options[["pool"]])) refuse_options(options, "no_pool", "beside --pool")
  arguments <- arguments_from(options, c("keeping", "fitting"))
  if (!is.null(options[["groups"]])) {
    arguments$groups <- read_sample_sheet(options[["groups"]], c("sample", "group"))$group
  }
  from_sheet <- sheet_arguments(options)
  arguments <- c(arguments, from_sheet[!names(from_sheet) %in% names(arguments)])
  if (!is.null(options[["prior"]])) {
    saved <- read_saved(options[["prior"]])
    is_fit <- inherits(saved, c("sigsift_fit", "sigsift_joint_fit"))
    arguments$prior <- if (is_fit) cohort_prior(saved, threads = options[["threads"]]) else saved
  }
  arguments$signatures <- fitting_signatures(options, origin, arguments[["prior"]])
  arguments
}
