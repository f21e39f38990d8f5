# The two strands of genes differ in their bases, so equal rates do not give equal counts.

# The chance that a mutation in each of `channels` is on the transcribed strand if the rates are
# equal, as channels x samples. It is a half where the strands' bases are not known.
transcribed_chances <- function(catalog, channels) {
  contexts <- channel_contexts(channels)
  chances <- matrix(0.5, length(channels), ncol(catalog))
  for (columns in territory_columns(catalog)) {
    bases <- strand_bases(catalog[, columns[1], drop = FALSE])
    on <- function(strand) bases[paste0(strand, contexts)]
    chance <- on("T:") / (on("T:") + on("U:"))
    known <- which(chance > 0 & chance < 1)
    chances[known, columns] <- chance[known]
  }
  chances
}

strand_species <- c(
  GRCh37 = "human", GRCh38 = "human", T2T = "human", mm9 = "mouse", mm10 = "mouse", mm39 = "mouse"
)

# How often each context, such as "T:ACG" or "T:C", occurs in the genes of a catalog's territory.
strand_bases <- function(catalog) {
  opportunities <- attr(catalog, "opportunities")
  if (any(startsWith(rownames(opportunities) %||% "", "T:"))) {
    return(opportunities[, "territory"])
  }
  species <- strand_species[attr(catalog, "build")]
  if (!is.na(species)) bundled_genome_table("strand_bases")[[species]][[atlas_territory(catalog)]]
}
