test_that("bundled values equal COSMIC's own tables", {
  for (table in c("SBS_v3.1_GRCh37", "SBS_v3.4_GRCh37", "SBS_v3.5_GRCh38", "DBS_v3.4_GRCh37",
                  "ID_v3.4_GRCh37")) {
    expected <- shared_matrix("cosmic", table)
    bundled <- do.call(cosmic_signatures, as.list(strsplit(table, "_")[[1]]))
    expect_identical(colnames(bundled), colnames(expected))
    expect_lt(max(abs(as.matrix(bundled)[rownames(expected), ] - expected)), 1e-6)
  }
})

test_that("the myeloma set is the paper's", {
  paper <- shared_matrix("myeloma", "signatures")
  bundled <- as.matrix(signature_set("myeloma"))
  expect_setequal(colnames(bundled), colnames(paper))
  bundled <- bundled[rownames(paper), colnames(paper)]
  expect_gt(min(colSums(bundled * paper) / sqrt(colSums(bundled^2) * colSums(paper^2))), 0.995)
  # Our estimate of the blood stem cells' clock, beside the published one.
  hspc <- utils::read.delim(shared_path("SBS-HSPC.tsv"))
  ours <- signature_set("aml")[hspc[[1]], "SBS-HSPC"]
  expect_gt(sum(ours * hspc[[2]]) / sqrt(sum(ours^2) * sum(hspc[[2]]^2)), 0.94)
})

test_that("every release, type and build is whole and described", {
  sizes <- list(
    SBS = c(67, 72, 78, 79, 86, 97), DBS = c(11, 11, 11, 11, 20, 22), ID = c(17, 18, 18, 18, 23, 25)
  )
  for (type in names(sizes)) {
    for (build in c("GRCh37", "GRCh38", "mm9", "mm10", "rn6")) {
      releases <- lapply(paste0("3.", 0:5), cosmic_signatures, type = type, build = build)
      expect_equal(vapply(releases, ncol, 0), sizes[[type]])
      expect_identical(lapply(releases, as_signatures), releases)
      expect_false(anyNA(signature_info(unlist(lapply(releases, colnames)))$aetiology))
    }
  }
})

test_that("builds and versions are named in the usual ways", {
  expect_identical(
    cosmic_signatures("SBS96", 3, "hg38"), cosmic_signatures("SBS", "v3.0", "GRCh38")
  )
  expect_identical(attr(cosmic_signatures(build = "GRCm39"), "build"), "mm10")
  expect_refusal(cosmic_signatures(version = 2), "read_signatures()")
  expect_refusal(cosmic_signatures(build = "danRer11"), "bundled for the build")
  for (asked in list(list(version = "3.6"), list(build = "rn7"), list(type = "CN"))) {
    expect_refusal(do.call(cosmic_signatures, asked), "read_signatures()")
  }
  expect_refusal(signature_set("lung"), "\"myeloma\", \"cll\", \"aml\"")
})

test_that("signature_info() gives causes and flags artefacts", {
  info <- signature_info(c("SBS45", "SBS-MM1", "Signature 4", "mine"))
  expect_identical(info$artefact, c(TRUE, FALSE, FALSE, FALSE))
  expect_identical(info$aetiology[-1], c("Melphalan", "Tobacco smoke", NA))
  expect_identical(anyDuplicated(signature_info()$signature), 0L)
})
