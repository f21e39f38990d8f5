# The build of COSMIC that serves each genome. The last two differ little from theirs in context
# frequencies.
cosmic_builds <- c(
  GRCh37 = "GRCh37", GRCh38 = "GRCh38", mm9 = "mm9", mm10 = "mm10", rn6 = "rn6",
  mm39 = "mm10", T2T = "GRCh38"
)

#' Bundled reference signatures
#'
#' `cosmic_signatures()` gives a release of the COSMIC mutational signatures, and `signature_set()`
#' a short list for one disease, after the mmsig paper (Rustad et al. 2021). Neither uses the
#' network. Values are kept to ten significant digits.
#'
#' COSMIC v3.0 to v3.5 are bundled. For v2 or v3.6, for the build rn7, and for copy-number or
#' structural signatures, download COSMIC's table and use [read_signatures()].
#'
#' @section Sets:
#' * `"myeloma"`: SBS1, SBS2, SBS5, SBS8, SBS9, SBS13, SBS18 and SBS-MM1.
#' * `"cll"`: SBS1, SBS5, SBS8 and SBS9.
#' * `"aml"`: SBS1, SBS5, SBS-HSPC and SBS35.
#' * `"formalin"`: `Formalin` and `Formalin-TC`, to add to others with `cbind()`.
#'
#' The paper lists only the first in full; the next two are our reading of it. COSMIC's signatures
#' in them are from v3.1. SBS-MM1 (melphalan) is the profile that COSMIC calls SBS99 from v3.4 on.
#'
#' SBS-HSPC, the clock of blood stem and progenitor cells, is our own estimate: the mean of the
#' myeloid genomes of Alexandrov et al. (2020). It is not the van Boxtel laboratory's published
#' profile, with which it has a cosine of 0.95. To use theirs, get their table and read it with
#' [read_signatures()].
#'
#' `Formalin` is the C>T of 31 spectra of unrepaired formalin damage on gene panels (Guo et al.
#' 2022). `Formalin-TC` is the rest, which is nearly all T>C and varies by itself from sample to
#' sample. After enzymatic repair, what remains of the damage looks like SBS1, and cannot be told
#' from it. These two and SBS-HSPC are carried to other builds by the same factors as COSMIC's SBS5.
#'
#' @param type `"SBS"`, `"DBS"` or `"ID"`.
#' @param version A release from `"3.0"` to `"3.5"`. `NULL` is `"3.5"`.
#' @param build `"GRCh37"`, `"GRCh38"`, `"mm9"`, `"mm10"` or `"rn6"`, or another name for one, such
#'   as `"hg19"`. GRCm39 is served by mm10, and T2T-CHM13 by GRCh38. Indel signatures are the same
#'   for every build.
#' @param name `"myeloma"`, `"cll"`, `"aml"` or `"formalin"`.
#' @return Signatures: a labelled matrix, channels by signatures, whose columns sum to 1.
#' @source COSMIC, <https://cancer.sanger.ac.uk/signatures/>. COSMIC's terms and conditions apply
#'   to all use of its signatures. The installed file `COPYRIGHTS` gives sources and terms.
#' @seealso [signature_info()] for their causes.
#' @examples
#' cosmic_signatures("SBS", "3.4", "GRCh38")
#' signature_set("myeloma")
#' @export
cosmic_signatures <- function(type = "SBS", version = NULL, build = "GRCh37") {
  check_string(type)
  names <- c(type_fact(cosmic_types, "mutation"), cosmic_types)
  if (!type %in% names) abort_not_bundled("type", type, names, environment())
  type <- rep(cosmic_types, 2)[names == type]
  bundled_cosmic(type, version, check_string(build), environment())
}

#' @rdname cosmic_signatures
#' @export
signature_set <- function(name, build = "GRCh37") {
  sets <- list(
    myeloma = paste0("SBS", c(1, 2, 5, 8, 9, 13, 18, "-MM1")),
    cll = paste0("SBS", c(1, 5, 8, 9)),
    aml = paste0("SBS", c(1, 5, "-HSPC", 35)),
    formalin = c("Formalin", "Formalin-TC")
  )
  check_string(name)
  members <- sets[[check_members(tolower(name), names(sets), "sets", arg = "name")]]
  build <- cosmic_build(check_string(build), environment())
  store <- reference_store("SBS96", build)
  columns <- c(store$releases[["3.1"]], store$others)[members]
  stored_signatures(store, columns, paste(tolower(name), "set"), build)
}

# COSMIC has no signature of formalin, whose damage would then pass for SBS30 or SBS102.
add_formalin <- function(signatures) {
  if (!type_of(signatures) %in% "SBS96") {
    return(signatures)
  }
  build <- attr(signatures, "build")
  formalin <- signature_set("formalin", if (is.na(build)) "GRCh37" else build)
  structure(cbind(signatures, formalin), version = attr(signatures, "version"))
}

cosmic_build <- function(build, call) {
  served <- cosmic_builds[standard_build(build)]
  if (is.na(served)) abort_not_bundled("build", build, unique(cosmic_builds), call)
  unname(served)
}

abort_not_bundled <- function(what, asked, bundled, call) {
  abort_input(c(
    "No COSMIC signatures are bundled for the {what} {some(asked)}, only for {some(bundled)}.",
    i = "For others, download COSMIC's table and load it with {.fn read_signatures}."
  ), call)
}

bundled_cosmic <- function(type, version, build, call) {
  # Only signatures of sequence contexts differ between builds.
  is_by_build <- type_entry(type)$has_contexts
  build <- if (is_by_build) cosmic_build(build, call) else standard_build(build)
  store <- reference_store(type, if (is_by_build) build else "GRCh37")
  version <- cosmic_release(version, names(store$releases), call)
  key <- paste(type, version, build)
  state$references[[key]] <- state$references[[key]] %||%
    stored_signatures(store, store$releases[[version]], paste0("COSMIC v", version), build)
}

cosmic_release <- function(version, releases, call) {
  if (is.null(version)) {
    return(releases[length(releases)])
  }
  if (!rlang::is_scalar_atomic(version)) abort_input("{.arg version} must be one string.", call)
  release <- sub("^3$", "3.0", sub("^v", "", version))
  if (!release %in% releases) abort_not_bundled("version", version, releases, call)
  release
}

# The distinct `profiles` of a type and build, and each release's named columns among them.
reference_store <- function(type, build) {
  key <- paste0(type, "_", build, ".rds")
  state$references[[key]] <- state$references[[key]] %||%
    readRDS(system.file("extdata", "signatures", key, package = "sigsift", mustWork = TRUE))
}

stored_signatures <- function(store, columns, version, build) {
  profiles <- as_shares(store$profiles[, columns, drop = FALSE])
  colnames(profiles) <- names(columns)
  new_signatures(profiles, version, build)
}
