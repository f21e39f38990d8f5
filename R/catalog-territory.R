# Opportunities are a matrix of contexts by c("territory", "genome"). A context is one, two, three
# or five bases, spelled as in the channels, and may carry a strand: "C", "CC", "ACG", "T:ACG".

reverse_complement <- function(x) {
  vapply(strsplit(chartr("ACGT", "TGCA", x), ""), function(b) paste(rev(b), collapse = ""), "")
}

# Turns each sequence to the strand that channels are named by.
fold_contexts <- function(x) {
  middle <- (nchar(x) + 1L) %/% 2L
  flip <- ifelse(
    nchar(x) == 2L,
    !x %in% channel_contexts(channel_sets$DBS78),
    substr(x, middle, middle) %in% c("A", "G")
  )
  x[flip] <- reverse_complement(x[flip])
  x
}

# The contexts are the row names or the one column of text. Empty rows and columns are ignored.
context_matrix <- function(table) {
  table <- Filter(function(column) !all(is.na(column)), table)
  is_text <- !vapply(table, is.numeric, NA)
  if (sum(is_text) != 1L) {
    return(as.matrix(table))
  }
  counts <- `rownames<-`(as.matrix(table[!is_text]), as.character(table[[which(is_text)]]))
  counts[rowSums(!is.na(counts)) > 0 | nzchar(rownames(counts)), , drop = FALSE]
}

read_opportunities <- function(file, call) {
  cells <- read_cells(file, call)
  table <- locate_table(replace(cells, TRUE, printable(cells)), some(file), call)
  is_contexts <- function(x) mean(grepl("^(.:)?[ACGT]+$", x, ignore.case = TRUE)) > 0.5
  labels <- Position(is_contexts, asplit(table$body, 2L), nomatch = 1L)
  rows <- !is_total(table$body[, labels])
  # A column without a name holds the rows' numbers.
  columns <- seq_along(table$header) != labels & nzchar(table$header)
  counts <- parse_numbers(table$body[rows, columns, drop = FALSE], NULL, some(file), call)
  `dimnames<-`(counts, list(table$body[rows, labels], table$header[columns]))
}

# A user's table of opportunities, or its file, in the form above.
check_opportunities <- function(x, call = caller_env()) {
  if (is.null(x)) {
    return(NULL)
  }
  if (rlang::is_string(x)) x <- read_opportunities(x, call)
  if (is.data.frame(x)) x <- context_matrix(as.data.frame(x))
  is_genome <- tolower(colnames(x)) == "genome"
  is_table <- is.matrix(x) && is.numeric(x) && ncol(x) == 2L && !is.null(rownames(x))
  if (!is_table || sum(is_genome) != 1L) {
    abort_input(c(
      "{.arg opportunities} must have a row for each context, such as {.val ACG}, and two columns
       of counts: the territory's, and one named {.val genome}.",
      i = "{.fn count_opportunities} makes this table from a BED file and a genome."
    ), call)
  }
  fold_opportunities(x, is_genome, call)
}

fold_opportunities <- function(x, is_genome, call) {
  contexts <- toupper(rownames(x))
  bad <- !grepl("^([ACGT]{2}|([TUBN]:)?([ACGT]{2}){0,2}[ACGT])$", contexts) | duplicated(contexts)
  if (any(bad)) {
    abort_input("{.arg opportunities} has unknown or repeated rows: {some(contexts[bad])}.", call)
  }
  x <- cbind(territory = as.double(x[, !is_genome]), genome = as.double(x[, is_genome]))
  bad <- rowSums(!is.finite(x) | x < 0) > 0 | (x[, "genome"] == 0 & x[, "territory"] > 0)
  if (any(bad)) {
    abort_input("{.arg opportunities} has impossible counts for {some(contexts[bad])}.", call)
  }
  unstranded <- !grepl(":", contexts, fixed = TRUE)
  contexts[unstranded] <- fold_contexts(contexts[unstranded])
  rowsum(x, contexts, reorder = FALSE)
}

