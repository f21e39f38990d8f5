#' Which signature caused each variant
#'
#' Gives each variant the probability of every signature: that signature's part of the fitted count
#' in the variant's channel and sample. It takes the fit's exposures as known.
#'
#' @param fit A fit from [fit_signatures()] or a discovery, on a catalog type of [build_catalog()].
#' @param variants A data frame from [read_variants()], or anything that it takes: those that the
#'   fit's catalog counted, or some of them. More in any channel than the catalog has is an error.
#' @param genome,genes,regions As given to [build_catalog()] for the fit's catalog.
#' @param adjacent `"merge"` or `"split"`. `NULL` takes the rule that the catalog records, or else
#'   `"merge"`.
#' @param ... Arguments of [read_variants()].
#' @inheritParams fit_signatures
#' @return The variants as a data frame, with their `channel`, their likeliest `signature`, and a
#'   column of probabilities for each signature that any sample has. These are `NA` for a variant
#'   that the catalog did not count, such as an indel in an SBS fit.
#' @examples
#' vcf <- sigsift_example("lung.vcf.gz")
#' genome <- sigsift_example("genome.fa.gz")
#' fit <- fit_signatures(build_catalog(vcf, genome))
#' head(attribute_variants(fit, vcf, genome))
#' @export
attribute_variants <- function(fit, variants, genome = NULL, genes = NULL, regions = NULL,
                               adjacent = NULL, ..., threads = NULL) {
  check_class(fit, "sigsift_model", c("fit_signatures", "discover_signatures"))
  type <- type_of(fit$catalog)
  if (is.na(type)) abort_input("The channels of {.arg fit} are not those of any catalog type.")
  is_read <- is.data.frame(variants) && all(variant_columns %in% names(variants))
  if (!is_read || ...length() > 0) variants <- read_variants(variants, ..., threads = threads)
  samples <- as.character(variants$sample)
  check_members(unique(samples), colnames(fit$exposures), "samples", "variants")
  found <- rownames(fit$exposures)[rowSums(fit$exposures) > 0]
  taken <- intersect(c("channel", "signature", found), names(variants))
  if (length(taken) > 0) abort_input("{.arg variants} already has the column {some(taken)}.")

  adjacent <- agreed_counting(attr(fit$catalog, "counting"), adjacent, regions)
  variants$channel <- variant_channels(
    variants[intersect(c(variant_columns, "haplotype"), names(variants))], genome, type, genes,
    regions, adjacent,
    threads = threads
  )
  rows <- match(variants$channel, rownames(fit$catalog))
  columns <- match(samples, colnames(fit$exposures))
  check_within_catalog(rows, columns, fit$catalog)
  expected <- fitted(fit)[cbind(rows, columns)]
  expected[expected == 0] <- NA
  territories <- territory_profiles(fit)
  territory <- sample_territories(fit$catalog)[columns]
  probabilities <- lapply(stats::setNames(nm = found), function(signature) {
    profiles <- do.call(cbind, lapply(territories, function(x) x$profiles[, signature]))
    profiles[cbind(rows, territory)] * unname(fit$exposures[signature, ])[columns] / expected
  })
  likeliest <- if (length(found) > 0) max.col(do.call(cbind, probabilities), "first") else rows
  variants$signature <- found[likeliest]
  variants[found] <- probabilities
  variants
}

# The rule for adjacent substitutions. `counting` is what build_catalog() recorded, or NULL.
agreed_counting <- function(counting, adjacent, regions, call = caller_env()) {
  adjacent <- adjacent %||% counting$adjacent %||% "merge"
  if (!is.null(counting$adjacent) && !identical(adjacent, counting$adjacent)) {
    abort_input(
      "The fit's catalog was counted with {.code adjacent = {some(counting$adjacent)}}.", call
    )
  }
  given <- if (!is.null(regions)) ranges_fingerprint(load_ranges(regions, "regions", call))
  if (!is.null(counting) && !identical(given, counting$regions)) {
    abort_input(c(
      "{.arg regions} must be those that the fit's catalog was counted in.",
      i = if (is.null(counting$regions)) "It was counted without any."
    ), call)
  }
  adjacent
}

check_within_catalog <- function(rows, columns, catalog, call = caller_env()) {
  cells <- rows + nrow(catalog) * (columns - 1)
  beyond <- which(data.table::rowid(cells) > plain_matrix(catalog)[cells])
  if (length(beyond) > 0) {
    abort_input(c(
      "{.arg variants} has mutations that the fit's catalog lacks, in
       {some(unique(colnames(catalog)[columns[beyond]]))}.",
      i = "Give the variants, filters, genome and genes that the catalog was counted with."
    ), call)
  }
}
