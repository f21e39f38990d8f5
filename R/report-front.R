# Page one: all that a reader needs who reads no further.

# The sections of page one, by title.
front_sections <- function(parts, fitted, answers, analysis) {
  is_one <- length(analysis$shown) == 1
  columns <- if (is_one) analysis$columns[[analysis$shown]]
  specimen <- specimen_facts(parts, analysis$specimen, columns)
  if (!is_one) {
    return(list(
      Cohort = html_join(specimen, cohort_conclusion(answers)),
      `Processes by sample` = processes_by_sample(fitted, answers),
      `Quality of the samples` = notes_section(parts, fitted)
    ))
  }
  list(
    Specimen = specimen, Conclusion = conclusion(parts, answers),
    `Clinical questions` = questions_table(parts, answers),
    `Quality of the sample` = html_join(
      quality_facts(parts, answers, columns), notes_section(parts, fitted)
    )
  )
}

# The same of one sample in a cohort.
sample_front <- function(parts, answers, sample, analysis) {
  parts <- lapply(parts, part_of_sample, sample)
  answers <- answers[answers$sample == sample, ]
  html_join(
    conclusion(parts, answers), questions_table(parts, answers),
    quality_facts(parts, answers, analysis$columns[[sample]])
  )
}

part_of_sample <- function(part, sample) {
  column <- match(sample, colnames(part$fit$exposures))
  part$fit <- fit_of_samples(part$fit, column)
  part$findings <- cut_samples(part$findings, names(part$findings), column)
  part$quality <- lapply(part$quality, `[`, column)
  part$has_mutations <- part$has_mutations[column]
  part
}

research_use <- paste(
  "For research use only: this is not a validated diagnostic test. Signatures record a tumour's",
  "past. Confirm a finding by an accredited assay before it guides care."
)

checked_specimen <- function(specimen, call) {
  if (length(specimen) == 0) {
    return(NULL)
  }
  is_valid <- (is.list(specimen) || is.atomic(specimen)) && rlang::is_named(specimen) &&
    all(vapply(as.list(specimen), function(field) is.atomic(field) && length(field) == 1, NA))
  if (!is_valid) {
    abort_input(c(
      "{.arg specimen} must be a named list or vector, with one value for each field.",
      i = "For instance {.code list(Patient = \"P17\", Site = \"liver\")}."
    ), call)
  }
  lapply(Filter(Negate(is.na), as.list(specimen)), function(field) {
    if (is.numeric(field)) format(field, scientific = FALSE, digits = 15) else as.character(field)
  })
}

specimen_facts <- function(parts, specimen, columns) {
  fit <- parts[[1]]$fit
  territory <- unique(territory_names(fit$catalog))
  sizes <- unique(megabases_of(fit$catalog))
  is_assumed <- all(territory == "genome") && is.null(attr(fit$catalog, "megabases"))
  tissues <- sort(unique(fit$tissue))
  html("<div class='specimen'>%s</div>", html_facts(c(specimen, list(
    `Name in the VCF` = columns$tumours, `Matched normal` = columns$normals,
    Tissue = if (length(tissues) > 0) some(tissues, 5L, quote = "") else "not given",
    Sequenced = c(
      if (is_assumed) "whole genome (assumed)" else if (any(territory != "genome")) territory,
      if (!is_assumed && length(sizes) == 1 && !is.na(sizes)) paste(signif(sizes, 3), "Mb"),
      stats::na.omit(attr(fit$catalog, "build"))
    )
  ))))
}
