# Reads any input into the core's variant `sets`, one for each file or table. It also gives all
# their `samples`, and the `ledger` of what was read and left out. release_variants_cpp() frees the
# sets.
load_variants <- function(x, options, run, call) {
  load <- if (is.character(x)) load_files else load_object
  sets <- load(x, options, run, call)
  for (set in sets) check_filters_apply(set, options, call)
  samples <- unique(unlist(lapply(sets, `[[`, "samples")))
  garbled <- samples[!validEnc(samples)]
  if (length(garbled) > 0L) {
    abort_input(c(
      "Some sample names are not UTF-8: {some(printable(garbled))}.",
      i = "Save the file as UTF-8."
    ), call)
  }
  ledger <- reading_ledger(sets)
  # A frame from read_variants() remembers what was left out, and the samples without variants.
  earlier <- if (is.null(c(options$sample_column, options$sample_names))) frame_ledger(x)
  if (!is.null(earlier)) {
    samples <- union(earlier$sample[!is.na(earlier$sample)], samples)
    ledger <- rbind(earlier[earlier$reason != "counted", ], ledger[ledger$reason != "read", ])
  }
  notes <- unique(unlist(lapply(sets, `[[`, "note")))
  builds <- c(unlist(lapply(sets, `[[`, "builds")), builds_of_contigs(stated_contigs(sets)))
  list(
    sets = sets, samples = samples, ledger = ledger, notes = notes,
    builds = unique(builds),
    sample_data = lapply(sets, `[[`, "sample_data")
  )
}

# A filter on a measure that the input lacks would drop or keep everything.
check_filters_apply <- function(set, options, call) {
  measures <- c(min_vaf = "allele fractions", min_depth = "depths", min_reads = "counts of reads")
  for (name in names(measures)) {
    lacking <- if (!is.null(options[[name]])) set$samples[set$lacks[[name]]]
    if (length(lacking) > 0L) {
      abort_input("{.arg {name}} needs {measures[[name]]}, but {set$what} has none for
                   {some(lacking)}.", call)
    }
  }
  if (!is.null(options$max_population) && !set$has_population && sum(set$read) > 0) {
    abort_input(c(
      "{.arg max_population} needs population frequencies, but {set$what} has none.",
      i = "Annotate it with gnomAD's, for example by VEP, in a field such as gnomAD_AF."
    ), call)
  }
}

load_object <- function(x, options, run, call) {
  name <- checked_sample_names(options$sample_names, 1L, call)
  path <- tempfile("sigsift")
  on.exit(unlink(path))
  if (write_as_vcf(x, path, options)) {
    header <- with_input_errors(vcf_headers_cpp(path, TRUE, run), call)
    set <- load_vcfs(path, header, paste("the", class(x)[1L]), NA, options, run, call)[[1L]]
  } else {
    if (isS4(x) || (is.list(x) && !is.data.frame(x))) x <- ranges_to_variants(x, call)
    if (!is.data.frame(x)) {
      abort_input("Variants must be file paths, a data frame, a VCF, or GRanges of any kind.", call)
    }
    set <- load_table(x, "the table", "sample", !is.na(name), options, call)
  }
  list(name_set(set, name, call))
}

# For each file: its `path`, how messages name it (`what`), the sample name that the user has
# `given` or NA, its `own` sample name, and its VCF `header` or NULL.
variant_files <- function(files, options, run, call) {
  if (length(files) == 0L || anyNA(files)) abort_input("No variant files were given.", call)
  files <- expand_folders(files, call)
  paths <- local_files(files, call)
  given <- checked_sample_names(options$sample_names %||% names(files), length(files), call)
  is_empty <- file.size(paths) == 0
  if (any(is_empty)) abort_input("Can't read {some(files[is_empty])}: the file is empty.", call)
  list(
    file = unname(files), path = paths, what = encodeString(unname(files), quote = "\""),
    given = given, own = file_sample_names(files),
    header = with_input_errors(vcf_headers_cpp(paths, has_extension(files, "vcf"), run), call)
  )
}

load_files <- function(files, options, run, call) {
  inputs <- variant_files(files, options, run, call)
  files <- inputs$file
  given <- inputs$given
  is_vcf <- lengths(inputs$header) > 0L
  vcfs <- lapply(inputs, `[`, is_vcf)
  sets <- vector("list", length(files))
  sets[is_vcf] <- load_vcfs(vcfs$path, vcfs$header, vcfs$what, vcfs$own, options, run, call)
  for (file in which(!is_vcf)) {
    table <- read_variant_table(files[[file]], options, call)
    one_sample <- !is.na(given[file]) || has_extension(files[file], "vcf")
    sets[[file]] <- load_table(
      table, inputs$what[file], inputs$own[file], one_sample, options, call
    )
  }
  sets <- Map(name_set, sets, given, list(call))
  if (!options$combine) check_distinct_samples(sets, files, !is.na(given), call)
  sets
}

checked_sample_names <- function(names, count, call) {
  names <- names %||% rep(NA_character_, count)
  if (!is.character(names) || length(names) != count) {
    abort_input("{.arg sample_names} must be {count} name{?s}, one for each file.", call)
  }
  replace(unname(names), !nzchar(names), NA)
}

name_set <- function(set, name, call) {
  if (is.na(name)) {
    return(set)
  }
  if (length(set$samples) > 1L) {
    abort_input("{some(name)} can't name an input of several samples: {some(set$samples)}.", call)
  }
  if (length(set$samples) == 1L && NROW(set$sample_data) == 1L) rownames(set$sample_data) <- name
  set$samples <- rep(name, length(set$samples))
  set
}

check_distinct_samples <- function(sets, files, named_by_user, call) {
  samples <- lapply(sets, `[[`, "samples")
  file <- rep(seq_along(files), lengths(samples))
  samples <- unlist(samples)
  clashing <- intersect(samples[duplicated(samples)], samples[!named_by_user[file]])
  if (length(clashing) > 0L) {
    abort_input(c(
      "Several files give the same sample: {some(clashing)}.",
      x = "{some(clashing[1L])} comes from {some(files[file[samples == clashing[1L]]])}.",
      i = "Name them with {.arg sample_names}, alike if they are one sample, or set
           {.code combine = TRUE}."
    ), call)
  }
}
