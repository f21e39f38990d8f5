declared <- function(kind, ...) {
  types <- c(...)
  sprintf("##%s=<ID=%s,Number=.,Type=%s,Description=\"\">", kind, names(types), types)
}

test_that("real callers' files give the same variants as BCF and as text", {
  files <- list.files(shared_path("variants", "callers"), "vcf.gz$", full.names = TRUE)
  expect_gte(length(files), 13)
  for (file in files) {
    # A BCF can hold neither columns after the samples, nor names that its header leaves out.
    lines <- readLines(file)
    if (grepl("extra_columns", file)) {
      lines <- sub("^((?:[^\t]*\t){10}[^\t]*).*", "\\1", lines, perl = TRUE)
    }
    is_header <- startsWith(lines, "#")
    lines[is_header] <- sub("\t+$", "", lines[is_header])
    records <- data.table::tstrsplit(lines[!is_header], "\t", fixed = TRUE)
    names_in <- function(column, separator) {
      keys <- unlist(strsplit(as.character(unlist(records[column])), separator, fixed = TRUE))
      setdiff(sub("=.*", "", keys), c(".", "", "PASS"))
    }
    as_strings <- function(keys) stats::setNames(rep("String", length(keys)), keys)
    # Of two declarations, htslib keeps the first.
    lines <- append(lines, after = max(grep("^##", lines)), c(
      sprintf("##contig=<ID=%s>", unique(records[[1]])),
      sprintf("##FILTER=<ID=%s,Description=\"\">", names_in(7, ";")),
      declared("INFO", as_strings(names_in(8, ";"))),
      declared("FORMAT", as_strings(names_in(9, ":")))
    ))
    text <- scratch_file("P1.vcf", lines)
    binary <- bcftools("view -Ou", text, scratch_file("P1.bcf"))
    for (arguments in list(list(), list(admit = TRUE, by_genotype = TRUE))) {
      read <- function(path) do.call(variants_of, c(path, arguments))
      expect_equal(read(binary), read(text), tolerance = 1e-7, info = basename(file))
    }
  }
})

test_that("a BCF's numbers of each width, gaps, phases and flags are read as they were written", {
  meta <- c(
    "##contig=<ID=1>", sprintf("##FILTER=<ID=%s,Description=\"\">", c("a", "b")),
    declared("INFO", SS = "Integer", gnomAD_AF = "Float", SCORE = "Float"),
    "##INFO=<ID=DB,Number=0,Type=Flag,Description=\"\">",
    declared("FORMAT", GT = "String", AD = "Integer", AF = "Float", PS = "Integer", FT = "String")
  )
  path <- scratch_vcf(columns = c("NORMAL", "TUMOR"), meta = meta, c(
    "1 1 C T . DB;SCORE=-1.5,. GT:AD:AF 0/0:9,0:0 0/1:13,7:0.35",
    "1 2 C T,G . gnomAD_AF=0.0001,0.5 GT:AD 0/0:300 1/2:0,300,200",
    "1 3 C T . . GT:AD:PS 0/0 0|1:100000,70000:12", "1 4 C T . . GT:AD:PS 0 1|0:1,1:12",
    "1 5 C T . . GT:AD:AF 0/0:1,0:0 0/1:.:.", "1 6 C T a;b . GT 0/0 0/1",
    "1 7 C T . SS=1 GT 0/0 0/1", "1 8 C T . . GT:FT 0/0:PASS 0/1:low", "1 9 C T . . GT 0/0 ./.",
    "1 10 C . . . GT 0/0 0/0", "1 11 C T . . GT 0/0/1 1"
  ))
  read <- function(path) {
    variants_of(path, min_vaf = 0.35, max_population = 1e-4, keep_columns = c("DB", "SCORE"))
  }
  variants <- read(bcftools("view -Ob", path, scratch_file("P1.bcf")))
  expect_identical(variants, read(path))
  expect_identical(variants$vaf, c(0.35, 0.6, 7 / 17, 0.5))
  expect_identical(variants$haplotype, c(NA, NA, "12:0|1", "12:1|0"))
  expect_identical(variants$SCORE, c("-1.5,.", NA, NA, NA))

  cohort <- c("1 1 C T . . GT 0/0 0/1 0|0", "1 2 C T . . GT 0/0 0/0 0/0", "1 3 C T . . GT 1 0 ./1")
  path <- scratch_vcf(cohort, c("a", "b", "c"), meta)
  binary <- bcftools("view -Ob", path, scratch_file("P1.bcf"))
  expect_identical(variants_of(binary), variants_of(path))
  expect_identical(variants_of(path)$sample, c("b", "a", "c"))
})
