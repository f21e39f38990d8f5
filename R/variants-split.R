#' Divide samples by allele fraction or by sharing
#'
#' A process that acted late, or in one branch of a tumour, is a small share of the whole sample and
#' a large share of its own part. `split_variants()` makes each part a sample, for
#' [build_catalog()].
#'
#' @section By allele fraction:
#' One break gives each sample the parts `subclonal`, below it, and `clonal`. Several give ranges,
#' such as `vaf_0.1-0.2`. Adjacent substitutions stay together, at their mean fraction. A variant
#' without a fraction is left out.
#'
#' Without `breaks`, each sample gets its own, and needs 30 variants. The clonal peak is the highest
#' one up to a fraction of 0.55 that has a fifth of the tallest's height, among the autosomes. The
#' break is the lowest point between it and the next peak below. If there is none, it is where 1% of
#' clonal mutations would fall below it at the sample's depth. Copy number is not known, so a large
#' amplified or deleted part of the genome can be taken for the clonal peak. Look at the fractions,
#' or put cancer cell fractions in the column `vaf` and give `breaks`.
#'
#' @section By sharing:
#' A patient gets the part `shared`, with the variants that all the patient's samples have, once.
#' Their `vaf` is the mean, and `depth` and `reads` are sums. Each sample gets the part `private`,
#' with the variants that no other has. With three or more samples, the rest are `partly_shared`.
#'
#' A variant that a caller missed in one sample, or that a filter removed there, looks private to
#' the other. So call a patient's samples jointly, and filter after the split, in [build_catalog()].
#'
#' @param variants A data frame from [read_variants()], or anything that it takes.
#' @param by `"vaf"` or `"sharing"`.
#' @param breaks For `"vaf"`: increasing numbers between 0 and 1, or one number for each sample,
#'   named by sample. `NULL` estimates them.
#' @param patient For `"sharing"`: the patient of each sample, as a vector that is named by sample,
#'   or the name of a column of `variants`. `NULL` means that all samples are of one patient.
#' @param ... Arguments of [read_variants()].
#' @return The variants, with new names in `sample`, such as `relapse_private`, and two more
#'   columns: `origin`, the sample or patient that was divided, and `part`. A catalog of them has
#'   `origin`, `part` and each part's median `vaf` as its sample data, so that a fit can take
#'   `groups = "origin"` and [compare_exposures()] `groups = "part"`. Parts without variants stay as
#'   empty samples. The attribute `breaks` lists each sample's breaks. [dropped()] lists what was
#'   left out before or by the split, under no sample.
#' @seealso [plot_vaf()], `vignette("relapse")`
#' @examples
#' variants <- read_variants(sigsift_example("relapse.vcf.gz"))
#' table(split_variants(variants, "sharing")$sample)
#'
#' parts <- split_variants(variants, "vaf")
#' attr(parts, "breaks")
#' build_catalog(parts, sigsift_example("genome.fa.gz"))
#' @export
split_variants <- function(variants, by = c("vaf", "sharing"), breaks = NULL, patient = NULL, ...) {
  by <- rlang::arg_match(by)
  call <- environment()
  unused <- if (by == "vaf") list(patient = patient) else list(breaks = breaks)
  if (!is.null(unused[[1L]])) abort_input("{.arg {names(unused)}} does not apply to {some(by)}.")
  is_read <- is.data.frame(variants) && all(variant_columns %in% names(variants))
  if (!is_read || ...length() > 0) {
    variants <- read_variants(variants, ...)
  } else if (is.null(attr(variants, "dropped"))) {
    own <- setdiff(names(variants), c(variant_columns, call_columns))
    variants <- read_variants(variants, keep_columns = own)
  }
  ledger <- frame_ledger(variants)
  build <- attr(variants, "build")
  variants <- list2DF(lapply(variants, identity))
  variants$sample <- as_text(variants$sample)
  if (anyNA(variants$sample)) abort_input("{.arg variants} has rows without a sample.")
  samples <- unique(c(stats::na.omit(ledger$sample), variants$sample))
  if (length(samples) == 0L) abort_input("{.arg variants} has no samples.")

  split <- if (by == "vaf") {
    split_by_vaf(variants, samples, breaks, call)
  } else {
    split_by_sharing(variants, samples, patient, call)
  }
  structure(divided_variants(split, ledger, call), build = build, breaks = split$breaks)
}

