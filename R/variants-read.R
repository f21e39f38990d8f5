#' Read somatic variants
#'
#' Reads the files that variant callers and portals write, as they are. [build_catalog()] takes
#' the same inputs and arguments directly, which is faster and needs less memory.
#'
#' @section Formats:
#' VCF (plain, gzip or bgzip) and BCF need no index. MAF, cBioPortal, ICGC, ANNOVAR, VarScan and
#' other tables, also in a workbook, need columns for the chromosome, position, reference and
#' alternative allele. They are found by name: a MAF's, ICGC's, or such as `sample`, `chrom`, `pos`,
#' `ref` and `alt`. A table without a sample column is one sample, unless another column looks as if
#' it named samples, which is an error.
#'
#' A MAF's tumour allele is `Tumor_Seq_Allele2`, or `Tumor_Seq_Allele1` if only that differs from
#' the reference. An insertion written as `-` follows its position, so that of an ICGC insertion is
#' lowered by one.
#'
#' Only local files are opened, and nothing is written beside them. Pipes, bzip2 and xz are refused.
#' A truncated file is an error. A plain file that was cut exactly at the end of a line, or inside a
#' last number, cannot be told from a whole one.
#'
#' @section Which column is the tumour:
#' * A lone column is the tumour's, unless `normal` or the header names it as the normal.
#' * Of several, the tumour's is named by `tumour` or `normal`; else by the header
#'   (`##tumor_sample`, `##normal_sample`, `##PEDIGREE`, DRAGEN's `--RGSM-tumor`) or VarDict's
#'   suffix `-match`; else by its own name, such as `TUMOR` (DNA before RNA).
#' * Two columns that none of this tells apart are an error. Three or more are each a sample.
#'
#' A file with one tumour is named by the file, less its known extensions. Several tumours in one
#' file are named by their columns, and so are those of a `VCF` or `VRanges` object. `VRanges` have
#' lost their file's header, so they may need `tumour` where the file does not.
#'
#' @section Which alleles a sample has:
#' One rule serves every format. An allele is left out, and counted in [dropped()], if
#' * it failed a filter: FILTER, the sample's `FT`, or Mutect2's `AS_FilterStatus`;
#' * the tumour's genotype lacks it or is not called, in a file where some genotype has an ALT.
#'   In a file where none has, as SAGE and Pindel write them, genotypes are ignored;
#' * no read of the tumour shows it, in a file that counts reads;
#' * the normal's genotype has it, or a normal without a genotype shows it in 30% of its reads and
#'   at least four;
#' * the file calls it germline, LOH, an RNA edit or refuted: in `SS`, `STATUS`, `GermlineStatus`,
#'   or a table's mutation, somatic, validation or verification status;
#' * other records are marked `SOMATIC` and this one is not, or its `Mutation_Status` is `None`
#'   where others are `Somatic`;
#' * it is a structural variant (`SVTYPE`).
#'
#' In a joint call of several tumours, Mutect2 gives all of them the genotype `0/1`, and some
#' callers give no genotype. An allele then belongs to the tumour with the most reads of it, and to
#' each other tumour that has more than sequencing errors would give (1 in 1,000 reads, p < 0.01).
#' That takes two reads at a depth of 30, and five at a depth of 1,000.
#'
#' @section Reads:
#' `vaf` is the caller's own allele fraction where it states one. Otherwise it is the allele's share
#' of the reads that are counted for REF and ALT. `depth` is the stated depth, or else that sum.
#'
#' | Source | `reads` | `vaf` |
#' |---|---|---|
#' | Mutect2, DRAGEN, SAGE, ClairS, VarDict, RADIA | `AD` | `AF` |
#' | DeepSomatic; VarScan; MuSE | `AD` | `VAF`; `FREQ`; from the reads |
#' | Strelka | The first tier of `AU` to `TU`, or of `TIR` | From the reads |
#' | CaVEMan | `FAZ` to `RTZ` | `PM` |
#' | cgpPindel | `FC` of `FD`, else `PU` + `NU` of `PR` + `NR` | From the reads |
#' | Ion Torrent; freebayes; Platypus | `FAO`; `AO`; `NV` | `AF`, else from the reads |
#' | LoFreq; PCAWG | INFO's `DP4`; `t_alt_count` | INFO's `AF`; `VAF` |
#' | Tables | Such as `t_alt_count` or `reads` | Such as `vaf`, also in percent |
#'
#' A filter on reads is an error for a sample that has no such values. Where only some of its
#' alleles lack them, those are left out.
#'
#' `max_population` takes the largest annotated frequency: of gnomAD or ExAC under their usual
#' names (such as `gnomAD_AF`), `MAX_AF`, `GND_FREQ`, or Mutect2's `POPAF`. They may be INFO fields,
#' parts of VEP's `CSQ`, or columns of a table. An allele without a frequency is kept, and a file
#' without any such field is an error.
#'
#' @param files Paths of files, or of folders whose VCF, BCF and MAF files are read. Also a data
#'   frame, a `VCF` object, `GRanges`, `VRanges`, or a `GRangesList` with an element for each
#'   sample.
#' @param ... Must be empty.
#' @param sample_names A character vector with a name for each file, or `NA` to keep its own. By
#'   default the names of `files`. Files that are named alike, such as an SNV and an indel file,
#'   make one sample.
#' @param tumour,normal Character: names of VCF columns. Each file uses those that it has.
#' @param by_genotype `TRUE` makes every VCF column a sample with the alleles in its genotype.
#'   `FALSE` ignores a lone column and counts every record, for a file whose one column is a
#'   control's. `NULL` follows the rules below.
#' @param admit Character: FILTER values to accept besides `PASS` and `.`, such as MuSE's
#'   `"Tier1"`. `TRUE` accepts all, and also Mutect2's calls before FilterMutectCalls.
#' @param min_vaf,min_depth,min_reads Numbers: the smallest allele fraction (from 0 to 1), depth,
#'   and count of reads with the allele. `NULL` sets no limit. Each record is judged by itself, so
#'   a doublet that is written as two can lose one, and the other then counts as a substitution.
#' @param max_population A number from 0 to 1: the largest frequency in the population, such as
#'   0.0001. It removes common germline variants from calls without a normal.
#' @param sample_column The name of the table's column that holds the sample, such as a clone or
#'   branch. Several names are joined, as in `c("patient", "branch")`. A catalog keeps them as its
#'   sample data, so that `groups = "patient"` works in a fit.
#' @param keep_columns Character: further columns of tables, or INFO fields of VCFs, to keep. A
#'   catalog keeps as sample data those with one value in each sample.
#' @param combine `TRUE` joins samples of the same name in different files, as when a cohort has a
#'   file for each chromosome. By default that is an error.
#' @param threads The number of threads; by default all available cores.
#' @return A data frame with one row for each allele of each sample: `sample`, `chrom`, `pos`, `ref`
#'   and `alt`; the numbers `vaf`, `depth` and `reads`, where the input has them; `haplotype`, where
#'   it phases alleles apart; and any kept columns. Alleles are as written, in upper case.
#'   [dropped()] tells what was left out.
#' @seealso [split_variants()]
#' @examples
#' variants <- read_variants(sigsift_example("vcf"))
#' head(variants)
#' dropped(variants)
#'
#' head(read_variants(sigsift_example("relapse.vcf.gz"), min_vaf = 0.1))
#' @export
read_variants <- function(files, ..., sample_names = NULL, tumour = NULL, normal = NULL,
                          by_genotype = NULL, admit = character(), min_vaf = NULL, min_depth = NULL,
                          min_reads = NULL, max_population = NULL, sample_column = NULL,
                          keep_columns = NULL, combine = FALSE, threads = NULL) {
  rlang::check_dots_empty()
  call <- environment()
  options <- reading_options(mget(reading_arguments(), call), call)
  options$keeps_support <- TRUE
  input <- load_variants(files, options, new_run(threads, "Reading variants"), call)
  on.exit(release_variants_cpp(input$sets))

  variants <- data.table::rbindlist(lapply(input$sets, variant_frame), fill = TRUE)
  own <- intersect(c(variant_columns, call_columns), names(variants))
  data.table::setcolorder(variants, own)
  repeated <- data.table::rowidv(variants, setdiff(names(variants), call_columns)) > 1L
  sample <- match(levels(variants$sample), input$samples)[variants$sample]
  tally <- function(rows) tabulate(sample[rows], length(input$samples))
  ledger <- tidy_ledger(list(
    input$ledger,
    ledger_rows(input$samples, drop_reason("duplicate"), tally(repeated)),
    ledger_rows(input$samples, "counted", tally(!repeated))
  ), input$samples)
  inform_dropped(list(Kept = ledger), input$notes)
  variants <- if (any(repeated)) lapply(variants, `[`, which(!repeated)) else as.list(variants)
  texts <- setdiff(variant_columns, "pos")
  variants[texts] <- lapply(variants[texts], as.character)
  structure(
    list2DF(variants),
    dropped = ledger, build = if (length(input$builds) > 0L) input$builds,
    sample_data = if (is.data.frame(files)) attr(files, "sample_data")
  )
}

