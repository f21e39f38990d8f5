# VCF objects and VRanges are written as the VCF that they were read from, so that they give the
# same result. FALSE if `x` is neither, or is a plain list of each sample's variants.
write_as_vcf <- function(x, path, options) {
  write_vcf <- function(vcf) suppressWarnings(VariantAnnotation::writeVcf(vcf, path))
  if (is_s4(x, "CollapsedVCF")) {
    write_vcf(x)
    return(TRUE)
  }
  header <- NULL
  if (is_s4(x, "VCF")) {
    # Its rows have one ALT each, but genotypes that number all the ALTs of a record.
    write_vcf(x[0L])
    header <- grep("^##(?!fileformat)", readLines(path), value = TRUE, perl = TRUE)
    x <- methods::as(x, "VRanges")
  } else if (!is_s4(x, "VRanges") || is_plain_list(x, options)) {
    return(FALSE)
  }
  lines <- c("##fileformat=VCFv4.2", vranges_declarations(x), header, vranges_records(x))
  write_atomically(path, function(draft) writeLines(as_utf8(lines), draft, useBytes = TRUE))
  TRUE
}

# Whether `x` lists each sample's own variants. VRanges from a VCF have every allele for every
# sample instead, unless some were taken out.
is_plain_list <- function(x, options) {
  if (length(x) == 0L || !is.null(options$sample_column)) {
    return(TRUE)
  }
  sizes <- table(as.character(VariantAnnotation::sampleNames(x)))
  has_normal <- all(lengths(marked_roles(list(columns = as.character(names(sizes))), options)) > 0L)
  has_calls <- "GT" %in% names(S4Vectors::mcols(x)) || !all(is.na(VariantAnnotation::altDepth(x)))
  is_ragged <- any(sizes < length(unique(allele_ids(x))))
  # Where each sample lists its own alleles, only a normal that is named as one makes a pair.
  names_normal <- length(c(options$tumour, options$normal)) > 0L ||
    any(grepl("normal|germline", names(sizes), ignore.case = TRUE))
  is_pair <- has_normal && (!is_ragged || all(has_calls, names_normal))
  length(sizes) > 1L && !is_pair && any(!has_calls, is_ragged)
}

allele_ids <- function(x) {
  allele <- paste(
    GenomicRanges::seqnames(x), GenomicRanges::start(x), VariantAnnotation::ref(x),
    VariantAnnotation::alt(x)
  )
  paste(allele, data.table::rowid(as.character(VariantAnnotation::sampleNames(x)), allele))
}

# The row of `x` for each allele and sample, or NA.
vranges_grid <- function(x) {
  sample <- as.character(VariantAnnotation::sampleNames(x))
  allele <- allele_ids(x)
  samples <- unique(sample)
  grid <- matrix(NA_integer_, length(unique(allele)), length(samples))
  grid[cbind(match(allele, unique(allele)), match(sample, samples))] <- seq_along(sample)
  `colnames<-`(grid, if (!anyNA(samples)) samples)
}

vranges_declarations <- function(x) {
  lengths <- stats::na.omit(GenomeInfoDb::seqlengths(x))
  types <- c(logical = "Flag", integer = "Integer", numeric = "Float")
  types <- stats::na.omit(vapply(as.list(S4Vectors::mcols(x)), function(y) types[class(y)[1L]], ""))
  c(
    sprintf("##contig=<ID=%s,length=%d>", names(lengths), lengths),
    sprintf("##INFO=<ID=%s,Number=A,Type=%s>", names(types), types)
  )
}

# A metadata column as a VCF would spell it, with "." for what is missing.
vcf_text <- function(x) {
  if (is.matrix(x)) x <- do.call(paste, c(lapply(asplit(x, 2L), vcf_text), sep = ","))
  x <- S4Vectors::decode(x)
  text <- if (is.atomic(x)) as_text(x) else allele_text(as.list(x))
  replace(chartr("\t\n;", "  ,", text), text %in% c(NA, "", "NA"), ".")
}

