# `counts` is a checked double matrix, channels x samples. `opportunities` counts the contexts of
# the territory; `dropped` and `annotation` come from build_catalog(); `sample_data` is a data
# frame with one row per sample, and `megabases` has a value per sample.
new_catalog <- function(counts, build = NA_character_, territory = "genome", opportunities = NULL,
                        dropped = NULL, annotation = NULL, sample_data = NULL, megabases = NULL) {
  attributes(counts) <- list(
    dim = dim(counts), dimnames = dimnames(counts), build = build, territory = territory,
    opportunities = opportunities, dropped = dropped, annotation = annotation,
    sample_data = sample_data, megabases = megabases, format_version = format_version,
    class = c("sigsift_catalog", "matrix", "array")
  )
  counts
}

# The attributes that say where the counts are from: of all samples, and with a value for each.
catalog_origin <- c(
  "build", "territory", "opportunities", "annotation", "genome_contexts", "genes_only"
)
sample_origin <- c("megabases", "territories")

with_origin <- function(x, origin) {
  for (name in intersect(catalog_origin, names(origin))) attr(x, name) <- origin[[name]]
  x
}

#' Make a catalog
#'
#' A catalog is a matrix of mutation counts, channels by samples, that knows its genome build and
#' its territory. Both survive `[` and `cbind()`. Every function that takes a catalog also takes
#' what `as_catalog()` takes, and checks it in the same way.
#'
#' @section Channels:
#' Channels are matched by label, in any order, in rows or in columns. These spellings become
#' COSMIC's (see [channel_names()]):
#'
#' | Type | Spellings |
#' |---|---|
#' | Substitutions | `A[C>T]G`, `ACG>ATG`, `ACG>T`, `C>T_ACG`, `ACGT`, or `C>T` and `ACG` apart |
#' | With strands | `T:A[C>T]G`, `A[C>T]G-transcribed`, or a further column of `T` and `U` |
#' | Doublets | `CC>TT`, `CC_TT`, `CCTT`, or `CC` and `TT` in two columns |
#' | Indels | `2:Del:R:1`, `2bp_deletion_2`, `DEL:repeats:2:1`, or the latter in four columns |
#'
#' Substitutions and doublets may be named on the other strand, as `C[G>A]T` and `GG>AA` are. Where
#' a table has both, such as the 144 doublets, they are added up.
#'
#' Any other set of labels, such as copy-number classes, is kept as it is. Totals are left out.
#' Missing, repeated and unknown channels are errors, as are negative, missing and infinite counts,
#' and proportions or percentages in place of counts.
#'
#' @section Mixed territories:
#' `cbind()` joins catalogs of different panels, exomes and genomes, and each sample keeps its own
#' territory. [fit_signatures()] then rescales the signatures for each. Pooling, priors, selection,
#' discovery, comparisons and regressions need samples of one territory.
#'
#' @section Limits:
#' 5 million samples, 100,000 channels, 2^31 - 1 cells, 2,000 signatures, and 10^15 mutations in a
#' sample.
#'
#' @param x A labelled numeric matrix, a data frame, or a SummarizedExperiment. Of the last, the
#'   assay `counts`, or else the first, is taken, and `groups` can name a column of its `colData`.
#' @param build The genome build, such as `"GRCh38"`, `"hg19"` or `"mm10"`. It picks the default
#'   signatures. `NULL` keeps what `x` records.
#' @param territory Where the mutations were looked for: `"genome"`, `"exome"`, or the name of a
#'   panel whose `opportunities` are given. Fits rescale the signatures to it, never the counts.
#'   `"exome or panel"` has an exome's contexts and no size. Without `opportunities`, there can be
#'   one for each sample, in column order or named by sample. `NULL` keeps what `x` records, or else
#'   means the genome.
#' @param opportunities How often each context occurs in the territory and in the genome: the table
#'   from [count_opportunities()], or its file. For the SBS96 and DBS78 of human exomes, one is
#'   bundled. A list of tables, in column order or named by sample, gives each sample its own, as
#'   duplex sequencing needs.
#' @param megabases The size of the territory: one positive number, or one per sample, in column
#'   order or named by sample. The default fit takes the burden as evidence, and rates per megabase
#'   use it. `NULL` keeps what `x` records, or else means 2,860 for a human genome, 38 for an exome,
#'   and the size of the `regions` that [build_catalog()] was given. SBS192 covers only genes, which
#'   are 1,270 of a genome's megabases. A panel of unstated size, or `NA`, gives no burden.
#' @param sample_data A data frame that describes the samples, such as a sample sheet. Its columns
#'   join those that `x` has, stay with the samples in every fit, and can then be named as `tissue`,
#'   `groups` or `annotations`, or in a formula. Rows are matched by the column `sample`, else by
#'   row names or another column that holds the samples' names, else by position. A sample that it
#'   lacks keeps what it had, or else gets `NA`, with a message.
#' @return A catalog.
#' @seealso [read_catalog()], [build_catalog()], [as_summarized_experiment()]
#' @examples
#' counts <- data.frame(type = channel_names("DBS78"), tumour = 1:78, relapse = 78:1)
#' catalog <- as_catalog(counts, build = "hg38")
#' catalog[, "relapse", drop = FALSE]
#' @export
as_catalog <- function(x, build = NULL, territory = NULL, opportunities = NULL, megabases = NULL,
                       sample_data = NULL) {
  call <- environment()
  catalog <- state_origin(checked_catalog(x, "`x`", call), build, territory, opportunities, call)
  if (!is.null(sample_data)) {
    added <- sample_rows(sample_data, colnames(catalog), "sample_data", call)
    attr(catalog, "sample_data") <- joined_sample_data(attr(catalog, "sample_data"), added)
  }
  state_megabases(catalog, megabases, call)
}