# What read_variants() adds to `variant_columns`, where the input has it.
call_columns <- c("vaf", "depth", "reads", "haplotype")

reading_arguments <- function() {
  setdiff(names(formals(read_variants)), c("files", "...", "threads"))
}

# The checked options of read_variants(), with its defaults for those not in the list `given`.
reading_options <- function(given, call) {
  options <- lapply(formals(read_variants)[reading_arguments()], eval)
  unknown <- setdiff(rlang::names2(given), names(options))
  if (length(unknown) > 0L) {
    abort_input(c(
      "Unknown or unnamed arguments: {some(unknown)}.",
      i = "Those for reading variants are {.arg {names(options)}}."
    ), call)
  }
  options[names(given)] <- given
  if (!is.null(options$by_genotype)) check_flag(options$by_genotype, "by_genotype", call)
  check_limits(options, call)
  check_flag(options$combine, "combine", call)
  options$admit <- options$admit %||% character()
  texts <- c("tumour", "normal", "sample_column", "keep_columns")
  for (name in c(texts, if (!rlang::is_bool(options$admit)) "admit")) {
    if (!is.character(options[[name]] %||% "") || anyNA(options[[name]])) {
      abort_input("{.arg {name}} must be a character vector without NA.", call)
    }
    if (!is.null(options[[name]])) options[[name]] <- as_utf8(options[[name]])
  }
  if (isTRUE(options$by_genotype) && length(c(options$tumour, options$normal)) > 0L) {
    abort_input("Give {.arg by_genotype} or {.arg tumour} and {.arg normal}, not both.", call)
  }
  c(options, keeps_support = FALSE)
}

check_limits <- function(options, call) {
  largest <- c(min_vaf = 1, min_depth = Inf, min_reads = Inf, max_population = 1)
  for (name in names(Filter(Negate(is.null), options[names(largest)]))) {
    check_number(options[[name]], 0, largest[[name]], arg = name, call = call)
  }
}

# The standard columns of text come as factors, which are faster to join and to compare.
variant_frame <- function(set) {
  columns <- Filter(Negate(is.null), variant_columns_cpp(set$pointer))
  columns$sample <- structure(columns$sample, levels = set$samples, class = "factor")
  # A kept column such as `vaf` has been read already.
  c(columns, set$kept[!names(set$kept) %in% names(columns)])
}