# The #CHROM line and the records.
vranges_records <- function(x) {
  grid <- vranges_grid(x)
  # Each is a matrix of alleles by samples, with NA where `x` has no row.
  spread <- function(values) matrix(vcf_text(values)[grid], nrow(grid))
  columns <- as.list(S4Vectors::mcols(x))
  fields <- lapply(columns, spread)
  depths <- lapply(vranges_depths(x), spread)
  failed <- failed_filters(VariantAnnotation::softFilterMatrix(x)) %||% character(length(x))
  failed <- chartr(",", ";", spread(columns[["FILTER"]] %||% columns[["filter"]] %||% failed))
  present <- cbind(seq_len(nrow(grid)), max.col(!is.na(grid), "first"))
  is_common <- function(values) rowSums(values != values[present], na.rm = TRUE) == 0
  sites <- x[grid[present]]
  site <- paste(
    GenomicRanges::seqnames(sites), GenomicRanges::start(sites), ".",
    vcf_text(VariantAnnotation::ref(sites)),
    sep = "\t"
  )

  # The alleles of one record follow each other, and agree in all that is not their own.
  shared <- cbind(site, fields[["GT"]], fields[["QUAL"]], depths$ref, depths$total)
  record <- data.table::rleidv(as.data.frame(shared))
  first <- !duplicated(record)
  is_info <- vapply(fields, function(values) all(is_common(values)), NA) &
    !grepl("^GT$|^QUAL$|\\.1$", names(fields))
  info <- Map(function(values, key) {
    values <- join_alleles(values[present], record)
    if (is.logical(columns[[key]])) ifelse(values == "TRUE", key, ".") else paste0(key, "=", values)
  }, fields[is_info], names(fields)[is_info])
  lines <- list(
    site[first], join_alleles(vcf_text(VariantAnnotation::alt(sites)), record, always = TRUE), ".",
    ifelse(is_common(failed), failed[present], ".")[first],
    do.call(paste, c(unname(info), ".", sep = ";"))
  )
  names <- c("#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO")
  if (!is.null(colnames(grid))) {
    calls <- format_fields(fields, is_info & ncol(grid) > 1L)
    calls[c("FT", "DP")] <- list(failed, depths$total)
    lines <- c(lines, sample_columns(calls, depths, record))
    names <- c(names, "FORMAT", colnames(grid))
  }
  c(paste(names, collapse = "\t"), do.call(paste, c(lines, sep = "\t")))
}

vranges_depths <- function(x) {
  depths <- lapply(list(
    ref = VariantAnnotation::refDepth(x), alt = VariantAnnotation::altDepth(x),
    total = VariantAnnotation::totalDepth(x)
  ), as.vector)
  # VariantAnnotation mixes up the rows of an AD whose header leaves its length open.
  excess <- depths$ref + depths$alt > 1.2 * depths$total + 2
  if (isTRUE(mean(excess, na.rm = TRUE) > 0.05)) depths$ref[] <- depths$alt[] <- NA
  depths
}

# FORMAT, and then a column for each sample. `calls` are matrices of alleles by samples.
sample_columns <- function(calls, depths, record) {
  first <- !duplicated(record)
  calls <- calls[order(names(calls) != "GT")]
  # A field that no sample has was not in that record's FORMAT.
  keys <- Map(function(values, key) {
    ifelse(rowSums(values != ".", na.rm = TRUE)[first] > 0, key, "_")
  }, calls, names(calls))
  columns <- lapply(seq_len(ncol(depths$ref)), function(sample) {
    values <- lapply(calls, function(x) join_alleles(chartr(":", "_", x[, sample]), record))
    reads <- join_alleles(depths$alt[, sample], record, always = TRUE)
    if (!is.null(values[["GT"]])) values$GT <- within_alts(values$GT, tabulate(record))
    column <- do.call(paste, c(unname(values), sep = ":"))
    column <- paste0(column, ":", depths$ref[first, sample], ",", reads)
    no_reads <- paste(c(rep(".", length(values)), "0,0"), collapse = ":")
    replace(
      column, is.na(depths$ref[first, sample]), if (is.null(values[["GT"]])) no_reads else "./."
    )
  })
  c(list(do.call(paste, c(unname(keys), "AD", sep = ":"))), columns)
}

# A value for each record: those of its alleles, joined if they differ or `always`.
join_alleles <- function(values, record, always = FALSE) {
  joined <- values[!duplicated(record)]
  repeated <- record %in% record[duplicated(record)]
  alleles <- split(values[repeated], record[repeated])
  joined[unique(record[repeated])] <- vapply(alleles, function(x) {
    if (always || length(unique(x)) > 1L) paste(x, collapse = ",") else x[1L]
  }, "")
  joined
}

# VRanges mix INFO and FORMAT. Where both have a key, FORMAT's has a suffix.
format_fields <- function(fields, is_info) {
  keys <- names(fields)
  # The reads of one base can be 0 in every sample.
  is_info <- is_info & !grepl("^([FR][ACGT]Z|[ACGT]U$)", keys)
  is_info <- is_info | keys %in% c("QUAL", "DP", "AD", "FT", if ("AN" %in% keys) "AF") |
    paste0(keys, ".1") %in% keys
  stats::setNames(fields[!is_info], sub("\\.1$", "", keys[!is_info]))
}

# A subset can leave one ALT of a record, which the genotypes still number as they did before.
within_alts <- function(genotypes, alts) {
  ifelse(alts == 1L, gsub("[1-9][0-9]*", "1", genotypes), genotypes)
}
