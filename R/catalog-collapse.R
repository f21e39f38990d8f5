#' Collapse a catalog to a coarser type
#'
#' Adds up channels, giving up the strand or part of the context.
#'
#' The result holds the mutations that the finer catalog holds. SBS192 lacks those outside genes,
#' SBS1536 those with an N two bases away, and the `T` and `U` of SBS288 include those in genes on
#' both strands.
#'
#' @param catalog A catalog of an SBS type, or a labelled matrix of one.
#' @param type The coarser type: `"SBS6"` or `"SBS96"` from any finer one, `"SBS24"` or `"SBS288"`
#'   from SBS384, or `"SBS192"` from SBS288 or SBS384.
#' @return A catalog.
#' @examples
#' fine <- build_catalog(sigsift_example("vcf"), sigsift_example("genome.fa.gz"), "SBS1536")
#' collapse_catalog(fine, "SBS6")
#' @export
collapse_catalog <- function(catalog, type) {
  catalog <- checked_catalog(catalog, "`catalog`", environment())
  check_members(check_string(type), names(channel_sets), "catalog types", "type")
  from <- type_of(catalog)
  if (identical(from, type)) {
    return(catalog)
  }
  if (!collapses_to(from, type)) {
    abort_input("{if (is.na(from)) 'This catalog' else from} can't be collapsed to {type}.")
  }
  collapse_channels(catalog, type)
}

collapses_to <- function(from, to) {
  from %in% type_entry(to)$finer
}

collapse_channels <- function(catalog, type) {
  entry <- type_entry(type)
  collapsed <- with_attributes_of(entry$collapse(plain_matrix(catalog), entry), catalog)
  if (is_genes_only(catalog)) attr(collapsed, "genes_only") <- TRUE
  if (is.null(entry$strands)) {
    attr(collapsed, "opportunities") <- without_strands(attr(catalog, "opportunities"))
    attr(collapsed, "annotation") <- NULL
    # The size of the genes among the regions can no longer be told from the opportunities.
    if (is_genes_only(catalog) && !is.null(attr(catalog, "opportunities"))) {
      attr(collapsed, "megabases") <- megabases_of(catalog)
    }
  } else if (is_genes_only(collapsed)) {
    # The mutations outside genes are gone, but the ledger has them as counted.
    attr(collapsed, "dropped") <- NULL
  }
  collapsed
}

collapse_substitutions <- function(counts, entry) {
  if (shares_both_strands(entry$strands)) {
    both <- counts[startsWith(rownames(counts), "B:"), , drop = FALSE]
    on <- function(strand, part) `rownames<-`(part, sub("^B", strand, rownames(both)))
    counts <- rbind(counts, on("T", both - floor(both / 2)), on("U", floor(both / 2)))
  }
  labels <- trim_flanks(rownames(counts), entry$flank)
  if (is.null(entry$strands)) labels <- sub("^.:", "", labels)
  rowsum(counts, labels)[entry$channels, , drop = FALSE]
}

# Whether mutations outside genes were left out, in this type or in one that it was collapsed from.
is_genes_only <- function(catalog) {
  isTRUE(attr(catalog, "genes_only")) ||
    has_strands(catalog) && !"N" %in% type_entry(type_of(catalog))$strands
}

# A type that counts mutations outside genes, but has no strand B, shares B's between T and U.
shares_both_strands <- function(strands) {
  "N" %in% strands && !"B" %in% strands
}
