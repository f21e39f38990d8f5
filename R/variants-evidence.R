# What a table says of each row besides its allele, as columns for read_rows_cpp(). The core's one
# rule decides what follows from them.

table_evidence <- function(table, found, columns, options) {
  several <- lapply(evidence_columns(names(table)), function(index) .subset(table, index))
  # INFO fields that read_variants() has kept were judged with their own file.
  if (!is.null(attr(table, "dropped"))) several$info <- list()
  text <- function(role) if (!is.na(found[[role]])) clean_codes(table[[found[[role]]]])
  evidence <- lapply(stats::setNames(nm = c("filter", "genotype", "haplotype", "info")), text)
  evidence$info <- evidence$info %||% info_text(several$info)
  record <- embedded_record(several$record, columns$chrom, options$tumour)
  evidence[names(record)] <- Map(`%||%`, evidence[names(record)], record)
  evidence <- lapply(Filter(Negate(is.null), evidence), as_coded)
  c(evidence, table_support(table, found, columns), list(
    verdict = table_verdicts(several$status, several$validation),
    population = if (!is.null(options$max_population)) largest_frequency(several$population)
  ))
}

# Numbers that are not negative. Anything else, such as cBioPortal's -1, is NA.
as_amounts <- function(x, whole = FALSE) {
  if (!is.numeric(x)) {
    x <- by_distinct(as_coded(x), function(text) {
      text <- printable(text)
      if (whole) text <- ungrouped_counts(text)
      read_numbers(sub(" *%$", "e-2", chartr(",", ".", text)))
    })
  }
  replace(as.double(x), !is.finite(x) | x < 0, NA)
}

# Counts may be averages, or printed as 12.000. What is a decimal mark in one count is so in all.
ungrouped_counts <- function(text) {
  plain <- without_thousands_marks(text)
  mark <- gsub("[^,.]", "", text)
  is_count <- grepl("^[0-9]", text)
  is_decimal <- is_count & nzchar(mark) & (plain == text | all(endsWith(text[is_count], ".000")))
  ifelse(mark %in% mark[is_decimal], text, plain)
}

table_support <- function(table, found, columns) {
  roles <- stats::na.omit(found[c("vaf", "depth", "reads", "ref_reads")])
  support <- Map(function(column, role) {
    replace(as_amounts(table[[column]], whole = role != "vaf"), columns$blank, NA)
  }, roles, names(roles))
  # A column with values above 2 is in percent. Estimated cancer cell fractions can be just over 1.
  if (any(support$vaf > 2, na.rm = TRUE)) support$vaf <- support$vaf / 100
  if (!is.null(support$vaf)) support$vaf <- pmin(support$vaf, 1)
  # Nothing is called without a read, so a depth of 0 stands for one that is not known.
  counted <- support[["reads"]] + support$ref_reads
  unknown <- union(which(support$depth == 0), which(counted == 0))
  support <- lapply(support, replace, unknown, NA)
  # A bare fraction of 0 is "absent" in a table that lists each allele for several samples. In
  # others, such as TCGA's, it stands for a fraction that was not measured.
  zero <- which(support$vaf == 0 & is.na(support[["reads"]] %||% NA))
  if (length(zero) > 0L) {
    # A MAF has the ALT in either of its two allele columns, or in both.
    ref <- decoded(columns$ref)
    alt <- decoded(columns$alt)
    alt <- ifelse(alt == ref | alt == "", decoded(columns$other_alt) %||% alt, alt)
    allele <- paste(columns$chrom, columns$pos, ref, alt)
    if (mean(allele[zero] %in% allele[which(support$vaf > 0)]) < 0.9) support$vaf[zero] <- NA
  }
  support
}

largest_frequency <- function(columns) {
  frequencies <- Map(function(values, name) {
    values <- decoded(values)
    # An annotator lists a frequency for each match. A comma beside a point is no decimal mark.
    listed <- if (is.character(values) && any(grepl("&|\\..*,", values))) {
      has_point <- grepl(".", values, fixed = TRUE)
      data.table::tstrsplit(ifelse(has_point, chartr(",", "&", values), values), "&")
    }
    amounts <- lapply(listed %||% list(values), as_amounts)
    if (name == "POPAF") amounts <- lapply(amounts, function(x) 10^-x)
    do.call(pmax, c(amounts, na.rm = TRUE))
  }, columns, names(columns))
  Reduce(function(x, y) pmax(x, y, na.rm = TRUE), frequencies)
}

table_verdicts <- function(statuses, validations) {
  verdicts_of <- function(words) by_distinct(clean_codes(words), status_verdicts_cpp)
  # A validation can refute a call. That it is "None" says nothing of whether the call is somatic.
  refutals <- lapply(lapply(validations, verdicts_of), function(verdicts) {
    verdicts * !verdicts %in% status_verdicts_cpp(c("None", "Somatic"))
  })
  Reduce(pmax, c(lapply(statuses, verdicts_of), refutals))
}

# Columns that were a VCF's INFO fields, joined again. Logical ones are flags.
info_text <- function(columns) {
  # VEP's column SOMATIC is about other variants at the same place.
  columns <- columns[names(columns) != "SOMATIC" | vapply(columns, is.logical, NA)]
  entries <- Map(function(values, key) {
    values <- decoded(values)
    text <- if (is.logical(values)) key else paste0(key, "=", clean_text(values))
    ifelse(values %in% c(NA, "", ".") | (is.logical(values) & values %in% FALSE), ".", text)
  }, columns, names(columns))
  if (length(entries) > 0L) do.call(paste, c(unname(entries), sep = ";"))
}

# ANNOVAR appends the VCF's record to each row, from CHROM on, in columns named Otherinfo. They do
# not tell which of several samples is the tumour, so one is read only if `tumour` names it.
embedded_record <- function(columns, chrom, tumour) {
  top <- seq_len(min(length(chrom), 20L))
  starts_record <- function(k) {
    mean(contig_keys(decoded(columns[[k]][top])) == contig_keys(decoded(chrom[top]))) > 0.5 &&
      mean(grepl("^[0-9]+$", columns[[k + 1L]][top], useBytes = TRUE)) > 0.5
  }
  start <- if (length(top) > 0L) Position(starts_record, seq_len(max(length(columns) - 6L, 0L)))
  if (!isTRUE(start > 0L)) {
    return(NULL)
  }
  record <- lapply(columns[-seq_len(start - 1L)], clean_text)
  samples <- record[-seq_len(9L)]
  if (length(samples) > 1L) samples <- samples[names(samples) %in% tumour]
  fields <- list(filter = record[[7L]], info = if (length(record) >= 8L) record[[8L]])
  if (length(samples) == 1L) {
    # Which of several ALTs a row stands for is not recorded.
    fields$format <- record[[9L]]
    fields$column <- replace(samples[[1L]], grepl(",", record[[5L]], useBytes = TRUE), "")
  }
  fields
}
