#' Count variants into a catalog
#'
#' Counts each sample's mutations by channel. Several types come from one pass over the input.
#'
#' @section Rules:
#' Every REF is checked against the genome. A few that differ are dropped. If over 5% of a
#' sample's or the cohort's differ, and that is clearly more than 2% (binomial p < 0.0001), the
#' genome is taken to be of the wrong build, which is an error. So is a `##contig` length or an
#' `NCBI_Build` that contradicts the genome. `1` matches `chr1`, and `M` matches `MT`. Alleles are
#' trimmed, indels are left-aligned, and a mutation counts once for each sample.
#'
#' Two adjacent substitutions are a doublet, whether they are one record or two, unless the file
#' phases them to different haplotypes. A run of three or more is neither a doublet nor single
#' substitutions.
#'
#' The strand is that of the pyrimidine of the mutated pair: `T` (transcribed) if it is on a
#' gene's template strand, `U` on the coding strand, `B` where genes lie on both, and `N` outside
#' genes. SBS24 and SBS384 have all four, SBS192 has `T` and `U`, and SBS288 gives half of `B`,
#' rounded down, to `U` and the rest to `T`, as SigProfiler does.
#'
#' @section Exomes and panels:
#' Give the `regions` that were sequenced, if you have them. Without them or a `territory`, the
#' variants' positions decide, provided that they are known to be in GRCh37 or GRCh38: from the
#' `genome`, or without one from `build` or the file. A sample of which about a third or more lie in
#' exons gets the territory `"exome or panel"`, with a message. One with little evidence, such as
#' three exonic variants among many genomes, goes with the others in the call. Such a catalog is
#' fitted as an exome is, but its size is not known, so its burden is no evidence and it has no
#' rates per megabase. [as_catalog()] can add the `megabases`, or state each sample's `territory`.
#' In any other build, the variants are taken to be from a whole genome.
#'
#' @section Genomes:
#' A FASTA file with its `.fai` index (and `.gzi`, if bgzip), or a 2bit file, is read only where
#' the variants lie. Without an index, the file is first read through, once in an R session; a
#' compressed one is then unpacked into [tempdir()]. Contigs can have up to 2^31 bases.
#'
#' A genome of no known build is taken for another species', and gets the build `"other"`, unless it
#' is at most 100 million bases of contigs that are named as human chromosomes. Its contexts are
#' then counted, in 2 million bases of evenly spaced windows, and a fit rescales human signatures to
#' them and does not use the atlas. Signatures that state no build stay as they are. For a human
#' genome of your own making, give `build`.
#'
#' @param variants Paths of VCF, BCF, MAF or table files or of folders, a data frame such as
#'   [read_variants()] gives, a `VCF` object, `GRanges`, `VRanges` or a `GRangesList`.
#' @param genome The path of a FASTA (plain, gzip or bgzip) or 2bit file, a `BSgenome` or its
#'   package's name, or a `DNAStringSet`. SBS6, SBS24 and DBS78 can do without, but then REF is not
#'   checked.
#' @param type One or more of `"SBS6"`, `"SBS24"`, `"SBS96"`, `"SBS192"`, `"SBS288"`, `"SBS384"`,
#'   `"SBS1536"`, `"DBS78"` and `"ID83"`.
#' @param genes For the stranded types: the path of a GTF, GFF or BED file, a data frame (`chrom`,
#'   `start`, `end`, `strand`), `GRanges` or a `TxDb`. Of a GTF, GFF or `TxDb` the protein-coding
#'   transcripts are used, if it marks any. By default, or given as `"GRCh37"`, `"GRCh38"` or
#'   `"mm10"`, the bundled GENCODE transcripts of the build. The catalog's attribute `annotation`
#'   names the source.
#' @param regions The exome or panel: the path of a BED file or interval list, a data frame
#'   (`chrom`, `start`, `end`, counted from 1) or `GRanges`. Only variants inside count. The catalog
#'   records the regions' opportunities (see [count_opportunities()]), and fits rescale the
#'   signatures to them.
#' @param adjacent `"merge"` keeps doublets and longer runs out of the SBS types. `"split"` counts
#'   each of their bases there, as SigProfiler and mmsig do. DBS78 is the same either way.
#' @param ... Arguments of [read_variants()], such as `tumour`, `min_vaf` or `sample_column`.
#' @param build The name of the genome's build. GRCh37, GRCh38, T2T, mm9, mm10, mm39 and rn6 are
#'   recognised from the lengths of the contigs. Failing that, the build that the variants state
#'   is recorded. It chooses the default genes and signatures.
#' @param territory `"genome"`, `"exome"` or `"exome or panel"`, to state what was sequenced where
#'   there are no `regions`. Every variant counts. `NULL` lets their positions decide.
#' @param BPPARAM A BiocParallel parameter, to share the work out; see [sigsift_workers].
#' @inheritParams read_variants
#' @return A catalog: a matrix of channels by samples. For several types, a named list of them.
#'   [dropped()] accounts for the alleles that were not counted.
#' @examples
#' catalog <- build_catalog(sigsift_example("vcf"), sigsift_example("genome.fa.gz"))
#' catalog
#'
#' catalogs <- build_catalog(
#'   sigsift_example("vcf"), sigsift_example("genome.fa.gz"),
#'   type = c("SBS192", "DBS78", "ID83"), genes = sigsift_example("genes.bed")
#' )
#' dropped(catalogs$ID83)
#' @export
build_catalog <- function(variants, genome = NULL, type = "SBS96", genes = NULL, regions = NULL,
                          adjacent = c("merge", "split"), ..., build = NULL, territory = NULL,
                          threads = NULL, BPPARAM = NULL) { # nolint: object_name_linter.
  call <- environment()
  workers <- new_workers(BPPARAM, threads)
  setup <- catalog_setup(genome, type, genes, regions, adjacent, build, call)
  setup$territory <- stated_territory(territory, regions, call)
  run <- new_run(threads, "Counting variants")
  options <- reading_options(list(...), call)
  tally <- count_on_workers(variants, genome, setup, options, workers, run, call)
  finish_catalogs(tally, setup, run, call)
}