# `split` has the `variants`, a table of the `parts`, each variant's row in it as `part`, and the
# `reason` for those that have NA.
divided_variants <- function(split, ledger, call) {
  parts <- split$parts
  if (anyDuplicated(parts$sample)) {
    abort_input("Two parts would have the name {some(repeated_in(parts$sample))}.", call)
  }
  kept <- !is.na(split$part)
  part <- split$part[kept]
  variants <- list2DF(lapply(split$variants, `[`, kept))
  variants[names(parts)] <- lapply(parts, `[`, part)
  if (is.numeric(variants[["vaf"]])) {
    by_part <- split(variants$vaf, factor(part, seq_len(nrow(parts))))
    parts$vaf <- vapply(by_part, stats::median, 0, na.rm = TRUE, USE.NAMES = FALSE)
  }
  counts <- tabulate(part, nrow(parts))
  drops <- rbind(
    ledger[!ledger$reason %in% c("read", "counted"), ], ledger_rows(NA, split$reason, sum(!kept))
  )
  drops$sample <- NA_character_
  structure(
    variants,
    dropped = tidy_ledger(list(
      ledger_rows(parts$sample, "read", counts), ledger_rows(parts$sample, "counted", counts),
      ledger_rows(NA, "read", sum(drops$alleles)), drops
    ), parts$sample),
    sample_data = `rownames<-`(parts[-1L], parts$sample)
  )
}

split_by_sharing <- function(variants, samples, patient, call) {
  patients <- patients_of(variants, samples, patient, call)
  sizes <- c(table(patients))[patients]
  if (any(sizes < 2L)) {
    abort_input("There is no other sample of the patient of {some(samples[sizes < 2L])}.", call)
  }
  sample <- match(variants$sample, samples)
  allele <- data.table::frankv(list(
    patients[sample], by_distinct(as_text(variants$chrom), contig_keys), variants$pos,
    toupper(variants$ref), toupper(variants$alt)
  ), ties.method = "dense")
  allele <- as.integer(allele)
  carriers <- tabulate(allele[data.table::rowid(allele, sample) == 1L])[allele]
  if (is.null(patient) && length(allele) > 0L && !any(carriers == length(samples))) {
    abort_input(c(
      "No variant is in all of {some(samples)}, so they do not seem to be of one patient.",
      i = "Give each sample's {.arg patient}."
    ), call)
  }

  parts <- do.call(rbind, lapply(unique(patients), function(origin) {
    own <- samples[patients == origin]
    common <- c("shared", if (length(own) > 2L) "partly_shared")
    names <- if (is.null(patient)) common else paste0(origin, "_", common)
    data.frame(
      sample = c(names, paste0(own, "_private")),
      origin = origin, part = c(common, rep("private", length(own)))
    )
  }))
  parts$part <- droplevels(factor(parts$part, c("shared", "partly_shared", "private")))
  part <- data.table::fifelse(
    carriers == 1L, match(paste0(samples, "_private"), parts$sample)[sample],
    match(patients, parts$origin)[sample] + (carriers < sizes[sample])
  )
  list(
    variants = pooled_support(variants, allele), parts = parts, reason = "shared, so counted once",
    part = replace(part, duplicated(allele), NA)
  )
}

patients_of <- function(variants, samples, patient, call) {
  if (is.null(patient)) {
    return(rep("patient", length(samples)))
  }
  if (rlang::is_string(patient) && is.null(names(patient))) {
    check_members(patient, names(variants), "columns", call = call)
    stated <- unique(data.frame(sample = variants$sample, patient = as_text(variants[[patient]])))
    if (anyDuplicated(stated$sample)) {
      abort_input(
        "{some(repeated_in(stated$sample))} must have one value of {some(patient)}.", call
      )
    }
    patient <- stats::setNames(stated$patient, stated$sample)
  }
  columns <- matrix(0, 0, length(samples), dimnames = list(NULL, samples))
  as_text(sample_groups(patient, columns, call = call, arg = "patient"))
}

# Each row with the support of its `allele` in all the samples that have it.
pooled_support <- function(variants, allele) {
  measures <- intersect(c("vaf", "depth", "reads"), names(Filter(is.numeric, variants)))
  for (measure in measures) {
    total <- c(rowsum(variants[[measure]], allele))[allele]
    variants[[measure]] <- if (measure == "vaf") total / tabulate(allele)[allele] else total
  }
  variants
}
