# What is known of the training tumours before the atlas is learned: which signatures each tissue
# has, and which tumours a process defines. `tumours` comes from training_tumours().

# Processes that make a tumour a kind of its own. Those that are `shared` look alike in any tissue.
defining_processes <- c("pole", "mmr", "hrd", "tobacco", "uv")
shared_processes <- c("pole", "mmr")

sbs <- function(...) paste0("SBS", c(...))

# Every tumour of such a kind has these.
defining_signatures <- sbs(3, 4, "7a", "10a")

# The published attributions predate these, so their tissues are model-labelled, from COSMIC's pages
# and the studies that found them. The tumours decide how common each is.
later_signatures <- list(
  bladder = sbs(92), colorectal = sbs(88, 89, 93, 94), head_neck = sbs(88, 92),
  kidney = sbs("22b", "40b", "40c"), liver = sbs("22b"), lung = sbs(92, 100),
  lymphoid = sbs(84, 85), oesophagus = sbs(93), skin = sbs(97), stomach = sbs(93)
)

# Later studies found these in most tissues, where the published attributions seldom used them.
underused <- sbs(8, 18)

# The training tumours are untreated and mostly fresh-frozen, and the attributions were sparing. So
# these least prevalences are model-labelled, from the literature. NA is any tissue.
expected_anyway <- utils::read.table(header = TRUE, text = "
  signature   tissue    prevalence
  SBS3        NA        0.002
  SBS4        NA        0.001
  SBS7a       NA        0.001
  SBS11       NA        0.002
  SBS22a      NA        0.001
  SBS24       NA        0.001
  SBS88       NA        0.001
  SBS2        NA        0.1
  SBS8        NA        0.05
  SBS18       NA        0.05
  SBS17b      NA        0.01
  SBS31       NA        0.01
  SBS35       NA        0.01
  SBS11       brain     0.02
  SBS2        lymphoid  0.3
  SBS87       lymphoid  0.01
  SBS99       lymphoid  0.05
  Formalin    NA        0.01
")

# Any tumour may have these. Any other, it teaches the atlas only if it is known to carry it.
# Otherwise a little of a look-alike, in every tumour, would pass for the tissue's background.
everywhere <- c(sbs(1, 5, "40a"), "DBS2", "DBS4", "DBS11", paste0("ID", c(1, 2, 5, 8)))

# Each tumour's defining process: "none" if it has none, and NA if that is left to the model.
defining_process <- function(tumours) {
  samples <- tumours$samples
  shares <- proportions(tumours$published$SBS96 + 1e-9, 2)
  share_of <- function(...) colSums(shares[sbs(...), , drop = FALSE])
  per_megabase <- colSums(tumours$counts$SBS96) / sigsift:::human_megabases[samples$territory]
  is_genome <- samples$territory == "genome"
  # Deletions with microhomology tell homologous recombination deficiency, where CHORD agrees.
  # Irradiated gliomas have them too, but not as ID6.
  indels <- tumours$counts$ID83[, match(samples$sample, colnames(tumours$counts$ID83))]
  joined <- colSums(indels[grepl("Del:M", rownames(indels), fixed = TRUE), ])
  has_id6 <- tumours$published$ID83["ID6", ][samples$sample] > 0
  has_scar <- is_genome & joined >= 100 & joined >= 0.25 * colSums(indels) & has_id6
  is_flagged <- samples$peer_chord >= 0.5
  process <- ifelse(is_genome & (!is.na(joined) | share_of(3) < 0.2), "none", NA)
  process[(has_scar | is_flagged) %in% TRUE] <- NA
  process[has_scar %in% TRUE & !is_flagged %in% FALSE | samples$hrd %in% 1 & !is_genome] <- "hrd"
  process[is_genome & samples$tissue %in% c("lung", "head_neck") & share_of(4) > 0.2] <- "tobacco"
  process[is_genome & samples$tissue == "skin" & share_of("7a", "7b") > 0.3] <- "uv"
  looks_unstable <- share_of(6, 14, 15, 20, 21, 26, 44) > 0.4 & per_megabase > 6
  process[samples$mmr %in% 1 | is.na(samples$mmr) & looks_unstable] <- "mmr"
  process[samples$pole %in% 1 | share_of("10a", "10b") > 0.4 & per_megabase > 20] <- "pole"
  process
}

# The signatures that any tumour with a defining process may have.
marks_process <- function(info, process) {
  info$family %in% process & (info$role == "core" | info$aetiology %in% "Failing mismatch repair")
}

# Signatures x samples: which of `problem`'s signatures each genome is known to carry. That is by
# the consortium's attribution or, for a later or underused one, by a large share in a plain fit.
known_carriers <- function(tumours, samples, problem, type, least_share = 0.12) {
  info <- problem$info
  published <- tumours$published[[type]]
  rows <- match(info$signature, sigsift:::current_names(rownames(published)))
  carries <- published[rows, match(samples$sample, colnames(published))] > 0
  carries[is.na(carries)] <- FALSE
  dimnames(carries) <- list(info$signature, samples$sample)
  carries[info$signature %in% everywhere, ] <- TRUE
  for (process in setdiff(defining_processes, "tobacco")) {
    carries[marks_process(info, process), samples$process %in% process] <- TRUE
  }
  is_later <- vapply(samples$tissue, function(tissue) {
    info$signature %in% c(underused, later_signatures[[tissue]])
  }, carries[, 1])
  is_apobec <- info$process %in% "apobec"
  if (!any(is_later)) {
    return(carries)
  }
  fit <- sigsift::fit_signatures(
    problem$catalog, problem$signatures,
    candidates = carries | unname(is_later) | is_apobec, atlas = FALSE
  )
  shares <- sigsift::exposures(fit, "share")
  # APOBEC shows at small shares, but one of its signatures alone can be misfit, as in melanoma.
  carries[is_apobec, colSums(shares[is_apobec, ] == 0) == 0] <- TRUE
  carries | is_later & shares > least_share
}
