counts <- example_counts()

test_that("channels in any order and samples in rows give the same catalog", {
  rows <- withr::with_seed(2, sample(96))
  expect_identical(as.matrix(as_catalog(counts[rows, ])), counts[rows, ])
  expect_identical(as_catalog(t(counts)), as_catalog(counts))
  expect_identical(as_catalog(`mode<-`(counts, "integer")), as_catalog(counts))
})

test_that("other tools' labels are recognised", {
  label <- function(replacement) sub("(.)\\[(.)>(.)\\](.)", replacement, rownames(counts))
  spellings <- c(
    "\\1\\2\\4>\\1\\3\\4", "\\1\\2\\4\\3", "\\2>\\3:\\1\\2\\4", "\\2\\3 \\1.\\4", "\\1.\\2.\\3.\\4",
    "\\1\\2\\4>\\3", " \\1[\\2>\\3]\\4 "
  )
  for (spelling in spellings) {
    expect_identical(as_catalog(`rownames<-`(counts, label(spelling))), as_catalog(counts))
  }
  expect_identical(as_catalog(`rownames<-`(counts, tolower(rownames(counts)))), as_catalog(counts))
  split <- data.frame(context = label("\\1\\2\\4"), counts, change = label("\\2>\\3"))
  expect_identical(as_catalog(split), as_catalog(counts))
  split$context[1] <- "ATA"
  expect_refusal(as_catalog(split), "Unknown: \"C>A ATA\"")
})

test_that("MutationalPatterns' labels are recognised", {
  stranded <- example_counts("SBS192")
  theirs <- sub(
    "^T:(.*)", "\\1-transcribed", sub("^U:(.*)", "\\1-untranscribed", rownames(stranded))
  )
  expect_identical(as_catalog(`rownames<-`(stranded, theirs)), as_catalog(stranded))
  doublets <- example_counts("DBS78")
  theirs <- sub(">", "_", rownames(doublets))
  expect_identical(as_catalog(`rownames<-`(doublets, theirs)), as_catalog(doublets))
  theirs <- c(
    "C_deletion_1", "T_deletion_6+", "T_insertion_0", "2bp_deletion_2", "5+bp_insertion_5+",
    "5+bp_deletion_with_microhomology_5+", "3bp_deletion_with_microhomology_2"
  )
  ours <- c(
    "1:Del:C:0", "1:Del:T:5", "1:Ins:T:0", "2:Del:R:1", "5:Ins:R:5", "5:Del:M:5", "3:Del:M:2"
  )
  expect_identical(translate_labels(theirs), ours)

  states <- system.file("states", package = "MutationalPatterns")
  skip_if_not(nzchar(states))
  files <- c(SBS192 = "mut_mat_s_data", DBS78 = "blood_dbs_counts", ID83 = "blood_indel_counts")
  for (type in names(files)) {
    real <- readRDS(file.path(states, paste0(files[[type]], ".rds")))
    expect_identical(channel_type(rownames(as_catalog(real))), type)
    expect_identical(unname(type_entry(type)$mutationalpatterns), rownames(real))
  }
})

test_that("data frames are taken in each usual shape", {
  clean <- as_catalog(counts)
  expect_identical(as_catalog(as.data.frame(counts)), clean)
  expect_identical(as_catalog(as.data.frame(t(counts))), clean)
  labelled <- data.frame(type = factor(rownames(counts)), counts, row.names = NULL)
  expect_identical(as_catalog(labelled), clean)
  expect_identical(as_catalog(data.table::as.data.table(labelled)), clean)
  expect_identical(as_catalog(data.frame(X = 1:96, labelled)), clean)
  expect_identical(as_catalog(as.data.frame(lapply(labelled, as.character))), clean)
  by_row <- as_catalog(
    data.frame(
      id = 11:13, site = c("x", "y", "x"), t(counts), row.names = NULL, check.names = FALSE
    )
  )
  expect_null(attr(t(by_row), "sample_data"))
  expect_identical(colnames(by_row), c("11", "12", "13"))
  expect_identical(attr(by_row[, 2:3], "sample_data")$site, c("y", "x"))
  expect_refusal(as_catalog(data.frame(labelled, d = "none")), "text in place of numbers")
})

