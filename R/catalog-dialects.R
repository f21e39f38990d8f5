# Other tools' spellings of the channels.

# Patterns on upper-case labels, and what they stand for.
label_rewrites <- c(
  # MutationalPatterns' strands
  "^(.+)-UNTRANSCRIBED$" = "U:\\1",
  "^(.+)-TRANSCRIBED$" = "T:\\1",
  # cBioPortal's MUTATIONAL_SIGNATURES_MATRIX_A_C-T_G, and A_C>T_G
  "^(?:[A-Z_]+_)?([ACGT])_([ACGT])[->]([ACGT])_([ACGT])$" = "\\1[\\2>\\3]\\4",
  # ACG>ATG, or with a slash or underscore
  "^([TUBN]:|)([ACGT]{1,2})([ACGT])([ACGT]{1,2})(?:-?>|[/_])\\2([ACGT])\\4$" = "\\1\\2[\\3>\\5]\\4",
  # A(C>T)G, A[C/T]G, and what make.names() leaves
  "^([ACGT])[.([]([ACGT])(?:[./]|-?>)([ACGT])[].)]([ACGT])$" = "\\1[\\2>\\3]\\4",
  # ACG>T, ACG_T or ACG.T
  "^([ACGT])([ACGT])([ACGT])[>_.:]([ACGT])$" = "\\1[\\2>\\4]\\3",
  # C>T:ACG, C>T_AxG or C>T at ACG
  "^([ACGT])[>._]?([ACGT])(?:[ :_.]| AT | IN )([ACGT])(?:\\1|[X_.*])([ACGT])$" = "\\3[\\1>\\2]\\4",
  # ACG_C>T or ACG:C>T
  "^([ACGT])([ACGT])([ACGT])[ :_.]\\2[>._]([ACGT])$" = "\\1[\\2>\\4]\\3",
  # CC_TT
  "^([ACGT]{2})[_.:/]([ACGT]{2})$" = "\\1>\\2",
  # DEL:repeats:2:1
  "^(DEL|INS):([CTRM])(?:EPEATS|H)?:([1-5])\\+?:([0-5])\\+?$" = "\\3:\\1:\\2:\\4",
  "^([1-5]):DEL:" = "\\1:Del:",
  "^([1-5]):INS:" = "\\1:Ins:"
)

# `labels` in COSMIC's spelling. A label that stands for no standard channel is left as it is. Those
# that were named on the other strand may repeat others, and are listed in the attribute `flipped`.
translate_labels <- function(labels) {
  spelled <- toupper(trimws(labels, whitespace = "[\\h\\v]"))
  for (pattern in names(label_rewrites)) {
    spelled <- sub(pattern, label_rewrites[[pattern]], spelled, perl = TRUE)
  }
  if (any(grepl("_(deletion|insertion)_", labels))) {
    theirs <- catalog_types$ID83$mutationalpatterns
    spelled <- ifelse(labels %in% theirs, names(theirs)[match(labels, theirs)], spelled)
  }
  # ICAMS writes both A[C>A]C and AC>CA as ACCA; only the size of the set tells them apart.
  four_letters <- sum(grepl("^[ACGT]{4}$", spelled))
  if (four_letters %in% c(96, 192)) spelled <- sub("^(.)(.)(.)(.)$", "\\1[\\2>\\4]\\3", spelled)
  if (four_letters %in% c(78, 144)) spelled <- sub("^(..)(..)$", "\\1>\\2", spelled)
  flipped <- !spelled %in% known_channels & grepl("^[][ACGT>]+$", spelled)
  spelled[flipped] <- on_other_strand(spelled[flipped])
  known <- spelled %in% known_channels
  labels[known] <- spelled[known]
  structure(labels, flipped = if (any(flipped & known)) which(flipped & known))
}

# C[G>A]T is A[C>T]G, and GG>AA is CC>TT.
on_other_strand <- function(labels) {
  reversed <- chartr("[]", "][", reverse_complement(labels))
  sub("([ACGT]+)>([ACGT]+)", "\\2>\\1", reversed)
}

# The translated labels if most of them are standard channels, else NULL.
as_standard_channels <- function(labels) {
  # The largest type, named on both strands, would not be half of so many.
  if (length(labels) == 0 || length(unique(labels)) > 4 * max(lengths(channel_sets))) {
    return(NULL)
  }
  labels <- translate_labels(labels)
  if (mean(labels %in% known_channels) > 0.5) labels
}

# One label per row from the text columns of a table, and the `columns` that went into it.
combine_label_columns <- function(text) {
  upper <- text
  upper[] <- toupper(trimws(text, whitespace = "[\\h\\v]"))
  find <- function(pattern) which(apply(upper, 2, function(x) mean(grepl(pattern, x)) > 0.5))
  strand <- find("^([TUBN]|(UN)?TRANSCRIBED)$")
  change <- find("^[ACGT]>[ACGT]$")
  context <- find("^([ACGT]{3}|[ACGT]{5})$")
  doublet <- find("^[ACGT]{2}$")
  event <- find("^(DEL|INS)$")
  whole <- setdiff(which(apply(text, 2, function(x) !is.null(as_standard_channels(x)))), change)

  if (length(event) == 1 && ncol(text) >= event + 3) {
    columns <- event + 0:3
    labels <- apply(upper[, columns, drop = FALSE], 1, paste, collapse = ":")
  } else if (length(doublet) == 2) {
    columns <- c(doublet, whole)
    labels <- paste0(upper[, doublet[1]], ">", upper[, doublet[2]])
  } else if (length(whole) > 0) {
    # Text before the labels identifies the rows in some other way, as cBioPortal's ID does.
    columns <- c(whole, change, context, setdiff(seq_len(whole[1]), strand))
    labels <- text[, whole[1]]
  } else if (length(change) == 1 && length(context) == 1) {
    columns <- c(change, context)
    labels <- place_in_context(upper[, change], upper[, context])
  } else {
    columns <- c(change, 1L)[1]
    labels <- text[, columns]
  }
  strand <- setdiff(strand, columns)
  if (length(strand) == 1) {
    spelled <- translate_labels(labels)
    if (!any(grepl(":", spelled, fixed = TRUE))) {
      # With a label that names the purine, the strand is ambiguous. It stays unknown, an error.
      labels <- if (is.null(attr(spelled, "flipped"))) spelled else labels
      labels <- paste0(substr(upper[, strand], 1, 1), ":", labels)
    }
    columns <- c(columns, strand)
  }
  labels[rowSums(matrix(is_total(text), nrow(text))) > 0] <- "Total"
  list(labels = labels, columns = columns)
}

# C>T in ACG is A[C>T]G. A context around another base gives a label that no type knows.
place_in_context <- function(change, context) {
  middle <- (nchar(context) + 1) / 2
  ifelse(
    substr(context, middle, middle) == substr(change, 1, 1),
    paste0(substr(context, 1, middle - 1), "[", change, "]", substring(context, middle + 1)),
    paste(change, context)
  )
}

is_total <- function(labels) {
  labels %in% total_labels
}

total_labels <- local({
  words <- c("Total", "Totals", "Sum", "Grand Total", "Grand total", "Total:")
  c(words, tolower(words), toupper(words))
})
