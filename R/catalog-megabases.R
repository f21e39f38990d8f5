# The sequence in which mutations can be called. The exome's is the usual denominator of a burden.
human_megabases <- c(genome = 2860, exome = 38)

# The part of a human genome that the bundled transcripts cover on just one strand.
genic_megabases <- 1270

state_megabases <- function(catalog, megabases, call) {
  if (is.null(megabases)) {
    return(catalog)
  }
  known <- megabases[!is.na(megabases)]
  if (!is.atomic(megabases) || length(known) > 0 && !are_numbers(c(known), length(known), 1e-9)) {
    abort_input("{.arg megabases} must be positive numbers, or NA where unknown.", call)
  }
  if (length(megabases) == 1 && !is_by_sample(megabases, catalog)) {
    megabases <- rep(unname(megabases), ncol(catalog))
  }
  places <- match_samples(names(megabases), length(megabases), colnames(catalog), "megabases", call)
  structure(catalog, megabases = as.double(megabases[places]))
}

# The size of each sample's territory, or NA.
megabases_of <- function(catalog) {
  stated <- attr(catalog, "megabases")
  if (length(stated) == ncol(catalog)) {
    return(stated)
  }
  if (is_mixed(catalog)) {
    parts <- territory_columns(catalog)
    return(join_results(lapply(parts, function(x) megabases_of(catalog[, x, drop = FALSE])), parts))
  }
  opportunities <- attr(catalog, "opportunities")
  # count_opportunities() counts single bases. A table from elsewhere may hold mere frequencies.
  size <- if (all(c("C", "T", "ACG", "AACGT") %in% rownames(opportunities))) {
    genic <- intersect(c("T:C", "T:T", "U:C", "U:T"), rownames(opportunities))
    is_genic <- is_genes_only(catalog) && sum(opportunities[genic, "territory"]) > 0
    sum(opportunities[if (is_genic) genic else c("C", "T"), "territory"]) / 1e6
  } else if (are_human(catalog)) {
    is_genic <- attr(catalog, "territory") == "genome" && is_genes_only(catalog)
    if (is_genic) genic_megabases else human_megabases[attr(catalog, "territory")]
  }
  rep(unname(size) %||% NA_real_, ncol(catalog))
}
