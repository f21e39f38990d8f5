# Variants do not say what was sequenced, but their positions show it: an exome's or a panel's lie
# in exons. They do not show how much was sequenced, so this territory has no size.
exome_or_panel <- "exome or panel"

# The territory whose contexts a catalog or signatures have.
context_territory <- function(x) {
  territory <- attr(x, "territory", exact = TRUE) %||% "genome"
  if (territory == exome_or_panel) "exome" else territory
}

# The build that the positions are in. A genome of the user's own making may have any coordinates.
placed_build <- function(stated, setup, call) {
  setup$genome$build %||% tally_build(stated, setup, call)
}

# For each of `contigs`, a bit for every 512 bases that is set if they touch a protein-coding gene's
# exon; or NULL where that is not known. Made by inst/scripts/make-exons.R.
exon_maps <- function(contigs, build) {
  if (build %in% c("GRCh37", "GRCh38")) {
    maps <- bundled_genome_table(paste0("exons_", build))
    maps[match_contigs(contigs, names(maps))]
  }
}

# The part of the mutations that the maps call exonic. Real genomes have 3 to 20%, and real exomes
# from 55%, with the calls that lie off their targets, to 100%.
exonic_part <- c(genome = 0.1, exome = 0.6)

# Whether each sample's mutations are from an exome or a panel, given how many are `exonic` and how
# many `elsewhere`: the likeliest division of the samples. Few cohorts are mixed, so a sample with
# little evidence goes with the others.
are_exomes <- function(exonic, elsewhere) {
  log_odds <- exonic * diff(log(exonic_part)) + elsewhere * diff(log1p(-exonic_part))
  n <- length(log_odds)
  log_prior <- ifelse(0:n %in% c(0, n), 0, log(0.01) - lchoose(n, 0:n))
  exomes <- which.max(cumsum(c(0, sort(log_odds, decreasing = TRUE))) + log_prior) - 1L
  rank(-log_odds, ties.method = "min") <= exomes
}

# Each sample's territory.
found_territories <- function(tally) {
  is_exome <- are_exomes(tally$exonic, tally$elsewhere)
  if (any(is_exome)) {
    cli::cli_inform(c(
      "The variants of {some(colnames(tally$counts[[1L]])[is_exome])} lie in exons, so they are
       taken to be from an exome or a panel.",
      i = if (all(is_exome)) {
        "For the burden to count, give {.arg regions}, or {.code territory = \"exome\"}."
      } else {
        "The other samples are taken for genomes. If all are of one kind, state the
         {.arg territory}."
      }
    ), class = "sigsift_message_territory")
  }
  ifelse(is_exome, exome_or_panel, "genome")
}