test_that("a user's own channels are kept", {
  own <- example_counts(c("gain", "loss", "ACCA", "cc_tt", "other"))
  expect_identical(as.matrix(as_catalog(own)), own)
  joint <- rbind(counts, example_counts("ID83"))
  expect_identical(as.matrix(as_catalog(joint)), joint)
})

test_that("bad channels are named", {
  expect_refusal(as_catalog(unname(counts)), "no channel labels")
  expect_refusal(as_catalog(data.frame(counts, row.names = NULL)), "no channel labels")
  expect_refusal(as_catalog(counts[-5, ]), "Missing: \"C[C>A]A\"")
  expect_refusal(as_catalog(counts[c(1:96, 2), ]), "repeats channels: \"A[C>A]C\"")
  expect_refusal(as_catalog(rbind(counts, `N[C>T]G` = 1)), "Unknown: \"N[C>T]G\"")
  expect_refusal(as_catalog(rbind(counts, 1)), "channel number 97 has no label")
  expect_refusal(as_catalog(counts[, c(1, 1)]), "repeats samples: \"a\"")
  expect_refusal(as_catalog(counts[, 0]), "no samples")
  expect_refusal(as_catalog(counts[, 1]), "drop = FALSE")
})

test_that("bad counts name the sample and the cause", {
  causes <- list(negative = -1, `missing (NA)` = NA, `missing (NA)` = NaN, infinite = Inf)
  for (i in seq_along(causes)) {
    bad <- replace(counts, 100, causes[[i]])
    expect_refusal(as_catalog(bad), paste(names(causes)[i], "values in sample \"b\""))
  }
  shares <- proportions(counts, 2)
  for (bad in list(shares, round(shares, 2), 100 * shares)) {
    expect_refusal(as_catalog(bad), "proportions in place of counts")
  }
  expect_refusal(as_catalog(cbind(counts, d = shares[, 1])), "in sample \"d\"")
  sparse <- cbind(none = counts[, 1] * 0, one = c(1, rep(0, 95)), expected = counts[, 1] / 7)
  expect_identical(as.matrix(as_catalog(sparse)), sparse)
})

test_that("totals are left out, if they are totals", {
  expect_identical(as_catalog(stats::addmargins(counts)), as_catalog(counts))
  expect_identical(as_catalog(t(stats::addmargins(counts))), as_catalog(counts))
  expect_refusal(as_catalog(cbind(counts, Total = 1)), "\"Total\" is not the sum")
  expect_identical(colnames(as_catalog(cbind(Total = counts[, 1]))), "Total")
})

test_that("limits lie above what users bring", {
  expect_identical(as_catalog(counts * 2^33)[1, 1], counts[1, 1] * 2^33)
  expect_refusal(as_catalog(counts * 1e15), "the limit is 1,000,000,000,000,000")
  expect_refusal(as_signatures(matrix(1, 2, 2001, dimnames = list(1:2))), "2,001 signatures")
  many <- matrix(1, 6, 1e5, dimnames = list(channel_names("SBS6")))
  expect_identical(dim(as_catalog(many)), c(6L, 100000L))
  wide <- example_counts("SBS1536", paste0("s", 1:500))
  expect_identical(dim(match_reference(wide[, 1:2], wide)$signatures), c(1536L, 500L))
})

test_that("build and territory survive `[`, cbind() and arithmetic", {
  exome <- as_catalog(counts, build = "hg38", territory = "exome")
  renamed <- `colnames<-`(exome, 1:3)
  for (x in list(exome[, 2:3], exome[96:1, ], cbind(exome, renamed), exome + renamed, t(exome))) {
    expect_identical(
      attributes(as_catalog(x))[c("build", "territory")],
      list(build = "GRCh38", territory = "exome")
    )
  }
  expect_identical(exome[, "b"], counts[, "b"])
  expect_identical(unname(cbind(exome, renamed[96:1, ])[, "2"]), unname(counts[, "b"]))
  expect_refusal(exome + as_catalog(counts), "different territories")
  expect_refusal(exome + exome[96:1, ], "same order")
  expect_refusal(cbind(exome, as_catalog(renamed, build = "mm10")), "different builds")
  expect_refusal(cbind(exome, counts[-1, ]), "\"A[C>A]A\"")
  expect_refusal(as_catalog(counts, territory = "exom"), "needs its `opportunities`")
})

