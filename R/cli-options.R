# An option is named after its R argument, and one that is not given leaves that argument's default.
# `value` is how its text is read: one of the names of `option_readers`.
cli_option <- function(value, help) {
  list(value = value, help = help)
}

cli_options <- list(
  general = list(
    output = cli_option("PATH", "The folder for the tables, or the report's .html file. Required."),
    sheet = cli_option("PATH", "Sample sheet: a table of sample and any of files, tissue, group."),
    threads = cli_option("N", "Threads to use; by default all available cores.")
  ),
  tables = list(
    style = cli_option("NAME", "Layout of the tables: sigprofiler (default) or mutationalpatterns.")
  ),
  counting = list(
    genome = cli_option("PATH", "FASTA or 2bit file, or BSgenome package. The input is variants."),
    type = cli_option("LIST", paste(
      "SBS96 (default), DBS78, ID83, or SBS6, 24, 192, 288, 384 or 1536.",
      "A fit or a report takes the first three by default."
    )),
    build = cli_option("NAME", "The build, such as GRCh38, where the input does not tell it."),
    genes = cli_option("PATH", "GTF, GFF or BED file, for strands; bundled for human and mm10."),
    regions = cli_option("PATH", "BED file of the exome or panel."),
    territory = cli_option("NAME", "genome or exome, where the input does not tell it."),
    adjacent = cli_option("NAME", "merge (default), or split to count doublets' bases as SBS."),
    tumour = cli_option("LIST", "The tumour's column in a VCF."),
    normal = cli_option("LIST", "The normal's column in a VCF."),
    by_genotype = cli_option("FLAG", "Make every column of a VCF a sample."),
    admit = cli_option("LIST", "FILTER values to accept besides PASS."),
    admit_all = cli_option("FLAG", "Accept every FILTER value."),
    ignore_genotype = cli_option("FLAG", "Count every record of a VCF with one sample column."),
    min_vaf = cli_option("X", "The smallest allele fraction, such as 0.05."),
    min_depth = cli_option("N", "The smallest depth."),
    min_reads = cli_option("N", "The fewest reads with the allele."),
    max_population = cli_option("X", "The largest annotated frequency in the population."),
    sample_names = cli_option("LIST", "A name for each file. Files named alike make one sample."),
    sample_column = cli_option("LIST", "The column of a table that names the sample."),
    combine = cli_option("FLAG", "Join samples of the same name in different files.")
  ),
  reference = list(
    megabases = cli_option("X", "The size of a panel, for its mutations per megabase."),
    opportunities = cli_option("PATH", "For counts from a panel: its table of contexts."),
    signatures = cli_option("PATH", "A table, or myeloma, cll or aml. Fits default to COSMIC."),
    cosmic = cli_option("NAME", "A COSMIC release, such as 3.4, in place of --signatures."),
    only = cli_option("LIST", "Use only these of the signatures.")
  ),
  text = list(
    decimal = cli_option("NAME", "The decimal mark of the tables, where it is ambiguous: . or ,"),
    encoding = cli_option("NAME", "The tables' encoding, such as windows-1252; by default UTF-8.")
  ),
  keeping = list(keep = cli_option("LIST", "Signatures that are never removed.")),
  fitting = list(
    method = cli_option("NAME", "bayes (default), em or nnls."),
    groups = cli_option("PATH", "Which samples share information: a table of sample and group."),
    tissue = cli_option("NAME", "The tumours' tissue, such as breast or LUAD, if it is known."),
    no_atlas = cli_option("FLAG", "Use nothing that was learned from real tumours."),
    pool = cli_option("FLAG", "Let all samples share information."),
    no_pool = cli_option("FLAG", "Fit each sample alone, as is the default."),
    prior = cli_option("PATH", "The fit.rds of an earlier cohort, or a prior that was saved in R."),
    prune = cli_option("X", "For em: the loss of cosine similarity that pruning may cost."),
    min_share = cli_option("X", "For nnls: the smallest share of a signature.")
  ),
  random = list(seed = cli_option("N", "Seed of the random numbers; by default 1.")),
  fit = list(
    replicates = cli_option("N", "Bootstrap replicates; em and nnls get 1000 by default.")
  ),
  select = list(
    direction = cli_option("NAME", "backward (default) or forward."),
    size = cli_option("N", "How many signatures to select, in place of the elbow.")
  ),
  discover = list(
    n_new = cli_option("RANGE", "Numbers of new signatures to try, such as 0:5; by default found."),
    resamples = cli_option("N", "Resamples to search when the number is not given; by default 4."),
    loss = cli_option("NAME", "kl (default) or frobenius."),
    restarts = cli_option("N", "Random starts."),
    folds = cli_option("N", "Folds of the cross-validation."),
    no_refine = cli_option("FLAG", "Keep the new signatures as found in the residual.")
  ),
  decompose = list(
    signatures = cli_option("PATH", "The reference: a table, or myeloma, cll or aml; else COSMIC."),
    cosmic = cli_option("NAME", "A COSMIC release, such as 3.4, in place of --signatures."),
    tissue = cli_option("LIST", "The cohort's tissues, such as breast, if they are known."),
    no_atlas = cli_option("FLAG", "Use nothing that was learned from real tumours.")
  ),
  mixtures = list(
    size = cli_option("N", "The most references in a discovered signature's mixture (4)."),
    min_cosine = cli_option("X", "Below this cosine with its mixture a signature is new (0.85).")
  ),
  report = list(
    samples = cli_option("LIST", "Report on these samples only."),
    specimen = cli_option("FIELDS", "For page one, such as \"Patient=P17;Site=liver\"."),
    title = cli_option("NAME", "The heading of the page.")
  )
)

