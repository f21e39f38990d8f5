# Makes the maps of exons (see R/catalog-exons.R) from the CRAN package enshuman.
# Usage, from the package's root: Rscript inst/scripts/make-exons.R
bin <- 512L # ExonMap::kBinBases in src/genome/intervals.h
tables <- list(GRCh37 = enshuman::hg37, GRCh38 = enshuman::hg38)

for (build in names(tables)) {
  genes <- as.data.frame(tables[[build]])
  genes <- genes[genes$biotype == "protein_coding" & genes$chrom %in% c(1:22, "X", "Y"), ]
  maps <- lapply(split(genes, genes$chrom), function(genes) {
    bins <- function(positions) (as.integer(unlist(strsplit(positions, ","))) - 1L) %/% bin + 1L
    first <- bins(genes$exon_chromstart)
    touched <- sequence(bins(genes$exon_chromend) - first + 1L, first)
    packBits(replace(logical(8 * ceiling(max(touched) / 8)), touched, TRUE))
  })
  saveRDS(maps, file.path("inst/extdata/genomes", paste0("exons_", build, ".rds")))
}
