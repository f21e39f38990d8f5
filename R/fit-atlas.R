# The atlas is kinds of tumour (see fit-kinds.R) for the genome and for the exome, made by
# inst/scripts/make-atlas.R. Its signatures go by COSMIC's names, and it has a `version` and the
# number of `tumours` of each tissue.
load_atlas <- function(territory) {
  state$atlas[[territory]] <- state$atlas[[territory]] %||% readRDS(
    system.file("extdata", "atlas", paste0(territory, ".rds"), package = "sigsift", mustWork = TRUE)
  )
}

# Panels cover genes, as the exome does. Regions that cover much of the genome are like a genome.
atlas_territory <- function(catalog) {
  size <- megabases_of(structure(catalog[, 1, drop = FALSE], megabases = NULL))
  is_large <- size > human_megabases[["genome"]] / 10
  if (attr(catalog, "territory") == "genome" || isTRUE(is_large)) "genome" else "exome"
}

# The name of the atlas that a fit uses, or NULL. `wanted` is the user's argument.
atlas_setting <- function(problems, prior, wanted, call) {
  serving <- if (wanted) serving_atlas(problems)
  if (inherits(prior, "sigsift_prior")) {
    if (is.null(prior$atlas)) {
      return(NULL)
    }
    check_atlas_version(prior$atlas, "prior", call)
    if (is.null(serving)) {
      abort_input("{.arg prior} was learned with the atlas, which this fit does not use.", call)
    }
  } else if (is.null(serving) && !is.null(problems[[1]]$tissue)) {
    abort_input(c(
      "{.arg tissue} is for the atlas, which this fit does not use.",
      i = if (wanted) "The atlas serves human catalogs, with COSMIC's signatures from v3.0 on."
    ), call)
  }
  serving
}

# Priors and fits refer to the atlas's kinds by name, and another version's names mean other kinds.
# `name` is from serving_atlas(), or NULL.
check_atlas_version <- function(name, what, call) {
  if (is.null(name)) {
    return(invisible())
  }
  version <- load_atlas(if (startsWith(name, "genome")) "genome" else "exome")$version
  if (!endsWith(name, paste0(", v", version))) {
    abort_input(c(
      "The {what} was made with another atlas ({name}) than this sigsift has (v{version}).",
      i = "Fit its samples again, or use the version of sigsift that made it."
    ), call)
  }
}

# The atlas's name if it knows any of the signatures of a human catalog; else NULL.
serving_atlas <- function(problems) {
  first <- problems[[1]]
  if (!are_human(first$catalog, first$signatures) || all(is.na(first$info$known_as))) {
    return(NULL)
  }
  territories <- unique(vapply(territory_columns(first$catalog), function(columns) {
    atlas_territory(cut_samples(first, "catalog", columns)$catalog)
  }, ""))
  atlas <- load_atlas(territories[1])
  known <- rownames(atlas$types[[type_names(problems)[1]]]$chance)
  if (any(current_names(first$info$known_as) %in% known)) {
    paste0(paste0(territories, "s", collapse = " and "), ", v", atlas$version)
  }
}

# The atlas for the problems' own signatures.
atlas_kinds <- function(problems) {
  atlas <- load_atlas(atlas_territory(problems[[1]]$catalog))
  types <- type_names(problems)
  atlas <- select_types(atlas, types)
  atlas$types <- stats::setNames(nm = types, Map(function(type, problem) {
    if (is.null(type)) {
      return(unknown_type(ncol(problem$signatures), names(atlas$form)))
    }
    rows <- match(current_names(problem$info$known_as), rownames(type$chance))
    type[signature_tables] <- lapply(type[signature_tables], function(x) x[rows, , drop = FALSE])
    type$forms <- lapply(type$forms, function(form) {
      columns <- match(rows, form$atlas$signatures)
      form$atlas <- list(
        signatures = which(!is.na(columns)),
        factors = form$atlas$factors[, columns[!is.na(columns)], drop = FALSE]
      )
      form
    })
    type
  }, atlas$types[types], problems))
  atlas[c("form", "learned", "weights", "types")]
}
