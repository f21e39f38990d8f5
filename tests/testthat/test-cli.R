script <- system.file("cli", "sigsift", package = "sigsift")
genome <- sigsift_example("genome.fa.gz")
vcfs <- sigsift_example("vcf")

# Runs a program in a new process. Gives its status, and its two streams as strings.
run_program <- function(program, ...) {
  streams <- file.path(withr::local_tempdir(), c("out", "err"))
  withr::local_envvar(
    R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep), R_TESTS = "",
    RCPP_PARALLEL_NUM_THREADS = 2
  )
  status <- system2(program, shQuote(c(...)), stdout = streams[1], stderr = streams[2])
  text <- vapply(streams, function(file) paste(readLines(file), collapse = "\n"), "")
  list(status = status, out = text[[1]], err = text[[2]])
}

run_script <- function(...) {
  run_program(file.path(R.home("bin"), "Rscript"), script, ...)
}

# The same in this process, which is quicker.
expect_status <- function(status, ..., says = NULL) {
  messages <- testthat::capture_messages(utils::capture.output(found <- sigsift_cli(c(...))))
  testthat::expect_equal(found, status, info = paste(messages, collapse = ""))
  if (!is.null(says)) testthat::expect_match(paste(messages, collapse = ""), says)
}

read_columns <- function(file) {
  as.matrix(utils::read.delim(file, row.names = 1, check.names = FALSE))
}

test_that("the script goes from VCFs to tables and a report", {
  withr::local_dir(withr::local_tempdir())
  counted <- run_script("catalog", vcfs, "--genome", genome, "--type=SBS96,ID83", "--output", "a b")
  expect_equal(counted[c("status", "out")], list(status = 0L, out = ""))
  catalog <- suppressMessages(build_catalog(vcfs, genome))
  counts <- read_columns("a b/SBS96.tsv")
  expect_equal(counts[rownames(catalog), ], as.matrix(catalog))
  expect_equal(rownames(counts)[4:5], c("A[C>A]T", "A[C>G]A"))

  expect_match(run_script("fit", "a b/SBS96.tsv", "--output", "fit")$out, "Signature fit")
  expect_equal(t(read_columns("fit/exposures.tsv")), exposures(fit_signatures(catalog)))
  expect_equal(utils::read.delim("fit/calls.tsv")$call, presence(fit_signatures(catalog))$call)

  expect_equal(run_script("report", "fit/fit.rds", "--samples=lung", "--output=l.html")$status, 0)
  expect_match(readLines("l.html"), "weak_evidence", all = FALSE)
})

test_that("the script tells failure from a wrong command line, also through a link on the PATH", {
  withr::local_dir(withr::local_tempdir())
  failed <- run_script("fit", "none.tsv", "--output", "out")
  expect_equal(failed[c("status", "out")], list(status = 1L, out = ""))
  expect_match(failed$err, "^sigsift: error: .*none.tsv")
  expect_equal(run_script("fit", "none.tsv")$status, 2)
  expect_false(dir.exists("out"))

  skip_on_os("windows")
  file.symlink(script, "sigsift")
  withr::local_path(c(getwd(), R.home("bin")))
  expect_equal(run_program("sigsift", "--version")$out, paste("sigsift", packageVersion("sigsift")))
  expect_match(run_program("sigsift", "select", "--help")$out, "--direction")

  # Run in this way, the script attaches fewer packages than Rscript does.
  counts <- myelomas(1000, 4)
  for (result in list(fit_signatures(counts), discover_signatures(counts))) {
    saveRDS(result, "cohort.rds")
    expect_equal(run_program("sigsift", "report", "cohort.rds", "--output=r.html")$status, 0)
  }
})

test_that("names survive where no locale is set", {
  skip_on_os(c("windows", "mac"))
  skip_if_not(l10n_info()[["UTF-8"]])
  withr::local_dir(withr::local_tempdir())
  withr::local_envvar(LC_ALL = "C")
  file.copy(sigsift_example("lung.vcf.gz"), "M\u00fcller.vcf.gz")
  run_script("report", "M\u00fcller.vcf.gz", "--genome", genome, "--output=r.html")
  expect_match(readLines("r.html"), "<h1>M\u00fcller</h1>", all = FALSE)
})

