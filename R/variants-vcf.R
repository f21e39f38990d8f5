# VCF and BCF files as variant sets. `whats` name them in messages. A file with one tumour is the
# sample in `own_names`, or where that is NA is named by its column.
load_vcfs <- function(paths, headers, whats, own_names, options, run, call) {
  if (length(paths) == 0L) {
    return(list())
  }
  if (!is.null(options$sample_column)) {
    abort_input("{.arg sample_column} is for tables, but {whats[1L]} is a VCF.", call)
  }
  read <- function(files, plans) {
    with_input_errors(read_vcfs_cpp(paths[files], plans, options, run), call)
  }
  # A cohort's files mostly have the same columns.
  first <- which(!duplicated(headers))
  plans <- Map(plan_vcf, headers[first], whats[first], list(options), list(call))
  plans <- plans[match(as.character(headers), as.character(headers[first]))]
  sets <- read(seq_along(paths), plans)

  # A file whose columns turn out to have no ALT genotype or read is read again, as one sample.
  lacks_calls <- function(set, plan) {
    plan$shared_records && !set$facts$informative && sum(set$read) > 0
  }
  pooled <- if (!isTRUE(options$by_genotype)) which(unlist(Map(lacks_calls, sets, plans)))
  if (length(pooled) > 0L) {
    plans[pooled] <- Map(vcf_plan, headers[pooled], list(NULL), list(options))
    sets[pooled] <- read(pooled, plans[pooled])
  }
  Map(describe_vcf, sets, plans, whats, own_names, seq_along(sets) %in% pooled, list(call))
}

plan_vcf <- function(header, what, options, call) {
  if (!all(validUTF8(header$columns)) || anyDuplicated(header$columns) > 0L) {
    abort_input("The sample names in {what} are repeated, or not UTF-8.", call)
  }
  if (header$is_unfiltered && !isTRUE(options$admit)) {
    abort_input(c(
      "The header of {what} says that its calls are unfiltered, so most are not somatic.",
      i = "Run GATK's FilterMutectCalls first. To count them as they are, set {.code admit = TRUE}."
    ), call)
  }
  vcf_plan(header, column_roles(header, what, options, call), options)
}

# See VcfPlan in src/genome/vcf.h.
vcf_plan <- function(header, roles, options) {
  columns <- header$columns
  unused <- if (!is.null(roles)) setdiff(columns, c(roles$tumours, roles$normals))
  own_normals <- matched_normals(header)[as.character(roles$tumours)]
  list(
    fixed_columns = header$fixed_columns, sample_columns = length(columns),
    tumours = match(roles$tumours, columns) - 1L, normals = match(roles$normals, columns) - 1L,
    own_normals = match(own_normals, roles$normals, 0L) - 1L,
    shared_records = isTRUE(roles$split) || length(roles$tumours) > 1L,
    has_unread_tumours = any(unused %in% header$tumours),
    kept_keys = as.character(options$keep_columns), names = roles$tumours,
    note = if (length(unused) > 0L) {
      sprintf("Read %s as the tumour; did not use %s.", some(roles$tumours), some(unused))
    }
  )
}

describe_vcf <- function(set, plan, what, own_name, is_pooled, call) {
  facts <- set$facts
  samples <- if (plan$shared_records || is.na(own_name)) c(plan$names, "sample") else own_name
  samples <- samples[seq_len(length(set$read) - 1L)]
  kept <- stats::setNames(lapply(facts$fields, info_column), plan$kept_keys)
  absent <- plan$kept_keys[!vapply(facts$fields, `[[`, NA, "exists")]
  if (length(absent) > 0L && sum(set$read) > 0) {
    abort_input("{.arg keep_columns} names INFO fields that {what} lacks: {some(absent)}.", call)
  }
  c(set, list(
    what = what, samples = samples, kept = without_taken_names(kept),
    has_population = facts$has_population,
    sample_data = if (length(kept) > 0L) {
      describe_samples(kept, variant_columns_cpp(set$pointer)$sample, samples)
    },
    note = c(plan$note, if (is_pooled || facts$ignored_genotypes) {
      sprintf("No genotype in %s has an ALT, so every record counts, as one sample.", what)
    })
  ))
}

# The field in the type that the header declares.
info_column <- function(field) {
  values <- field$values
  if (field$type == "Flag" || (field$type == "" && all(values %in% c(NA, "")))) {
    return(!is.na(values))
  }
  values[values %in% "."] <- NA
  is_number <- field$type %in% c("Integer", "Float") && field$number %in% c("1", "A", "R")
  if (is_number && !any(grepl(",", values, useBytes = TRUE))) read_numbers(values) else values
}
