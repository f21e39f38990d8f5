# A tally is the core's count of some variants, before it is made into catalogs.

# The channel of each of the 256 combinations of two reference and two alternative bases.
doublet_channels <- function() {
  pairs <- paste0(rep(c("A", "C", "G", "T"), each = 4L), c("A", "C", "G", "T"))
  channels <- function(x) match(paste0(rep(x, each = 16L), ">", x), channel_sets$DBS78)
  data.table::fcoalesce(channels(pairs), channels(reverse_complement(pairs)))
}

# A tally's numbers for each sample: the REF alleles that were checked and that differ, and the
# mutations in exons and elsewhere.
sample_sums <- c("refs_checked", "mismatches", "exonic", "elsewhere")

# A tally holds, for each type, `counts` and `ledgers`; and the `sample_sums`. Tallies of separate
# files are joined by combine_tallies().
count_variants <- function(variants, setup, options, run, call, per_variant = FALSE) {
  input <- load_variants(variants, options, run, call)
  on.exit(release_variants_cpp(input$sets))
  check_stated_genome(input$sets, setup$genome, call)
  samples <- input$samples
  contigs <- unique(unlist(lapply(input$sets, `[[`, "contigs")))
  known <- setup$genome$name %||% contigs[!duplicated(contig_keys(contigs))]
  numbers <- function(field, number) {
    values <- lapply(input$sets, `[[`, field)
    set <- factor(rep(seq_along(values), lengths(values)), seq_along(values))
    split(number(as.character(unlist(values))), set)
  }
  widest <- max(lengths(lapply(setup$targets, `[[`, "channels")))
  check_size(widest * length(samples), "cells", "The catalog", call)
  finds_territory <- is.null(setup$territory) && !per_variant
  job <- list(
    sets = input$sets, samples = length(samples), genome = setup$genome, targets = setup$targets,
    set_samples = numbers("samples", function(x) match(x, samples)),
    set_contigs = numbers("contigs", function(x) match_contigs(x, known)),
    tracks = annotation_tracks(known, setup$genes, setup$regions, call),
    exons = if (finds_territory) exon_maps(known, placed_build(input$builds, setup, call)),
    split_adjacent = setup$adjacent == "split", doublet_channels = doublet_channels(),
    per_variant = per_variant
  )
  result <- with_input_errors(count_catalogs_cpp(job, run), call)

  reasons <- c(drop_reason(result$reasons), "counted")
  first <- result$types[[1L]]
  tally <- list(
    counts = Map(function(found, target) {
      `dimnames<-`(found$counts, list(target$channels, samples))
    }, result$types, setup$targets),
    ledgers = lapply(result$types, function(found) {
      counted <- ledger_rows(rep(samples, each = length(reasons)), reasons, found$alleles)
      tidy_ledger(list(input$ledger, counted), samples)
    }),
    refs_checked = result$refs_checked, exonic = result$exonic, elsewhere = result$elsewhere,
    mismatches = first$alleles[reasons == drop_reason("ref_mismatch"), ],
    contigs = contigs, known_contigs = known, notes = input$notes, builds = input$builds,
    sample_data = input$sample_data
  )
  if (per_variant) {
    pointer <- input$sets[[1L]]$pointer
    tally[c("outcomes", "rows", "sample")] <-
      list(first$outcomes, variant_rows_cpp(pointer), variant_columns_cpp(pointer)$sample)
  }
  tally
}

# Joins tallies of the same setup. Samples of one name are added up. Files that share a sample must
# be counted in one tally, since doublets, repeats and clashing names are found only within one.
combine_tallies <- function(tallies) {
  field <- function(name) lapply(tallies, `[[`, name)
  columns <- unlist(lapply(field("counts"), function(counts) colnames(counts[[1L]])))
  add_up <- function(x) rowsum(x, columns, reorder = FALSE)
  by_type <- function(name, join) do.call(Map, c(list(function(...) join(list(...))), field(name)))
  sums <- lapply(stats::setNames(nm = sample_sums), function(name) c(add_up(unlist(field(name)))))
  c(sums, list(
    counts = by_type("counts", function(parts) t(add_up(t(do.call(cbind, parts))))),
    ledgers = by_type("ledgers", function(parts) tidy_ledger(parts, unique(columns))),
    contigs = unique(unlist(field("contigs"))),
    known_contigs = unique(unlist(field("known_contigs"))), notes = unique(unlist(field("notes"))),
    builds = unique(unlist(field("builds"))), sample_data = do.call(c, field("sample_data"))
  ))
}

# A row for each sample, if every input has described its samples by the same columns.
tally_sample_data <- function(tally) {
  parts <- tally$sample_data
  if (length(unique(lapply(parts, names))) == 1L && !is.null(parts[[1L]])) {
    samples <- colnames(tally$counts[[1L]])
    rows <- match(samples, unlist(lapply(parts, rownames)))
    `rownames<-`(do.call(rbind, parts)[rows, , drop = FALSE], samples)
  }
}
