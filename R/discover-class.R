# `profiles` are the new signatures, and `carried` is NULL or says which signatures each sample may
# have. `method` is what the method adds: the `stability` of each profile and the `curve`, and
# either `restarts`, or the profiles' `bounds` and the `dispersion`.
new_discovery <- function(problem, profiles, settings, threads, carried, method) {
  known <- problem$signatures
  found <- cbind(plain_matrix(known), profiles[rownames(known), , drop = FALSE])
  result <- fit_under_loss(problem$catalog, found, settings$loss, threads, carried)

  mutations <- rowSums(result$exposures)
  by_size <- order(-mutations[seq_along(mutations) > ncol(known)])
  new <- ncol(known) + by_size
  columns <- c(seq_len(ncol(known)), new)
  names <- setdiff(sprintf("New%d", seq_along(columns)), colnames(known))[seq_along(by_size)]
  found <- `colnames<-`(found[, columns, drop = FALSE], c(colnames(known), names))
  problem$signatures <- with_attributes_of(found, known)
  table <- list(
    signature = names, share = mutations[new] / sum(mutations),
    stability = method$stability[by_size]
  )
  if (!is.null(carried)) {
    table$carriers <- as.integer(rowSums(result$exposures[new, , drop = FALSE] > 0))
    method$bounds <- lapply(method$bounds, function(bound) {
      `colnames<-`(bound[rownames(known), by_size, drop = FALSE], names)
    })
  }
  result$exposures <- result$exposures[columns, , drop = FALSE]
  fit <- new_fit(problem, result, settings)
  structure(
    c(
      fit[c("signatures", "exposures")], list(new = list2DF(table)),
      method[names(method) != "stability"], fit[c("samples", "catalog", "reference")],
      list(settings = settings, format_version = format_version)
    ),
    class = c("sigsift_discovery", "sigsift_model")
  )
}

# Whether the number of new signatures was found, rather than chosen among given ones.
is_extraction <- function(discovery) {
  is.null(discovery$restarts)
}

#' @export
summary.sigsift_discovery <- function(object, ...) {
  check_format(object)
  rlang::check_dots_empty()
  new <- object$new
  if (nrow(new) == 0 || is.null(default_reference(object))) {
    return(new)
  }
  nearest <- nearest_signatures(object, n = 1, measure = "cosine")
  parts <- signature_mixtures(object)
  data.frame(
    new,
    nearest = nearest$reference, nearest[c("hellinger", "cosine")],
    mixture = mixture_recipes(parts),
    mixture_cosine = parts$cosine[match(new$signature, parts$signature)]
  )
}

#' @export
print.sigsift_discovery <- function(x, ...) {
  print_blocks(x, discovery_blocks(x))
}

discovery_blocks <- function(x) {
  list(discovery_heading(x), discovery_table(summary(x)))
}

# The sentences above a discovery's table.
discovery_heading <- function(x) {
  n_new <- nrow(x$new)
  tried <- x$curve$n_new
  c(
    cli::pluralize(
      if (is_extraction(x)) "Discovery: " else "Discovery ({x$settings$loss} loss): ",
      "{n_new} new signature{?s} beside {ncol(x$signatures) - n_new} known, ",
      "in {nrow(x$samples)} sample{?s}"
    ),
    if (is_extraction(x)) {
      sprintf("The evidence chose the number, with %d resamples.", x$settings$resamples)
    } else {
      c(
        if (length(tried) > 0) {
          sprintf("Held-out counts chose %d among %s.", n_new, toString(tried))
        },
        if (n_new == max(tried, -1)) "That is the most tried: a wider `n_new` may find more.",
        if (!x$restarts$converged[which.min(x$restarts$loss)]) "The best restart did not converge."
      )
    }
  )
}

# `new` is a discovery's summary, or its table `new`, which compares nothing with a reference.
discovery_table <- function(new) {
  with_cosine <- function(text, cosine) if (!is.null(text)) sprintf("%s (%.2f)", text, cosine)
  text_table(list(
    Signature = new$signature, Share = format_percent(new$share), Carriers = new$carriers,
    Stability = sprintf("%.2f", new$stability),
    `Nearest (cosine)` = with_cosine(new$nearest, new$cosine),
    `Nearest mixture (cosine)` = with_cosine(new$mixture, new$mixture_cosine)
  ), "lrrrll", most_rows = Inf)
}