test_that("the help reads well", {
  expect_snapshot(sigsift_cli("--help"))
  # The layout of a command's help is optparse's.
  for (command in names(cli_commands())) {
    help <- utils::capture.output(sigsift_cli(c(command, "--help")))
    flags <- trimws(regmatches(help, regexpr("^\\s+--[a-z-]+", help)))
    expect_setequal(flags, as_flags(names(command_options(command))))
  }
})

test_that("options reach the functions, and a seed repeats a run", {
  withr::local_dir(withr::local_tempdir())
  catalog <- myelomas(replicates = 8)
  reference <- signature_set("myeloma")
  write_table(catalog, "counts.csv")
  expect_status(
    0, "fit", "counts.csv", "--signatures", "myeloma", "--method", "em", "--prune", "0.001",
    "--keep", "SBS1,SBS8", "--replicates", "50", "--seed", "7", "--output", "em",
    "--style", "mutationalpatterns"
  )
  fit <- fit_signatures(catalog, reference, "em", keep = c("SBS1", "SBS8"), prune = 0.001)
  expect_equal(read_columns("em/exposures.tsv"), exposures(fit))
  fit <- withr::with_seed(7, bootstrap_fit(fit, 50))
  expect_equal(readRDS("em/fit.rds")$intervals, fit$intervals)

  groups <- data.frame(sample = rev(colnames(catalog)), group = rep(c("01", "1"), each = 4))
  write_table(groups, "groups.gz")
  expect_status(0, "fit", "counts.csv", "--cosmic=3.1", "--groups=groups.gz", "--output=grouped")
  expect_equal(readRDS("grouped/fit.rds")$groups, rev(groups$group))
  expect_status(0, "fit", "counts.csv", "--only=SBS1,SBS2,SBS5,SBS9", "--output=cohort")
  expect_status(0, "fit", "counts.csv", "--prior=cohort/fit.rds", "--output=later")
  expect_equal(readRDS("later/fit.rds")$settings$prior$samples, 8)
  expect_status(0, "fit", "counts.csv", "--signatures=cll", "--no-pool", "--output=alone")
  expect_false(readRDS("alone/fit.rds")$settings$pool)

  expect_status(0, "select", "counts.csv", "--signatures=myeloma", "--size=3", "--output=few")
  known <- signatures(select_signatures(catalog, reference, size = 3))
  expect_equal(colnames(read_columns("few/signatures.tsv")), colnames(known))
  expect_status(
    0, "discover", "counts.csv", "--signatures=few/signatures.tsv", "--n-new=1", "--restarts=2",
    "--output=new"
  )
  discovery <- withr::with_seed(1, discover_signatures(catalog, known, 1, restarts = 2))
  expect_equal(t(read_columns("new/exposures.tsv")), exposures(discovery))
  expect_status(0, "discover", "counts.csv", "--n-new=1:2", "--folds=2", "--output=scratch")
  expect_equal(utils::read.delim("scratch/cost_curve.tsv")$n_new, 1:2)
})

test_that("a panel's territory survives the tables", {
  withr::local_dir(withr::local_tempdir())
  writeLines(paste0(suppressMessages(read_variants(vcfs))$chrom[1], "\t0\t90000"), "panel.bed")
  variants <- c(vcfs, "--genome", genome, "--regions", "panel.bed", "--admit-all")
  catalog <- suppressMessages(build_catalog(vcfs, genome, regions = "panel.bed", admit = TRUE))
  expected <- exposures(fit_signatures(catalog, signature_set("cll")))
  expect_status(0, "catalog", variants, "--output=counts")
  expect_status(0, "fit", "counts/SBS96.tsv", "--signatures=cll", "--output=one")
  expect_status(0, "fit", variants, "--signatures=one/signatures.tsv", "--output=two")
  expect_equal(t(read_columns("one/exposures.tsv")), expected)
  expect_equal(t(read_columns("two/exposures.tsv")), expected)
  expect_status(0, "report", variants, "--signatures=cll", "--samples=lung", "--output=r.html")
  expect_match(readLines("r.html"), "scaled to the sequenced territory", all = FALSE)

  write_table(2 * as.matrix(catalog), "counts/SBS96.tsv")
  expect_status(1, "fit", "counts/SBS96.tsv", "--output=three", says = "differs from")
})

