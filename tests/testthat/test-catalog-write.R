awkward <- c(
  "007", "=x", "+1", "-a", "@b", "'=y", "it's", "a,b", "a;b", "a\"b", "a\tb", " c ", "NA", "1e5",
  "M\u00fcller 2", "#1", "TRUE", "a\nb"
)

test_that("written tables read back equal", {
  for (type in c(as.list(names(channel_sets)), list(c("gain", "=loss", "other")))) {
    catalog <- as_catalog(example_counts(type, awkward) * 1e5)
    catalog[1:3] <- c(2^40, 1.234, 1 / 3)
    for (ending in c(".tsv", ".csv", ".csv.gz")) {
      file <- withr::local_tempfile(fileext = ending)
      write_table(catalog, file)
      expect_identical(read_catalog(file), catalog)
    }
  }
  for (name in awkward) {
    write_table(example_counts(samples = name), file)
    expect_identical(colnames(read_catalog(file)), name)
  }
  write_table(cosmic_signatures(), file)
  expect_identical(read_signatures(file, "COSMIC v3.5", "GRCh37"), cosmic_signatures())
})

test_that("a workbook reads back equal", {
  skip_if_not_installed("openxlsx")
  skip_if_not_installed("readxl")
  catalog <- as_catalog(example_counts(samples = trimws(awkward)))
  file <- withr::local_tempfile(fileext = ".xlsx")
  write_table(catalog, file)
  expect_identical(read_catalog(file), catalog)
})

test_that("no cell is a formula", {
  file <- withr::local_tempfile(fileext = ".csv")
  write_table(data.frame(sample = c("=1+1", "@a", "b"), ratio = c(-1, NA, 1e5)), file)
  expect_identical(readLines(file), c("sample,ratio", "'=1+1,-1", "'@a,NA", "b,100000"))
})

test_that("a table keeps its origin with its labels moved, or its header in capitals", {
  file <- withr::local_tempfile(fileext = ".tsv")
  write_table(as_catalog(example_counts(), "GRCh38", "exome", megabases = 30), file)
  lines <- readLines(file)
  origin <- function(lines) {
    writeLines(lines, file)
    attributes(read_catalog(file))[c("build", "territory", "megabases")]
  }
  expected <- list(build = "GRCh38", territory = "exome", megabases = rep(30, 3))
  expect_equal(origin(toupper(lines)), expected)
  expect_equal(origin(sub("^([^\t]*)\t(.*)", "\\2\t\\1", lines)), expected)
  expect_equal(origin(sub("^Mut[^\t]*", "Mutation type in context", lines))$territory, "genome")
})

test_that("a span of time is written as a number", {
  file <- withr::local_tempfile(fileext = ".csv")
  write_table(data.frame(days = as.Date("2020-01-01") - as.Date(c("2020-01-03", NA))), file)
  expect_identical(readLines(file), c("days", "-2", "NA"))
})

test_that("other tools' conventions are followed", {
  file <- withr::local_tempfile(fileext = ".txt")
  for (type in names(channel_sets)) {
    counts <- example_counts(type)
    for (style in c("sigprofiler", "mutationalpatterns")) {
      write_table(counts[rev(rownames(counts)), ], file, style)
      expect_identical(as.matrix(read_catalog(file))[rownames(counts), ], counts)
    }
  }
  tables <- c(SBS96 = "SBS_v3.4_GRCh37", DBS78 = "DBS_v3.4_GRCh37", ID83 = "ID_v3.4_GRCh37")
  for (type in names(tables)) {
    write_table(example_counts(type), file, "sigprofiler")
    expect_identical(utils::read.delim(file)[1], shared_table("cosmic", tables[[type]])[1])
  }
})

test_that("a fit is written in each style", {
  file <- withr::local_tempfile(fileext = ".tsv")
  fit <- fit_signatures(example_counts(), signature_set("cll"), method = "em")
  load <- function(style, ...) {
    write_table(fit, file, style)
    utils::read.delim(file, ...)
  }
  expect_equal(load("sigsift"), as.data.frame(fit))
  expect_equal(as.matrix(load("sigprofiler", row.names = "Samples")), t(exposures(fit)))
  expect_equal(as.matrix(load("mutationalpatterns", row.names = 1)), exposures(fit))
})

