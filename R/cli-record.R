# The record of a run: what it takes to repeat it, and to tell whether its inputs have changed.

# The options that can name files.
input_options <- c(
  "input", "sheet", "genome", "genes", "regions", "opportunities", "signatures", "groups", "prior"
)

# `results` is a list, whose fits, selections and discoveries are described, each once.
run_record <- function(options, results) {
  is_analysis <- function(x) inherits(x, c("sigsift_model", "sigsift_selection"))
  analyses <- Filter(is_analysis, unclass(results))
  settings <- options[names(options) %in% names(command_options(options$command))]
  settings$seed <- settings[["seed"]] %||% 1L
  list(
    command = options$command,
    versions = list(
      sigsift = unname(getNamespaceVersion("sigsift")), format = format_version,
      R = as.character(getRversion()), platform = R.version$platform
    ),
    options = lapply(settings, function(x) if (rlang::is_named(x)) as.list(x) else x),
    inputs = input_checksums(options),
    analyses = unique(unname(lapply(analyses, analysis_record)))
  )
}

analysis_record <- function(x) {
  reference <- signatures(x)
  settings <- x$settings
  prior <- settings[["prior"]]
  list(
    type = describe_channels(rownames(reference)),
    reference = c(
      Filter(Negate(is.null), describe_reference(reference)),
      list(signatures = I(colnames(reference)))
    ),
    atlas = settings[["atlas"]],
    prior = if (inherits(prior, "sigsift_prior")) {
      list(samples = prior$samples, tissue = I(as.character(prior$tissue)), atlas = prior$atlas)
    } else if (!is.null(prior)) {
      as.list(prior)
    },
    tissues = I(as.character(unique(x[["tissue"]]))),
    megabases = I(as.double(if (!is.null(x[["catalog"]])) unique(megabases_of(x$catalog)))),
    settings = Filter(is.atomic, settings[setdiff(names(settings), c("atlas", "prior"))])
  )
}

# A human genome takes far longer to sum than to analyse, so its index stands for a large one.
input_checksums <- function(options, largest_genome = 5e7) {
  paths <- options[intersect(input_options, names(options))]
  paths$input <- expand_folders(paths$input, NULL)
  # These are read too, where they exist.
  paths <- lapply(paths, function(given) {
    unique(c(given, sub("\\.tsv$", ".rds", given), paste0(given, ".fai")))
  })
  files <- data.frame(option = rep(names(paths), lengths(paths)), path = unname(unlist(paths)))
  files <- files[utils::file_test("-f", files$path), ]
  files$bytes <- file.size(files$path)
  # A pipe has no size, and cannot be read a second time.
  is_summed <- files$bytes > 0 & (files$option != "genome" | files$bytes <= largest_genome)
  files$md5 <- rep(NA_character_, nrow(files))
  files$md5[is_summed] <- tools::md5sum(files$path[is_summed])
  `rownames<-`(files, NULL)
}

write_record <- function(record, file) {
  write_atomically(file, function(path) {
    jsonlite::write_json(
      record, path,
      auto_unbox = TRUE, pretty = TRUE, null = "null", na = "null", digits = NA
    )
  }, NULL)
}