test_that("mistakes are named, and no input is replaced", {
  withr::local_dir(withr::local_tempdir())
  write_table(myelomas(), "counts.tsv")
  write_table(signature_set("cll"), "signatures.tsv")
  before <- tools::md5sum(list.files())
  fit <- c("fit", "counts.tsv", "--output", "out")
  expect_status(2, character(), says = "first argument")
  expect_status(2, "fit", "--output", "out", says = "No input")
  expect_status(2, fit, "--metod", "em", says = "--metod")
  expect_status(2, fit, "--keep=SBS1", "--keep=SBS5", says = "repeated")
  expect_status(2, fit, "--threads", "many", says = "many")
  expect_status(2, fit, "--prune", "1,5", says = "1,5")
  expect_status(2, fit, "--keep")
  expect_status(2, fit, "--keep", "--no-pool")
  expect_status(2, fit, "--style=excel", says = "sigprofiler")
  expect_status(2, fit, "--regions=panel.bed", says = "--regions does not apply")
  expect_status(2, "fit", vcfs, "--output=out", says = "--genome")
  expect_status(1, fit, "--only=SBS1,SBS0", says = "SBS0")
  expect_status(1, fit, "--groups=signatures.tsv", says = "sample and group")
  expect_status(1, fit, "--prior=counts.tsv", says = "counts.tsv")
  expect_status(1, "fit", "counts.tsv", "--output=counts.tsv", says = "is a file")
  expect_status(1, "fit", "counts.tsv", "--signatures=signatures.tsv", "--output=.", says = "input")
  expect_status(1, "report", "counts.tsv", "--output=counts.tsv", says = "html")
  expect_equal(tools::md5sum(list.files()), before)
})

test_that("a table from the shell keeps its origin, with its .rds file and without", {
  withr::local_dir(withr::local_tempdir())
  writeLines("chr1\t0\t90000", "panel.bed")
  expect_status(
    0, "catalog", vcfs, "--genome", genome, "--regions=panel.bed", "--build=hg38", "--output=a"
  )
  origin <- function(x) attributes(x)[c("build", "territory", "opportunities")]
  expect_identical(origin(read_catalog("a/SBS96.tsv")), origin(readRDS("a/SBS96.rds")))
  file.copy("a/SBS96.tsv", "alone.tsv")
  expect_identical(
    origin(read_catalog("alone.tsv"))[1:2], list(build = "GRCh38", territory = "regions")
  )
  expect_equal(megabases_of(read_catalog("alone.tsv")), rep(0.09, 3))
  expect_status(1, "fit", "alone.tsv", "--output=b", says = "with --regions .* --opportunities")
})

test_that("a second run replaces the first, and nothing else", {
  withr::local_dir(withr::local_tempdir())
  count <- c("catalog", vcfs, "--genome", genome, "--output=out")
  expect_status(0, count, "--type=SBS96,ID83,DBS78")
  writeLines("mine", "out/SBS6.tsv")
  expect_status(0, count, "--type=SBS96,DBS78", says = "Removed .* ID83.tsv, ID83.rds")
  cat("note\n", file = "out/DBS78.tsv", append = TRUE)
  expect_status(1, count, says = "DBS78.tsv.* changed")
  unlink("out/DBS78.tsv")
  expect_status(0, count)
  expect_setequal(dir("out"), c(
    "SBS6.tsv", "SBS96.tsv", "SBS96.rds", "dropped.tsv", "catalog.json"
  ))

  fit <- c("fit", "out/SBS96.tsv", "--signatures=cll", "--output=out")
  expect_status(0, fit)
  expect_true(file.exists("out/explanations.tsv"))
  expect_status(0, fit, "--method=nnls", "--replicates=5")
  expect_equal(file.exists(c("out/explanations.tsv", "out/SBS96.rds")), c(FALSE, TRUE))
  expect_status(1, "select", fit[-1], says = "results of sigsift fit")
})

