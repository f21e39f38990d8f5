joint <- variants_of(sigsift_example("relapse.vcf.gz"))
genome <- sigsift_example("genome.fa.gz")

test_that("sharing gives the intersection and the differences of a patient's samples", {
  withr::local_seed(1)
  samples <- c(a1 = "A", a2 = "A", a3 = "A", b1 = "B", b2 = "B")
  sets <- lapply(samples, function(patient) sample(60, 35) * 3)
  variants <- variant_rows(paste(1, unlist(sets), "C T"), sample = rep(names(sets), lengths(sets)))
  variants$patient <- unname(samples[variants$sample])
  parts <- split_variants(variants, "sharing", patient = "patient")
  expect_identical(split_variants(variants, "sharing", patient = rev(samples)), parts)
  found <- split(parts$pos, parts$sample)
  in_a <- table(unlist(sets[1:3]))
  expect_setequal(found$A_shared, Reduce(intersect, sets[1:3]))
  expect_setequal(found$A_partly_shared, as.numeric(names(in_a)[in_a == 2]))
  expect_setequal(found$a2_private, setdiff(sets$a2, c(sets$a1, sets$a3)))
  expect_setequal(found$B_shared, intersect(sets$b1, sets$b2))
  expect_setequal(found$b1_private, setdiff(sets$b1, sets$b2))
  expect_equal(nrow(parts) + drop_counts(parts)[["shared, so counted once"]], nrow(variants))
  expect_conserved(catalog_of(parts, type = "SBS6"))

  expect_refusal(split_variants(variants[1:140, ], "sharing", patient = "patient"), "\"b1\"")
  none <- suppressMessages(split_variants(joint, "sharing", min_depth = 1000))
  expect_equal(dim(catalog_of(none, type = "SBS6")), c(6, 3))
  strangers <- variant_rows("1 2 C T", "1 4 T A", sample = c("x", "y"))
  expect_refusal(split_variants(strangers, "sharing"), "of one patient")
  expect_refusal(split_variants(variants, "sharing", breaks = 0.2), "does not apply")
})

test_that("given breaks divide the fractions, and keep doublets and empty parts", {
  variants <- variant_rows("1 2 C T", "1 6 C T", "1 7 C T", "1 9 T A", "1 14 G A")
  variants$vaf <- c(0.1, 0.18, 0.26, 0.2, NA)
  parts <- split_variants(variants, breaks = 0.2)
  expect_equal(parts$sample, paste0("S_", c("subclonal", "clonal", "clonal", "clonal")))
  expect_counts(drop_counts(parts), "no allele fraction" = 1)
  expect_equal(colSums(catalog_of(parts, type = "DBS78")), c(S_subclonal = 0, S_clonal = 1))
  catalog <- catalog_of(split_variants(variants, breaks = c(0.15, 0.5)), type = "SBS6")
  expect_equal(colSums(catalog), c(`S_vaf_0-0.15` = 1, `S_vaf_0.15-0.5` = 1, `S_vaf_0.5-1` = 0))
  expect_equal(attr(catalog, "sample_data")$vaf, c(0.1, 0.2, NA))

  by_sample <- split_variants(joint, breaks = c(relapse = 0.3, diagnosis = 0.1))
  expect_equal(
    sum(by_sample$sample == "relapse_clonal"), with(joint, sum(vaf[sample == "relapse"] >= 0.3))
  )
  expect_refusal(split_variants(joint, breaks = c(relapse = 0.3)), "none for \"diagnosis\"")
  expect_refusal(split_variants(joint, breaks = c(0.3, 0.1)), "increasing")
  expect_refusal(split_variants(variants), "Give `breaks`")
  expect_refusal(split_variants(variants[1:5], breaks = 0.2), "no allele fractions for \"S\"")
})

test_that("estimated breaks tell clones apart at any purity, and leave a lone clone whole", {
  withr::local_seed(1)
  for (purity in c(1, 0.7, 0.4)) {
    for (subclonal in c(0, 0.2, 0.7)) {
      # A twentieth of the clonal mutations are in both copies.
      copies <- sample(c(0.3, 1, 2), 2000, TRUE, c(subclonal, (1 - subclonal) * c(0.95, 0.05)))
      variants <- variant_rows(paste(1, 1:2000 * 3, "C T"))
      variants$depth <- stats::rpois(2000, 100)
      reads <- pmax(stats::rbinom(2000, variants$depth, copies * purity / 2), 1)
      variants$vaf <- reads / variants$depth
      right <- (split_variants(variants)$part == "clonal") == (copies >= 1)
      expect_gt(mean(right), 0.95, label = paste(purity, subclonal))
    }
  }
})

test_that("a subclone's own signature is found in its part, and not in the whole sample", {
  call_of <- function(fit, sample) {
    calls <- presence(fit)
    calls$call[calls$sample == sample & calls$signature == "SBS99"]
  }
  expect_false(call_of(fit_signatures(catalog_of(joint, genome)), "relapse") == "present")
  compared <- list(
    sharing = c("shared", "relapse_private"), vaf = c("relapse_clonal", "relapse_subclonal")
  )
  for (by in names(compared)) {
    fit <- fit_signatures(catalog_of(split_variants(joint, by), genome), groups = "origin")
    expect_false(call_of(fit, compared[[by]][1]) == "present")
    expect_equal(call_of(fit, compared[[by]][2]), "present")
    test <- compare_exposures(fit, samples = compared[[by]], signatures = "SBS99")
    expect_gt(test$lower, 0)
    expect_lt(abs(test$difference - 0.3), 0.15)
  }
  expect_equal(unique(compare_exposures(fit, groups = "part")$group_2), "clonal")
})

test_that("the plot puts each part's shares at its allele fraction", {
  parts <- split_variants(joint, breaks = c(0.25, 0.99))
  fit <- fit_signatures(catalog_of(parts, genome), signature_set("myeloma"), method = "nnls")
  cells <- plot_vaf(fit, "SBS5")$data
  filled <- unique(parts$sample)
  expect_setequal(as.character(cells$column), filled)
  expect_equal(cells$value, unname(exposures(fit, "share")["SBS5", as.character(cells$column)]))
  medians <- tapply(parts$vaf, parts$sample, stats::median)
  expect_equal(cells$x, as.vector(medians[as.character(cells$column)]))
  expect_silent(ggplot2::ggplot_build(plot_vaf(bootstrap_fit(fit, 20))))
  expect_refusal(plot_vaf(fit_signatures(example_counts(), method = "nnls")), "split_variants")
})