# How much more often each channel's context occurs in the territory than in the genome.
opportunity_ratios <- function(opportunities, channels, call) {
  contexts <- channel_contexts(channels)
  strands <- substr(channels, 1L, 1L)[substr(channels, 2L, 2L) == ":"]
  genic <- which(shares_both_strands(strands) & !startsWith(channels, "N:"))
  both <- sub("^.", "B", contexts[genic])
  absent <- setdiff(c(contexts, both), rownames(opportunities))
  if (length(absent)) {
    abort_input(c(
      "The catalog's opportunities lack contexts that its channels need: {some(absent)}.",
      i = "{.fn count_opportunities} counts them from a BED file, a genome and genes."
    ), call)
  }
  counts <- opportunities[contexts, , drop = FALSE]
  counts[genic, ] <- counts[genic, ] + opportunities[both, ] / 2
  ifelse(counts[, "genome"] > 0, counts[, "territory"] / counts[, "genome"], 0)
}

# A table that states no build is taken to be human.
are_human <- function(...) {
  all(unlist(lapply(list(...), attr, "build")) %in% c(NA, "GRCh37", "GRCh38", "T2T"))
}

# The human exome's contexts of two and three bases, where they suit; else NULL.
bundled_opportunities <- function(catalog, signatures) {
  if (context_territory(catalog) == "exome" && are_human(catalog)) exome_table_for(signatures)
}

exome_table_for <- function(signatures) {
  if (are_human(signatures) && are_channels_with(rownames(signatures), "has_exome_table")) {
    bundled_genome_table("human_exome")
  }
}

# The signatures as they would look on the catalog's territory. They remember where they are, so a
# second call changes nothing. Channels without a sequence context, such as indels', stay as they
# are, and so does the signatures' territory.
rescale_signatures <- function(signatures, catalog, call = caller_env()) {
  check_one_territory(catalog, call)
  signatures <- rescale_to_species(signatures, catalog, call)
  from <- context_territory(signatures)
  to <- context_territory(catalog)
  applied <- attr(signatures, "opportunities")
  wanted <- attr(catalog, "opportunities")
  if (from == to && (is.null(applied) || is.null(wanted) || identical(applied, wanted))) {
    return(signatures)
  }
  channels <- rownames(signatures)
  if (!has_contexts(channels)) {
    return(signatures)
  }
  rescale_from_genome(signatures, catalog, from, to, call)
}

rescale_from_genome <- function(signatures, catalog, from, to, call) {
  wanted <- attr(catalog, "opportunities")
  if (from != "genome") {
    abort_input(c(
      "The signatures were scaled to another territory ({from}) than the catalog's ({to}).",
      i = "Give whole-genome signatures, which are rescaled to suit the catalog."
    ), call)
  }
  if (are_exome_profiles(signatures)) {
    if (is.null(wanted) && to == "exome") {
      return(structure(signatures, territory = to))
    }
    signatures <- scale_profiles(signatures, exome_to_genome(), call)
  }
  wanted <- wanted %||% bundled_opportunities(catalog, signatures)
  if (is.null(wanted)) {
    abort_input(c(
      "Signatures cannot be rescaled to the catalog's territory ({to}) without its opportunities.",
      i = "Give {.fn as_catalog} the {.arg opportunities} from {.fn count_opportunities}, or use
           signatures of that territory. The bundled table is for human
           {types_with('has_exome_table')}.",
      i = "With {.code territory = \"genome\"}, the signatures are used as they are."
    ), call)
  }
  structure(scale_profiles(signatures, wanted, call), territory = to, opportunities = wanted)
}

scale_profiles <- function(signatures, opportunities, call) {
  scaled <- plain_matrix(signatures) * opportunity_ratios(opportunities, rownames(signatures), call)
  totals <- colSums(scaled)
  if (any(totals == 0)) {
    abort_input(
      "The territory holds none of the contexts of {some(colnames(scaled)[totals == 0])}.", call
    )
  }
  `attributes<-`(scaled / rep(totals, each = nrow(scaled)), attributes(signatures))
}
