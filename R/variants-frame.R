# From a data frame with any of the known column names to one of the core's variant sets.

# `what` names the table in messages. One without a sample column is the sample `own_name`;
# `one_sample` says that this is known to be right.
load_table <- function(table, what, own_name, one_sample, options, call) {
  found <- variant_roles(names(table))
  # In a frame from read_variants(), no kept column outranks the standard ones.
  if (!is.null(attr(table, "dropped")) && all(variant_columns %in% names(table))) {
    found[variant_columns] <- match(variant_columns, names(table))
    found[["other_alt"]] <- NA
  }
  if (anyNA(found[essential_columns])) abort_no_columns(what, names(table), call)
  sample_columns <- asked_columns(names(table), options, "sample_column", what, call)
  if (length(sample_columns) == 0L) sample_columns <- stats::na.omit(found[["sample"]])
  columns <- standard_columns(table, found, what, call)
  columns <- c(columns, table_evidence(table, found, columns, options))
  note <- if (length(sample_columns) == 0L && !one_sample) {
    check_one_sample(table, found, columns, what, call)
  }
  samples <- attr(table, "samples")
  if (length(sample_columns) == 0L) {
    samples <- own_name
    columns$sample <- rep(1L, nrow(table))
  } else {
    labels <- sample_labels(.subset(table, sample_columns), columns$blank, what, call)
    samples <- setdiff(c(if (is.null(options$sample_column)) samples, levels(labels)), NA)
    columns$sample <- match(levels(labels), samples)[labels]
  }
  columns$sample[columns$blank] <- NA

  plain_columns <- function(index) lapply(.subset(table, index), decoded)
  kept <- plain_columns(asked_columns(names(table), options, "keep_columns", what, call))
  kept <- without_taken_names(kept)
  set <- read_rows_cpp(columns, length(samples), options)
  described <- c(if (length(sample_columns) > 1L) plain_columns(sample_columns), kept)
  earlier <- if (is.null(options$sample_column)) attr(table, "sample_data")
  c(set, list(
    what = what, samples = samples,
    kept = if (length(kept) > 0L) lapply(kept, `[`, variant_rows_cpp(set$pointer)),
    builds = c(attr(table, "build"), stated_builds(table, found)),
    has_population = !is.null(columns$population),
    sample_data = earlier %||% describe_samples(described, columns$sample, samples),
    note = c(note, if (is.null(options$sample_column)) note_patients(names(table)[sample_columns]))
  ))
}

without_taken_names <- function(kept) {
  taken <- names(kept) %in% variant_columns
  names(kept)[taken] <- paste0("original_", names(kept)[taken])
  kept
}

# The `columns` that have one value in each sample, as a data frame with a row for each.
describe_samples <- function(columns, sample, samples) {
  first <- if (length(columns) > 0L) match(seq_along(samples), sample)
  is_constant <- function(x) identical(x[first][sample], replace(x, is.na(sample), NA))
  columns <- Filter(is_constant, columns[!duplicated(names(columns))])
  if (length(columns) > 0L) `rownames<-`(list2DF(lapply(columns, `[`, first)), samples)
}

note_patients <- function(column) {
  if (any(grepl("patient|donor|case", column_keys(column)))) {
    sprintf("Each value of %s is one sample; `sample_column` can name other columns.", some(column))
  }
}

stated_builds <- function(table, found) {
  if (!is.na(found[["build"]])) {
    stated <- printable(levels(clean_codes(table[[found[["build"]]]])))
    stated <- sub("^(36|hg18|NCBI36).*", "NCBI36", sub("^(3[78])(\\..*)?$", "GRCh\\1", stated))
    stated <- vapply(sub("\\.p[0-9]+$", "", stated[nzchar(stated)]), standard_build, "")
    intersect(stated, c(cosmic_builds, "mm39", "T2T", "NCBI36"))
  }
}

# A sample column under an unknown name would pool a cohort in silence. Gives a note, or NULL.
check_one_sample <- function(table, found, columns, what, call) {
  others <- setdiff(seq_along(table), c(found, unlist(evidence_columns(names(table)))))
  rows <- setdiff(seq_len(nrow(table)), columns$blank)
  chrom <- if (length(others) > 0L) decoded(columns$chrom)[rows]
  suspects <- Filter(function(column) {
    values <- if (is.atomic(table[[column]])) printable(clean_text(table[[column]]))[rows]
    could_name_samples(names(table)[column], values, chrom, columns$pos[rows])
  }, others)
  if (length(suspects) > 0L) {
    abort_input(c(
      "Can't find the sample column of {what}. It may be {some(names(table)[suspects])}.",
      i = "Name it with {.arg sample_column}. If all rows are of one sample, give
           {.arg sample_names}."
    ), call)
  }
  if (length(others) > 0L) sprintf("Found no sample column in %s, so it is one sample.", what)
}

