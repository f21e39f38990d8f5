maf_lines <- c(
  "#version 2.4",
  "Tumor_Seq_Allele2\tchromosome\tSTART_POSITION\tReference_Allele\tTumor_Seq_Allele1\tTumor_Sample_Barcode\tFILTER\tMutation_Status\tNote", # nolint: line_length_linter.
  "T\t1\t2\tC\tC\t007\tPASS\tSomatic\t5\" wide",
  "T\t1\t4\tT\tA\t007\t\t\t\"open",
  "-\t1\t9\tT\tT\t13\tPASS\tSomatic\t",
  "AC\t1\t14\t-\t-\t13\tPASS",
  "A\t1\t6\tC\tC\t13\tpanel_of_normals\tSomatic\t",
  "A\t1\t7\tC\tC\t13\tPASS\tGERMLINE\t",
  "NA\t1\tNA\t-\t-\t13\tPASS\tSomatic\t",
  "T\t1\t2\tC\tC\t007\tPASS\tSomatic\tanother transcript"
)

test_that("a MAF's columns are found by name, and its tumour allele by the reference", {
  variants <- variants_of(scratch_file("x.maf", maf_lines))
  expected <- variant_rows("1 2 C T", "1 4 T A", "1 9 T -", "1 14 - AC")
  expected$sample <- c("007", "007", "13", "13")
  expect_equal(variants, expected, ignore_attr = "dropped")
  expect_counts(
    drop_counts(variants),
    duplicate = 1, "FILTER panel_of_normals" = 1, "present in the normal" = 1,
    "missing position or allele" = 1
  )
  expect_equal(variants_of(scratch_file("x.maf.gz", maf_lines)), variants)
  expect_equal(variants_of(scratch_file("x.maf", c(maf_lines[1:4], maf_lines[-(3:4)]))), variants)
})

test_that("rows that a MAF itself says are no somatic mutations are left out", {
  table <- variant_rows(paste(1, 1:7, "C T"))
  table$Mutation_Status <- c(
    "Somatic", "Unknown", NA, "None", "LOH", "Post-transcriptional modification", "Wildtype"
  )
  table$Validation_Status <- c("Valid", "Untested", "Inconclusive", "Invalid", NA, NA, NA)
  expect_equal(variants_of(table)$pos, 1:3)
  expect_counts(
    drop_counts(variants_of(table)),
    "RNA editing" = 1, "failed validation" = 2, "present in the normal" = 1
  )
  expect_equal(variants_of(table[names(table) != "Mutation_Status"])$pos, c(1:3, 5:7))
})

test_that("neither a file's name nor data.table's settings change how it is read", {
  lines <- c("sample\tchrom\tpos\tref\talt", "S\t1\t12,000\tC\tT", "S\t1\t345,000\tC\tA")
  unpacked <- scratch_file("x.tsv.gz", charToRaw(paste0(lines, "\n", collapse = "")))
  expect_equal(variants_of(unpacked)$pos, c(12000, 345000))
  withr::local_options(datatable.logical01 = TRUE)
  expect_equal(variants_of(scratch_file("x.tsv", c(lines[1], "S\t1\t1\tC\tT")))$pos, 1)
})

test_that("indels get one channel in the spellings of VCF, MAF and ICGC", {
  genome <- scratch_genome(tiny_genome)
  vcf <- variant_rows("1 8 GT G", "1 14 G GCA")
  maf <- variant_rows("1 11 T -", "1 14 - CA")
  icgc <- stats::setNames(variant_rows("1 9 T -", "1 15 - CA"), c(
    "icgc_sample_id", "chromosome", "chromosome_start", "reference_genome_allele",
    "mutated_to_allele"
  ))
  for (variants in list(vcf, maf, icgc)) {
    expect_counts(nonzero(catalog_of(variants, genome, "ID83")), "1:Del:T:3" = 1, "2:Ins:R:3" = 1)
  }
  expect_equal(variants_of(icgc)$pos, c(9, 14))
})

