# COSMIC also publishes its signatures for the exome, in files that do not say so.

exome_to_genome <- function() {
  `colnames<-`(bundled_genome_table("human_exome"), c("genome", "territory"))
}

# Whether the profiles are COSMIC's as they look on an exome, rather than on the genome.
are_exome_profiles <- function(signatures) {
  type <- type_of(signatures)
  if (!type_entry(type)$in_cosmic || !type_entry(type)$has_exome_table) {
    return(FALSE)
  }
  on_genome <- bundled_cosmic(type, NULL, "GRCh37", NULL)
  on_exome <- scale_profiles(on_genome, bundled_genome_table("human_exome"), NULL)
  own <- sqrt(plain_matrix(signatures)[rownames(on_genome), , drop = FALSE])
  distance_to <- function(known) {
    sqrt(pmax(2 - 2 * apply(crossprod(own, sqrt(plain_matrix(known))), 1L, max), 0))
  }
  distances <- cbind(genome = distance_to(on_genome), exome = distance_to(on_exome))
  # Only profiles that are clearly nearer to one count: a few peaks look much the same on both.
  votes <- colSums(distances < same_profile_distance & 1.5 * distances < distances[, 2:1])
  votes[["exome"]] > max(votes[["genome"]], ncol(own) / 4)
}
