reference <- signature_set("myeloma")

test_that("signatures follow the catalog's channel order", {
  counts <- example_counts()[withr::with_seed(3, sample(96)), ]
  expect_identical(match_reference(counts, reference)$signatures, reference[rownames(counts), ])
  expect_identical(
    as.matrix(match_reference(t(counts), t(as.matrix(reference)))$signatures),
    as.matrix(reference)[rownames(counts), ]
  )
})

test_that("a user's own channels are matched in either orientation", {
  counts <- example_counts(c("gain", "loss", "other"), c("a", "b"))
  own <- proportions(example_counts(c("other", "gain", "loss"), c("x", "y")), 2)
  expected <- match_reference(counts, own)
  expect_identical(match_reference(t(counts), own), expected)
  expect_identical(match_reference(counts, t(own)), expected)
  expect_identical(match_reference(counts, as_signatures(t(own))), expected)
  expect_refusal(match_reference(counts, as_signatures(t(own) * 7)), "differ")
})

test_that("mismatched channels are named", {
  expect_refusal(match_reference(example_counts("DBS78"), reference), "catalog: \"AC>CA\"")
  expect_refusal(match_reference(example_counts(), reference[-96, ]), "catalog: \"T[T>G]T\"")
  expect_refusal(match_reference(example_counts(), example_counts("SBS192")), "(SBS192) differ")
  masked <- match_reference(example_counts()[-1, ], reference[-1, ])
  expect_equal(unname(colSums(masked$signatures)), rep(1, 8))
})

test_that("the default is COSMIC v3.5 for the type and build", {
  default <- function(type, ...) match_reference(as_catalog(example_counts(type), ...), NULL)
  expect_identical(default("SBS96")$signatures, cosmic_signatures())
  expect_identical(default("SBS96", "hg38")$signatures, cosmic_signatures(build = "GRCh38"))
  expect_identical(default("DBS78", "GRCm38")$signatures, cosmic_signatures("DBS", build = "mm10"))
  expect_identical(
    as.matrix(default("ID83", "ce11")$signatures), as.matrix(cosmic_signatures("ID"))
  )
  expect_refusal(default("SBS6"), "Give `signatures`")
  expect_refusal(default("SBS96", "ce11"), "bundled for the build")
})

test_that("a finer catalog is collapsed to the signatures' channels", {
  for (type in c("SBS192", "SBS288", "SBS384", "SBS1536")) {
    counts <- example_counts(type)
    expected <- rowsum(counts, sub(".*(.\\[.*\\].).*", "\\1", rownames(counts)))
    for (signatures in list(reference, NULL)) {
      problem <- match_reference(counts, signatures)
      expect_identical(as.matrix(problem$catalog)[rownames(expected), ], expected)
      expect_identical(as.matrix(problem$uncollapsed), counts)
    }
  }
})

test_that("signatures are rescaled to the territory once, and counts never", {
  contexts <- unique(gsub(">.|[][]", "", channel_names()))
  opportunities <- cbind(panel = seq_along(contexts), genome = 100)
  rownames(opportunities) <- contexts
  panel <- as_catalog(example_counts(), opportunities = opportunities)
  expect_refusal(as_catalog(panel, NULL, "genome", opportunities), "other than the genome")
  once <- match_reference(panel, reference)
  expect_identical(as.matrix(once$catalog), example_counts())
  weights <- opportunities[gsub(">.|[][]", "", channel_names()), "panel"]
  expect_equal(as.matrix(once$signatures), proportions(as.matrix(reference) * weights, 2))
  expect_identical(match_reference(panel, once$signatures), once)
  unclassed <- match_reference(unclass(panel), unclass(once$signatures))
  expect_identical(lapply(unclassed, as.matrix), lapply(once, as.matrix))
  expect_identical(
    match_reference(panel, once$signatures[, 1:2])$signatures, once$signatures[, 1:2]
  )
})

test_that("signatures are scaled, named apart and checked", {
  expect_equal(as.matrix(as_signatures(reference * 7)), as.matrix(reference))
  expect_identical(colnames(as_signatures(reference[, c(1, 1)])), c("SBS1", "SBS1.1"))
  joined <- cbind(reference, mine = rev(reference[, 1]))
  expect_identical(joined[, "mine"], reference[, 1])
  expect_identical(attr(joined, "version"), NA_character_)
  expect_refusal(as_signatures(cbind(reference, none = 0)), "\"none\" is all zeros")
  expect_refusal(as_signatures(-reference), "negative values in signature \"SBS1\"")
})
