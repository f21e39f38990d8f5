# Which columns of a VCF are the `tumours` and the `normals`. With `split`, each column is a sample.
# NULL means that the columns are not read.
column_roles <- function(header, what, options, call) {
  columns <- header$columns
  by_genotype <- list(tumours = columns, split = TRUE)
  if (length(columns) == 0L) {
    return(NULL)
  }
  if (isTRUE(options$by_genotype)) {
    return(by_genotype)
  }
  if (length(columns) == 1L) {
    return(lone_column_role(header, options))
  }
  check_named_columns(columns, what, options, call)
  roles <- marked_roles(header, options)
  if (length(roles$tumours) > 0L) {
    return(roles)
  }
  if (length(columns) == 2L) {
    abort_input(c(
      "Can't tell which column of {what} is the tumour: {some(columns)}.",
      i = "Name it with {.arg tumour}, or the other with {.arg normal}.",
      i = "If both are tumours, split them by genotype with {.code by_genotype = TRUE}."
    ), call)
  }
  by_genotype
}

# By sample, what its VCFs call its `tumours` and `normals`. A VCF of several tumours is left out,
# since its columns already name the samples.
sample_roles <- function(files, options, call) {
  inputs <- variant_files(files, options, new_run(1L, "Reading", call), call)
  vcfs <- lapply(inputs, `[`, lengths(inputs$header) > 0L)
  roles <- Map(column_roles, vcfs$header, vcfs$what, list(options), list(call))
  is_own <- vapply(roles, function(role) length(role$tumours) < 2L, NA)
  samples <- data.table::fcoalesce(vcfs$given, vcfs$own)
  lapply(split(roles[is_own], samples[is_own]), function(roles) {
    lapply(c(tumours = "tumours", normals = "normals"), function(role) {
      unique(unlist(lapply(roles, `[[`, role)))
    })
  })
}

check_named_columns <- function(columns, what, options, call) {
  for (argument in c("tumour", "normal")) {
    if (!is.null(options[[argument]]) && !any(options[[argument]] %in% columns)) {
      abort_input(
        c("{.arg {argument}} names no column of {what}.", i = "It has {some(columns)}."), call
      )
    }
  }
}

# A lone column's name is no evidence of its role: "normal_colon" may be a sample of normal tissue
# with its own mutations.
lone_column_role <- function(header, options) {
  column <- header$columns
  is_normal <- column %in% c(options$normal, setdiff(header$normals, options$tumour))
  if (!isFALSE(options$by_genotype)) {
    if (is_normal) list(normals = column) else list(tumours = column)
  }
}

marked_roles <- function(header, options) {
  columns <- header$columns
  named <- function(pattern) dna_first(columns[grepl(pattern, tolower(columns), perl = TRUE)])
  looks_normal <- named("(?<!ab)normal|germline|non.?tumou?r")
  pairs <- matched_normals(header)
  evidence <- list(
    list(tumours = options$tumour, normals = options$normal),
    list(tumours = c(header$tumours, names(pairs)), normals = c(header$normals, pairs)),
    # In a name such as "tumor1_normal" the later word is the role.
    list(tumours = named("(?<!non|non.)tumou?r(?!.*normal)"), normals = looks_normal)
  )
  roles_from(lapply(evidence, lapply, intersect, x = columns), columns)
}

# The normal of each tumour that has its own, by ##PEDIGREE or by VarDict's suffix.
matched_normals <- function(header) {
  paired <- header$columns[paste0(header$columns, "-match") %in% header$columns]
  tumours <- c(header$derived, paired)
  normals <- c(header$originals, sprintf("%s-match", paired))
  # A relapse may be derived from a primary tumour, and that from the germline.
  for (step in seq_along(tumours)) {
    earlier <- match(normals, tumours)
    if (all(is.na(earlier))) break
    normals <- ifelse(is.na(earlier), normals, normals[earlier])
  }
  stats::setNames(normals, tumours)
}

dna_first <- function(columns) {
  is_rna <- grepl("(^|[^a-z])rna", columns, ignore.case = TRUE)
  if (all(is_rna)) columns else columns[!is_rna]
}

# `evidence` is a list of candidates for each role, strongest first.
roles_from <- function(evidence, columns) {
  tumours <- normals <- character()
  for (source in evidence) {
    if (length(tumours) == 0L) tumours <- setdiff(source$tumours, normals)
    if (length(normals) == 0L) normals <- setdiff(source$normals, tumours)
  }
  if (length(tumours) == 0L && length(normals) > 0L) {
    tumours <- dna_first(setdiff(columns, normals))
  }
  if (length(columns) == 2L && length(normals) == 0L) {
    # The other of two columns is the normal, unless it is marked as a tumour too.
    marked <- unlist(lapply(evidence, `[[`, "tumours"))
    others <- setdiff(columns, c(tumours, marked))
    normals <- others[!grepl("(?<!non|non.)tumou?r", tolower(others), perl = TRUE)]
  }
  list(tumours = tumours, normals = normals)
}
