# The entrance of every method: a checked catalog, and checked signatures in its channel order
# and on its territory. NULL `signatures` stands for COSMIC v3.5 of the catalog's type and build.
# A catalog that is finer than the signatures is collapsed, and kept as `uncollapsed`.
match_reference <- function(catalog, signatures, call = caller_env()) {
  problem <- match_channels(catalog, signatures, call)
  problem$signatures <- rescale_signatures(problem$signatures, problem$catalog, call)
  problem
}

# The same, but for the territory. `with_formalin` adds formalin damage to the default signatures.
match_channels <- function(catalog, signatures, call, with_formalin = FALSE) {
  if (is.character(signatures) && is.null(dim(signatures))) {
    abort_input(c(
      "{.arg signatures} must be a matrix, not text.",
      i = "Pick columns, as in {.code cosmic_signatures()[, names]}, or use {.fn read_signatures}."
    ), call)
  }
  if (is.null(signatures)) {
    catalog <- checked_catalog(catalog, "`catalog`", call)
    signatures <- default_signatures(catalog, call)
    if (with_formalin) signatures <- add_formalin(signatures)
  } else {
    # Each side is checked against the other, so both may leave out the same channels on purpose.
    signatures <- checked_signatures(
      signatures, "`signatures`", call, if (is.matrix(catalog)) rownames(catalog), complete = FALSE
    )
    catalog <- checked_catalog(catalog, "`catalog`", call, rownames(signatures), complete = FALSE)
  }
  uncollapsed <- NULL
  if (!identical(rownames(catalog), rownames(signatures))) {
    type <- type_of(signatures)
    if (collapses_to(type_of(catalog), type)) {
      uncollapsed <- catalog
      catalog <- collapse_catalog(catalog, type)
    }
    check_same_channels(rownames(catalog), rownames(signatures), call)
    signatures <- keep_rows(signatures, rownames(catalog))
  }
  check_size(as.double(ncol(signatures)) * ncol(catalog), "cells", "The table of exposures", call)
  problem <- list(catalog = catalog, signatures = signatures)
  problem$uncollapsed <- uncollapsed
  problem
}

check_same_channels <- function(in_catalog, in_signatures, call) {
  if (length(in_catalog) == length(in_signatures) && all(in_catalog %in% in_signatures)) {
    return(invisible())
  }
  only_catalog <- setdiff(in_catalog, in_signatures)
  only_signatures <- setdiff(in_signatures, in_catalog)
  abort_input(c(
    "The channels of the catalog ({describe_channels(in_catalog)}) and of the signatures
     ({describe_channels(in_signatures)}) differ.",
    x = if (length(only_catalog) > 0) "Only in the catalog: {some(only_catalog)}.",
    x = if (length(only_signatures) > 0) "Only in the signatures: {some(only_signatures)}."
  ), call)
}

default_signatures <- function(catalog, call) {
  own <- type_of(catalog)
  type <- Find(function(type) own %in% type || collapses_to(own, type), cosmic_types)
  if (is.null(type)) {
    abort_input(c(
      "Give {.arg signatures}: none are bundled for the channels of this catalog.",
      i = "COSMIC v3.5 is bundled for {cosmic_types}. Load others with {.fn read_signatures}."
    ), call)
  }
  bundled_cosmic(type, NULL, reference_build(catalog), call)
}

# What a result records of its reference.
describe_reference <- function(signatures) {
  attributes(signatures)[c("version", "build", "territory")]
}

# The core sees channels in one order, so that the order of a user's rows changes nothing, down
# to the last bit and the random draws.
in_core_order <- function(x) {
  # Without its attributes, for which R would copy a large catalog once more.
  .subset(x, order(rownames(x), method = "radix"), seq_len(ncol(x)), drop = FALSE)
}