test_that("a run whose last write fails leaves the earlier results whole", {
  skip_on_os("windows")
  withr::local_dir(withr::local_tempdir())
  writeLines(readLines(genome), "genome.fa")
  count <- c("catalog", vcfs, "--genome=genome.fa", "--output=out")
  expect_status(0, count)
  before <- tools::md5sum(dir("out", all.files = TRUE, full.names = TRUE, no.. = TRUE))
  writeLines("chr1\t0\t90000", "panel.bed")
  # The tables fit within the limit, and the .rds with its opportunities does not.
  command <- shQuote(c(file.path(R.home("bin"), "Rscript"), script, count, "--regions=panel.bed"))
  failed <- run_program("sh", "-c", paste(c("trap '' XFSZ; ulimit -f 5;", command), collapse = " "))
  expect_equal(failed$status, 1)
  expect_match(failed$err, "Cannot write \"out/SBS96.rds\"")
  expect_equal(tools::md5sum(dir("out", all.files = TRUE, full.names = TRUE, no.. = TRUE)), before)
})

test_that("a sample sheet names the files and groups, and a further type gets a folder", {
  withr::local_dir(withr::local_tempdir())
  dir.create("study")
  file.copy(dir(vcfs, full.names = TRUE), "study")
  writeLines(c(
    "Cohort 2026", "", " Sample ; Files ; Group ; Tissue", "007;lung.vcf.gz;A;LUAD",
    "P2;\"breast.vcf.gz; myeloma.vcf.gz\";a;", ";;;"
  ), "study/sheet.csv")
  expect_status(
    0, "fit", "--sheet=study/sheet.csv", "--genome", genome, "--type=SBS96,ID83", "--output=out"
  )
  expected <- catalog_of(
    file.path(vcfs, paste0(c("lung", "breast", "myeloma"), ".vcf.gz")), genome, c("SBS96", "ID83"),
    sample_names = c("007", "P2", "P2")
  )
  saved <- c(SBS96 = "out/fit.rds", ID83 = "out/ID83/fit.rds")
  alike <- fit_signatures(expected, groups = c("A", "A"), tissue = c("lung", NA))
  for (type in names(expected)) {
    fit <- readRDS(saved[[type]])
    expect_equal(as.matrix(fit$catalog), as.matrix(expected[[type]]))
    expect_equal(fit$groups, c("A", "A"))
    expect_equal(presence(fit), presence(alike[[type]]))
  }
  expect_status(0, "report", unname(saved), "--output=report.html")

  sheet <- read_sample_sheet(shared_path("inputs", "sample_sheet.csv"))
  expect_equal(sheet$group, c(S1 = "breast", S2 = "breast", S3 = "lung"))
  bad <- function(...) read_sample_sheet(scratch_file("sheet.csv", c("sample,file,group", ...)))
  expect_refusal(bad("a,x.vcf,1", "a,y.vcf,2"), "more than one group")
  expect_refusal(bad("a,x.vcf,1", "b,,1"), "no file for \"b\"")
  expect_refusal(bad("a,x.vcf,1", "b,x.vcf,1"), "twice")
  expect_refusal(bad(",x.vcf,1"), "row 1 has no sample")
})

test_that("filters on reads reach the catalog, and messages name options, not R's functions", {
  withr::local_dir(withr::local_tempdir())
  joint <- sigsift_example("relapse.vcf.gz")
  count <- c("catalog", "--genome", genome, "--output=out")
  expect_status(0, count, joint, "--min-vaf=0.3", "--min-depth=70", says = "dropped.tsv")
  expect_equal(readRDS("out/SBS96.rds"), catalog_of(joint, genome, min_vaf = 0.3, min_depth = 70))
  expect_status(1, count, vcfs, "--min-reads=3", says = "--min-reads needs")
  pair <- scratch_vcf("1 2 C T . . GT 0/1 0/0", c("x", "y"))
  expect_status(
    1, count, pair, says = "with --tumour, or the other with --normal.*--by-genotype\\."
  )
  raw <- scratch_vcf("1 2 C T", meta = "##filtering_status=Warning: unfiltered calls")
  expect_status(1, count, raw, says = "set --admit-all")
  expect_status(1, count, "-", says = "standard input")
  expect_equal(
    in_shell_words("Wrong.\ni Use `share_intervals()`.\ni Or `decimal = \",\"`, `pool = FALSE`."),
    c("Wrong.", "i Or --decimal ,, --no-pool.")
  )
})