# Each gives NA for text that it cannot read.
option_readers <- list(
  PATH = identity, NAME = identity, FLAG = identity,
  LIST = function(text) trimws(strsplit(text, ",", fixed = TRUE)[[1]]),
  FIELDS = function(text) read_specimen(text),
  X = function(text) read_numbers(text),
  N = function(text) if (grepl("^[0-9]{1,9}$", text)) as.integer(text) else NA,
  RANGE = function(text) {
    if (!grepl("^[0-9]{1,4}(:[0-9]{1,4})?$", text)) {
      return(NA)
    }
    ends <- as.integer(strsplit(text, ":", fixed = TRUE)[[1]])
    seq(min(ends), max(ends))
  }
)

as_flags <- function(names) {
  paste0("--", chartr("_", "-", names))
}

command_options <- function(name) {
  do.call(c, unname(cli_options[c("general", cli_commands()[[name]]$options)]))
}

command_parser <- function(name, options = command_options(name)) {
  command <- cli_commands()[[name]]
  optparse::OptionParser(
    usage = sprintf("sigsift %s INPUT... --output PATH [options]", name), prog = "sigsift",
    description = paste0("\n", command$purpose, "\n", command$input),
    epilogue = paste(c("A LIST is separated by commas.", command$output), collapse = "\n"),
    option_list = unname(Map(function(option, name) {
      is_flag <- option$value == "FLAG"
      optparse::make_option(
        as_flags(name),
        action = if (is_flag) "store_true" else "store",
        type = if (is_flag) "logical" else "character",
        dest = name, help = option$help, metavar = if (!is_flag) option$value
      )
    }, options, names(options)))
  )
}

# The options that were given, with the `input` paths.
parse_command <- function(name, args) {
  known <- command_options(name)
  hint <- c(i = "See {.code sigsift {name} --help}.")
  # The parser would take an unknown option for an input, and keep only the last of a repeated one.
  flags <- sub("=.*", "", grep("^-.", args, value = TRUE))
  stray <- flags[!flags %in% as_flags(names(known)) | duplicated(flags)]
  if (length(stray) > 0) abort_usage(c("Unknown or repeated options: {some(stray)}.", hint))
  # A parser of all the options takes as long to build as a sample takes to fit.
  parser <- command_parser(name, known[as_flags(names(known)) %in% flags])
  parsed <- tryCatch(
    optparse::parse_args(parser, args, positional_arguments = TRUE),
    error = function(error) abort_usage(c("{trimws(conditionMessage(error))}", hint))
  )
  given <- parsed$options[names(parsed$options) != "help"]
  options <- Map(function(text, option) {
    value <- option_readers[[known[[option]]$value]](text)
    if (length(value) == 0 || anyNA(value) || !all(nzchar(value)) || grepl("^--", text)) {
      abort_usage(c("{as_flags(option)} cannot be {some(text)}.", hint))
    }
    value
  }, given, names(given))
  if (is.null(options[["output"]])) abort_usage(c("--output is required.", hint))
  options <- with_sample_sheet(c(list(command = name, input = parsed$args), options))
  if (length(options$input) == 0) abort_usage(c("No input was given.", hint))
  options
}

# The given options of some groups, as arguments: --no-pool becomes `pool = FALSE`.
arguments_from <- function(options, groups) {
  arguments <- options[names(options) %in% unlist(lapply(cli_options[groups], names))]
  negated <- startsWith(names(arguments), "no_")
  arguments[negated] <- list(FALSE)
  names(arguments) <- sub("^no_", "", names(arguments))
  if (isTRUE(arguments[["admit_all"]])) arguments[c("admit", "admit_all")] <- list(TRUE, NULL)
  if (isTRUE(arguments[["ignore_genotype"]])) {
    refuse_options(options, "by_genotype", "beside --ignore-genotype")
    arguments[c("by_genotype", "ignore_genotype")] <- list(FALSE, NULL)
  }
  Filter(Negate(is.null), arguments)
}

refuse_options <- function(options, names, reason) {
  stray <- intersect(names(options), names)
  if (length(stray) > 0) abort_usage("{as_flags(stray)} {?does/do} not apply {reason}.")
}