test_that("a failed write leaves no partial file and destroys no existing one", {
  folder <- withr::local_tempdir()
  file <- file.path(folder, "kept.tsv")
  writeLines("before", file)
  fail <- function(path) {
    writeLines("half", path)
    stop("disk full")
  }
  expect_refusal(write_atomically(file, fail), "disk full")
  expect_refusal(write_atomically(file.path(folder, "new.tsv"), fail), "disk full")
  expect_refusal(write_table(list(1), file), "must be a fit")
  expect_refusal(write_table(example_counts(), folder), "It is a folder")
  expect_refusal(write_table(example_counts(), file.path(folder, "a", "b")), "does not exist")
  expect_identical(list.files(folder, all.files = TRUE, no.. = TRUE), "kept.tsv")
  expect_identical(readLines(file), "before")
})

test_that("a disk that fills up destroys no file, in any format", {
  skip_on_os("windows")
  skip_if_not_installed("openxlsx")
  folder <- withr::local_tempdir()
  files <- file.path(folder, c("a.tsv", "a.tsv.gz", "a.xlsx", "a.rds"))
  for (file in files) writeLines("old", file)
  script <- scratch_file("write.R", c(
    "x <- matrix(sqrt(1:20000), 100, dimnames = list(1:100, 1:200))",
    "save <- function(x, file) sigsift:::write_atomically(file, function(to) saveRDS(x, to))",
    "for (file in commandArgs(TRUE)) {",
    "  write <- if (endsWith(file, 'rds')) save else sigsift::write_table",
    "  tryCatch(write(x, file), sigsift_error = function(e) cat('refused\\n'))",
    "}"
  ))
  command <- paste(shQuote(c(file.path(R.home("bin"), "Rscript"), script, files)), collapse = " ")
  output <- system(paste("trap '' XFSZ; ulimit -f 40;", command), intern = TRUE)
  expect_equal(output, rep("refused", 4))
  expect_setequal(dir(folder, all.files = TRUE, no.. = TRUE), basename(files))
  expect_equal(lapply(files, readLines), rep(list("old"), 4))
})

test_that("a replaced file keeps its permissions and its links", {
  skip_on_os("windows")
  file <- withr::local_tempfile(lines = "before")
  link <- withr::local_tempfile()
  file.symlink(file, link)
  Sys.chmod(file, "600")
  write_table(example_counts(), link)
  expect_identical(as.matrix(read_catalog(file)), example_counts())
  expect_identical(format(file.mode(file)), "600")
})

test_that("a written table keeps its territory, so nothing is rescaled twice or not at all", {
  reference <- signature_set("cll")
  contexts <- unique(channel_contexts(rownames(reference)))
  table <- data.frame(contexts, panel = seq_along(contexts), genome = 100)
  catalog <- as_catalog(round(1000 * reference), opportunities = table)
  fit <- fit_signatures(catalog, reference, "nnls")
  for (ending in c(".tsv", ".csv", ".xlsx")) {
    file <- withr::local_tempfile(fileext = ending)
    write_table(signatures(fit), file)
    expect_equal(exposures(fit_signatures(catalog, read_signatures(file), "nnls")), exposures(fit))
    write_table(catalog, file)
    expect_error(fit_signatures(read_catalog(file), reference), "opportunities")
    again <- fit_signatures(read_catalog(file, opportunities = table), reference, "nnls")
    expect_equal(exposures(again), exposures(fit))
  }
})

test_that("a compressed file that lacks only its last bytes replaces nothing", {
  file <- withr::local_tempfile(lines = "before")
  for (lost in c(1, 8, 20)) {
    expect_refusal(write_atomically(file, function(path) {
      saveRDS(example_counts(), path)
      writeBin(utils::head(file_bytes(path), -lost), path)
    }), "only part of it")
  }
  expect_identical(readLines(file), "before")
})

test_that("a written table keeps its build, and in every style its territory", {
  catalog <- as_catalog(example_counts(), build = "GRCh38")
  file <- withr::local_tempfile(fileext = ".csv")
  write_table(catalog, file)
  expect_identical(read_catalog(file), catalog)
  expect_identical(attr(read_catalog(file, build = "hg19"), "build"), "GRCh37")
  for (sizes in list(1.2, c(1.2, NA, 30))) {
    write_table(sized <- as_catalog(catalog, territory = "exome", megabases = sizes), file)
    expect_equal(read_catalog(file), sized)
  }
  for (style in c("sigprofiler", "mutationalpatterns")) {
    write_table(catalog, file, style)
    expect_match(readLines(file, 1), "^MutationType,")
    write_table(as_catalog(catalog, territory = "exome"), file, style)
    origin <- attributes(read_catalog(file))[c("build", "territory")]
    expect_identical(origin, list(build = "GRCh38", territory = "exome"))
  }
})