test_that("tables as people save them give the clean file's variants", {
  lines <- c(
    "sample,chrom,pos,ref,alt", "M\u00fcller 2,1,2,C,T", "007,X,1234567,T,TA", "NA,2,4,T,A"
  )
  tabbed <- gsub(",", "\t", lines)
  forms <- list(
    tabs = tabbed, semicolons = gsub(",", ";", lines), crlf = paste0(lines, "\r"),
    quoted = gsub("([^\t]+)", "\"\\1\"", tabbed), title = c("Table S2, variants", "", lines),
    empty_rows = c(lines[1:2], "", ",,,,", lines[3:4], ",,,,"), spaces = gsub(",", " , ", lines),
    thousands = sub("1234567", "\"1,234,567\"", lines), lower = sub("C,T", "c,t", lines),
    points = sub("1234567", "1.234.567", lines), total = c(lines, "Total,,1234573,,"),
    narrow_spaces = sub("1234567", "1\u202f234\u202f567", lines),
    bom = c(paste0("\ufeff", lines[1]), lines[-1]), hash = c(paste0("#", tabbed[1]), tabbed[-1]),
    cr = charToRaw(paste0(lines, "\r", collapse = "")),
    unterminated = charToRaw(paste(lines, collapse = "\n")),
    row_names = paste0(c("", 1:3), ",", lines),
    unnamed_row_names = paste0(c("", "1\t", "2\t", "3\t"), tabbed)
  )
  clean <- variants_of(scratch_file("x.csv", lines))
  expect_identical(clean$sample, c("M\u00fcller 2", "007", "NA"))
  expect_identical(clean$pos, c(2L, 1234567L, 4L))
  for (form in names(forms)) {
    expect_equal(variants_of(scratch_file("x.csv", forms[[form]])), clean, info = form)
  }
  skip_if_not_installed("openxlsx")
  skip_if_not_installed("readxl")
  book <- scratch_file("x.xlsx")
  openxlsx::write.xlsx(clean, book, startRow = 3)
  expect_equal(variants_of(book), clean)
})

test_that("extra columns are kept, or used as the sample", {
  table <- variant_rows("1 2 C T", "1 4 T A,G", "1 6 C A")
  table$branch <- c("trunk", "b1", "b1")
  path <- scratch_file("x.tsv")
  utils::write.table(table, path, sep = "\t", row.names = FALSE)
  expect_equal(variants_of(path, keep_columns = "branch")$branch, c("trunk", "b1", "b1", "b1"))
  expect_equal(
    colSums(catalog_of(path, type = "SBS6", sample_column = "Branch")), c(trunk = 1, b1 = 3)
  )
  kept <- variants_of(path, keep_columns = "branch")
  both <- catalog_of(kept, type = "SBS6", sample_column = c("sample", "branch"))
  expect_equal(colSums(both), c(S_trunk = 1, S_b1 = 3))
  expect_error(variants_of(path, keep_columns = "clone"), "clone", class = "sigsift_error")
})

test_that("a table without a known sample column is never pooled in silence", {
  lines <- c("chr,pos,ref,alt", "1,2,C,T")
  expect_equal(variants_of(scratch_file("P3.csv", lines))$sample, "P3")
  table <- data.frame(chr = c(1, 2, 1, 2), pos = 2:5, ref = "C", alt = "T")
  suspects <- list(
    Fall = c("a", "a", "b", "b"), Fall = c("PD1a", "PD2a", "PD2a", "PD1a"), Fall = c(7, 7, 9, 9),
    `Patient no.` = 1:4, ID = c("x", "y", "y", "x")
  )
  for (index in seq_along(suspects)) {
    pooled <- cbind(table, suspects[index])
    name <- names(suspects)[index]
    expect_error(variants_of(pooled), paste0(name, ".*sample_column"), class = "sigsift_error")
    expect_equal(variants_of(pooled, sample_column = name)$sample, as.character(pooled[[name]]))
    expect_equal(unique(variants_of(pooled, sample_names = "b")$sample), "b")
  }
  annotated <- cbind(
    table[order(table$chr), ],
    Gene = c("TP53", "TP53", "BRCA1", "BRCA1"), Effect = c("stop", "silent", "silent", "stop"),
    ID = paste0("rs", 1:4), QUAL = c(30, 30, 50, 50)
  )
  path <- scratch_file("P3.tsv")
  write_table(annotated, path)
  expect_message(variants <- read_variants(path), "so it is one sample")
  expect_equal(variants$sample, rep("P3", 4))
})

