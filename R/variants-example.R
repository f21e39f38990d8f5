#' Paths of the bundled example
#'
#' Simulated tumours on a simulated genome of 600,000 bases. They hold no real data.
#'
#' * `vcf`: a folder of tumour-normal VCFs with substitutions, doublets, indels and some records
#'   that fail a filter. `lung.vcf.gz` is mostly tobacco's SBS4, `breast.vcf.gz` has APOBEC's SBS2
#'   and SBS13, and `myeloma.vcf.gz` has melphalan's SBS99. SBS4 and SBS99 favour the transcribed
#'   strand.
#' * `relapse.vcf.gz`: a fourth patient's myeloma at diagnosis and at relapse, with reads, as
#'   Mutect2 writes a joint call. Only a subclone of the relapse has SBS99.
#' * `cohort.maf.gz` and `cohort.csv`: the substitutions of 90 tumours with the burdens of exomes,
#'   and their sample sheet. SBS1 and SBS5 rise with age, and smokers' lungs have SBS4.
#' * `genome.fa.gz` and `genes.bed`: the genome and its genes.
#' * `truth.tsv`: the shares of the COSMIC signatures that the tumours in `vcf` were drawn from.
#'
#' @param file Character: names of the files or folder above. `NULL` lists them.
#' @return The paths, or with no `file` the names.
#' @examples
#' sigsift_example()
#' read.delim(sigsift_example("truth.tsv"))
#' @export
sigsift_example <- function(file = NULL) {
  folder <- system.file("extdata", "example", package = "sigsift")
  if (is.null(file)) {
    return(list.files(folder))
  }
  vcfs <- list.files(file.path(folder, "vcf"))
  check_members(file, c(list.files(folder), vcfs), "example files")
  file.path(folder, ifelse(file %in% vcfs, file.path("vcf", file), file))
}
