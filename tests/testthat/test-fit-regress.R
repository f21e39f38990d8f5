myeloma <- signature_set("myeloma")

# So many mutations, without noise, that the fit's shares are the true ones.
exact_fit <- function(shares) {
  fit_signatures(round(1e8 * myeloma[, rownames(shares)] %*% shares), myeloma, "nnls")
}

withr::with_seed(1, {
  shares <- varied_shares(40)
  sheet <- data.frame(
    sample = colnames(shares), age = round(stats::runif(40, 30, 80)),
    site = sample(c("bone", "blood", "node"), 40, TRUE)
  )
})
fit <- exact_fit(shares)

test_that("with exact counts it is least squares with HC2 errors", {
  skip_if_not_installed("sandwich")
  ours <- regress_exposures(fit, ~ age + site, sheet, signatures = "SBS5", level = 0.9)
  model <- stats::lm(shares["SBS5", ] ~ age + site, sheet)
  expect_identical(ours$term, names(stats::coef(model))[-1])
  expect_equal(ours$estimate, unname(stats::coef(model)[-1]), tolerance = 1e-5)
  errors <- unname(sqrt(diag(sandwich::vcovHC(model, "HC2")))[-1])
  multiple <- (ours$upper - ours$lower) / 2 / errors
  expect_true(all(multiple > stats::qt(0.95, 36) & multiple < stats::qt(0.95, 12)))
})

test_that("a patient's repeated samples add nothing, and paired ones give the paired test", {
  once <- regress_exposures(fit, ~age, sheet)
  repeated <- exact_fit(`colnames<-`(shares[, rep(1:40, 3)], 1:120))
  visits <- data.frame(patient = rep(sheet$sample, 3), age = sheet$age)
  expect_equal(regress_exposures(repeated, ~age, visits), once, tolerance = 1e-2)
  apart <- regress_exposures(repeated, ~age, visits, patient = rep(NA, 120))
  expect_equal(apart$upper - apart$lower, (once$upper - once$lower) / sqrt(3), tolerance = 0.1)

  later <- shares
  later["SBS1", ] <- later["SBS1", ] + withr::with_seed(2, stats::runif(40, -0.02, 0.03))
  both <- `colnames<-`(proportions(cbind(shares, later), 2), 1:80)
  ours <- compare_exposures(
    exact_fit(both), rep(1:2, each = 40),
    signatures = "SBS1", patient = rep(1:40, 2)
  )
  paired <- stats::t.test(both["SBS1", 41:80], both["SBS1", 1:40], paired = TRUE)
  expect_equal(c(ours$lower, ours$upper), c(paired$conf.int), tolerance = 1e-3)
})

test_that("intervals cover an effect that the fit partly misses", {
  set.seed(3)
  dose <- rep(0:1, 1500)
  planted <- rbind(SBS1 = 0.1, SBS5 = 0.9 - 0.15 * dose, SBS9 = 0.15 * dose)
  few <- fit_signatures(simulate_catalog(myeloma, planted, 50), myeloma)
  rows <- do.call(rbind, lapply(split(seq_along(dose), rep(1:30, each = 100)), function(part) {
    regress_exposures(few[part], ~dose, data.frame(dose = dose[part]), signatures = "SBS9")
  }))
  expect_lt(mean(rows$estimate), 0.12)
  expect_equal(mean(rows$corrected), 0.15, tolerance = 0.1)
  expect_gte(mean(rows$lower <= 0.15 & 0.15 <= rows$upper), 0.85)
})

test_that("counts stand a hypermutator and samples without mutations", {
  set.seed(4)
  counts <- rbind(SBS1 = 3 * sheet$age, SBS5 = stats::runif(40, 300, 600))
  colnames(counts) <- sheet$sample
  catalog <- simulate_catalog(myeloma, counts, round(colSums(counts)))
  slope <- function(catalog) {
    regress_exposures(fit_signatures(catalog, myeloma), ~age, sheet, "count", "SBS1")
  }
  expect_equal(slope(catalog)$estimate, 3, tolerance = 0.15)
  catalog[, which.min(sheet$age)] <- round(1e6 * myeloma[, c("SBS2", "SBS1")] %*% c(0.9, 0.1))
  catalog[, order(sheet$age)[20]] <- 0
  disturbed <- slope(catalog)
  expect_true(disturbed$lower > 0 && disturbed$lower < 3 && disturbed$upper > 3)
})

test_that("a group's hypermutators leave its other signatures as they are", {
  set.seed(5)
  exposed <- rep(0:1, each = 100)
  counts <- rbind(SBS1 = 100, SBS5 = 900, SBS2 = 30000 * (exposed & seq_along(exposed) %% 5 == 0))
  fit <- fit_signatures(simulate_catalog(myeloma, counts, colSums(counts)), myeloma)
  rows <- regress_exposures(fit, ~exposed, data.frame(exposed), "count", rownames(counts))
  expect_true(all(rows$lower <= c(0, 0, 6000) & c(0, 0, 6000) <= rows$upper))
  expect_equal(rows$estimate[3], 6000, tolerance = 0.02)
})

