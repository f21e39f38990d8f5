# The lines above the tables of a printed fit.

fit_header <- function(fit) {
  samples <- fit$samples
  reference <- unlist(fit$reference)
  reference <- reference[!is.na(reference)]
  c(
    sprintf(
      "Signature fit by \"%s\": %s, %s", fit$settings$method, count_of(nrow(samples), "sample"),
      count_of(sum(samples$mutations), "mutation")
    ),
    sprintf(
      "Reference: %s (%s)", count_of(nrow(fit$exposures), "signature"),
      paste(reference, collapse = ", ")
    ),
    describe_settings(fit),
    describe_atlas(fit),
    describe_pooling(fit),
    describe_cosines(samples$cosine),
    describe_intervals(fit$intervals),
    describe_statuses(fit),
    if ("unexplained" %in% samples$status) "Check the territory, then try discover_signatures()."
  )
}

joint_header <- function(x) {
  first <- first_type(x)
  mutations <- vapply(x, function(fit) format_count(sum(fit$samples$mutations)), "")
  failed <- lapply(names(x), function(type) {
    fine <- c("ok", if (type != names(x)[1]) "no mutations")
    sprintf("%s: %s", type, describe_statuses(x[[type]], fine))
  })
  samples <- count_of(nrow(first$samples), "sample")
  c(
    sprintf("Joint fit by \"%s\": %s", first$settings$method, samples),
    paste("Mutations:", toString(paste(mutations, names(x)))),
    describe_atlas(first), describe_pooling(first), unlist(failed),
    if (holds_calls(x, "process")) paste("Shares and mutations of processes:", names(x)[1], "only")
  )
}

describe_statuses <- function(fit, fine = "ok") {
  failed <- split(fit$samples$sample, fit$samples$status)
  failed[fine] <- NULL
  sprintf("Status \"%s\": %s", names(failed), vapply(failed, some, "", most = 4L))
}

describe_atlas <- function(fit) {
  if (is.null(fit$settings$atlas)) {
    return(NULL)
  }
  tissues <- sort(unique(fit$tissue %||% NA), na.last = TRUE)
  sprintf(
    "Atlas: %s; tissue: %s", fit$settings$atlas,
    some(replace(tissues, is.na(tissues), "unknown"), 4L, quote = "")
  )
}

describe_settings <- function(fit) {
  settings <-
    fit$settings[setdiff(names(fit$settings), c("method", "keep", "pool", "prior", "atlas"))]
  settings <- Filter(rlang::is_scalar_atomic, settings)
  parts <- c(
    paste(names(settings), vapply(settings, format, ""), sep = " = "),
    if (length(fit$settings$keep) > 0) paste("keep", some(fit$settings$keep, 4L)),
    if (!is.null(fit$candidates)) "candidates by sample",
    if (!is.null(fit$groups)) count_of(length(unique(fit$groups)), "group")
  )
  if (length(parts) > 0) paste("Settings:", paste(parts, collapse = "; "))
}

describe_pooling <- function(fit) {
  prior <- fit$settings$prior
  sizes <- pool_sizes(fit)
  c(
    if (is.numeric(prior)) paste("Prior: given prevalences of", some(names(prior), 4L)),
    if (is.list(prior)) paste("Prior: fixed, from a cohort of", count_of(prior$samples, "sample")),
    if (length(sizes) > 0) {
      sprintf(
        "Pooled: %s share information, in %s", count_of(sum(sizes), "sample"),
        count_of(length(sizes), "group")
      )
    } else if (nrow(fit$samples) > 1 && !is.null(fit$posterior)) {
      "Each sample was fitted alone"
    }
  )
}

# The size of each pooled group when it was fitted. `fit[samples]` may hold only a part of it.
pool_sizes <- function(fit) {
  others <- fit$samples$pooled_with
  others[others > 0 & !duplicated(fit$posterior$pool)] + 1L
}

describe_cosines <- function(cosines) {
  cosines <- cosines[!is.na(cosines)]
  if (length(cosines) == 1) {
    paste("Reconstruction cosine:", format_cosine(cosines))
  } else if (length(cosines) > 1) {
    shown <- format_cosine(c(stats::median(cosines), min(cosines)))
    sprintf("Reconstruction cosine: median %s, lowest %s", shown[1], shown[2])
  }
}

describe_intervals <- function(intervals) {
  if (is.null(intervals)) {
    return(NULL)
  }
  source <- if (is.null(intervals$kept)) {
    "the posterior"
  } else {
    count_of(intervals$replicates, "bootstrap replicate")
  }
  sprintf("Intervals: %s, from %s", format_percent(intervals$level, 3L), source)
}
