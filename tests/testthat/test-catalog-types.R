local_internals <- function(..., .env = parent.frame()) {
  assign_all <- function(values) {
    for (name in names(values)) utils::assignInNamespace(name, values[[name]], "sigsift")
  }
  before <- mget(names(list(...)), asNamespace("sigsift"))
  withr::defer(assign_all(before), .env)
  assign_all(list(...))
}

# Adds an entry to the table, and to what the package derives from the table when it is built.
local_type <- function(name, entry, env = parent.frame()) {
  types <- replace(catalog_types, name, list(entry))
  local_internals(
    catalog_types = types, channel_sets = lapply(types, `[[`, "channels"),
    known_channels = c(known_channels, entry$channels), .env = env
  )
}

test_that("one entry lets a new type be read, fitted, written and plotted", {
  withr::local_seed(1)
  channels <- paste0(rep(c("1:LOH", "2:het", "9+:het"), each = 2), c(":0-100kb", ":>1Mb"))
  local_type("CN6", catalog_type(channels, "CN", "segment"))
  reference <- cbind(loss = c(5, 9, 1, 1, 0, 0), gain = c(0, 0, 1, 1, 9, 5))
  rownames(reference) <- channels
  counts <- reference %*% cbind(a = c(30, 0), b = c(10, 20))

  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(t(counts), file)
  catalog <- read_catalog(file)
  expect_equal(as.matrix(catalog), counts)
  expect_output(print(catalog), "Catalog: CN6")
  expect_error(as_catalog(counts[-1, ]), "not those of CN6", class = "sigsift_error")
  write_table(catalog, file, "sigprofiler")
  expect_equal(as.matrix(read_catalog(file))[channels, ], counts)
  expect_equal(levels(plot_profile(catalog)$data$fill), c("1:LOH", "2:het", "9+:het"))

  cll <- signature_set("cll")
  substitutions <- round(1000 * as.matrix(cll)[, 1:2])
  colnames(substitutions) <- colnames(counts)
  joint <- fit_signatures(
    list(CN6 = catalog, SBS96 = substitutions), list(CN6 = reference, SBS96 = cll)
  )
  expect_named(joint, c("SBS96", "CN6"))
  expect_equal(c(exposures(joint$CN6, "share")), c(1, 0, 1 / 3, 2 / 3), tolerance = 0.02)
})

test_that("a type is counted only by a classifier that the core has", {
  count <- function() build_catalog(sigsift_example("vcf"), type = "SV2")
  local_type("SV2", catalog_type(c("del", "inv")))
  expect_error(count(), "SV2", class = "sigsift_error")
  local_type("SV2", catalog_type(c("del", "inv"), classifier = "rearrangement"))
  expect_error(count(), "no classifier named rearrangement")
})

test_that("unknown facts and reasons are errors, and unknown types have the defaults", {
  expect_identical(type_fact(c("ID83", NA, "5 channels"), "noun"), c("indel", rep("mutation", 2)))
  expect_identical(type_order(c("5 channels", "ID83", "SBS384", "DBS78")), c(3L, 4L, 2L, 1L))
  expect_error(type_fact("ID83", "nuon"))
  expect_error(types_with("strand"))
  expect_error(drop_reason("ref"))
})

test_that("a wrong build is caught however its reason is worded", {
  local_internals(drop_reasons = replace(drop_reasons, "ref_mismatch", "other words"))
  variants <- read_variants(sigsift_example("vcf"))
  variants$pos <- variants$pos + 1L
  expect_error(build_catalog(variants, sigsift_example("genome.fa.gz")), "build")
})

test_that("SBS192's mutations are per megabase of genes, also once collapsed or written", {
  genic <- as_catalog(matrix(10, 192, 1, dimnames = list(channel_names("SBS192"), "s")))
  fit <- fit_signatures(genic, signature_set("cll"), "em")
  expect_equal(sum(exposures(fit, "per_megabase")), 1920 / 1270)
  file <- withr::local_tempfile()
  write_table(downsample_catalog(collapse_catalog(genic, "SBS96"), 100), file)
  expect_equal(megabases_of(read_catalog(file)), 1270)
  whole <- as_catalog(matrix(10, 96, 1, dimnames = list(channel_names("SBS96"), "t")))
  expect_equal(megabases_of(cbind(collapse_catalog(genic, "SBS96"), whole)), c(1270, 2860))
  expect_equal(megabases_of(as_catalog(genic, territory = "exome")), 38)
})

test_that("SBS192 in regions is per megabase of their genes, also once collapsed", {
  regions <- data.frame(chrom = "chr1", start = 1, end = 20)
  # Bases 3 to 8 lie in a gene on one strand, and 9 and 10 in genes on both.
  genes <- data.frame(chrom = "chr1", start = c(3, 9), end = 10, strand = c("+", "-"))
  catalogs <- catalog_of(
    variant_rows("chr1 6 C T"), scratch_genome(tiny_genome), c("SBS192", "SBS384"), genes, regions
  )
  catalogs <- c(catalogs, lapply(catalogs, collapse_catalog, "SBS96"))
  expect_equal(unname(vapply(catalogs, megabases_of, 1)), c(6, 20, 6, 20) / 1e6)
})

test_that("another species' catalog can still be fitted after downsampling", {
  catalog <- as_catalog(round(1000 * as.matrix(signature_set("cll"))), build = "other")
  attr(catalog, "genome_contexts") <- bundled_genome_table("human_exome")[, "territory"]
  fitted_with <- function(x) signatures(fit_signatures(x, method = "nnls"))
  expect_identical(fitted_with(downsample_catalog(catalog, 500)), fitted_with(catalog))
})