# A value that is `held` stays where the `added` ones have none.
joined_sample_data <- function(held, added) {
  for (name in names(held)) {
    values <- added[[name]]
    if (is.factor(values) && anyNA(values)) values <- as.character(values)
    added[[name]] <- if (is.null(values)) {
      held[[name]]
    } else {
      kept <- held[[name]][is.na(values)]
      replace(values, is.na(values), if (is.factor(kept)) as.character(kept) else kept)
    }
  }
  added
}

# A catalog is checked again each time, since arithmetic, `[<-` or t() may have changed its values.
checked_catalog <- function(x, what, call, channels = NULL, complete = TRUE) {
  if (isS4(x) && methods::is(x, "SummarizedExperiment")) x <- experiment_to_catalog(x, call)
  x <- as_channel_matrix(x, what, "sample", call, channels)
  if (complete) check_complete_channels(rownames(x), what, call)
  is_catalog <- inherits(x, "sigsift_catalog")
  if (!is_catalog) x <- drop_total_column(x, what, "sample", call)
  # Checked before it gets attributes, after which R would copy the counts to add them up.
  check_counts(x, what, call)
  if (is_catalog) x else keep_origin(new_catalog(x, sample_data = attr(x, "sample_data")), x)
}

# After unclass(), a table still has the attributes that say where it is from.
keep_origin <- function(made, x) {
  if (!is.null(attr(x, "format_version"))) {
    made <- with_origin(made, attributes(x))
    for (name in sample_origin) {
      if (length(attr(x, name)) == ncol(made)) attr(made, name) <- attr(x, name)
    }
  }
  made
}

state_origin <- function(catalog, build, territory, opportunities, call) {
  if (!is.null(build)) attr(catalog, "build") <- standard_build(check_string(build, call = call))
  if (rlang::is_bare_list(opportunities) || is_by_sample(territory, catalog)) {
    return(state_territories(catalog, territory, opportunities, call))
  }
  if (is_mixed(catalog) && length(c(setdiff(territory, "mixed"), opportunities)) > 0) {
    catalog <- with_territories(catalog, list(list(territory = "regions")))
  }
  if (!is.null(opportunities)) {
    attr(catalog, "opportunities") <- check_opportunities(opportunities, call)
    held <- attr(catalog, "territory")
    territory <- territory %||% if (held %in% c("genome", exome_or_panel)) "regions" else held
    if (check_string(territory, call = call) == "genome") {
      abort_input("{.arg opportunities} are for a territory other than the genome.", call)
    }
    attr(catalog, "territory") <- territory
  } else if (!is.null(territory) && !identical(territory, attr(catalog, "territory"))) {
    attr(catalog, "territory") <-
      check_bundled_territory(check_string(territory, call = call), call)
    attr(catalog, "opportunities") <- NULL
  }
  catalog
}

check_bundled_territory <- function(territory, call) {
  bundled <- c("genome", "exome", exome_or_panel)
  if (!all(territory %in% bundled)) {
    abort_input(c(
      "{.arg territory} must be {.or {.val {bundled}}}, not {some(setdiff(territory, bundled))}.",
      i = "A catalog of any other territory needs its {.arg opportunities}."
    ), call)
  }
  territory
}

# One name for each build; one that is not listed stays as typed.
standard_build <- function(build) {
  aliases <- c(
    grch37 = "GRCh37", hg19 = "GRCh37", b37 = "GRCh37", hs37d5 = "GRCh37",
    grch38 = "GRCh38", hg38 = "GRCh38",
    mm9 = "mm9", ncbim37 = "mm9", mm10 = "mm10", grcm38 = "mm10", mm39 = "mm39", grcm39 = "mm39",
    rn6 = "rn6", t2t = "T2T", `t2t-chm13` = "T2T", chm13 = "T2T", hs1 = "T2T"
  )
  known <- aliases[tolower(build)]
  if (is.na(known)) build else unname(known)
}

# A catalog or signatures without class and attributes.
plain_matrix <- function(x) {
  attributes(x) <- list(dim = dim(x), dimnames = dimnames(x))
  x
}
