#' Which signatures are present, and what could have been missed
#'
#' @section The call:
#' For the default method, `probability` is the posterior probability that the signature is at work
#' in the sample. The call is `"absent"` up to 0.1. It is `"present"` from 0.9, if the sample itself
#' is the evidence: its mutations must have raised the odds ninefold, and at least three of them
#' must be attributed to the signature. So SBS1 in a sample of five mutations is likely, and still
#' `"uncertain"`. Only a signature that is called present has an interval that leaves out zero.
#' One that `keep` forces has a probability of 1, and is called present only above its limit.
#'
#' For `"em"` and `"nnls"` the call comes from the bootstrap, as in the mmsig paper: `"present"` if
#' the interval lies above zero, `"absent"` if all of it is zero. `probability` is then the part of
#' the resamples that used the signature, which is not calibrated. A fit without intervals goes
#' through [bootstrap_fit()] first, with a fixed seed, so that its calls are always the same.
#'
#' A signature is never called absent where no share of it could have been detected. For a question
#' such as "is this tumour deficient in mismatch repair?", use [processes()].
#'
#' @section The detection limit:
#' The share that this sample would have revealed, given its number of mutations, its noise and its
#' other signatures. At that share the signature is found (its probability is above 0.5) in about 9
#' of 10 samples, and is called `"present"` in 7 to 9 of 10; see
#' `vignette("methods")`. It is `NA` where no share would do, or the signature was no candidate.
#' "Absent" means "not above about this share".
#'
#' @param fit A fit from [fit_signatures()]. The types of a joint fit are stacked, under `type`.
#' @param stranded A catalog of the same samples with strands (SBS192, SBS288 or SBS384). By
#'   default the fit's own catalog, if it had strands.
#' @inheritParams fit_signatures
#' @return A data frame with a row for every sample and signature: `sample`, `signature`,
#'   `probability` (`NA` without mutations), `call` and `detection_limit`, a share.
#'
#'   With strands it also has `strand_ratio` (transcribed to untranscribed) and `strand_p`, from
#'   [strand_bias()] on the signature's characteristic channels. They do not enter the call.
#' @seealso [explanations()] for what else could explain a sample.
#' @examples
#' reference <- signature_set("myeloma")
#' tumour <- simulate_catalog(reference, c(SBS1 = 0.05, SBS2 = 0.05, SBS5 = 0.9), mutations = 1000)
#' presence(fit_signatures(tumour, reference))
#' @export
presence <- function(fit, stranded = NULL, threads = NULL) {
  if (inherits(fit, "sigsift_joint_fit")) {
    return(stack_types(fit, presence, threads = threads))
  }
  check_class(fit, "sigsift_fit", "fit_signatures")
  calls <- if (fit$settings$method == "bayes") {
    posterior_calls(fit$posterior)
  } else {
    bootstrap_calls(fit, threads)
  }
  call <- rep("uncertain", length(calls$probability))
  call[calls$absent & !is.na(calls$limit)] <- "absent"
  call[calls$present] <- "present"
  table <- list2DF(list(
    sample = rep(colnames(fit$exposures), each = nrow(fit$exposures)),
    signature = rep(rownames(fit$exposures), ncol(fit$exposures)),
    probability = as.vector(calls$probability), call = call,
    detection_limit = as.vector(calls$limit)
  ))
  add_strand_evidence(table, fit, stranded)
}

# Signatures x samples: whether a signature is in the estimate, or could well be there.
is_possible <- function(fit) {
  fit$exposures > 0 | if (is.null(fit$posterior)) {
    (fit$intervals$upper %||% 0) > 0
  } else {
    fit$posterior$probability > call_thresholds[["absent"]]
  }
}

# Fits in format 1 were called by their probabilities alone.
posterior_calls <- function(posterior) {
  probability <- posterior$probability
  is_called <- function(name) call_names[as.integer(posterior[["call"]]) + 1L] == name
  has_calls <- !is.null(posterior[["call"]])
  list(
    probability = probability, limit = posterior$detection_limit,
    present = if (has_calls) is_called("present") else probability >= call_thresholds[["present"]],
    absent = if (has_calls) is_called("absent") else probability <= call_thresholds[["absent"]]
  )
}

bootstrap_intervals <- function(fit, threads) {
  fit$intervals %||% with_seed(1, bootstrap_fit(fit, threads = threads))$intervals
}

bootstrap_calls <- function(fit, threads, call = caller_env()) {
  check_whole_fit(fit, call)
  intervals <- bootstrap_intervals(fit, threads)
  intervals$kept[, fit$samples$mutations == 0] <- NA
  removable <- !rownames(fit$exposures) %in% fit$settings$keep
  rule <- list(
    z = stats::qnorm((1 + intervals$level) / 2), prune = (fit$settings$prune %||% 0) * removable,
    min_share = (fit$settings$min_share %||% 0) * removable
  )
  run <- new_run(threads, "Finding limits", call)
  territories <- territory_profiles(fit)
  limits <- lapply(territories, function(territory) {
    part <- cut_samples(fit, c("catalog", "exposures"), territory$columns)
    bootstrap_limits_cpp(
      in_core_order(part$catalog), in_core_order(territory$profiles), part$exposures, rule, run
    )
  })
  limit <- join_results(limits, territory_columns(fit$catalog))
  if (!is.null(fit$candidates)) limit[!fit$candidates] <- NA
  list(
    probability = intervals$kept, limit = limit, present = intervals$lower > 0,
    absent = intervals$upper == 0
  )
}
