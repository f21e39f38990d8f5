# Cataloguing speed and memory, on inputs that are generated in a temporary folder (4 GB).
# From the package's root: Rscript inst/bench/variants.R [small]. "small" skips the 3 GB genome.
source("inst/bench/common.R")
set.seed(1)
folder <- tempfile("bench")
dir.create(folder)
bases <- c("A", "C", "G", "T")
width <- 60L

# Every contig repeats one random block, so that REF is known without holding the genome.
block <- sample(4L, 1e5 * width, replace = TRUE)
base_at <- function(pos) block[(pos - 1L) %% length(block) + 1L]

write_genome <- function(name, contigs, blocks) {
  path <- file.path(folder, name)
  bytes <- c(rbind(matrix(charToRaw("ACGT")[block], width), charToRaw("\n")))
  connection <- file(path, "wb")
  titles <- paste0(">chr", seq_len(contigs), "\n")
  for (title in titles) {
    writeBin(charToRaw(title), connection)
    for (i in seq_len(blocks)) writeBin(bytes, connection)
  }
  close(connection)
  size <- blocks * length(block)
  offsets <- cumsum(nchar(titles)) + (seq_len(contigs) - 1) * blocks * length(bytes)
  index <- sprintf("chr%d\t%.0f\t%.0f\t%d\t%d", seq_len(contigs), size, offsets, width, width + 1L)
  writeLines(index, paste0(path, ".fai"))
  list(path = path, contigs = contigs, size = size)
}

random_variants <- function(genome, samples, each, indels = FALSE) {
  count <- samples * each
  pos <- 10L + sample.int(genome$size - 20L, count, replace = TRUE)
  ref <- bases[base_at(pos)]
  alt <- bases[(base_at(pos) + sample(0:2, count, replace = TRUE)) %% 4L + 1L]
  if (indels) {
    longer <- paste0(ref, bases[base_at(pos + 1L)])
    longer <- ifelse(runif(count) < 0.3, paste0(longer, bases[base_at(pos + 2L)]), longer)
    deletion <- runif(count) < 0.5
    alt <- ifelse(deletion, ref, longer)
    ref <- ifelse(deletion, longer, ref)
  }
  variants <- data.table::data.table(
    sample = rep(sprintf("S%03d", seq_len(samples)), each = each),
    chrom = paste0("chr", seq_len(genome$contigs))[sample.int(genome$contigs, count, TRUE)],
    pos = pos, ref = ref, alt = alt
  )
  data.table::setorderv(variants, c("chrom", "pos"))
}

# `genotypes` is a named list of sample columns.
write_vcf <- function(variants, path, genome, genotypes = NULL, format = "GT") {
  if (!is.null(genotypes)) genotypes <- c(list(FORMAT = format), genotypes)
  fixed <- c("#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO")
  writeLines(c(
    "##fileformat=VCFv4.2",
    sprintf("##contig=<ID=chr%d,length=%.0f>", seq_len(genome$contigs), genome$size),
    "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype\">",
    "##FORMAT=<ID=AD,Number=R,Type=Integer,Description=\"Reads\">",
    paste(c(fixed, names(genotypes)), collapse = "\t")
  ), path)
  columns <- c(
    list(variants$chrom, variants$pos, ".", variants$ref, variants$alt, ".", "PASS", "."), genotypes
  )
  data.table::fwrite(data.table::as.data.table(unname(columns)), path, sep = "\t", append = TRUE)
  path
}

write_vcfs <- function(variants, name, genome, genotypes = NULL) {
  dir.create(file.path(folder, name))
  parts <- split(variants, by = "sample")
  paths <- file.path(folder, name, paste0(names(parts), ".vcf"))
  unlist(Map(write_vcf, parts, paths, list(genome), list(genotypes)), use.names = FALSE)
}

catalog_of <- function(files, genome, type = "SBS96", threads = 1, ...) {
  suppressMessages(
    build_catalog(files, genome$path, type, adjacent = "split", ..., threads = threads)
  )
}

time_catalog <- function(work, ...) {
  arguments <- list(...)
  report_time(work, seconds(function() do.call(catalog_of, arguments)))
}

# The route that MutationalPatterns and others take.
bioconductor_catalog <- function(files, genome, min_vaf = NULL) {
  sequence <- Biostrings::readDNAStringSet(genome$path)
  channels <- rownames(cosmic_signatures())
  vapply(files, function(file) {
    vcf <- VariantAnnotation::readVcf(file)
    calls <- SummarizedExperiment::rowRanges(vcf)
    if (!is.null(min_vaf)) {
      reads <- matrix(unlist(VariantAnnotation::geno(vcf)$AD[, "TUMOR"], use.names = FALSE), 2)
      calls <- calls[reads[2, ] / colSums(reads) >= min_vaf]
    }
    context <- BSgenome::getSeq(sequence, calls + 1L)
    alt <- unlist(calls$ALT)
    flip <- as.character(calls$REF) %in% c("A", "G")
    context[flip] <- Biostrings::reverseComplement(context[flip])
    alt[flip] <- Biostrings::complement(alt[flip])
    context <- as.character(context)
    labels <- paste0(
      substr(context, 1, 1), "[", substr(context, 2, 2), ">", as.character(alt), "]",
      substr(context, 3, 3)
    )
    distinct <- !duplicated(names(calls))
    stats::setNames(tabulate(match(labels[distinct], channels), 96L), channels)
  }, numeric(96))
}

