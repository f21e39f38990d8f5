stranded_counts <- function(values = 0, samples = "s") {
  matrix(values, 192, length(samples), dimnames = list(channel_sets$SBS192, samples))
}

test_that("the paper's pool gives mmsig's p-value", {
  counts <- stranded_counts()
  counts[c("T:C[C>T]A", "T:G[C>T]T", "U:G[C>T]A", "U:A[C>T]A"), ] <- c(100, 92, 119, 500)
  tests <- strand_bias(counts, by = "pool")
  expect_s3_class(tests, "sigsift_strand_bias")
  expect_equal(tests$feature, c("SBS-MM1", "SBS35"))
  expect_equal(signif(tests$p, 4), c(4.127e-05, 1))
  expect_equal(tests$ratio, c(192 / 119, NA))
  expect_equal(tests$supports, c(TRUE, FALSE))
  swapped <- `rownames<-`(counts, rownames(counts)[c(97:192, 1:96)])
  expect_equal(strand_bias(swapped, by = "pool")$supports, c(FALSE, FALSE))
})

test_that("tests and intervals equal poisson.test, and p is adjusted within each family", {
  withr::local_seed(1)
  counts <- stranded_counts(stats::rnbinom(384, mu = 15, size = 0.7), c("a", "b"))
  tests <- strand_bias(counts, level = 0.9)
  expect_equal(nrow(tests), 2 * (2 + 6 + 96))
  seen <- tests[tests$transcribed + tests$untranscribed > 0, ]
  oracle <- Map(
    function(x, y) stats::poisson.test(c(x, y), conf.level = 0.9), seen$transcribed,
    seen$untranscribed
  )
  expect_equal(seen$p, vapply(oracle, function(x) as.double(x$p.value), 0))
  expect_equal(rbind(seen$lower, seen$upper), vapply(oracle, function(x) c(x$conf.int), c(0, 0)))
  family <- tests[tests$sample == "b" & tests$by == "channel", ]
  for (method in c("BH", "holm")) {
    adjusted <- stats::ave(tests$p, tests$sample, tests$by, FUN = function(p) p.adjust(p, method))
    expect_equal(strand_bias(counts, adjust = method)$p_adjusted, adjusted)
  }
  expect_equal(family$transcribed, unname(counts[1:96, "b"]))
  pooled <- strand_bias(counts, by = "class", groups = c("x", "x"))
  expect_equal(pooled$untranscribed[1], sum(counts[97:112, ]))
})

test_that("users give pools, or ask for a signature's", {
  counts <- stranded_counts(rep(c(1, 30), each = 96))
  tests <- strand_bias(
    counts,
    by = "pool", pools = list(mine = c("T>C", "A[C>A]A", "A[T>C]A")),
    signatures = c("SBS2", "SBS35"),
    expected = c(mine = "untranscribed")
  )
  expect_equal(tests$feature, c("mine", "SBS-MM1", "SBS35", "SBS2"))
  expect_equal(tests$transcribed, c(17, 5, 2, 1))
  expect_equal(tests$supports, c(TRUE, FALSE, FALSE, NA))
  expect_error(strand_bias(counts, pools = list(a = "C>U")), "C>U", class = "sigsift_error")
  expect_error(strand_bias(counts, expected = c(b = "transcribed")), class = "sigsift_error")
  expect_error(strand_bias(collapse_catalog(counts, "SBS96")), "strands", class = "sigsift_error")
})

test_that("the C>A excess of lung tumours is on the transcribed strand", {
  counts <- shared_matrix("pcawg", "SBS192")
  lung <- counts[, grepl("^Lung", colnames(counts))]
  tests <- strand_bias(lung, by = "class")
  expect_gt(mean(tests$ratio[tests$feature == "C>A"] > 1), 0.9)
  pooled <- strand_bias(lung, by = "class", groups = rep("lung", ncol(lung)))
  expect_gt(pooled$lower[pooled$feature == "C>A"], 1.3)
})