test_that("data frames of any column types are read", {
  table <- data.frame(Sample = 1e5, CHR = factor(1), Position = 4, REF = TRUE, ALT = factor("A"))
  expect_equal(
    variants_of(table), variant_rows("1 4 T A", sample = "100000"),
    ignore_attr = "dropped"
  )
  expect_equal(variants_of(data.table::as.data.table(table)), variants_of(table))
})

test_that("a subset of read variants forgets the account of the whole", {
  variants <- variants_of(sigsift_example("vcf"))
  lung <- variants[variants$sample == "lung", ]
  catalog <- catalog_of(lung, type = "SBS6")
  expect_equal(dropped(catalog, totals = TRUE)$read, nrow(lung))
  expect_error(dropped(lung), class = "sigsift_error")
})

test_that("bad tables get errors that name the cause", {
  fails <- function(lines, pattern, name = "x.csv") {
    expect_error(variants_of(scratch_file(name, lines)), pattern, class = "sigsift_error")
  }
  header <- "sample,chrom,pos,ref,alt"
  fails(c("sample,chrom,pos", "a,1,2"), "x.csv")
  fails(c(header, "a,1,2,C,T", "a,1,2.5,C,T"), "\"2\".*2.5")
  fails(c(header, ",1,2,C,T"), "no sample")
  fails(c(header, "a,1,2,C,T", "a,1,4,T,A,G"), "x.csv")
  rows <- rep("a,1,2,C,T", 30000)
  fails(c(header, replace(rows, 12345, "a,1,4,T,A,G")), "x.csv")
  expect_equal(nrow(variants_of(scratch_file("x.csv", c(header, rows)))), 1)
  fails(charToRaw(paste0(header, "\na,1,2,C,T\na,1,4")), "truncated")
  fails(charToRaw(paste0(header, "\na,1,2,C,T\na,1,4,T,")), "truncated")
  fails(c(charToRaw(paste0(header, "\nM")), as.raw(0xfc), charToRaw("ller,1,2,C,T\n")), "UTF-8")
  fails(gsub("\t", " ", vcf_lines("1 2 C T . . GT 0/0 0/1", c("a", "b"))), "tab-separated", "x.vcf")
  bytes <- file_bytes(scratch_file("x.maf.gz", maf_lines))
  fails(bytes[seq_len(length(bytes) - 20)], "truncated", "x.maf.gz")
})

test_that("GRanges, VRanges and MutationalPatterns' GRangesList are read", {
  skip_if_not_installed("VariantAnnotation")
  genome <- scratch_genome(tiny_genome)
  ranges <- GenomicRanges::GRanges("chr1", IRanges::IRanges(c(2, 9, 14), width = 1))
  ranges$REF <- Biostrings::DNAStringSet(c("C", "T", "G"))
  ranges$ALT <- Biostrings::DNAStringSetList("T", c("A", "G"), "A")
  ranges$FILTER <- S4Vectors::Rle(c("PASS", ".", "low"))
  expected <- c("A[C>T]G" = 1, "G[T>A]T" = 1, "G[T>G]T" = 1)
  expect_counts(nonzero(catalog_of(ranges, genome)), expected)
  listed <- GenomicRanges::GRangesList(empty = ranges[0], b = ranges, a = ranges[1])
  expect_equal(colSums(catalog_of(listed, genome)), c(empty = 0, b = 3, a = 1))
  expect_equal(catalog_of(as.list(listed), genome), catalog_of(listed, genome))

  vranges <- VariantAnnotation::VRanges(
    "chr1", IRanges::IRanges(c(2, 9, 14), width = 1), c("C", "T", "G"), "A",
    sampleNames = c("x", "y", "y"),
    softFilterMatrix = S4Vectors::FilterMatrix(
      cbind(low = c(TRUE, TRUE, FALSE)), S4Vectors::FilterRules(list(low = function(x) TRUE))
    )
  )
  expect_equal(colSums(catalog_of(vranges, genome)), c(x = 1, y = 1))
  records <- c(
    "1 2 C T . . GT 0/1 0/0 0/0", "1 9 T A PASS . GT 0/1 1/1 0/0", "1 14 G A low . GT 0/1 0/1 0/1"
  )
  path <- scratch_vcf(records, c("a", "b", "c"), c(
    "##FILTER=<ID=low,Description=\"Low\">",
    "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"GT\">"
  ))
  from_vcf <- methods::as(VariantAnnotation::readVcf(path), "VRanges")
  expect_equal(as.matrix(catalog_of(from_vcf, genome)), as.matrix(catalog_of(path, genome)))
})

