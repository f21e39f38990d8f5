# The catalog type whose channels are exactly `labels`, in any order; NA for any other set.
channel_type <- function(labels) {
  for (type in names(channel_sets)[lengths(channel_sets) == length(labels)]) {
    if (identical(channel_sets[[type]], labels) || all(channel_sets[[type]] %in% labels)) {
      return(type)
    }
  }
  NA_character_
}

describe_channels <- function(labels) {
  type <- channel_type(labels)
  if (is.na(type)) count_of(length(labels), "channel") else type
}

# The sequence that each channel mutates: "T:A[C>T]G" gives "T:ACG".
channel_contexts <- function(channels) {
  gsub(">[ACGT]+|[][]", "", channels)
}

# Substitutions' labels with only `flank` bases on each side. A strand in front is kept.
trim_flanks <- function(labels, flank) {
  if (flank == 0L) {
    return(sub("[ACGT]+\\[(.*)\\].*", "\\1", labels))
  }
  sub(sprintf("[ACGT]*([ACGT]{%d}\\[.*\\].{%1$d}).*", flank), "\\1", labels)
}

# Whether all `channels`, which may be part of a type, are of types with this `fact`.
are_channels_with <- function(channels, fact) {
  all(channels %in% unlist(channel_sets[types_with(fact)], use.names = FALSE))
}

has_contexts <- function(channels) {
  are_channels_with(channels, "has_contexts")
}

#' The channels of a catalog type
#'
#' @param type One of `"SBS6"`, `"SBS24"`, `"SBS96"`, `"SBS192"`, `"SBS288"`, `"SBS384"`,
#'   `"SBS1536"`, `"DBS78"` and `"ID83"`.
#' @return A character vector, spelled and ordered as on COSMIC's plots. MutationalPatterns orders
#'   the rows of its unlabelled SBS96, DBS78 and ID83 signatures in the same way.
#' @examples
#' head(channel_names("SBS96"))
#' @export
channel_names <- function(type = "SBS96") {
  check_string(type)
  channel_sets[[check_members(type, names(channel_sets), "catalog types")]]
}

# Labels that are mostly of one standard type must be all of it. Other sets are the user's own.
check_complete_channels <- function(labels, what, call) {
  if (!is.na(channel_type(labels))) {
    return(invisible())
  }
  found <- vapply(channel_sets, function(set) sum(labels %in% set), 0L)
  if (max(found) < 0.75 * length(labels)) {
    return(invisible())
  }
  type <- names(which.max(found))
  missing <- setdiff(channel_sets[[type]], labels)
  unknown <- setdiff(labels, known_channels)
  if (length(missing) + length(unknown) > 0) {
    abort_input(c(
      "The channels of {what} are not those of {type}.",
      x = if (length(missing) > 0) "Missing: {some(missing)}.",
      x = if (length(unknown) > 0) "Unknown: {some(unknown)}."
    ), call)
  }
}
