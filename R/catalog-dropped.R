#' What was not counted
#'
#' Accounts for every allele that was read. Each ALT of a record is one allele, so a doublet that
#' is written as two records is two alleles and one count. For each sample and type, the alleles
#' read are those counted plus those dropped.
#'
#' @param x A catalog from [build_catalog()], a list of them, or variants from [read_variants()].
#' @param totals `TRUE` gives each sample's totals in place of the reasons.
#' @return A data frame of `sample`, `reason` and `alleles`; with `totals`, of `sample`, `read`,
#'   `counted` and `dropped`. A list of catalogs adds `type`. Mutations of another type, such as
#'   indels in SBS96, are listed under that type. `sample` is `NA` for alleles of a many-sample VCF
#'   that no sample has.
#' @examples
#' catalog <- build_catalog(sigsift_example("vcf"), sigsift_example("genome.fa.gz"))
#' dropped(catalog)
#' dropped(catalog, totals = TRUE)
#' @export
dropped <- function(x, totals = FALSE) {
  check_format(x)
  check_flag(totals)
  if (is.list(x) && length(x) > 0L && all(vapply(x, inherits, NA, "sigsift_catalog"))) {
    parts <- lapply(x, dropped, totals)
    return(data.table::setDF(data.table::rbindlist(parts, idcol = "type")))
  }
  ledger <- if (is.data.frame(x)) frame_ledger(x) else attr(x, "dropped")
  if (is.null(ledger)) {
    abort_input("{.arg x} must come unchanged from {.fn build_catalog} or {.fn read_variants}.")
  }
  is_drop <- !ledger$reason %in% c("read", "counted")
  if (!totals) {
    return(list2DF(lapply(ledger, `[`, is_drop)))
  }
  samples <- unique(ledger$sample)
  parts <- cbind(
    read = ledger$reason == "read", counted = ledger$reason == "counted", dropped = is_drop
  )
  sums <- rowsum(parts * ledger$alleles, match(ledger$sample, samples))
  data.frame(sample = samples, sums, row.names = NULL)
}

# Why the core did not count an allele, by the codes of src/genome/classify.h.
drop_reasons <- c(
  both_strands = "in genes on both strands", no_gene = "in no gene",
  context_n = "N in the context", contig_end = "at the end of a contig",
  outside_regions = "outside the regions", substitution = "single-base substitution",
  doublet = "doublet", long_run = "run of three or more substitutions",
  indel = "insertion or deletion", complex_indel = "complex indel",
  ref_mismatch = "REF differs from the genome", beyond_contig = "beyond the end of the contig",
  unknown_contig = "unknown contig", duplicate = "duplicate"
)

# The words that a ledger has for each code. An unknown code is an error.
drop_reason <- function(codes) {
  vapply(codes, function(code) drop_reasons[[code]], "", USE.NAMES = FALSE)
}

# A ledger is a data frame of `sample`, `reason` and `alleles`. Besides the reasons for dropping,
# each sample has the entries "read" and "counted".
ledger_rows <- function(sample, reason, alleles) {
  list2DF(list(
    sample = as.character(sample), reason = rep_len(as.character(reason), length(sample)),
    alleles = as.double(alleles)
  ))
}

# One row for each sample and reason, in the order of `samples`.
tidy_ledger <- function(parts, samples) {
  field <- function(name) unlist(lapply(parts, `[[`, name), use.names = FALSE)
  sample <- field("sample")
  reason <- field("reason")
  alleles <- field("alleles")
  rows <- alleles > 0 | (reason == "read" & !is.na(sample))
  samples <- c(samples, NA)
  reasons <- unique(c("read", "counted", sort(unique(reason), method = "radix")))
  key <- (match(sample[rows], samples) - 1) * length(reasons) + match(reason[rows], reasons) - 1
  keys <- sort(unique(key))
  ledger_rows(
    samples[keys %/% length(reasons) + 1], reasons[keys %% length(reasons) + 1],
    rowsum(alleles[rows], match(key, keys))
  )
}

# What the readers of variant sets took in and left out.
reading_ledger <- function(sets) {
  gather <- function(get) unlist(lapply(sets, get), use.names = FALSE)
  read <- gather(function(set) set$read)
  reasons <- printable(gather(function(set) set$dropped_reason))
  samples <- c(
    gather(function(set) c(set$samples, NA)), gather(function(set) set$samples[set$dropped_sample])
  )
  alleles <- c(read, gather(function(set) set$dropped_alleles))
  ledger_rows(samples, c(rep("read", length(read)), reasons), alleles)
}

# The ledger of a frame from read_variants(), unless rows or samples have changed since.
frame_ledger <- function(x) {
  ledger <- if (is.data.frame(x)) attr(x, "dropped")
  if (is.null(ledger) || !is.character(x[["sample"]])) {
    return(NULL)
  }
  kept <- ledger[ledger$reason == "counted", ]
  rows <- tabulate(data.table::chmatch(x[["sample"]], kept$sample), nrow(kept))
  if (sum(rows) == nrow(x) && all(rows == kept$alleles)) ledger
}

# One message for a named list of ledgers, if anything was left out.
inform_dropped <- function(ledgers, notes) {
  lines <- unlist(Map(describe_ledger, ledgers, names(ledgers)), use.names = FALSE)
  if (length(lines) > 0L) {
    lines <- c(lines, describe_unplaced(ledgers[[1L]]), "dropped() lists them by sample.")
  }
  if (length(notes) > 3L) notes <- c(notes[1:3], "Other files have such notes too.")
  lines <- c(lines, notes)
  if (length(lines) > 0L) {
    rlang::inform(paste(lines, collapse = "\n"), class = "sigsift_message_dropped")
  }
}

# A cohort's totals would hide a sample whose contigs are named in another way.
describe_unplaced <- function(ledger) {
  ledger <- ledger[!is.na(ledger$sample), ]
  is_unplaced <- ledger$reason %in% drop_reason(c("unknown_contig", "beyond_contig"))
  sums <- rowsum(ledger$alleles * cbind(is_unplaced, ledger$reason == "read"), ledger$sample)
  samples <- rownames(sums)[sums[, 1] > sums[, 2] / 2]
  if (length(samples) > 0) sprintf("Most alleles of %s lie outside the genome.", some(samples))
}

describe_ledger <- function(ledger, label, most = 5L) {
  sums <- rowsum(ledger$alleles, ledger$reason)[, 1L]
  total <- function(reason) format_count(sum(sums[names(sums) == reason]))
  drops <- sort(sums[!names(sums) %in% c("read", "counted")], decreasing = TRUE)
  if (length(drops) == 0L) {
    return(NULL)
  }
  if (length(drops) > most) {
    drops <- c(drops[seq_len(most - 1L)], "other reasons" = sum(drops[-seq_len(most - 1L)]))
  }
  sprintf(
    "%s %s of %s alleles. Left out: %s.", label, total("counted"), total("read"),
    paste0(encodeString(names(drops)), " (", format_count(drops), ")", collapse = ", ")
  )
}
