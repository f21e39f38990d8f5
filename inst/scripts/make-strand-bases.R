# Makes inst/extdata/genomes/strand_bases.rds: how often each base and trinucleotide lies on each
# strand of the genes. Run it from the package's root, with sigsift installed.
# Usage: Rscript inst/scripts/make-strand-bases.R MSIGSPECTRA_FOLDER   The source of CRAN's 0.1.3
load(file.path(commandArgs(TRUE)[1], "data", "all.abundance.rda"))
species <- list(
  human = all.abundance$BSgenome.Hsapiens.UCSC.hg38,
  mouse = all.abundance$BSgenome.Mmusculus.UCSC.mm10
)

# The source counts the coding strand, which is the untranscribed one.
by_strand <- function(part) {
  contexts <- names(part$`96`)
  counts <- part$`192`[c(sigsift:::reverse_complement(contexts), contexts)]
  strands <- rep(c("T:", "U:"), each = 32)
  labels <- c(paste0(strands, contexts), paste0(strands, substr(contexts, 2, 2)))
  rowsum(as.double(c(counts, counts)), labels)[, 1]
}
tables <- lapply(species, function(parts) {
  list(genome = by_strand(parts$transcript), exome = by_strand(parts$exome))
})
saveRDS(tables, "inst/extdata/genomes/strand_bases.rds")
