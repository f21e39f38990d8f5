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
    maps <- state$exons[[build]] %||% bundled_genome_table(paste0("exons_", build))
    state$exons[[build]] <- maps
    maps[match_contigs(contigs, names(maps))]
  }
}

# The part of the mutations that the maps call exonic. Real genomes have 3 to 20%, and real exomes
# from 55%, with the calls that lie off their targets, to 100%.
exonic_part <- c(genome = 0.1, exome = 0.6)

# Whether each sample's mutations are from an exome or a panel, given how many are `exonic` and how
# many `elsewhere`. A sample with too few to be sure goes with the others.
are_exomes <- function(exonic, elsewhere) {
  log_odds <- exonic * diff(log(exonic_part)) + elsewhere * diff(log1p(-exonic_part))
  sure <- log(1e6)
  of_cohort <- sum(pmin(pmax(log_odds, -sure), sure))
  unname(ifelse(abs(log_odds) > sure, log_odds > 0, of_cohort > log(20)))
}

# Each sample's territory, as with_territories() takes them.
found_territories <- function(tally) {
  is_exome <- are_exomes(tally$exonic, tally$elsewhere)
  if (any(is_exome)) {
    samples <- colnames(tally$counts[[1L]])[is_exome]
    cli::cli_inform(c(
      "The variants of {some(samples)} lie in exons, so they are taken to be from an exome or a
       panel.",
      i = "Its size is not known, so the burden is not used. Give {.arg regions}, or
           {.code territory = \"exome\"} for whole exomes."
    ), class = "sigsift_message_territory")
  }
  lapply(ifelse(is_exome, exome_or_panel, "genome"), function(territory) {
    list(territory = territory, opportunities = NULL)
  })
}
