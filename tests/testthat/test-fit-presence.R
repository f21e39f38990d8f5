myeloma <- signature_set("myeloma")

test_that("signatures at their detection limit are found about 9 times in 10", {
  set.seed(1)
  for (method in c("bayes", "em", "nnls")) {
    calls <- function(shares, replicates) {
      catalog <- simulate_catalog(myeloma, shares, 3000, replicates)
      fit <- if (method == "bayes") {
        fit_signatures(catalog, myeloma, pool = FALSE)
      } else {
        bootstrap_fit(fit_signatures(catalog, myeloma, method), 100)
      }
      subset(presence(fit), signature == "SBS18")
    }
    without <- calls(c(SBS1 = 0.1, SBS5 = 0.9), 20)
    expect_lte(sum(without$call == "present"), 1)
    limit <- stats::median(without$detection_limit)
    at <- function(share) calls(c(c(SBS1 = 0.1, SBS5 = 0.9) * (1 - share), SBS18 = share), 80)
    found <- at(limit)
    expect_gt(mean(found$probability > 0.5), 0.85)
    expect_gt(mean(found$call == "present"), 0.6)
    expect_lt(mean(at(limit / 2)$call == "present"), 0.55)
  }
})

test_that("nothing is called absent that could not have been seen", {
  counts <- cbind(few = c(rep(0, 40), 1, 1, rep(0, 54)))
  rownames(counts) <- rownames(myeloma)
  calls <- presence(fit_signatures(counts))
  unseen <- is.na(calls$detection_limit) & calls$probability < 0.1
  expect_gt(sum(unseen), 10)
  expect_identical(unique(calls$call[unseen]), "uncertain")
})

test_that("a bootstrap's call is that of its interval, and is made when missing", {
  set.seed(2)
  fit <- fit_signatures(simulate_catalog(myeloma, varied_shares(5), 400), myeloma, "em")
  resampled <- withr::with_seed(1, bootstrap_fit(fit))
  calls <- withr::with_seed(1, presence(fit))
  expect_identical(calls, presence(resampled))
  expect_identical(calls$call == "present", as.data.frame(resampled)$lower > 0)
  expect_identical(calls$probability, as.data.frame(resampled)$kept)
})

test_that("strand evidence stands beside the call", {
  stranded <- suppressMessages(build_catalog(
    sigsift_example("vcf"), sigsift_example("genome.fa.gz"), "SBS384",
    genes = sigsift_example("genes.bed")
  ))
  calls <- presence(fit_signatures(stranded))
  melphalan <- subset(calls, signature == "SBS99")
  tests <- subset(strand_bias(stranded, by = "pool"), feature == "SBS-MM1")
  expect_identical(melphalan$strand_p, tests$p)
  expect_identical(melphalan$call == "present", melphalan$sample == "myeloma")
  expect_gt(subset(calls, sample == "lung" & signature == "SBS4")$strand_ratio, 1.2)
  plain <- fit_signatures(collapse_catalog(stranded, "SBS96"))
  expect_identical(presence(plain, stranded[, 3:1]), calls)
  expect_error(presence(plain, stranded[, 1:2]), "lacks")
})

test_that("one mutation makes nothing present, whatever the prior expects", {
  for (type in c("SBS96", "ID83")) {
    counts <- diag(length(channel_names(type)))
    dimnames(counts) <- list(channel_names(type), seq_len(ncol(counts)))
    fit <- fit_signatures(counts, tissue = "lung")
    expect_gt(max(fit$posterior$probability), 0.9)
    expect_false("present" %in% c(presence(fit)$call, processes(fit)$call))
  }
})

test_that("calls, intervals and detection limits agree at any burden", {
  set.seed(3)
  mutations <- round(exp(seq(log(2), log(50000), length.out = 60)))
  fit <- fit_signatures(
    simulate_catalog(cosmic_signatures(), varied_shares(60), mutations, dispersion = 0.02)
  )
  rows <- cbind(as.data.frame(fit), presence(fit)[-(1:2)])
  expect_setequal(rows$call, c("present", "uncertain", "absent"))
  expect_identical(rows$lower > 0, rows$call == "present")
  expect_true(all(rows$lower <= rows$share + 1e-9 & rows$share <= rows$upper + 1e-9))
  expect_true(with(rows[rows$call == "present", ], all(count >= 3 & detection_limit <= upper)))
  expect_true(with(rows[rows$call == "absent", ], all(count == 0 & upper <= detection_limit)))
})

test_that("a process keeps its detection limit, whichever of its signatures is barred", {
  set.seed(1)
  reference <- signature_set("myeloma")
  catalog <- simulate_catalog(reference, c(SBS1 = 0.1, SBS5 = 0.9), 5000)
  for (barred in c("SBS2", "SBS13")) {
    fit <- fit_signatures(catalog, reference, candidates = setdiff(colnames(reference), barred))
    calls <- processes(fit)
    expect_equal(as.character(calls$call[calls$process == "apobec"]), "absent")
  }
})
