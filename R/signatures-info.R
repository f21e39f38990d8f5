#' What is known of a signature
#'
#' The process that a signature belongs to, and the cause that COSMIC proposes for it. That is an
#' association found in cohorts, not a diagnosis; <https://cancer.sanger.ac.uk/signatures/> gives
#' the evidence.
#'
#' A fit recognises its signatures by their profiles, and never by their names. A signature is known
#' if its profile is one of COSMIC's, from v2 to v3.5, for any build or for the exome, or another
#' bundled one. To describe signatures of your own, give [fit_signatures()] a table as `info`.
#'
#' @param names Signatures or a fit, which are recognised by profile. Or a character vector of
#'   COSMIC's names to look up; those of v2 are written `Signature_1` or `Signature 1`. `NULL` lists
#'   all that are bundled.
#' @return A data frame with one row per signature: `signature`; `aetiology` and `process`, which
#'   are `NA` where none is known; `artefact`, whether it is damage to the sample or a suspected
#'   sequencing artefact; and `known_as`, the name of the bundled signature that it is, or `NA`.
#' @examples
#' signature_info(c("SBS2", "SBS45", "SBS-MM1"))
#' own <- cosmic_signatures()[, c("SBS7a", "SBS4")]
#' colnames(own) <- c("first", "second")
#' signature_info(own)
#' @export
signature_info <- function(names = NULL) {
  if (is.factor(names)) names <- as.character(names)
  info <- if (is.null(names) || is.character(names) && !is.matrix(names)) {
    names <- names %||% sort_signatures(known_signatures()$known_as)
    info_of(names, sub("^Signature[ .]", "Signature_", names))
  } else if (inherits(names, "sigsift_fit")) {
    fit_info(check_format(names))
  } else if (inherits(names, "sigsift_joint_fit")) {
    stack_types(names, fit_info)
  } else if (is.matrix(names) || is.list(names)) {
    recognised_info(checked_signatures(names, "`names`", environment(), complete = FALSE))
  } else {
    abort_input("{.arg names} must be signatures, a fit, or names of signatures.")
  }
  info[c("signature", "aetiology", "artefact", "process", "known_as")]
}

# A `family` is signatures that come together, and a `role` is one of `signature_roles`. One that
# COSMIC has renamed or split is `now_called` by its main successor. A `transcribed_pool` is the
# channels that Rustad et al. (2021) expect in excess on the transcribed strand.
known_signatures <- function() {
  state$known_signatures <- state$known_signatures %||% utils::read.delim(
    system.file("extdata", "signatures", "info.tsv", package = "sigsift", mustWork = TRUE),
    colClasses = "character", na.strings = ""
  )
}

# COSMIC v3.5's name for each bundled signature.
current_names <- function(known_as) {
  known <- known_signatures()
  data.table::fcoalesce(known$now_called[match(known_as, known$known_as)], known_as)
}

# In the order of Role in src/bayes/problem.h.
signature_roles <- c("core", "occasional", "clock", "artefact")

info_of <- function(names, known_as) {
  known <- known_signatures()
  facts <- c("known_as", "process", "family", "role", "aetiology")
  info <- lapply(unclass(known)[facts], `[`, match(known_as, known$known_as))
  info$role[is.na(info$role)] <- "core"
  list2DF(c(list(signature = names, artefact = is_damage(info$process)), info))
}

is_damage <- function(process) {
  process %in% c("artefact", "formalin")
}

# The last answer is kept, since a loop over patients asks of the same reference each time.
recognised_info <- function(signatures) {
  if (!identical(signatures, state$recognised$signatures)) {
    info <- info_of(colnames(signatures), recognise_signatures(signatures))
    state$recognised <- list(signatures = signatures, info = info)
  }
  state$recognised$info
}

# Fits in format 1 have no table of their own.
fit_info <- function(fit) {
  fit$info %||% recognised_info(fit$signatures)
}