test_that("the columns that make a sample stay with the catalog, and an ID is not ignored", {
  table <- data.frame(
    patient = c("PT_1", "PT_1", "PT_2"), branch = c("a", "b", "a"), vaf = c(0.1, 0.2, 0.3),
    chrom = "1", pos = c(10, 20, 30), ref = "C", alt = "T"
  )
  count <- function(x, ...) suppressMessages(build_catalog(x, type = "SBS6", ...))
  catalog <- count(table, sample_column = c("patient", "branch"))
  expect_identical(sample_groups("patient", catalog), table$patient)
  by_patient <- count(table, sample_column = "patient", keep_columns = "vaf")
  expect_null(attr(by_patient, "sample_data"))
  expect_message(build_catalog(table, type = "SBS6"), "Each value of \"patient\"")

  expect_error(count(cbind(ID = table$patient, table[4:7])), "sample column")
  expect_identical(ncol(count(cbind(ID = c(".", ".", "rs1"), table[4:7]))), 1L)
})

test_that("a MAF's build is recorded, and may not be contradicted without a genome", {
  maf <- data.frame(sample = "a", NCBI_Build = 38, chrom = "1", pos = 10, ref = "CC", alt = "TT")
  expect_identical(attr(build_catalog(maf, type = "DBS78"), "build"), "GRCh38")
  expect_error(build_catalog(maf, type = "SBS24", build = "GRCh37"), "builds disagree")
})

test_that("a table that is cut anywhere in its last row invents no sample and admits no row", {
  header <- "chrom\tpos\tref\talt\tMutation_Status\tsample"
  rows <- paste0("1\t", 1:3 * 10, "\tC\tT\tSomatic\t", c("TCGA-A1-01", "TCGA-A1-02", "TCGA-B7-03"))
  last_status <- c(
    "sample,chrom,pos,ref,alt,Mutation_Status", "a,1,2,C,T,Germline", "a,1,4,C,T,Germline"
  )
  for (lines in list(c(header, rows), c(header, rows[c(1, 1)]), last_status)) {
    bytes <- charToRaw(paste(lines, collapse = "\n"))
    clean <- variants_of(scratch_file("x.maf", lines))
    expect_equal(variants_of(scratch_file("x.maf", bytes)), clean)
    for (lost in seq_len(nchar(lines[length(lines)]) - 1)) {
      expect_refusal(variants_of(scratch_file("x.maf", utils::head(bytes, -lost))), "truncated")
    }
  }
})

test_that("VarScan's indels are those of a VCF, and ANNOVAR's rows have their record's reads", {
  varscan <- c("chrom\tposition\tref\tvar", "1\t8\tG\t-T", "1\t14\tG\t+CA")
  expect_equal(
    variants_of(scratch_file("S.indel", varscan)), variant_rows("1 8 GT G", "1 14 G GCA"),
    ignore_attr = "dropped"
  )
  records <- c(
    "1 2 C T PASS SS=2 GT:AD 0/1:6,2", "1 4 T A PASS SS=1 GT:AD 0/1:5,5",
    "1 6 C A low . GT:AD 0/1:9,1", "1 8 G A PASS . GT:AD 0/0:9,0"
  )
  expected <- variants_of(scratch_vcf(records, "tumour", name = "S.vcf"))
  expect_equal(expected$vaf, 0.25)
  rows <- paste0(
    sub("^(\\S+) (\\S+) (\\S+) (\\S+).*", "\\1\t\\2\t\\2\t\\3\t\\4\thet\t.\t30\t", records),
    vcf_lines(records)[-(1:2)]
  )
  for (names in list("Otherinfo", paste0("Otherinfo", 1:13))) {
    header <- paste(c("Chr\tStart\tEnd\tRef\tAlt", names), collapse = "\t")
    expect_equal(variants_of(scratch_file("S.txt", c(header, rows))), expected)
  }
})

