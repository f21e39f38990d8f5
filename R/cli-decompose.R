cli_decompose <- function(options) {
  write <- results_writer(options)
  if (length(options$input) > 1) abort_usage("Give one discovery.rds, or one table of signatures.")
  x <- read_with_origin(options$input, read_signatures, options)
  decomposition <- rlang::inject(decompose_signatures(x, !!!decomposing_arguments(options, x)))
  write(as_results(
    list(signatures = signatures(decomposition), decomposition = summary(decomposition)),
    list(signatures = signatures(decomposition))
  ))
  writeLines(in_shell_words(utils::capture.output(decomposition)))
}

decomposing_arguments <- function(options, x) {
  arguments <- arguments_from(options, c("decompose", "mixtures"))
  arguments[c("signatures", "cosmic")] <- NULL
  arguments$tissue <- unlist(strsplit(as.character(arguments$tissue), ",", fixed = TRUE))
  arguments$reference <- input_signatures(options, type_and_build(as_signatures(x)))
  arguments
}

# For `sigsift report discovery.rds`.
cli_report_discovery <- function(discovery, options) {
  if (length(options$input) > 1) abort_usage("A report takes one discovery.rds.")
  groups <- cli_options[c("general", "decompose", "mixtures", "text")]
  usable <- c("input", "command", "title", unlist(lapply(groups, names)))
  refuse_options(options, setdiff(names(options), usable), "to a discovery")
  record <- paste0(tools::file_path_sans_ext(options$output), ".report.json")
  check_inputs_survive(record, options)
  rlang::inject(signature_report(
    discovery, options$output, !!!decomposing_arguments(options, discovery),
    !!!arguments_from(options, "report")
  ))
  write_record(run_record(options, list(discovery)), record)
  message("Wrote ", some(c(options$output, record)), ".")
}
