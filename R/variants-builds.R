# Whether the variants and the genome are of one build.

# The build of each contig whose name and length are those of a known one.
builds_of_contigs <- function(contigs) {
  if (length(contigs$name) == 0L) {
    return(character())
  }
  known <- bundled_genome_table("contig_lengths")
  keys <- paste(contig_keys(contigs$name), as_text(contigs$length))
  found <- paste(known$chrom, known$length) %in% keys
  # Contigs under other names, such as RefSeq's, are recognised if three lengths match.
  if (!any(found) && sum(known$length %in% contigs$length) >= 3L) {
    found <- known$length %in% contigs$length
  }
  as.character(known$build[found])
}

recognise_build <- function(names, lengths) {
  builds <- builds_of_contigs(list(name = names, length = lengths))
  if (length(builds) > 0L) names(which.max(table(builds))) else NA_character_
}

# The `name` and `length` of each contig that has variants and a length in its header, with the
# number of its `set`. hg19 and GRCh37 differ in their mitochondria alone, so those are left out.
stated_contigs <- function(sets) {
  lengths <- lapply(sets, function(set) set$facts$contig_lengths)
  name <- as.character(unlist(lapply(sets[lengths(lengths) > 0L], `[[`, "contigs")))
  set <- rep(seq_along(sets), lengths(lengths))
  contigs <- list(name = name, length = unlist(lengths), set = set)
  lapply(contigs, `[`, which(contigs$length > 0 & by_distinct(name, contig_keys) != "MT"))
}

check_stated_genome <- function(sets, genome, call) {
  if (is.null(genome)) {
    return()
  }
  refuse <- function(set, builds, evidence) {
    abort_input(c(
      "The variants in {set$what} are of another build than the genome.",
      x = "{evidence}",
      i = "They seem to be of {c(builds, 'an unknown build')[1L]}, and the genome of
           {c(stats::na.omit(genome$build), 'an unknown build')[1L]}.",
      i = "Give the genome that they were called on. If they were lifted over, correct what the file
           states."
    ), call)
  }
  stated <- stated_contigs(sets)
  actual <- genome$length[match_contigs(stated$name, genome$name)]
  wrong <- which(stated$length != actual)[1L]
  if (!is.na(wrong)) {
    set <- sets[[stated$set[wrong]]]
    refuse(set, builds_of_contigs(stated_contigs(list(set))), sprintf(
      "Its contig %s has %s bases, and the genome's %s.", some(stated$name[wrong]),
      format_count(stated$length[wrong]), format_count(actual[wrong])
    ))
  }
  for (set in if (!is.na(genome$build)) sets) {
    others <- setdiff(set$builds, genome$build)
    if (length(others) > 0L) refuse(set, others, sprintf("It states %s.", toString(set$builds)))
  }
}

# The build to record. Stated builds may disagree only if a genome has checked every REF.
tally_build <- function(stated, setup, call) {
  builds <- unique(stats::na.omit(c(setup$build, stated)))
  if (length(builds) > 1L && is.null(setup$genome)) {
    abort_input(c(
      "The builds disagree: the variants and arguments state {some(builds)}.",
      i = "Give the {.arg genome} that all the variants were called on."
    ), call)
  }
  if (length(builds) == 1L) builds else setup$build
}

# The build that is most often mistaken for each.
sibling_builds <- c(
  GRCh37 = "GRCh38", GRCh38 = "GRCh37", T2T = "GRCh38", mm9 = "mm10", mm10 = "mm39", mm39 = "mm10"
)

check_genome_fits <- function(tally, build, call) {
  if (length(tally$contigs) > 0L && all(is.na(match_contigs(tally$contigs, tally$known_contigs)))) {
    abort_input(c(
      "No contig of the variants is in the genome.",
      i = "They have {some(tally$contigs)}, against {some(tally$known_contigs)}."
    ), call)
  }
  too_many <- function(differ, checked) {
    differ > 0.05 * checked & stats::pbinom(differ - 1, checked, 0.02, lower.tail = FALSE) < 1e-4
  }
  wrong <- too_many(tally$mismatches, tally$refs_checked)
  # A panel's samples have too few variants to tell one by one.
  if (!any(wrong) && too_many(sum(tally$mismatches), sum(tally$refs_checked))) {
    wrong <- tally$mismatches > 0
  }
  if (any(wrong)) {
    likely <- stats::na.omit(c(setdiff(tally$builds, build), sibling_builds[build]))
    abort_input(c(
      "The variants of {sum(wrong)} sample{?s} seem to be of another build than the genome.",
      x = "REF differs from the genome in {some(mismatch_shares(tally)[wrong])}.",
      i = if (length(likely) > 0L) "Their likely build is {likely[1L]}.",
      i = "Give the genome that the variants were called on, or leave these samples out."
    ), call)
  }
}

mismatch_shares <- function(tally) {
  shares <- format_percent(tally$mismatches / tally$refs_checked)
  sprintf("%s: %s of %.0f", colnames(tally$counts[[1L]]), shares, tally$refs_checked)
}