test_that("C>T leans to the transcribed strand in melphalan-exposed myelomas", {
  catalog <- catalog_of(
    shared_path("myeloma", "variants_GRCh37.tsv.gz"), type = "SBS24", genes = "GRCh37"
  )
  tests <- strand_bias(catalog, groups = ifelse(startsWith(colnames(catalog), "MEL_"), "yes", "no"))
  tests <- tests[tests$feature == "C>T", ]
  expect_gt(tests$lower[tests$sample == "yes"], tests$upper[tests$sample == "no"])
})

test_that("a signature's pool goes by its profile, never by its name", {
  withr::local_seed(1)
  counts <- stranded_counts(stats::rpois(192, 30))
  published <- strand_bias(counts, by = "pool")
  renamed <- cosmic_signatures()[, c("SBS99", "SBS35", "SBS2")]
  colnames(renamed) <- c("melphalan", "platinum", "SBS35")
  tests <- strand_bias(counts, by = "pool", signatures = renamed)
  tests <- tests[match(colnames(renamed), tests$feature), ]
  expect_equal(tests$transcribed, c(published$transcribed, counts[["T:T[C>T]A", 1]]))
  expect_equal(tests$expected, c("transcribed", "transcribed", NA))
  expect_equal(presence(fit_signatures(counts, renamed, "nnls"))$strand_p, tests$p)

  counts["T:G[C>T]C", ] <- 300
  tests <- strand_bias(counts)
  is_biased <- is_strand_biased(tests, factor("s"), c("a", "SBS-MM1"), c("SBS99", NA), NULL)
  expect_identical(is_biased, c(TRUE, FALSE))
})

test_that("rates are per base, so strands that differ only in their bases show no bias", {
  bases <- shared_table("variants", "reference", "trinucleotide_counts_stranded")
  bases <- bases[bases$source == "icams" & bases$build == "GRCh37", ]
  channels <- channel_names("SBS192")
  draw <- function(territory) {
    own <- bases[bases$region == sub("genome", "transcript", territory), ]
    counts <- own$count[match(channel_contexts(channels), paste0(own$strand, ":", own$kmer))]
    rates <- cosmic_signatures()[substring(channels, 3), "SBS5"] * counts
    counts <- `dimnames<-`(stats::rmultinom(100, 20000, rates), list(channels, 1:100))
    as_catalog(counts, build = "GRCh37", territory = territory)
  }
  set.seed(1)
  for (territory in c("genome", "exome")) {
    rejected <- function(...) mean(strand_bias(draw(territory), by = "class", ...)$p < 0.05)
    expect_lt(rejected(), 0.08)
    expect_gt(rejected(per_base = FALSE), 0.1)
  }
})

test_that("in real breast cancers, the channels' counts lean as the strands' bases do", {
  labels <- shared_table("pcawg", "labels")
  breast <- labels$sample[labels$cancer_type == "Breast-AdenoCA"]
  counts <- shared_matrix("pcawg", "SBS192")[, breast]
  catalog <- as_catalog(cbind(all = rowSums(counts)), build = "GRCh37")
  tests <- strand_bias(catalog, by = "channel")
  model <- lm(log(transcribed / untranscribed) ~ log(base_ratio) + substr(feature, 3, 5), tests)
  expect_equal(unname(coef(model)[2]), 1, tolerance = 0.2)
})

test_that("a channel's test is the Poisson test with the territory's own bases", {
  counts <- stranded_counts(10)
  counts[c("T:A[C>T]G", "U:A[C>T]G"), ] <- c(60, 15)
  contexts <- unique(channel_contexts(rownames(counts)))
  bases <- cbind(panel = stats::setNames(rep(100, 64), contexts), genome = 1e4)
  bases["T:ACG", "panel"] <- 300
  tests <- strand_bias(as_catalog(counts, opportunities = bases), by = "channel")
  own <- tests[tests$feature == "A[C>T]G", ]
  oracle <- function(side) stats::poisson.test(c(60, 15), c(300, 100), alternative = side)
  expect_equal(own$base_ratio, 3)
  expect_equal(own$ratio, unname(oracle("two.sided")$estimate))
  expect_equal(c(own$lower, own$upper), c(oracle("two.sided")$conf.int))
  expect_equal(own$p, 2 * oracle("greater")$p.value)
})
