# Discovery is a list of independent jobs, each a kind, a number of new signatures and the index of
# a restart or a fold. A job's result depends only on the job and the plan.

# With their progress labels, in the order of JobKind in src/discover/discovery.h.
job_kinds <- c(
  restart = "Discovering", samples = "Leaving out samples", cells = "Leaving out counts"
)

# All that the core needs. Samples go in the order of their names, like channels, so that the
# user's order changes nothing.
discovery_plan <- function(problem, settings) {
  counts <- in_core_order(problem$catalog)
  samples <- order(colnames(counts), method = "radix")
  samples <- samples[colSums(counts)[samples] > 0]
  # The core works in single precision, whose squares overflow with far larger counts than a
  # tumour's. Those are factorised in larger units.
  unit <- max(max(counts) / 1e7, 1)
  list(
    catalog = counts[, samples, drop = FALSE] / unit,
    unit = unit,
    known = in_core_order(problem$signatures),
    features = channel_features(rownames(counts)),
    loss = settings$loss,
    refine = settings$refine,
    sample_folds = min(settings$folds, length(samples)),
    cell_folds = min(settings$folds, nrow(counts)),
    dispersion = 0,
    seed = draw_seed()
  )
}

# Runs `count` jobs of one kind for each of `n_new`. Gives a list of results per number.
run_jobs <- function(plan, kind, n_new, count, threads) {
  jobs <- cbind(
    kind = match(kind, names(job_kinds)) - 1L,
    n_new = rep(n_new, each = count),
    index = seq_len(count) - 1L
  )
  run <- new_run(threads, job_kinds[[kind]])
  unname(split(discover_on_workers(jobs, plan, run), rep(seq_along(n_new), each = count)))
}

# The ChannelFeatures of src/discover/options.h. Signatures differ most by class of mutation, and
# substitutions also by CpG and by each flanking base. Unknown channels get none.
channel_features <- function(channels) {
  entry <- type_entry(channel_type(channels))
  classes <- entry$classes[match(channels, entry$channels)]
  if (!anyDuplicated(classes)) {
    return(list())
  }
  groupings <- list(classes)
  forgiven <- 0.85
  if (entry$has_contexts && entry$flank > 0L) {
    groupings <- list(
      classes, grepl("\\[C>.\\]G", channels), sub(".*(.\\[.).*", "\\1", channels),
      sub(".*\\[(.)>.\\](.).*", "\\1\\2", channels)
    )
    forgiven <- c(forgiven, 0.9, 0.5, 0.5)
  }
  indicators <- lapply(groupings, function(group) outer(group, unique(group), "=="))
  weights <- c(0, rep(sqrt(forgiven), vapply(indicators, ncol, 0L)))
  decomposition <- qr(cbind(1, do.call(cbind, indicators)))
  basis <- qr.Q(decomposition)
  lapply(seq_len(decomposition$rank)[-1], function(j) basis[, j] * weights[decomposition$pivot[j]])
}

# A restart's new signatures, in the plan's channel order.
new_profiles <- function(result, plan) {
  channels <- rownames(plan$catalog)
  as_shares(matrix(result$signatures, length(channels), dimnames = list(channels, NULL)))
}

# What a method gives to new_fit(): the exact exposures under `loss`, with nothing pruned.
fit_under_loss <- function(catalog, signatures, loss, threads, candidates = NULL) {
  problem <- list(
    catalog = catalog, signatures = signatures, keep = logical(ncol(signatures)),
    candidates = candidates
  )
  solve <- switch(loss, kl = fit_em, frobenius = fit_nnls)
  solve(problem, list(prune = 0, min_share = 0), new_run(threads, "Fitting"))
}
