#' Name discovered signatures in terms of a reference
#'
#' Writes each signature as a mixture of a few of the reference's, or leaves it as new if no such
#' mixture is close. The result is the signatures to fit.
#'
#' Many mixtures rebuild a flat signature about equally well, so the closest one is seldom the right
#' one. Each part therefore has a price, which is higher the rarer the atlas finds it in the
#' `tissue`. The mixture is the one with the least
#' `8 * log(1.02 - cosine^2) + sum(2 - log(prevalence))`, by non-negative least squares and a beam
#' search. A prevalence counts as at least 0.002, so a signature that is foreign to the tissue is
#' still named if it fits clearly best. One that the atlas does not know counts as 0.05.
#'
#' @param x A discovery, whose new signatures are decomposed and whose known ones are kept. Or
#'   signatures, or a labelled numeric matrix of channels by signatures.
#' @param reference Signatures, or a labelled numeric matrix. `NULL` is COSMIC v3.5.
#' @param tissue Character: the cohort's tissue or tissues; see [tissues()]. For a discovery it can
#'   also name a column of the catalog's sample data. `NULL` or `NA` is unknown.
#' @param size Whole number: the most references in a mixture.
#' @param min_cosine A number. A signature is new if its mixture has a lower cosine with it.
#' @param atlas `FALSE` uses nothing that was learned from real tumours, and prices all parts alike.
#' @return Signatures for [fit_signatures()], of class `sigsift_decomposition`: the known ones, the
#'   reference's that are part of a mixture, and the new ones. `plot()` draws each mixture.
#'   `summary()` gives a data frame with a row per `signature` and `reference`: the reference's
#'   `share` of the mixture, the mixture's `cosine` with the signature, and whether the signature is
#'   `new`. The mixture of a new signature is the one that was turned down.
#' @examples
#' cosmic <- cosmic_signatures()
#' found <- cosmic[, c("SBS2", "SBS13", "SBS3")] %*% cbind(A = c(1, 1, 0), B = c(0, 0, 1))
#' decomposition <- decompose_signatures(found, tissue = "breast")
#' decomposition
#' plot(decomposition)
#' @export
decompose_signatures <- function(x, reference = NULL, tissue = NULL, size = 4, min_cosine = 0.85,
                                 atlas = TRUE) {
  call <- environment()
  check_count(size, max = 20)
  check_number(min_cosine, 0, 1)
  check_flag(atlas)
  is_discovery <- inherits(x, "sigsift_discovery")
  own <- checked_signatures(x, "`x`", call, complete = FALSE)
  found <- if (is_discovery) x$new$signature else colnames(own)
  tissue <- cohort_tissues(tissue, if (is_discovery) x$catalog, call)
  reference <- checked_signatures(
    reference_for(if (is_discovery) x else own, reference, call), "`reference`", call,
    rownames(own),
    complete = FALSE
  )
  pair <- align_signatures(own, reference, "`reference`", call)
  # The result has the territory of `x` if that is not the genome, and else the reference's.
  origin <- if (attr(own, "territory") == "genome") reference else own
  attr(origin, "build") <- attr(own, "build")
  prevalences <- if (atlas && are_human(own, reference)) atlas_prevalences(reference, tissue)
  prevalences <- rep_len(prevalences %||% NA_real_, ncol(reference))
  prevalences[is.na(prevalences)] <- unknown_prevalence

  profiles <- pair$x[, found, drop = FALSE]
  shares <- as_shares(
    decompose_cpp(in_core_order(profiles), in_core_order(pair$y), prevalences, size)
  )
  dimnames(shares) <- list(colnames(pair$y), found)
  new_decomposition(pair, shares, min_cosine, origin, if (is_discovery) aligned_bounds(x, pair))
}

unknown_prevalence <- 0.05

# Each signature's prevalence in these tissues, or NA. NULL for a type that the atlas lacks.
atlas_prevalences <- function(signatures, tissue) {
  atlas <- load_atlas("genome")
  type <- atlas$types[[describe_channels(rownames(signatures))]]
  if (is.null(type)) {
    return(NULL)
  }
  # A member's chance is NA in a kind of tumour that never has its family.
  present <- type$prevalence * replace(type$chance, is.na(type$chance), 0.5)
  weights <- rowMeans(atlas$weights[colnames(present), tissue, drop = FALSE])
  prevalences <- drop(replace(present, is.na(present), 0) %*% weights)
  unname(prevalences[current_names(recognise_signatures(signatures))])
}

# `shares` is references by decomposed signatures.
new_decomposition <- function(pair, shares, min_cosine, origin, bounds) {
  profiles <- pair$x[, colnames(shares), drop = FALSE]
  mixtures <- pair$y %*% shares
  cosines <- diag(similarity(profiles, mixtures, "cosine"), names = FALSE)
  cosines[is.na(cosines)] <- 0
  is_new <- cosines < min_cosine
  known <- pair$x[, !colnames(pair$x) %in% colnames(shares), drop = FALSE]
  named <- pair$y[, rowSums(shares[, !is_new, drop = FALSE]) > 0, drop = FALSE]
  is_known <- colSums(similarity(known, named, "cosine") > same_signature_cosine) > 0
  values <- cbind(known, named[, !is_known, drop = FALSE], profiles[, is_new, drop = FALSE])
  colnames(values) <- make.unique(colnames(values))

  cells <- order(col(shares), -shares)
  cells <- cells[shares[cells] > 0]
  of <- col(shares)[cells]
  parts <- data.frame(
    signature = as.character(colnames(shares))[of],
    reference = rownames(shares)[row(shares)[cells]],
    share = shares[cells], cosine = cosines[of], new = is_new[of]
  )
  signatures <- keep_origin(new_signatures(values), origin)
  structure(
    signatures,
    decomposition = list(parts = parts, profiles = profiles, mixtures = mixtures, bounds = bounds),
    class = c("sigsift_decomposition", class(signatures))
  )
}

# Another release's or build's copy of a signature is at least this close to it.
same_signature_cosine <- 0.995

#' @export
signatures.sigsift_decomposition <- function(x, ...) { # nolint: object_name_linter.
  structure(x, decomposition = NULL, class = setdiff(class(x), "sigsift_decomposition"))
}

# A subset is plain signatures, since the mixtures no longer describe it.
#' @export
`[.sigsift_decomposition` <- function(x, i, j, ..., drop = TRUE) {
  values <- NextMethod()
  if (inherits(values, "sigsift_decomposition")) signatures(values) else values
}

#' @export
summary.sigsift_decomposition <- function(object, ...) {
  check_format(object)
  rlang::check_dots_empty()
  attr(object, "decomposition")$parts
}

#' @export
print.sigsift_decomposition <- function(x, ...) {
  print_blocks(x, decomposition_blocks(x))
}

decomposition_blocks <- function(x) {
  rows <- decomposition_table(x)
  list(
    heading = sprintf(
      "Decomposition of %s: %d new", count_of(nrow(rows), "signature"), sum(rows$new)
    ),
    table = text_table(list(
      Signature = rows$signature, Mixture = rows$mixture, Cosine = sprintf("%.2f", rows$cosine),
      New = ifelse(rows$new, "yes", "no")
    ), "llrl", most_rows = Inf),
    to_fit = strwrap(paste0("To fit: ", toString(colnames(x)), "."), exdent = 2)
  )
}

# A row per decomposed signature.
decomposition_table <- function(x) {
  parts <- summary(x)
  first <- parts[!duplicated(parts$signature), ]
  data.frame(
    signature = first$signature, mixture = mixture_recipes(parts), cosine = first$cosine,
    new = first$new
  )
}