# The bundled signature that each column is, or NA.
recognise_signatures <- function(signatures) {
  has_channels <- function(type) {
    sum(channel_sets[[type]] %in% rownames(signatures)) == nrow(signatures)
  }
  type <- Find(has_channels, cosmic_types)
  if (is.null(type) || nrow(signatures) < 0.75 * length(channel_sets[[type]])) {
    return(rep(NA_character_, ncol(signatures)))
  }
  channels <- intersect(channel_sets[[type]], rownames(signatures))
  profiles <- plain_matrix(signatures)[channels, , drop = FALSE]
  if (!is.null(attr(signatures, "opportunities")) && has_contexts(channels)) {
    ratios <- opportunity_ratios(attr(signatures, "opportunities"), channels, NULL)
    profiles <- profiles / pmax(ratios, 1e-12)
  }
  own <- fingerprints(as_shares(profiles))
  known <- known_fingerprints(type, channels)
  colnames(known)[nearest_within_cpp(own, known, same_profile_distance)]
}

# Where channels are left out on purpose, only COSMIC v3.5's human profiles are known.
known_fingerprints <- function(type, channels) {
  if (length(channels) < length(channel_sets[[type]])) {
    return(fingerprints(as_shares(plain_matrix(cosmic_signatures(type))[channels, ])))
  }
  state$fingerprints <- state$fingerprints %||%
    readRDS(system.file("extdata", "signatures", "fingerprints.rds", package = "sigsift"))
  state$fingerprints[[type]]
}

# Rounding, or another table of the exome, moves a fingerprint by up to 0.08. Those of different
# signatures lie at least 0.15 apart.
same_profile_distance <- 0.1

# Projects each profile's square root onto a few fixed directions, which keeps distances nearly as
# they are. So every release and build can be recognised from a small file.
fingerprints <- function(profiles, size = 24L) {
  name <- paste("directions", nrow(profiles), size)
  state[[name]] <- state[[name]] %||%
    (sin(outer(sqrt(seq_len(size) + 0.5), seq_len(nrow(profiles))^2)) * sqrt(2 / size))
  state[[name]] %*% sqrt(profiles)
}

# The recognised table, with the user's rows in place of its own.
with_own_info <- function(info, own, call) {
  if (is.null(own)) {
    return(info)
  }
  named <- checked_info_names(own, info$signature, call)
  rows <- match(named, info$signature)
  before <- info
  for (name in intersect(c("process", "aetiology"), names(own))) {
    info[[name]][rows] <- replace(as.character(own[[name]]), own[[name]] %in% "", NA)
  }
  info$artefact[rows] <- own[["artefact"]] %||% is_damage(info$process[rows])
  changed <- paste(info$process, info$artefact) != paste(before$process, before$artefact)
  role <- ifelse(info$artefact, "artefact", ifelse(info$process %in% "clock", "clock", "core"))
  info$role[changed] <- role[changed]
  info$family[changed] <- ifelse(role == "core", info$process, NA)[changed]
  info
}

checked_info_names <- function(own, signatures, call) {
  describes <- any(c("process", "aetiology", "artefact") %in% names(own))
  if (!is.data.frame(own) || is.null(own[["signature"]]) || !describes) {
    abort_input(paste(
      "{.arg info} must be a data frame with the column {.field signature}, and any of",
      "{.field process}, {.field aetiology} and {.field artefact}."
    ), call)
  }
  named <- check_members(as.character(own$signature), signatures, "signatures", "info", call)
  repeated <- named[duplicated(named)]
  if (length(repeated) > 0) abort_input("{.arg info} repeats {some(repeated)}.", call)
  if (!is.null(own[["artefact"]]) && (!is.logical(own$artefact) || anyNA(own$artefact))) {
    abort_input("The column {.field artefact} of {.arg info} must be TRUE or FALSE.", call)
  }
  named
}

# SBS2 before SBS10a.
sort_signatures <- function(names) {
  number <- read_numbers(sub("^\\D*(\\d*).*", "\\1", names))
  names[order(sub("\\d.*", "", names), number, names, method = "radix")]
}

# Without `info`, no cause is known.
causes_of <- function(signatures, info) {
  as.character(info$aetiology)[match(signatures, info$signature)]
}
