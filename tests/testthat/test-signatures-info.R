test_that("every bundled profile is recognised in every release and build, under any name", {
  for (type in c("SBS", "DBS", "ID")) {
    for (version in c("3.0", "3.3", "3.5")) {
      for (build in c("GRCh37", "GRCh38", "mm10")) {
        reference <- cosmic_signatures(type, version, build)
        renamed <- `colnames<-`(signif(as.matrix(reference), 3), rev(colnames(reference)))
        expect_identical(
          current_names(signature_info(renamed)$known_as), current_names(colnames(reference))
        )
      }
    }
  }
  expect_identical(signature_info(signature_set("formalin"))$process, rep("formalin", 2))
})

test_that("COSMIC's own files for the exome and for v2 are recognised", {
  exome <- shared_matrix("cosmic", "SBS_v3.4_GRCh37_exome")
  expect_identical(signature_info(exome)$known_as, colnames(exome))
  v2 <- shared_matrix("cosmic", "SBS_v2_GRCh37")
  expect_identical(signature_info(v2)$aetiology, signature_info(colnames(v2))$aetiology)
})

test_that("a name alone means nothing, and a mixture is not its parts", {
  cosmic <- cosmic_signatures()
  set.seed(1)
  own <- cbind(
    Signature_3 = stats::rgamma(96, 1), SBS4 = cosmic[, "SBS7a"],
    SBS3 = drop(cosmic[, c("SBS3", "SBS5")] %*% c(0.4, 0.6) + 0.1 * cosmic[, "SBS2"])
  )
  fit <- fit_signatures(simulate_catalog(own, c(Signature_3 = 1, SBS4 = 1, SBS3 = 1), 5000), own)
  expect_identical(signature_info(fit)$known_as, c(NA, "SBS7a", NA))
  expect_identical(processes(fit)$process, "uv")
  file <- withr::local_tempfile(fileext = ".html")
  signature_report(fit, file)
  page <- paste(readLines(file), collapse = " ")
  expect_match(page, "Not tested, for want of a signature: homologous[^.]*tobacco")
  expect_no_match(sub("Not tested[^.]*", "", page), "[Hh]omologous|[Tt]obacco")
})

test_that("users describe their own signatures, and a prior remembers that", {
  set.seed(2)
  own <- made_up_profiles(c("age", "drug_a", "drug_b", "noise"))
  info <- data.frame(
    signature = colnames(own), process = c("clock", "drug", "drug", NA),
    aetiology = c("Age", "A drug", "A drug", "Bad reagents"),
    artefact = c(FALSE, FALSE, FALSE, TRUE)
  )
  catalog <- simulate_catalog(own, c(age = 0.5, drug_a = 0.3, drug_b = 0.2), 20000, 3)
  fit <- fit_signatures(catalog, own, info = info)
  expect_identical(signature_info(fit)[names(info)], info)
  expect_equal(subset(processes(fit), process == "drug")$share, rep(0.5, 3), tolerance = 0.1)
  later <- fit_signatures(catalog, prior = cohort_prior(fit))
  expect_identical(signature_info(later), signature_info(fit))
  expect_snapshot(error = TRUE, {
    fit_signatures(catalog, own, info = "drug")
    fit_signatures(catalog, own, info = data.frame(signature = "other", process = "drug"))
    fit_signatures(catalog, own, info = info[c(1, 1), ])
    fit_signatures(catalog, own, info = data.frame(signature = "age", artefact = "no"))
  })
})

test_that("signatures are recognised where channels are left out on purpose", {
  kept <- channel_names()[-c(5, 40, 41, 90)]
  reference <- cosmic_signatures()[kept, c("SBS1", "SBS2", "SBS5")]
  fit <- fit_signatures(round(as.matrix(reference) %*% cbind(x = c(100, 0, 900))), reference, "em")
  expect_identical(signature_info(fit)$known_as, colnames(reference))
  expect_identical(fit$settings$keep, c("SBS1", "SBS5"))
})
