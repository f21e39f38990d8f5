#' Which mutational processes were at work
#'
#' One answer for each question, such as "is this tumour deficient in homologous recombination?". A
#' process has one or more signatures in each type of mutation (see [signature_info()]). Its
#' probability is that of having left any of its substitution signatures, so it does not suffer
#' when look-alikes split the evidence. It comes from the same posterior as [presence()]: the
#' tissue, the burden and, in a joint fit, every type of mutation count as evidence. Where a sample
#' has no substitutions, or may not use the process's, the next type takes their place.
#'
#' @section The call:
#' `"present"` needs a probability of 0.9, and evidence from the sample, as in [presence()].
#' `"absent"` needs a probability of at most 0.1, and a sample that could have shown the process:
#' either its detection limit is below the process's usual share, or the process would have left 15
#' mutations in a territory of this size and the sample has lowered its odds ninefold. All else is
#' `"uncertain"`, whatever the probability, as is a process that only doublets or indels show. A fit
#' that version 0.1 saved is computed again for this table.
#'
#' For `"em"` and `"nnls"` each type is fitted by itself, and the call comes from the bootstrap of
#' the sum of the process's signatures. `probability` is then the part of the resamples with any of
#' them, which is not calibrated, and `"absent"` needs a detection limit of at most 20%.
#'
#' @section Processes:
#' `clock`, `apobec`, `hrd` (homologous recombination deficiency), `mmr` (mismatch repair
#' deficiency), `pole`, `pold1`, `mutyh`, `nthl1`, `aid`, `polymerase_eta`, `top2a`,
#' `oxidative_damage`, `uv`, `tobacco`, `chewed_tobacco`, `aristolochic_acid`, `aflatoxin`,
#' `colibactin`, `haloalkane`, `platinum`, `temozolomide`, `thiopurine`, `melphalan`, `duocarmycin`,
#' `formalin` and `artefact`, and any that the fit's `info` adds. Those of which the fit has no
#' signature are left out.
#'
#' @param fit A fit or a joint fit from [fit_signatures()].
#' @inheritParams fit_signatures
#' @return A data frame with a row for every sample and process: `sample`, `process`, `probability`
#'   (`NA` without mutations or candidates) and `call`; and the process's `share` of the
#'   substitutions (or of the fit's first type), with its `lower` and `upper` bounds and its
#'   mutations `per_megabase`. These four are `NA` for a process that has no signature of that type.
#' @examples
#' catalogs <- build_catalog(
#'   sigsift_example("breast.vcf.gz"), sigsift_example("genome.fa.gz"), c("SBS96", "DBS78", "ID83")
#' )
#' found <- processes(fit_signatures(catalogs, tissue = "breast"))
#' found[found$call != "absent", ]
#' @export
processes <- function(fit, threads = NULL) {
  call <- environment()
  check_class(fit, c("sigsift_fit", "sigsift_joint_fit"), "fit_signatures")
  fits <- if (inherits(fit, "sigsift_joint_fit")) unclass(fit) else list(fit)
  joined_findings(lapply(fits, process_findings, threads, call), fits[[1]]$catalog)
}

# The table of processes(), from each type's process_findings() and the first type's catalog.
joined_findings <- function(types, catalog) {
  names <- unique(unlist(lapply(types, function(type) rownames(type$probability))))
  samples <- colnames(catalog)
  in_rows <- function(x) as.vector(x[match(names, rownames(x)), , drop = FALSE])

  # The first type that could hold the process speaks for it, but cannot deny what another shows.
  probability <- rep(NA_real_, length(names) * length(samples))
  calls <- rep("uncertain", length(probability))
  for (type in types) {
    own <- in_rows(type$probability)
    speaks <- is.na(probability) & !is.na(own)
    probability[speaks] <- own[speaks]
    calls[speaks] <- in_rows(type$call)[speaks]
    calls[calls == "absent" & in_rows(type$call) %in% "present"] <- "uncertain"
  }
  first <- lapply(types[[1]][c("share", "lower", "upper", "count")], in_rows)
  list2DF(c(
    list(
      sample = rep(samples, each = length(names)),
      process = rep(as.character(names), length(samples)), probability = probability, call = calls
    ),
    first[c("share", "lower", "upper")],
    list(per_megabase = first$count / rep(megabases_of(catalog), each = length(names)))
  ))
}

# Of one type: matrices of processes by samples, with the calls as text.
process_findings <- function(fit, threads, call) {
  members <- process_members(fit_info(fit))
  sums <- if (fit$settings$method != "bayes") {
    with_amounts(bootstrap_processes(fit, members, threads, call), members, fit$exposures)
  } else {
    fit <- with_whole_posterior(fit, threads, call)
    with_amounts(fit$posterior$sums, members, fit$exposures)
  }
  if (is.raw(sums$call)) {
    sums$call <- `attributes<-`(call_names[as.integer(sums$call) + 1L], attributes(sums$call))
  }
  if (!is.null(fit$candidates)) {
    is_barred <- sum_matrix(members, seq_len(nrow(fit$candidates))) %*% fit$candidates == 0
    sums$probability[is_barred] <- NA
  }
  sums
}

bootstrap_processes <- function(fit, members, threads, call) {
  if (is.null(fit$intervals$sums)) fit$intervals <- NULL
  fit$intervals <- bootstrap_intervals(fit, threads)
  sums <- fit$intervals$sums
  sums$probability <- sums$kept
  sums$probability[, fit$samples$mutations == 0] <- NA
  limits <- bootstrap_calls(fit, threads, call)$limit
  would_show <- sum_matrix(members, seq_len(nrow(limits))) %*% (!is.na(limits) & limits <= 0.2) > 0
  is_absent <- sums$upper == 0 & would_show
  sums$call <- ifelse(sums$lower > 0, "present", ifelse(is_absent, "absent", "uncertain"))
  sums
}

# For each process, the places of its signatures.
process_members <- function(info) {
  known <- unique(c(known_signatures()$process, info$process))
  split(seq_len(nrow(info)), factor(info$process, intersect(known, info$process)))
}
