# The level, coverage and power of compare_exposures() and regress_exposures(), on the training
# tumours. From the package root, with SIGSIFT_DATA set: Rscript inst/bench/effects.R [PART]
source("inst/bench/common.R")
source("inst/scripts/training.R")
set.seed(1)
parts <- commandArgs(TRUE)
wanted <- function(part) length(parts) == 0 || part %in% parts
samples <- training_samples()
counts <- training_matrix("SBS96")
reference <- cosmic_signatures()[rownames(counts), ]
show <- function(title, table) {
  cat("\n", title, "\n", sep = "")
  print(table, digits = 2, row.names = FALSE)
}

# The part of the rows that is rejected at 0.05, when the covariates are shuffled.
shuffled_rejections <- function(fit, data, size, rounds = 300) {
  p <- replicate(rounds, simplify = FALSE, {
    chosen <- sample(nrow(data), size)
    part <- fit[chosen]
    sheet <- data.frame(
      age = sample(data$age[chosen]), tissue = data$tissue[chosen],
      half = sample(seq_len(size) %% 2), tenth = sample(seq_len(size) %% 10 == 0)
    )
    of_age <- function(scale) {
      rows <- regress_exposures(part, ~ age + tissue, sheet, scale)
      rows$p[rows$term == "age"]
    }
    list(
      halves = compare_exposures(part, sheet$half)$p,
      one_to_nine = compare_exposures(part, sheet$tenth)$p,
      processes = compare_exposures(part, sheet$half, by = "process")$p,
      age_share = of_age("share"), age_count = of_age("count")
    )
  })
  vapply(do.call(Map, c(c, p)), function(p) mean(p < 0.05), 0)
}

if (wanted("level")) {
  for (study in c("tcga", "pcawg")) {
    data <- samples[samples$study == study & !is.na(samples$age) & !is.na(samples$tissue), ]
    data <- data[colSums(counts[, data$sample]) > 0, ]
    catalog <- as_catalog(counts[, data$sample], territory = data$territory[1])
    fit <- fit_signatures(catalog, tissue = data$tissue)
    sizes <- c(40, 200, 1000)
    rates <- sapply(sizes, shuffled_rejections, fit = fit, data = data)
    show(paste("Rejected with shuffled covariates:", study), cbind(samples = sizes, t(rates)))
  }
}

# Real breast, prostate and pancreas genomes are the hosts. Each donor's spectrum is cut to
# `mutations`, and in the exposed the signature makes up a further `dose` of it, on average.
hosts <- subset(samples, study == "pcawg" & tissue %in% c("breast", "prostate", "pancreas"))
hosts <- hosts[colSums(counts[, hosts$sample]) >= 3000, ]
spectra <- proportions(counts[, hosts$sample], 2)

planted <- function(signature, dose, mutations, size = 100, rounds = 400, pool = 4000) {
  host <- sample(nrow(hosts), 2 * pool, replace = TRUE)
  exposed <- rep(0:1, each = pool)
  added <- dose * exposed * stats::runif(2 * pool, 0, 2)
  mixed <- spectra[, host] * rep(1 - added, each = 96) + outer(reference[, signature], added)
  drawn <- apply(mixed, 2, stats::rmultinom, n = 1, size = mutations)
  dimnames(drawn) <- list(rownames(counts), seq_along(host))
  # The size of the territory that these few mutations would come from.
  megabases <- 2860 * mutations / unname(colSums(counts[, hosts$sample]))[host]
  fit <- fit_signatures(as_catalog(drawn, megabases = megabases), tissue = hosts$tissue[host])
  truth <- dose * (1 - mean(host_shares[signature, ]))
  rowMeans(replicate(rounds, {
    chosen <- sample(2 * pool, size)
    part <- fit[chosen]
    sheet <- data.frame(exposed = exposed[chosen], tissue = hosts$tissue[host[chosen]])
    plain <- compare_exposures(part, sheet$exposed, signatures = signature)
    adjusted <- regress_exposures(part, ~ exposed + tissue, sheet, signatures = signature)[1, ]
    shares <- exposures(part, "share")[signature, ]
    wilcoxon <- stats::wilcox.test(shares ~ sheet$exposed, exact = FALSE)$p.value
    covers <- function(row) row$lower <= truth && truth <= row$upper
    c(
      estimated = plain$difference / truth, corrected = plain$corrected / truth,
      compare_covers = covers(plain),
      regress_covers = covers(adjusted), compare_power = plain$p < 0.05,
      regress_power = adjusted$p < 0.05, wilcoxon_power = isTRUE(wilcoxon < 0.05)
    )
  }))
}

if (wanted("planted")) {
  host_shares <- exposures(fit_signatures(counts[, hosts$sample], tissue = hosts$tissue), "share")
  design <- data.frame(
    signature = c("SBS1", "SBS2", "SBS3", "SBS4", "SBS17b", "SBS18"),
    mutations = rep(c(50, 2000), each = 6),
    dose = c(0.05, 0.05, 0.2, 0.1, 0.02, 0.05, 0.04, 0.04, 0.1, 0.02, 0.01, 0.02)
  )
  results <- t(do.call(mapply, c(planted, design)))
  show("Planted effects, in 100 tumours", cbind(design, results))
  show("Means", stats::aggregate(results, design["mutations"], mean))
}
