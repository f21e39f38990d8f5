reference <- signature_set("myeloma")
catalog <- round(plain_matrix(reference) %*% cbind(
  first = c(50, 200, 900, 0, 600, 20, 0, 0), `{second}` = c(50, 10, 900, 0, 0, 0, 500, 700),
  empty = 0
))
fit <- fit_signatures(catalog, reference, "em")

test_that("fits print", {
  withr::local_seed(1)
  expect_snapshot({
    fit
    summary(fit)
    bootstrap_fit(fit_signatures(catalog[, 1, drop = FALSE], reference, "em"), 200)
    summary(fit_signatures(catalog[, 3, drop = FALSE], reference, "em"))
  })
})

test_that("the data frame holds every cell under its labels", {
  expect_named(as.data.frame(fit), c("sample", "signature", "count", "share"))
  resampled <- bootstrap_fit(fit, 20)
  rows <- as.data.frame(resampled)
  cells <- cbind(rows$signature, rows$sample)
  expect_equal(nrow(unique(cells)), 24)
  expect_equal(rows$count, exposures(fit)[cells])
  expect_equal(rows$share, exposures(fit, "share")[cells])
  for (name in c("mean", "lower", "upper", "kept")) {
    expect_equal(rows[[name]], resampled$intervals[[name]][cells])
  }
})

test_that("the summary counts what was found", {
  totals <- summary(fit)$signatures
  expect_equal(sum(totals$mutations), sum(catalog))
  expect_equal(totals$samples, unname(rowSums(exposures(fit) > 0)[totals$signature]))
  expect_equal(summary(fit)$samples$largest, c("SBS5", "SBS5", NA))
})

test_that("the data frame ends with the calls and the sample data", {
  described <- as_catalog(catalog)
  attr(described, "sample_data") <- data.frame(
    age = c(61, 47, 70), call = c("a", "b", "c"), type = factor(c("x", "y", "x")),
    row.names = colnames(catalog)
  )
  bayes <- fit_signatures(described, reference)
  rows <- as.data.frame(bayes)
  expect_named(rows, c(
    "sample", "signature", "count", "share", "mean", "lower", "upper", "probability", "call",
    "age", "call.1", "type"
  ))
  expect_identical(rows[c("probability", "call")], presence(bayes)[c("probability", "call")])
  expect_identical(rows$age, rep(c(61, 47, 70), each = 8))

  indels <- matrix(5, 83, 3, dimnames = list(channel_names("ID83"), rev(colnames(catalog))))
  joint <- fit_signatures(list(described, indels), method = "nnls")
  withr::local_seed(1)
  seed <- .Random.seed
  rows <- as.data.frame(joint)
  expect_identical(.Random.seed, seed)
  expect_named(rows, c("type", "sample", "signature", "count", "share", "age", "call", "type.1"))
  expect_identical(unique(rows$age[rows$type == "ID83" & rows$sample == "first"]), 61)
})

test_that("the summary, the console, knitr and the report count the same samples", {
  skip_if_not_installed("knitr")
  bayes <- fit_signatures(myelomas(60, 12), reference)
  calls <- presence(bayes)
  present <- sum(calls$call[calls$signature == "SBS9"] == "present")
  expect_gt(present, 0)
  expect_lt(present, sum(exposures(bayes)["SBS9", ] > 0))
  totals <- subset(summary(bayes)$signatures, signature == "SBS9")
  expect_equal(c(totals$samples, totals$uncertain + totals$absent), c(present, 12 - present))
  shares <- exposures(bayes, "share")["SBS9", calls$call[calls$signature == "SBS9"] == "present"]
  expect_equal(c(totals$median_share, totals$max_share), c(median(shares), max(shares)))
  expect_equal(sum(summary(bayes)$samples$signatures), sum(calls$call == "present"))
  expect_output(print(bayes), sprintf("\nSBS9 +%d ", present))
  expect_match(knitr::knit_print(bayes), sprintf("\\|SBS9 *\\|[^|]+\\| *%d\\|", present))
  cells <- texts(report_of(bayes), "//table[thead/tr/th='Highest']//tr[td[1]='SBS9']/td")
  expect_equal(cells[3], as.character(present))
})

test_that("a sample too small for any detection limit says so", {
  tiny <- fit_signatures(myelomas(5), reference)
  expect_output(print(tiny), "over 100%")
  expect_true("over 100%" %in% texts(report_of(tiny), "//td"))
})

test_that("sample data in a matrix or a nested table keep all their columns", {
  data <- data.frame(sample = colnames(catalog))
  data$age <- scale(c(61, 47, 70))
  data$pc <- cbind(a = 1:3, b = 4:6)
  data$visit <- data.frame(day = as.Date("2020-01-01") + 0:2)
  data$drugs <- list(c("x", "y"), NULL, "z")
  rows <- as.data.frame(fit_signatures(as_catalog(catalog, sample_data = data), reference, "nnls"))
  expect_named(rows[-(1:4)], c("age", "pc.a", "pc.b", "visit.day", "drugs"))
  expect_identical(rows$pc.b, rep(4:6, each = 8))
  expect_identical(rows$visit.day, rep(data$visit$day, each = 8))
  expect_identical(rows$drugs, rep(data$drugs, each = 8))
})

test_that("a joint fit says which type its numbers are of, and gives none that it lacks", {
  indels <- cosmic_signatures("ID")[, c("ID1", "ID17")]
  amounts <- matrix(500, 2, 3, dimnames = list(NULL, colnames(catalog)))
  catalogs <- list(SBS96 = catalog, ID83 = round(plain_matrix(indels) %*% amounts))
  joint <- fit_signatures(catalogs, list(SBS96 = reference, ID83 = indels))
  totals <- subset(summary(joint)$processes, process == "top2a")
  expect_equal(totals$samples, sum(subset(processes(joint), process == "top2a")$call == "present"))
  expect_identical(totals$mutations, NA_real_)
  lines <- capture.output(summary(joint))
  expect_match(lines, "^top2a +\\d +\\d +\\d$", all = FALSE)
  expect_match(lines, "processes: SBS96 only", all = FALSE)
  expect_match(lines, "^ID83\\. Samples with each call", all = FALSE)
  expect_match(lines, "^SBS96: Status \"no mutations\": \"empty\"", all = FALSE)
})