# For a data frame of variants, the channel of each row under the rules of build_catalog(), or NA
# if it is not counted in `type`. A row that counts twice, such as a split doublet, has its first.
variant_channels <- function(variants, genome, type, genes = NULL, regions = NULL,
                             adjacent = "merge", ..., build = NULL, threads = NULL,
                             call = caller_env()) {
  check_string(type, call = call)
  setup <- catalog_setup(genome, type, genes, regions, adjacent, build, call)
  run <- new_run(threads, "Classifying variants")
  tally <- count_variants(variants, setup, reading_options(list(...), call), run, call, TRUE)
  check_genome_fits(tally, setup$build, call)
  counted <- rev(which(tally$outcomes >= 0L))
  labels <- rownames(tally$counts[[1L]])[tally$outcomes[counted] + 1L]
  if (shares_both_strands(type_entry(type)$strands)) {
    both <- which(startsWith(labels, "B"))
    turn <- data.table::rowid(tally$sample[counted[both]], labels[both])
    substr(labels[both], 1L, 1L) <- c("U", "T")[turn %% 2L + 1L]
  }
  replace(rep(NA_character_, nrow(variants)), tally$rows[counted], labels)
}

# Everything but the variants, checked and loaded.
catalog_setup <- function(genome, type, genes, regions, adjacent, build, call) {
  if (length(type) == 0L) abort_input("{.arg type} must name a catalog type.", call)
  type <- unique(check_members(type, types_with("classifier"), "catalog types", call = call))
  if (identical(adjacent, c("merge", "split"))) adjacent <- "merge"
  check_string(adjacent, call = call)
  check_members(adjacent, c("merge", "split"), "rules", call = call)
  targets <- lapply(type, function(type) type_entry(type_entry(type)$counted_as %||% type))
  needs_genome <- type[type_fact(type, "flank") > 0L]
  if (is.null(genome) && length(needs_genome) > 0L) {
    abort_input("{needs_genome} need{?s/} a {.arg genome}: FASTA, 2bit or a BSgenome.", call)
  }
  if (is.null(genome) && !is.null(regions)) {
    abort_input("{.arg regions} need a {.arg genome}, to count their opportunities.", call)
  }
  if (!is.null(genome)) genome <- open_genome(genome, call)
  build <- agreed_build(genome, genes, build, call)
  stranded <- type %in% types_with("strands")
  list(
    type = type, targets = targets, stranded = stranded, adjacent = adjacent,
    genome = genome, build = build, genes = if (any(stranded)) load_genes(genes, build, call),
    regions = if (!is.null(regions)) load_ranges(regions, "regions", call)
  )
}

# NULL if the variants' positions are to decide.
stated_territory <- function(territory, regions, call) {
  if (is.null(territory)) {
    return(if (!is.null(regions)) "regions")
  }
  if (!is.null(regions)) abort_input("Give {.arg regions} or {.arg territory}, not both.", call)
  check_bundled_territory(check_string(territory, call = call), call)
}

agreed_build <- function(genome, genes, build, call) {
  if (!is.null(build)) build <- standard_build(check_string(build, call = call))
  builds <- stats::na.omit(c(genome = genome$build, genes = gene_build(genes), build = build))
  if (length(unique(builds)) > 1L) {
    abort_input("The builds disagree: {paste0('`', names(builds), '` is ', builds)}.", call)
  }
  if (length(builds) > 0L) builds[[1L]] else NA_character_
}

finish_catalogs <- function(tally, setup, run, call) {
  check_genome_fits(tally, setup$build, call)
  opportunities <- if (!is.null(setup$regions)) {
    territory_opportunities(setup$regions, setup$genome, setup$genes, run, call)
  }
  build <- tally_build(tally$builds, setup, call)
  if (is.na(build) && is_other_species(setup$genome)) build <- "other"
  contexts <- own_contexts(setup$genome, build, run, call)
  regions <- ranges_fingerprint(setup$regions)
  inform_dropped(stats::setNames(tally$ledgers, paste(setup$type, "counts")), tally$notes)
  found <- if (is.null(setup$territory)) found_territories(tally)
  catalogs <- Map(function(type, counts, ledger, stranded) {
    catalog <- new_catalog(
      counts,
      build = build, sample_data = tally_sample_data(tally),
      territory = setup$territory %||% "genome",
      opportunities = if (stranded) opportunities else without_strands(opportunities),
      dropped = ledger, annotation = if (stranded) attr(setup$genes, "annotation")
    )
    catalog <- with_named_territories(catalog, found)
    attr(catalog, "genome_contexts") <- contexts
    # For attribute_variants(), which has to count in the same way.
    attr(catalog, "counting") <- list(
      adjacent = if (type_entry(type)$classifier == "substitution") setup$adjacent,
      regions = regions
    )
    if (is.null(type_entry(type)$counted_as)) catalog else collapse_channels(catalog, type)
  }, setup$type, tally$counts, tally$ledgers, setup$stranded)
  if (length(catalogs) == 1L) catalogs[[1L]] else catalogs
}
