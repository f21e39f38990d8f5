#' Tables and summaries of a fit
#'
#' These functions show what a fit already holds, and never start a bootstrap. A fit by the default
#' method has calls (see [presence()]), and one by `"em"` or `"nnls"` has them after
#' [bootstrap_fit()]. A sample *carries* a signature or a process if that is called present, or, in
#' a fit without calls, if its exposure is above zero. Tables, plots and reports all count in this
#' way.
#'
#' @param x,object A fit from [fit_signatures()]. The types of a joint fit are stacked, under a
#'   first column `type`.
#' @param row.names,optional,... Not used.
#' @return `as.data.frame()` has a row for every sample and signature, with these columns:
#'   * `sample`, `signature`, `count` and `share`.
#'   * With intervals: `mean`, `lower` and `upper`, as shares. [bootstrap_fit()] adds `kept`, the
#'     part of its replicates that used the signature.
#'   * With calls: the `probability` and `call` of [presence()].
#'   * The catalog's sample data. A name that is taken gets a suffix, as in `call.1`.
#'
#'   `summary()` is a list with these data frames:
#'   * `signatures` has a row for each signature with an exposure in any sample: the number of
#'     `samples` that carry it, its `median_share` and `max_share` in those (`NA` if there are
#'     none), and its `mutations` in all samples. Calls add the numbers of samples in which it is
#'     `uncertain` and `absent`.
#'   * `processes`, in a fit with calls, has the same for [processes()]. Shares and mutations are
#'     those of a joint fit's first type, and `NA` if that has no signature of the process.
#'   * `samples` adds to the fit's own table the number of `signatures` that each sample carries,
#'     and the signature with the `largest` exposure.
#' @examples
#' reference <- signature_set("myeloma")
#' shares <- c(SBS1 = 0.1, SBS2 = 0.1, SBS5 = 0.8)
#' catalog <- simulate_catalog(reference, shares, mutations = 2000, replicates = 3)
#' fit <- fit_signatures(catalog, reference)
#' summary(fit)
#' head(as.data.frame(fit))
#' @export
as.data.frame.sigsift_fit <- function(x, row.names = NULL, optional = FALSE, ...) { # nolint
  with_sample_data(estimate_rows(x), x$catalog)
}

#' @rdname as.data.frame.sigsift_fit
#' @export
as.data.frame.sigsift_joint_fit <- function(x, row.names = NULL, optional = FALSE, ...) { # nolint
  with_sample_data(stack_types(x, estimate_rows), x[[1]]$catalog)
}

# A row for each sample and signature. `calls` are the columns of presence() that are wanted.
estimate_rows <- function(fit, calls = c("probability", "call"), threads = NULL) {
  counts <- exposures(fit)
  intervals <- fit$intervals[intersect(c("mean", "lower", "upper", "kept"), names(fit$intervals))]
  # Strands take long to test.
  if (!"strand_p" %in% calls) fit$uncollapsed <- NULL
  found <- if (holds_calls(fit)) presence(fit, threads = threads)
  list2DF(c(
    list(
      sample = rep(colnames(counts), each = nrow(counts)),
      signature = rep(rownames(counts), ncol(counts))
    ),
    lapply(c(list(count = counts, share = as_shares(counts)), intervals), as.vector),
    found[intersect(names(found), calls)]
  ))
}

with_sample_data <- function(rows, catalog) {
  places <- match(rows$sample, colnames(catalog))
  data <- lapply(attr(catalog, "sample_data"), function(x) {
    if (is.data.frame(x) || NCOL(x) > 1) as.data.frame(x) else list(x)
  })
  columns <- c(rows, lapply(unlist(data, recursive = FALSE), `[`, places))
  list2DF(stats::setNames(columns, make.unique(names(columns))))
}

# estimate_rows() with all that presence() knows, and each signature's `cause` and whether it is an
# `artefact`. A row is `open` if there is any sign of the signature.
call_rows <- function(fit, threads = NULL, strands = FALSE) {
  wanted <- c("probability", "call", "detection_limit", if (strands) c("strand_ratio", "strand_p"))
  rows <- estimate_rows(fit, wanted, threads)
  info <- fit_info(fit)
  rows$cause <- rep_len(info$aetiology, nrow(rows))
  rows$artefact <- rep_len(info$artefact, nrow(rows))
  rows$open <- rows$count > 0
  if (holds_calls(fit)) {
    is_in_doubt <- rows$call != "absent" & (is_likely(rows) | !is.na(rows$detection_limit))
    rows$open <- rows$open | is_in_doubt
  }
  rows
}

# `rows` have a `probability`.
is_likely <- function(rows, from = call_thresholds[["absent"]]) {
  !is.na(rows$probability) & rows$probability > from
}

#' @rdname as.data.frame.sigsift_fit
#' @export
summary.sigsift_fit <- function(object, ...) {
  check_format(object)
  rlang::check_dots_empty()
  structure(
    list(
      header = fit_header(object), signatures = signature_totals(object),
      samples = sample_totals(object), processes = process_totals(object), info = fit_info(object)
    ),
    class = "summary.sigsift_fit"
  )
}

#' @rdname as.data.frame.sigsift_fit
#' @export
summary.sigsift_joint_fit <- function(object, ...) {
  rlang::check_dots_empty()
  structure(
    list(
      header = joint_header(object), signatures = stack_types(object, signature_totals),
      samples = stack_types(object, sample_totals), processes = process_totals(object),
      info = stack_types(object, fit_info)
    ),
    class = "summary.sigsift_joint_fit"
  )
}

sample_totals <- function(fit) {
  counts <- fit$exposures
  samples <- fit$samples
  samples$signatures <- as.integer(colSums(is_carried(fit)))
  samples$largest <- rownames(counts)[max.col(t(counts), "first")]
  samples$largest[colSums(counts) == 0] <- NA
  samples
}

signature_totals <- function(fit, rows = estimate_rows(fit)) {
  found_totals(totals_by(rows, "signature", as.vector(is_carried(fit))))
}

# NULL for a fit that would need a bootstrap, or a second fit.
process_totals <- function(fit) {
  if (holds_calls(fit, "process")) {
    rows <- processes(fit)
    rows$count <- cells_of(exposures(fit, by = "process"), rows)
    found_totals(totals_by(rows, "process"))
  }
}

# A row for each value of the column `by`, which is "signature" or "process".
totals_by <- function(rows, by, carried = rows$call == "present") {
  keys <- factor(rows[[by]], unique(rows[[by]]))
  count <- function(chosen) tabulate(keys[chosen], nlevels(keys))
  of_carriers <- function(f) as.double(tapply(rows$share[carried], keys[carried], f))
  list2DF(c(
    stats::setNames(list(levels(keys)), by),
    list(
      samples = count(carried), median_share = of_carriers(stats::median),
      max_share = of_carriers(max)
    ),
    if (!is.null(rows$count)) {
      list(mutations = as.double(tapply(rows$count, keys, sum)))
    },
    if (!is.null(rows$call)) {
      list(uncertain = count(rows$call == "uncertain"), absent = count(rows$call == "absent"))
    }
  ))
}

# The rows that any sample has, by the mutations that they explain.
found_totals <- function(totals) {
  totals <- totals[which(totals$samples > 0 | totals$mutations > 0), ]
  `rownames<-`(totals[order(-totals$mutations), ], NULL)
}

# The cell of a matrix, processes by samples, for each of the `rows`; NA where it has none.
cells_of <- function(x, rows) {
  if (is.null(x)) {
    return(rep(NA, nrow(rows)))
  }
  x[cbind(match(rows$process, rownames(x)), match(rows$sample, colnames(x)))]
}