could_name_samples <- function(name, values, chrom, pos) {
  distinct <- unique(values)
  # A sample column has no gaps and no fractions.
  if (length(distinct) < 2L || any(grepl("^$|^[0-9]*\\.", distinct))) {
    return(FALSE)
  }
  key <- column_keys(name)
  repeats <- length(distinct) < length(values)
  if (grepl("^(id|name|case|tumou?r|clone|colony|cell|mouse|animal)(id|name)?$", key)) {
    return(repeats || !all(grepl("^(rs|COS|MU)[A-Z]?[0-9]|[:_][0-9]{3}", distinct)))
  }
  # A name such as PD12a could be a gene's, unless it turns up on several chromosomes.
  is_spread <- data.table::uniqueN(data.table::data.table(values, chrom)) > 1.5 * length(distinct)
  any(
    grepl("sample|patient|donor|subject|specimen|barcode|individual", key),
    is_spread & all(grepl("^[A-Za-z][A-Za-z_-]*[0-9]", distinct)),
    repeats & each_starts_again(values, chrom, pos)
  )
}

# Whether each value has one block of rows, and most blocks go back to the start of the genome.
each_starts_again <- function(values, chrom, pos) {
  changes <- values[-1L] != values[-length(values)]
  step <- diff(match(chrom, unique(chrom)))
  goes_back <- step < 0 | (step == 0 & diff(pos) < 0)
  sum(changes) == length(unique(values)) - 1L && isTRUE(mean(goes_back[changes]) > 0.5)
}

# The coded name of each row's sample, which is NA in `blank` rows.
sample_labels <- function(parts, blank, what, call) {
  parts <- lapply(unname(parts), function(part) {
    part <- as_coded(part)
    unnamed <- setdiff(rows_where(part, function(name) is.na(name) | name == ""), blank)
    if (length(unnamed) > 0L) {
      abort_input("In {what}, variants have no sample in the rows {some(unnamed)}.", call)
    }
    part
  })
  labels <- if (length(parts) == 1L) parts[[1L]] else do.call(paste, c(parts, sep = "_"))
  as_coded(if (length(blank) > 0L) replace(decoded(labels), blank, NA) else labels)
}

standard_columns <- function(table, found, what, call) {
  roles <- stats::na.omit(found[c("chrom", "ref", "alt", "other_alt")])
  out <- lapply(roles, function(column) clean_codes(table[[column]]))

  # Empty rows, comments, totals, and the header again where files were joined.
  position <- decoded(table[[found[["pos"]]]])
  odd <- rows_where(out$chrom, function(chrom) {
    chrom == "" | startsWith(chrom, "#") | is_total(chrom) |
      column_keys(chrom) %in% column_synonyms$chrom
  })
  out$blank <- odd[decoded(out$chrom[odd]) != "" | decoded(out$ref[odd]) == ""]
  if (length(out$blank) > 0L) position[out$blank] <- NA
  out$pos <- as_positions(position, what, call)

  # ICGC gives the base after an insertion, where a MAF gives the base before.
  if (column_keys(names(table)[found[["pos"]]]) == "chromosomestart") {
    out$pos <- out$pos - (decoded(out$ref) == "-")
  }
  out
}

# In a whole number, any mark before three digits separates thousands.
without_thousands_marks <- function(text) {
  grouped <- grepl("^[1-9][0-9]{0,2}([,.'\u2019\\h][0-9]{3})+$", text, perl = TRUE)
  replace(text, grouped, gsub("[^0-9]", "", text[grouped]))
}

as_positions <- function(x, what, call) {
  if (is.integer(x) && !is.factor(x)) {
    return(x)
  }
  if (is.character(x) && all(grepl("^[0-9]{1,9}$", x, perl = TRUE, useBytes = TRUE))) {
    return(as.integer(x))
  }
  number <- x
  if (!is.numeric(x)) {
    x <- printable(clean_text(as.character(x)))
    x[x %in% c("", ".")] <- NA
    number <- read_numbers(without_thousands_marks(x))
  }
  bad <- which(!is.na(x) & (is.na(number) | number != round(number) | abs(number) >= 2^31))
  if (length(bad) > 0L) {
    abort_input(c(
      "In {what}, positions must be whole numbers below 2^31.",
      x = "The rows {some(bad)} have {some(x[bad])}."
    ), call)
  }
  as.integer(number)
}
