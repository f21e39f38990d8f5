# COSMIC has signatures for a few genomes only. A catalog of any other records how often each
# context occurs in its genome, and human signatures are rescaled to that.

# An unrecognised genome is taken for pieces of a human one if it is small and has human names.
is_other_species <- function(genome) {
  has_human_names <- all(contig_keys(genome$name) %in% c(1:22, "X", "Y", "MT"))
  !is.null(genome) && (!has_human_names || sum(genome$length) > 1e8)
}

needs_own_contexts <- function(build) {
  !build %in% c(NA, names(cosmic_builds))
}

own_contexts <- function(genome, build, run, call) {
  if (!is.null(genome) && needs_own_contexts(build)) {
    contexts <- count_contexts(genome, NULL, genome_windows(genome), run, call)
    contexts[grepl("^[ACGT]{2,3}$", names(contexts))]
  }
}

# Evenly spaced windows, since reading a large genome takes seconds. NULL stands for all of it.
genome_windows <- function(genome, count = 1000L, width = 2000L) {
  total <- sum(genome$length)
  if (total <= count * width) {
    return(NULL)
  }
  places <- floor((seq_len(count) - 1) * total / count)
  offsets <- cumsum(genome$length) - genome$length
  contig <- findInterval(places, offsets)
  start <- places - offsets[contig] + 1
  list(chrom = genome$name[contig], start = start, end = pmin(start + width, genome$length[contig]))
}

is_of_other_species <- function(catalog) {
  !is.null(attr(catalog, "genome_contexts")) && needs_own_contexts(attr(catalog, "build"))
}

# The build of the bundled signatures that a catalog starts from.
reference_build <- function(catalog) {
  build <- attr(catalog, "build")
  if (is.na(build) || is_of_other_species(catalog)) "GRCh37" else build
}

# Signatures that state no build are left alone, since they may be the species' own.
rescale_to_species <- function(signatures, catalog, call) {
  is_stated <- !is.na(attr(signatures, "build") %||% NA) &&
    identical(attr(signatures, "territory"), "genome")
  human <- if (is_of_other_species(catalog) && is_stated) exome_table_for(signatures)[, "genome"]
  if (is.null(human)) {
    return(signatures)
  }
  contexts <- cbind(territory = attr(catalog, "genome_contexts")[names(human)], genome = human)
  structure(scale_profiles(signatures, contexts, call), build = attr(catalog, "build"))
}
