# Substitutions in well-known hotspots of cancer genes, on GRCh37: NRAS Q61, IDH1 R132, PIK3CA
# H1047, BRAF V600, EGFR L858, JAK2 V617, PTEN R130, KRAS G12, AKT1 E17 and TP53 R175.
hotspots <- function(sample = "panel", rows = 1:10) {
  data.frame(
    sample = sample, chrom = c(1, 2, 3, 7, 7, 9, 10, 12, 14, 17), ref = "C", alt = "T",
    pos = c(
      115256529, 209113112, 178952085, 140453136, 55259515, 5073770, 89692904, 25398284,
      105246551, 7578406
    )
  )[rows, ]
}

scattered <- function(sample = "genome", n = 500) {
  withr::with_seed(n, data.frame(
    sample = sample, chrom = sample(1:12, n, TRUE), ref = "C", alt = "T", pos = sample(1e8, n)
  ))
}

counted <- function(variants, ..., build = "GRCh37") {
  suppressMessages(build_catalog(variants, type = "SBS6", build = build, ...))
}

test_that("real exomes and panels are told from real genomes", {
  expected <- c(
    gdc_lusc_GRCh38.maf.gz = TRUE, tcga_laml_GRCh37.maf.gz = TRUE, icgc_ssm_GRCh37.tsv.gz = TRUE,
    cbioportal_msk_impact_GRCh37.txt.gz = TRUE, muse_GRCh37.vcf.gz = TRUE,
    varscan2_GRCh37.vcf.gz = TRUE, pcawg_consensus_GRCh37.vcf.gz = FALSE,
    mutect2_GRCh37.vcf.gz = FALSE, strelka2_snv_GRCh38.vcf.gz = FALSE,
    pindel_cgp_GRCh38.vcf.gz = FALSE
  )
  found <- vapply(names(expected), function(file) {
    build <- sub(".*(GRCh3.).*", "\\1", file)
    attr(counted(shared_path("variants", "callers", file), build = build), "territory")
  }, "")
  expect_equal(found, ifelse(expected, "exome or panel", "genome"))
  myelomas <- counted(shared_path("myeloma", "variants_GRCh37.tsv.gz"))
  expect_equal(attr(myelomas, "territory"), "genome")

  # Most of these panels have fewer than eight variants.
  read <- function(...) variants_of(shared_path(...))[c("sample", "chrom", "pos", "ref", "alt")]
  panels <- read("variants", "callers", "cbioportal_msk_impact_GRCh37.txt.gz")
  both <- counted(rbind(panels, read("myeloma", "variants_GRCh37.tsv.gz")))
  expect_equal(territory_names(both) != "genome", colnames(both) %in% panels$sample)
})

test_that("variants in exons are an exome's or a panel's, of unknown size, and the user is told", {
  expect_message(
    catalog <- build_catalog(hotspots(), type = "SBS6", build = "hg19"), "panel.*lie in exons",
    class = "sigsift_message_territory"
  )
  expect_equal(attr(catalog, "territory"), "exome or panel")
  expect_equal(megabases_of(catalog), NA_real_)
  expect_equal(sum(catalog), 10)
  expect_equal(attr(counted(scattered()), "territory"), "genome")
  # The positions mean nothing in another build, or in none.
  expect_equal(attr(counted(hotspots(), build = "GRCh38"), "territory"), "genome")
  expect_equal(attr(counted(hotspots(), build = NULL), "territory"), "genome")
})

test_that("indels are evidence too, and a cluster counts once", {
  deletions <- transform(hotspots(), ref = "CA", alt = "C")
  expect_equal(attr(counted(deletions), "territory"), "exome or panel")
  cluster <- transform(hotspots(rows = rep(8, 20)), pos = pos + 3 * 1:20)
  expect_equal(attr(counted(rbind(cluster, scattered("panel", 10))), "territory"), "genome")
})

test_that("a sample with few variants goes with the others, and one with many by itself", {
  few_exonic <- hotspots("few", 1)
  few_elsewhere <- scattered("few", 3)
  expect_equal(territory_names(counted(few_exonic)), "exome or panel")
  expect_equal(territory_names(counted(rbind(few_exonic, scattered()))), c("genome", "genome"))
  expect_equal(territory_names(counted(rbind(few_elsewhere, hotspots()))), rep("exome or panel", 2))
  both <- counted(rbind(scattered(), hotspots()))
  expect_equal(territory_names(both[, c("genome", "panel")]), c("genome", "exome or panel"))
  expect_equal(megabases_of(both[, c("genome", "panel")]), c(2860, NA))
})

test_that("a mixed cohort can be written, restated, and told what is in the way", {
  both <- counted(rbind(scattered(), hotspots()))
  file <- scratch_file("counts.tsv")
  write_table(both, file)
  expect_identical(territories_of(read_catalog(file)), territories_of(both))
  restated <- as_catalog(both, territory = c(panel = "exome", genome = "genome"))
  expect_equal(megabases_of(restated[, c("genome", "panel")]), c(2860, 38))
  expect_refusal(as_catalog(both, territory = c("genome", "lung")), "lung")
  expect_refusal(discover_signatures(both), "genome\"; exome or panel: \"panel")
  expect_refusal(as_catalog(both, territory = c(panel = "exome")), "nothing for")

  writeLines(sub("(.*)(\t.*)(\t.*)", "\\1\\3\\2", readLines(file)), file)
  expect_refusal(read_catalog(file), "not those that were written")
  swapped <- read_catalog(file, territory = factor(territory_names(both)[2:1]))
  expect_identical(territories_of(swapped[, colnames(both)]), territories_of(both))
})