test_that("the account of dropped records follows its samples", {
  catalog <- new_catalog(counts, dropped = data.frame(sample = c("a", "c"), count = 1:2))
  expect_identical(attr(catalog[, 2:3], "dropped")$count, 2L)
  colnames(catalog) <- c("x", "y", "z")
  expect_identical(attr(catalog, "dropped")$sample, c("x", "z"))
  expect_null(attr(catalog * 2, "dropped"))
})

test_that("renaming samples renames their account, beside alleles that belong to none", {
  path <- scratch_vcf(c("1 2 C T . . GT 0/1 0/0 0/0", "1 4 T A . . GT 0/0 0/0 0/0"), letters[1:3])
  catalog <- catalog_of(path, type = "SBS6")
  colnames(catalog) <- LETTERS[1:3]
  expect_equal(dropped(catalog, totals = TRUE)$sample, c(LETTERS[1:3], NA))
})

test_that("a catalog that was altered is checked again", {
  catalog <- as_catalog(counts)
  reference <- signature_set("cll")
  expect_refusal(match_reference(catalog - 50, reference), "negative")
  expect_refusal(match_reference(`[<-`(catalog, 1, 2, NA), reference), "missing")
  expect_refusal(match_reference(proportions(catalog, 2), reference), "proportions")
  expect_refusal(match_reference(cbind(catalog, catalog), reference), "repeats samples")
  expect_refusal(match_reference(catalog[-1, ], reference), "Only in the signatures: \"A[C>A]A\"")
  expect_identical(as.matrix(match_reference(t(catalog), reference)$catalog), counts)
})

test_that("a SummarizedExperiment goes in and out", {
  skip_if_not_installed("SummarizedExperiment")
  experiment <- SummarizedExperiment::SummarizedExperiment(
    list(scaled = counts / 2, counts = counts),
    colData = data.frame(`tumour type` = c("x", "y", "x"), check.names = FALSE)
  )
  catalog <- as_catalog(experiment, build = "mm10", territory = "exome")
  expect_identical(as.matrix(catalog), counts)
  expect_identical(attr(catalog[, c("c", "b")], "sample_data")$`tumour type`, c("x", "y"))
  expect_identical(as_catalog(as_summarized_experiment(catalog)), catalog)

  fit <- fit_signatures(experiment, signature_set("cll"), method = "em")
  result <- as_summarized_experiment(fit)
  expect_identical(SummarizedExperiment::assay(result, "share"), exposures(fit, "share"))
  expect_identical(result$`tumour type`, c("x", "y", "x"))
  expect_identical(result$cosine, fit$samples$cosine)
})

test_that("catalogs and signatures print briefly", {
  expect_snapshot({
    as_catalog(counts, build = "hg19")
    as_catalog(example_counts(c("gain", "loss"), "one"))
    signature_set("myeloma")
  })
})

test_that("arithmetic pairs samples by name", {
  x <- as_catalog(example_counts())
  expect_equal(as.matrix(x + x[, 3:1]), 2 * as.matrix(x))
  expect_equal(as.matrix(x - as.matrix(x)[, c(2, 3, 1)]), 0 * as.matrix(x))
  expect_true(all(x == x[, 3:1]))
  expect_refusal(x[, 1:2] + x[, 2:3], "different samples")
  expect_refusal(x[, 1:2] + x[, c(1, 3)], "different samples")
  expect_equal(c(x[, 1, drop = FALSE] + x[, 2, drop = FALSE]), unname(rowSums(x[, 1:2])))
})

test_that("a second sample sheet adds to the first", {
  counts <- matrix(1, 2, 3, dimnames = list(c("x", "y"), c("a", "b", "c")))
  first <- data.frame(sample = c("b", "a"), age = c(2, 1), site = factor(c("gut", "skin")))
  first$id <- 1:2
  second <- data.frame(sample = c("c", "b"), age = c(3, 20), site = factor(c("lung", NA)))
  catalog <- suppressMessages(as_catalog(counts, sample_data = first))
  catalog <- suppressMessages(as_catalog(catalog, sample_data = second))
  expect_identical(
    as.list(attr(catalog, "sample_data")),
    list(age = c(1, 20, 3), site = c("skin", "gut", "lung"), id = c(2L, 1L, NA))
  )
})