test_that("positions of any length and many names come back from a long table and a VCF", {
  withr::local_seed(1)
  pos <- c(.Machine$integer.max, as.integer(ceiling(10^stats::runif(20000, 0, 9.3))))
  names <- random_contigs(rep(1:12, 100), c("a", "b", "1"))
  table <- variant_rows(paste(sample(names, length(pos), TRUE), pos, "C T"), sample = "P1")
  table <- `rownames<-`(unique(table), NULL)
  # Notes of each length put the separators at every place in a block of bytes.
  notes <- strrep("x", seq_len(nrow(table)) %% 150)
  rows <- do.call(paste, c(list(notes), table, sep = "\t"))
  lines <- c("note\tsample\tchrom\tpos\tref\talt", rows)
  expect_equal(variants_of(scratch_file("x.tsv", lines)), table, ignore_attr = "dropped")
  records <- paste0(table$chrom, "\t", table$pos, "\tid", notes, "\tC\tT\t.\tPASS\t.")
  vcf <- scratch_file("P1.vcf", c(vcf_lines(NULL), records))
  expect_equal(variants_of(vcf), table, ignore_attr = "dropped")
  for (bad in c("1:", "/1", "x23456789", "12345678x", "2147483648", "1\u00fc")) {
    expect_refusal(variants_of(scratch_vcf(paste(1, bad, "C T"))), "POS")
  }
})

test_that("a bzip2 table of several streams is read whole, and a damaged one is refused", {
  streams <- lapply(c("chr\t1\t10\n", "chr\t20\t30\n"), memCompress, "bzip2")
  bytes <- unlist(streams)
  expect_identical(read_cells(scratch_file("x.bz2", bytes), NULL)[, 3], c("10", "30"))
  at <- length(streams[[1]]) + 12
  for (damaged in list(bytes[seq_len(at)], replace(bytes, at, !bytes[at]))) {
    expect_refusal(read_cells(scratch_file("x.bz2", damaged), NULL), "truncated or damaged")
  }
})

test_that("the roles of a sample's columns are listed under the name that it gets", {
  files <- c(
    scratch_vcf("1 2 C T . . GT 0/0 0/1", c("blood", "tumour"), name = "A.vcf"),
    scratch_vcf("1 2 C T . . GT 0/1", "b", name = "B.vcf"), scratch_file("x.maf", maf_lines)
  )
  expect_equal(
    sample_roles(files, reading_options(list(sample_names = c(NA, "P2", NA)), NULL), NULL),
    list(A = list(tumours = "tumour", normals = "blood"), P2 = list(tumours = "b", normals = NULL))
  )
})

test_that("a mark before three digits means thousands in a count, and decimals in a fraction", {
  support <- function(vaf, depth) {
    as.list(variants_of(cbind(variant_rows("1 2 C T", "1 4 T A"), vaf, depth))[c("vaf", "depth")])
  }
  expected <- list(vaf = c(1, 0.25), depth = c(1200, 80))
  for (depth in c("1,200", "1.200", "1 200", "1\u202f200", "1'200")) {
    expect_equal(support(c("1,000", "0,250"), c(depth, "80")), expected, info = depth)
  }
  expect_equal(support(c("100,000", "25,000"), c("1200.000", "80.000")), expected)
})

test_that("a count keeps its decimals beside gaps, and beside counts that show the decimal mark", {
  depths <- function(...) {
    variants_of(cbind(variant_rows("1 2 C T", "1 4 T A", "1 6 C A"), depth = c(...)))$depth
  }
  for (gap in c(NA, "", ".", "-1")) {
    expect_equal(depths("12.000", gap, "30.000"), c(12, NA, 30), info = gap)
    expect_equal(depths("12.000", gap, "30"), c(12000, NA, 30), info = gap)
  }
  expect_equal(depths("33.333", "12.5", "1,200"), c(33.333, 12.5, 1200))
  expect_equal(depths("33,333", "12,5", "1.200"), c(33.333, 12.5, 1200))
})

test_that("a fraction of 0 means absent, also where the allele's carrier is homozygous", {
  table <- data.frame(
    sample = c("A", "B"), chrom = "1", pos = 2, ref = "C", Tumor_Seq_Allele1 = c("T", "C"),
    Tumor_Seq_Allele2 = "T", vaf = c(1, 0)
  )
  expect_identical(variants_of(table)$sample, "A")
  table[5:6] <- table[6:5]
  expect_identical(variants_of(table)$sample, "A")
})