test_that("a large mixed cohort survives a workbook", {
  skip_if_not_installed("openxlsx")
  skip_if_not_installed("readxl")
  counts <- example_counts("SBS6", samples = paste0("s\u00e9 ", 1:2000))
  catalog <- as_catalog(counts, territory = rep(c("genome", "exome or panel"), 1000))
  file <- scratch_file("counts.xlsx")
  write_table(catalog, file)
  expect_identical(territory_names(read_catalog(file)), territory_names(catalog))
})

test_that("what the user states wins", {
  expect_equal(attr(counted(hotspots(), territory = "genome"), "territory"), "genome")
  expect_equal(megabases_of(counted(scattered(), territory = "exome")), 38)
  found <- counted(hotspots())
  expect_equal(megabases_of(as_catalog(found, territory = "exome")), 38)
  expect_equal(megabases_of(as_catalog(found, territory = "genome")), 2860)
  expect_equal(megabases_of(as_catalog(found, megabases = 1.5)), 1.5)
  table <- bundled_genome_table("human_exome")
  expect_equal(attr(as_catalog(found, opportunities = table), "territory"), "regions")
  expect_refusal(counted(hotspots(), territory = "panel"), "territor")
  regions <- data.frame(chrom = "chr1", start = 1, end = 9)
  expect_refusal(
    catalog_of(variant_rows("chr1 2 C T"), scratch_genome(tiny_genome),
      regions = regions, territory = "exome"
    ),
    "not both"
  )
})

test_that("such a catalog is fitted as an exome of unknown size, also from its written table", {
  set.seed(1)
  counts <- simulate_catalog(cosmic_signatures(), c(SBS1 = 1, SBS5 = 3, SBS2 = 1), 150, 3)
  found <- as_catalog(counts, territory = "exome or panel")
  stated <- as_catalog(counts, territory = "exome", megabases = NA)
  expect_equal(processes(fit_signatures(found)), processes(fit_signatures(stated)))
  file <- scratch_file("counts.tsv")
  write_table(found, file)
  expect_equal(processes(fit_signatures(read_catalog(file))), processes(fit_signatures(stated)))

  prior <- cohort_prior(fit_signatures(stated))
  fits <- lapply(list(found, stated), fit_signatures, prior = prior)
  expect_equal(exposures(fits[[1]]), exposures(fits[[2]]))
  discovered <- signatures(discover_signatures(found, n_new = 1, restarts = 1))
  expect_equal(c(signatures(fit_signatures(stated, discovered))), c(discovered))
})

test_that("a report and the command line follow the positions, unless told the territory", {
  # It has the length of GRCh37's chromosome 21.
  genome <- scratch_genome(c(chr21 = strrep("ACGTC", 48129895 / 5)), width = 1e6)
  # In exons of APP, SOD1, RUNX1, DYRK1A, ERG and U2AF1, moved to the genome's nearest C.
  near <- c(27264096, 33039600, 36252880, 38862600, 39755500, 44524456)
  file <- scratch_vcf(paste("chr21", near - near %% 5 + 2, "C T PASS"))
  page <- report_of(file, genome = genome, type = "SBS96")
  expect_match(fact_of(page, "Sequenced"), "exome or panel")
  expect_match(notes_of(page), "lie in exons", all = FALSE)
  page <- report_of(file, genome = genome, type = "SBS96", territory = "exome")
  expect_match(fact_of(page, "Sequenced"), "38 Mb")

  territory_with <- function(...) {
    folder <- withr::local_tempdir()
    suppressMessages(sigsift_cli(c("catalog", file, "--genome", genome, "--output", folder, ...)))
    attr(read_catalog(file.path(folder, "SBS96.tsv")), "territory")
  }
  expect_equal(territory_with(), "exome or panel")
  expect_equal(territory_with("--territory", "genome"), "genome")
})

test_that("a genome of the user's own making has no exons", {
  genome <- scratch_genome(c(chr17 = strrep("C", 7.6e6)), width = 1e6)
  in_tp53 <- data.frame(
    sample = "S", chrom = 17, ref = "C", alt = "T", pos = c(7574003, 7577120, 7578406, 7579358)
  )
  expect_equal(attr(counted(in_tp53), "territory"), "exome or panel")
  expect_equal(attr(counted(in_tp53, genome), "territory"), "genome")
})

test_that("workers find the territories that one process does", {
  skip_if_not_installed("BiocParallel")
  files <- vapply(list(scattered(), hotspots("few", 1), hotspots()), function(variants) {
    file <- scratch_file(paste0(variants$sample[1], ".tsv"), frame = parent.frame(3))
    utils::write.table(variants, file, sep = "\t", row.names = FALSE)
    file
  }, "")
  alone <- counted(files)
  expect_equal(attr(alone, "territory"), "mixed")
  workers <- BiocParallel::SnowParam(2)
  expect_equal(territory_names(counted(files, BPPARAM = workers)), territory_names(alone))
})
