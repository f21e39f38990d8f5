# A catalog whose samples differ in territory has the territory "mixed", and in `territories` a list
# of `territory` and `opportunities` for each sample. It is fitted one territory at a time.
is_mixed <- function(catalog) {
  !is.null(attr(catalog, "territories"))
}

territories_of <- function(catalog) {
  attr(catalog, "territories") %||% rep(list(list(
    territory = attr(catalog, "territory", exact = TRUE),
    opportunities = attr(catalog, "opportunities")
  )), ncol(catalog))
}

with_territories <- function(catalog, territories) {
  if (length(territories) == 0) {
    return(catalog)
  }
  are_one <- length(unique(territories)) == 1
  attr(catalog, "territories") <- if (!are_one) territories
  attr(catalog, "territory") <- if (are_one) territories[[1]]$territory else "mixed"
  attr(catalog, "opportunities") <- if (are_one) territories[[1]]$opportunities
  catalog
}

# `names` has each sample's territory, none of which has opportunities of its own.
with_named_territories <- function(catalog, names) {
  with_territories(catalog, lapply(unname(names), function(name) {
    list(territory = name, opportunities = NULL)
  }))
}

territory_names <- function(catalog) {
  vapply(territories_of(catalog), `[[`, "", "territory")
}

is_by_sample <- function(x, catalog) {
  length(x) > 1L || any(names(x) %in% colnames(catalog))
}

# `tables` has the opportunities of each sample. Without them, `territory` has a name for each.
state_territories <- function(catalog, territory, tables, call) {
  by_sample <- function(x, arg) x[match_samples(names(x), length(x), colnames(catalog), arg, call)]
  if (is.null(tables)) {
    each <- as.character(by_sample(territory, "territory"))
    return(with_named_territories(catalog, check_bundled_territory(each, call)))
  }
  if (!rlang::is_bare_list(tables)) check_string(territory, call = call)
  tables <- by_sample(tables, "opportunities")
  if (any(vapply(tables, is.null, NA))) {
    abort_input("{.arg opportunities} must have a table for every sample.", call)
  }
  distinct <- unique(tables)
  one_sample <- with_territories(catalog[, 1, drop = FALSE], list(list(territory = "genome")))
  stated <- lapply(distinct, function(table) {
    territories_of(state_origin(one_sample, NULL, territory, table, call))[[1]]
  })
  hashes <- function(x) vapply(x, rlang::hash, "")
  with_territories(catalog, stated[match(hashes(tables), hashes(distinct))])
}

# The columns of each territory.
territory_columns <- function(catalog) {
  if (!is_mixed(catalog)) {
    return(list(seq_len(ncol(catalog))))
  }
  hashes <- vapply(attr(catalog, "territories"), rlang::hash, "")
  unname(split(seq_along(hashes), factor(hashes, unique(hashes))))
}

check_one_territory <- function(catalog, call) {
  if (is_mixed(catalog)) {
    abort_input(c(
      "The samples have different territories, and this needs one for all.",
      x = "{describe_territories(catalog)}.",
      i = "Take the samples of one territory. If all were sequenced alike, state their
           {.arg territory}."
    ), call)
  }
}

describe_territories <- function(catalog) {
  parts <- vapply(utils::head(territory_columns(catalog), 3L), function(columns) {
    paste0(territory_names(catalog)[columns[1L]], ": ", some(colnames(catalog)[columns], 3L))
  }, "")
  paste(parts, collapse = "; ")
}