compare_routes <- function(work, files, genome, ...) {
  arguments <- list(files, genome, ...)
  ours <- seconds(function() do.call(catalog_of, arguments))
  invisible(bioconductor_catalog(files[1], genome, ...))
  theirs <- system.time(reference <- bioconductor_catalog(files, genome, ...))[["elapsed"]]
  stopifnot(all(as.matrix(do.call(catalog_of, arguments))[rownames(reference), ] == reference))
  report_speed(work, ours, "VariantAnnotation and getSeq", theirs, 120, 300)
}

# Growth of the peak resident memory in a new R process, on Linux.
report_memory <- function(work, files, genome) {
  cat(work, ", first call: ", sep = "", in_new_process(c(
    paste("files <-", deparse1(files)), paste("genome <-", deparse1(genome$path)),
    "before <- peak_megabytes()",
    "time <- system.time(suppressMessages(build_catalog(files, genome, threads = 1)))",
    "cat(sprintf('%.0f ms, %.0f MB more memory', 1000 * time[[3]], peak_megabytes() - before))"
  )), "\n")
}

genome <- write_genome("small.fa", contigs = 4, blocks = 2)
snvs <- random_variants(genome, 100, 1e4)
files <- write_vcfs(snvs, "snvs", genome)
compare_routes("VCF to SBS96, a million SNVs in 100 files", files, genome)
with_reads <- vapply(split(snvs, by = "sample"), function(variants) {
  reads <- 1L + stats::rbinom(nrow(variants), 60, stats::runif(nrow(variants), 0, 0.5))
  genotypes <- list(NORMAL = "0/0:40,0", TUMOR = sprintf("0/1:%d,%d", 61L - reads, reads))
  path <- file.path(folder, paste0(variants$sample[1], ".vcf"))
  write_vcf(variants, path, genome, genotypes, "GT:AD")
}, "", USE.NAMES = FALSE)
compare_routes("The same with a normal, reads and `min_vaf`", with_reads, genome, min_vaf = 0.1)
time_catalog("Without reads, on two threads", files, genome, threads = 2)
time_catalog("A tenth of the files", files[1:10], genome)
time_catalog("Four types at once", files, genome, c("SBS96", "SBS1536", "DBS78", "ID83"))

paired <- write_vcfs(snvs, "paired", genome, list(NORMAL = "0/0", TUMOR = "0/1"))
time_catalog("Tumour-normal VCFs", paired, genome)
time_catalog("bgzip VCFs", vapply(files, Rsamtools::bgzip, "", USE.NAMES = FALSE), genome)
if (nzchar(Sys.which("bcftools"))) {
  binary <- sub("vcf$", "bcf", with_reads)
  Map(system2, "bcftools", paste("view -Ob", shQuote(with_reads)), stdout = binary)
  time_catalog("BCFs with a normal, reads and `min_vaf`", binary, genome, min_vaf = 0.1)
}
report_time("read_variants() of VCFs with reads", seconds(function() {
  suppressMessages(read_variants(with_reads, threads = 1))
}))

maf <- file.path(folder, "cohort.maf")
data.table::fwrite(sep = "\t", file = maf, data.table::data.table(
  Hugo_Symbol = "Unknown", Chromosome = snvs$chrom, Start_Position = snvs$pos,
  End_Position = snvs$pos, Variant_Type = "SNP", Reference_Allele = snvs$ref,
  Tumor_Seq_Allele1 = snvs$ref, Tumor_Seq_Allele2 = snvs$alt, Tumor_Sample_Barcode = snvs$sample
))
time_catalog("A million SNVs in one MAF", maf, genome)
time_catalog("A million SNVs in a data frame", as.data.frame(snvs), genome)

indels <- write_vcfs(random_variants(genome, 100, 1e4, indels = TRUE), "indels", genome)
time_catalog("A million indels in 100 files, ID83", indels, genome, "ID83")

samples <- stats::setNames(nm = unique(snvs$sample))
genotypes <- lapply(samples, function(name) factor(snvs$sample == name, labels = c("0/0", "0/1")))
cohort <- write_vcf(snvs, file.path(folder, "cohort.vcf"), genome, genotypes)
time_catalog("A million SNVs in one VCF of 100 samples", cohort, genome)

if (!"small" %in% commandArgs(TRUE)) {
  genome <- write_genome("large.fa", contigs = 20, blocks = 25)
  files <- write_vcfs(random_variants(genome, 100, 1e4), "large", genome)
  time_catalog("3 GB genome, one sample of 10,000 SNVs (must: under 1,000 ms)", files[1], genome)
  time_catalog("3 GB genome, a million SNVs in 100 files", files, genome)
  time_catalog("The same on two threads", files, genome, threads = 2)
  if (file.exists("/proc/self/status")) {
    report_memory("3 GB genome of 150 MB contigs, one sample", files[1], genome)
    report_memory("3 GB genome of 150 MB contigs, 100 files", files, genome)
  }
  panel <- data.frame(chrom = "chr1", start = 1, end = 1e6)
  time <- system.time(count_opportunities(panel, genome$path, threads = 1))[["elapsed"]]
  cat(sprintf("3 GB genome, counting its contexts once for `regions`: %.1f s\n", time))
}
unlink(folder, recursive = TRUE)