test_that("a patient who is a group alone counts once", {
  repeated <- exact_fit(`colnames<-`(shares[, c(rep(1, 10), 2:11)], 1:20))
  patient <- c(rep(1, 10), 2:11)
  ours <- compare_exposures(repeated, patient == 1, signatures = "SBS5", patient = patient)
  plain <- stats::t.test(shares["SBS5", 1], shares["SBS5", 2:11], var.equal = TRUE)
  expect_equal(ours$p, plain$p.value, tolerance = 1e-3)
})

test_that("units, ordered levels and a patient column of the catalog change nothing", {
  expected <- regress_exposures(fit, ~ age + site, sheet)
  recoded <- transform(sheet, age = age * 1e12, site = ordered(site))
  expect_equal(regress_exposures(fit, ~ age + site, recoded)$p, expected$p)
  patient <- rep(1:8, 5)
  known <- fit
  known$catalog <- as_catalog(fit$catalog, sample_data = data.frame(patient))
  expect_identical(
    regress_exposures(known, ~age, sheet), regress_exposures(fit, ~age, sheet, patient = patient)
  )
})

test_that("a sheet is matched by name, however it names the samples", {
  expected <- regress_exposures(fit, ~ age + site, sheet)
  shuffled <- sheet[40:1, ]
  sheets <- list(
    shuffled, cbind(sheet[-1], z = I(scale(sheet$age))),
    `rownames<-`(shuffled[-1], shuffled$sample),
    stats::setNames(shuffled, c("Tumor_Sample_Barcode", "age", "site")),
    rbind(shuffled, data.frame(sample = "other", age = 1, site = "skin"))
  )
  for (data in sheets) expect_identical(regress_exposures(fit, ~ age + site, data), expected)
  numbered <- exact_fit(`colnames<-`(shares, 1001:1040))
  numbers <- list(cbind(id = 1040:1001, shuffled[-1]), `rownames<-`(shuffled[-1], 1040:1001))
  for (data in numbers) expect_identical(regress_exposures(numbered, ~ age + site, data), expected)
  described <- fit_signatures(as_catalog(fit$catalog, sample_data = shuffled), myeloma, "nnls")
  expect_identical(regress_exposures(described, ~ age + site), expected)
  expect_identical(as.data.frame(described["s7"])$age[1], sheet$age[7])
  without <- regress_exposures(fit[-2], ~ age + site, sheet)
  for (data in list(sheet[-2, ], within(sheet, age[2] <- NA), within(sheet, site[2] <- ""))) {
    said <- capture_messages(expect_equal(regress_exposures(fit, ~ age + site, data), without))
    expect_match(said, "s2")
  }
})

test_that("what cannot be modelled is refused", {
  refuses <- function(formula, message, data = sheet) {
    expect_error(regress_exposures(fit, formula, data), message, class = "sigsift_error")
  }
  refuses(SBS1 ~ age, "one-sided")
  refuses(~ age + (1 | sample), "patient")
  refuses(~weight, "unknown columns: \"weight\"")
  refuses(~ 0 + age, "intercept")
  refuses(~ log(site), "fails")
  refuses(~ log(age - min(age)), "infinite")
  refuses(~ age + I(2 * age), "cannot be told")
  refuses(~code, "more samples than terms", within(sheet, code <- toupper(sample)))
  refuses(~age, "does not vary", within(sheet, age <- 1))
  refuses(~age, "\">89\"", within(sheet, age[1] <- ">89"))
  refuses(~age, "repeats \"s1\"", sheet[c(1, 1:40), ])
  refuses(~age, "for 39 samples", sheet[-1, -1])
  refuses(~age, "not those of the samples", within(sheet, sample <- toupper(sample)))
  refuses(~age, "not those of the samples", within(sheet, sample <- "same"))
  refuses(~age, "not those of the samples", data.frame(id = toupper(sheet$sample), age = 1:40))
  refuses(~age, "no sample data", NULL)
})

test_that("the forest plot draws the table's rows", {
  rows <- regress_exposures(fit, ~ age + site, sheet, by = "process")
  drawn <- ggplot2::layer_data(plot_effects(rows, "age"), 2)
  ages <- rows[rows$term == "age", c("estimate", "lower", "upper")]
  expect_equal(drawn[c("x", "xmin", "xmax")], ages, ignore_attr = TRUE)
  pairs <- compare_exposures(fit, sheet$site)
  expect_equal(ggplot2::layer_data(plot_effects(pairs), 2)$x, pairs$difference)
  draw(plot_effects(pairs, "bone vs blood"))
  expect_error(plot_effects(rows, "sex"), "unknown terms")
  expect_error(plot_effects(fit), "regress_exposures")
})
