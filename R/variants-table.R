# Tables of variants: MAF, cBioPortal, ICGC and users' own.

# The names that each column goes by, best first, in lower case and without punctuation.
column_synonyms <- list(
  sample = c(
    "tumorsamplebarcode", "icgcsampleid", "sample", "sampleid", "samplename", "samplenames",
    "tumorsample", "tumoursample", "tumorid", "tumourid", "samples", "icgcspecimenid",
    "icgcdonorid", "patient", "patientid", "donorid", "caseid"
  ),
  chrom = c("chromosome", "chrom", "chr", "seqnames", "contig"),
  pos = c("startposition", "chromosomestart", "pos", "position", "start", "startpos", "posstart"),
  ref = c("referenceallele", "referencegenomeallele", "ref", "refallele", "reference", "wt"),
  alt = c(
    "tumorseqallele2", "mutatedtoallele", "alt", "altallele", "alternateallele",
    "alternativeallele", "tumorseqallele", "tumorallele", "tumourallele", "variantallele",
    "mutantallele", "alternate", "alternative", "mut", "var", "tumorseqallele1"
  ),
  other_alt = "tumorseqallele1",
  filter = "filter",
  build = c("ncbibuild", "assemblyversion"),
  vaf = c(
    "vaf", "tvaf", "tumorvaf", "tumourvaf", "itumorvafwu", "tumorvarfreq", "tumorf", "tumoraf",
    "tumouraf", "variantallelefraction", "variantallelefrequency", "allelefraction", "varfreq"
  ),
  depth = c("tdepth", "totalreadcount", "depth", "tumordepth", "tumourdepth", "totaldepth", "dp"),
  reads = c(
    "taltcount", "mutantallelereadcount", "tumorreads2", "altcount", "altcounts", "altreads",
    "altdepth", "varcounts", "reads2", "reads"
  ),
  ref_reads = c(
    "trefcount", "tumorreads1", "refcount", "refcounts", "refreads", "refdepth", "reads1"
  ),
  genotype = "gt",
  haplotype = "haplotype",
  info = "info"
)
essential_columns <- c("chrom", "pos", "ref", "alt")
variant_columns <- c("sample", essential_columns)
variant_header <- list(synonyms = column_synonyms, essential = essential_columns)

variant_roles <- function(names) {
  find_columns(names, column_synonyms)
}

# The indices of columns of which a table can have several.
evidence_columns <- function(names) {
  keys <- column_keys(names)
  list(
    status = which(keys %in% c("mutationstatus", "somaticstatus")),
    validation = grep("(validation|verification)status$", keys),
    info = which(names %in% c("SS", "STATUS", "SOMATIC", "SVTYPE", "AS_FilterStatus")),
    population = which(name_populations_cpp(printable(names))),
    record = grep("^otherinfo[0-9]*$", keys)
  )
}

# The indices of the columns that the argument `name` of `options` asks for.
asked_columns <- function(names, options, name, what, call) {
  found <- match(options[[name]], names)
  found[is.na(found)] <- match(column_keys(options[[name]]), column_keys(names))[is.na(found)]
  if (anyNA(found)) {
    abort_input(c(
      "{.arg {name}} names columns that {what} lacks: {some(options[[name]][is.na(found)])}.",
      i = "It has {some(names)}."
    ), call)
  }
  found
}

abort_no_columns <- function(what, seen, call) {
  abort_input(c(
    "Can't find the chromosome, position, reference and alternative allele in {what}.",
    i = "Give a VCF, BCF or MAF, or a table with the columns {.val sample}, {.val chrom},
         {.val pos}, {.val ref} and {.val alt}. Text must be UTF-8.",
    i = if (length(seen) > 0L) "It has {some(substr(printable(seen), 1, 80))}."
  ), call)
}

read_variant_table <- function(file, options, call) {
  what <- some(file)
  choose <- function(names, first_rows) {
    if (is.null(names)) abort_no_columns(what, stats::na.omit(c(utils::head(first_rows, 1L))), call)
    if (all(c("info", "format") %in% column_keys(names))) {
      abort_input("{what} has a VCF's genotypes, but not its tab-separated columns.", call)
    }
    # Earlier versions of ANNOVAR name only the first of the columns that they append.
    if (utils::tail(names, 1L) == "Otherinfo") {
      names <- c(names, sprintf("Otherinfo%d", seq_len(ncol(first_rows) - length(names)) + 1L))
    }
    found <- variant_roles(names)
    asked <- c(
      asked_columns(names, options, "sample_column", what, call),
      asked_columns(names, options, "keep_columns", what, call)
    )
    evidence <- evidence_columns(names)
    if (is.null(options$max_population)) evidence$population <- NULL
    # Without a sample column, load_table() has to see what else there is.
    wanted <- if (is.na(found[["sample"]])) seq_along(names) else c(found, asked, unlist(evidence))
    numeric <- setdiff(found[c("pos", "depth", "reads", "ref_reads")], asked)
    list(names = names, wanted = sort(unique(wanted)), numeric = numeric)
  }
  table <- read_columns(file, variant_header, choose, call, coded = TRUE)
  if (is_cut_short(table, options)) {
    abort_input(c(
      "Can't read {what}: its last row looks cut short, so the file is truncated.",
      i = "If it is whole, add a line end."
    ), call)
  }
  table
}

# The last line end may be missing because an editor left it off, or because the file was cut. A
# whole row has every column, and its last cell is not the first part of another row's.
is_cut_short <- function(table, options) {
  layout <- attr(table, "layout")
  width <- attr(table, "last_width")
  if (length(width) == 0L || width < length(layout$names)) {
    return(length(width) > 0L)
  }
  if (!width %in% layout$wanted) {
    return(FALSE)
  }
  found <- variant_roles(layout$names)
  statuses <- unlist(evidence_columns(layout$names)[c("status", "validation")])
  values <- printable(clean_text(table[[ncol(table)]]))
  if (width %in% c(found[["sample"]], which(layout$names %in% options$sample_column))) {
    sizes <- nchar(values)
    ends_in_part(values) || sizes[length(sizes)] < min(sizes[-length(sizes)], max(sizes, 1L))
  } else if (width %in% c(found[["filter"]], statuses)) {
    ends_in_part(values)
  } else {
    width %in% found[essential_columns] && values[length(values)] == ""
  }
}

# Whether the last value is the first part of an earlier one, and is not that of the row above.
ends_in_part <- function(values) {
  last <- values[length(values)]
  earlier <- values[-length(values)]
  is_usual <- last %in% if (last == "") earlier else utils::tail(earlier, 1L)
  !is_usual && any(startsWith(earlier, last) & earlier != last)
}
