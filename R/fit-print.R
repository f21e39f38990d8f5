#' Tables and summaries of a fit
#'
#' @param x,object A fit from [fit_signatures()]. `as.data.frame()` stacks the types of a joint fit,
#'   under `type`.
#' @param row.names,optional,... Not used.
#' @return `as.data.frame()` has a row for every sample and signature: `sample`, `signature`,
#'   `count` and `share`. Intervals add `mean`, `lower` and `upper`, as shares, and
#'   [bootstrap_fit()] also `kept`, the part of its replicates that used the signature.
#'
#'   `summary()` is a list. Its data frame `signatures` has, for each signature that was found, the
#'   number of `samples` with it, its `median_share` and `max_share` in those, and its `mutations`
#'   in all. Its data frame `samples` adds to the fit's own the number of `signatures` found and the
#'   `largest` of them. Of a joint fit both are stacked by `type`, and `processes` counts each
#'   process's calls, with its `median_share` where present and its `mutations` in the first type.
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- c(SBS1 = 0.1, SBS2 = 0.1, SBS5 = 0.8)
#' catalog <- simulate_catalog(reference, shares, mutations = 2000, replicates = 3)
#' fit <- fit_signatures(catalog, reference, method = "em")
#' summary(fit)
#' head(as.data.frame(fit))
#' @export
as.data.frame.sigsift_fit <- function(x, row.names = NULL, optional = FALSE, ...) { # nolint
  check_format(x)
  counts <- x$exposures
  intervals <- x$intervals[intersect(c("mean", "lower", "upper", "kept"), names(x$intervals))]
  list2DF(c(
    list(
      sample = rep(colnames(counts), each = nrow(counts)),
      signature = rep(rownames(counts), ncol(counts))
    ),
    lapply(c(list(count = counts, share = as_shares(counts)), intervals), as.vector)
  ))
}

#' @rdname as.data.frame.sigsift_fit
#' @export
summary.sigsift_fit <- function(object, ...) {
  check_format(object)
  rlang::check_dots_empty()
  counts <- object$exposures
  samples <- object$samples
  samples$signatures <- as.integer(colSums(counts > 0))
  samples$largest <- rownames(counts)[max.col(t(counts), "first")]
  samples$largest[samples$signatures == 0] <- NA
  structure(
    list(
      header = fit_header(object), signatures = signature_totals(counts), samples = samples,
      info = fit_info(object)
    ),
    class = "summary.sigsift_fit"
  )
}

#' @export
print.sigsift_fit <- function(x, ...) {
  check_format(x)
  writeLines(fit_header(x))
  if (ncol(x$exposures) == 1) {
    print_one_sample(x)
  } else {
    print_signature_totals(signature_totals(x$exposures))
  }
  if (!is.null(x$posterior$sums)) print_processes(x)
  invisible(x)
}

#' @export
print.summary.sigsift_fit <- function(x, ...) {
  writeLines(x$header)
  print_signature_totals(x$signatures)
  worst <- utils::head(x$samples[order(x$samples$status == "ok", x$samples$cosine), ], 10)
  title <- if (nrow(worst) < nrow(x$samples)) "The 10 samples that fit worst" else "Samples"
  print_columns(title = title, list(
    sample = worst$sample, mutations = format_count(worst$mutations),
    cosine = sprintf("%.3f", worst$cosine), signatures = worst$signatures, largest = worst$largest,
    status = worst$status
  ))
  invisible(x)
}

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
    describe_cosines(samples$cosine[!is.na(samples$cosine)]),
    describe_intervals(fit$intervals),
    describe_statuses(fit),
    if ("unexplained" %in% samples$status) "Check the territory, then try discover_signatures()."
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
  pooled <- sum(fit$samples$pooled_with > 0)
  c(
    if (is.numeric(prior)) paste("Prior: given prevalences of", some(names(prior), 4L)),
    if (is.list(prior)) paste("Prior: fixed, from a cohort of", count_of(prior$samples, "sample")),
    if (pooled > 0) {
      sprintf(
        "Pooled: %s share information, in %s", count_of(pooled, "sample"),
        count_of(length(fit$posterior$priors), "group")
      )
    } else if (nrow(fit$samples) > 1 && !is.null(fit$posterior)) {
      "Each sample was fitted alone"
    }
  )
}

describe_cosines <- function(cosines) {
  if (length(cosines) == 1) {
    sprintf("Reconstruction cosine: %.3f", cosines)
  } else if (length(cosines) > 1) {
    sprintf("Reconstruction cosine: median %.3f, lowest %.3f", stats::median(cosines), min(cosines))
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

# The signatures that were found, by the mutations that they explain.
signature_totals <- function(counts) {
  totals <- rowSums(counts)
  found <- utils::head(order(totals, decreasing = TRUE), sum(totals > 0))
  in_sample <- colSums(counts)
  shares <- lapply(found, function(k) unname(counts[k, ] / in_sample)[counts[k, ] > 0])
  list2DF(list(
    signature = rownames(counts)[found], samples = lengths(shares),
    median_share = vapply(shares, stats::median, 0), max_share = vapply(shares, max, 0),
    mutations = unname(totals[found])
  ))
}

print_signature_totals <- function(totals) {
  print_columns(list(
    signature = totals$signature, samples = format_count(totals$samples),
    `median share` = format_percent(totals$median_share),
    `max share` = format_percent(totals$max_share), mutations = format_count(totals$mutations)
  ))
}

# A signature that is not in the estimate is shown too unless it is called absent.
print_one_sample <- function(fit) {
  rows <- as.data.frame(fit)
  rows$probability <- as.vector(fit$posterior$probability)
  rows <- rows[which(is_possible(fit)), ]
  rows <- rows[order(rows$count, decreasing = TRUE), ]
  print_columns(c(
    list(signature = rows$signature, mutations = format_count(rows$count)),
    lapply(rows[setdiff(names(rows), c("sample", "signature", "count", "mean"))], format_percent)
  ))
}

# The processes that are present or in doubt. A fit that would need a bootstrap shows none.
print_processes <- function(fit) {
  if (is.null(first_type(fit)$intervals)) {
    return(invisible())
  }
  rows <- processes(fit)
  is_open <- rows$call == "present" | rows$probability > call_thresholds[["absent"]]
  if (ncol(first_type(fit)$exposures) == 1) {
    rows <- rows[which(is_open), ]
    rows <- rows[order(-rows$share), ]
    return(print_columns(c(
      rows[c("process", "call")],
      lapply(rows[c("probability", "share", "lower", "upper")], format_percent)
    )))
  }
  tally <- table(rows$process, factor(rows$call, call_names))
  shown <- utils::head(order(-tally[, "present"]), sum(tally[, "present"] > 0))
  print_columns(c(
    list(process = rownames(tally)[shown]),
    lapply(c(present = "present", uncertain = "uncertain", absent = "absent"), function(call) {
      format_count(tally[shown, call])
    })
  ))
}

# A named list of columns: the first aligned left, the others right.
print_columns <- function(columns, title = NULL, most = 20L) {
  rows <- length(columns[[1]])
  if (rows == 0) {
    return(invisible())
  }
  cells <- Map(
    function(name, values, side) {
      format(c(name, encodeString(as.character(utils::head(values, most)))), justify = side)
    },
    names(columns), columns, c("left", rep("right", length(columns) - 1))
  )
  writeLines(c(
    "", title, do.call(paste, c(unname(cells), sep = "  ")),
    if (rows > most) sprintf("... and %d more", rows - most)
  ))
}
