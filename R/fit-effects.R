# The linear model behind regress_exposures() and compare_exposures(). The help of the first states
# it, and inst/bench/effects.R measures it.

effect_options <- list(
  full_weight_mutations = 30, # With fewer, a sample's shares are mostly its prior's.
  most_telling_mutations = 2000, # More say no more of what is usual in the cohort.
  least_default_share = 0.01,
  least_fence = 3, # No count is cut below this many times what is expected.
  noise_margin = 2, # A difference in misfit counts from this many times its noise.
  misfit_along_signatures = 300 # How many times the misfit that can be seen may lie along them.
)

# What the model needs of a fit. `sums` has the places of the signatures in each row of the result.
effect_problem <- function(fit, signatures, by, call) {
  fit <- first_type(fit, call)
  check_class(fit, "sigsift_fit", "fit_signatures", call = call)
  check_one_territory(fit$catalog, call)
  offered <- row_members(fit, by)
  if (is.character(signatures)) signatures <- as.list(signatures)
  sums <- if (!is.null(signatures)) {
    named <- signature_sums(signatures, names(offered), "signatures", call)
    lapply(named, function(members) unlist(offered[members], use.names = FALSE))
  }
  profiles <- plain_matrix(fit$signatures)
  shares <- as_shares(fit$exposures)
  list(
    fit = fit, sums = sum_matrix(sums %||% offered, seq_len(ncol(profiles))),
    is_chosen = !is.null(sums), profiles = profiles, shares = shares,
    mutations = fit$samples$mutations,
    residuals = as_shares(plain_matrix(fit$catalog)) - profiles %*% shares
  )
}

share_weights <- function(mutations) {
  pmin(mutations / effect_options$full_weight_mutations, 1)
}

# Of each sum, over the samples in `columns`.
mean_shares <- function(problem, columns) {
  drop(problem$sums %*% rowMeans(problem$shares[, columns, drop = FALSE]))
}

is_tested <- function(problem, shares) {
  problem$is_chosen | shares >= min(effect_options$least_default_share, max(shares))
}

# A number for each sample's patient, or NULL if each has its own.
sample_patients <- function(patient, data, catalog, call) {
  known <- c(data, attr(catalog, "sample_data"))
  attr(catalog, "sample_data") <- known[unique(names(known))]
  patient <- patient %||% if ("patient" %in% names(known)) "patient"
  patients <- sample_groups(patient, catalog, allow_na = TRUE, call = call, arg = "patient")
  numbers <- match(patients, patients, incomparables = NA)
  if (anyDuplicated(numbers, NA)) ifelse(is.na(numbers), seq_along(numbers), numbers)
}

# For the samples in `columns`, the effect of each of the `terms` (columns of the `design`) on each
# of the `sums`. The result has the columns from `estimate` on, with the sums varying fastest;
# `p_adjusted` is left to fill.
estimate_effects <- function(problem, sums, columns, design, terms, patients, level,
                             scale = "share") {
  mutations <- problem$mutations[columns]
  fitted <- t(sums %*% problem$shares[, columns, drop = FALSE])
  weights <- size <- rep(1, length(columns))
  if (scale == "share") {
    weights <- share_weights(mutations)
  } else {
    fitted <- capped_counts(fitted * mutations, design)
    size <- drop(capped_counts(cbind(mutations), design))
  }
  residuals <- read_residuals(problem, sums, columns)
  model <- stats::lm.wfit(design, cbind(fitted, residuals$missed * size), weights)
  plain <- matrix(stats::lm.fit(design, fitted)$coefficients, ncol(design))
  basis <- qr.Q(model$qr)
  influence <- t(backsolve(qr.R(model$qr), t(basis))) * sqrt(weights)
  noise <- size^2 * cbind(counting = 1 / pmax(mutations, 1), dispersion = residuals$dispersion)
  variance <- noise %*% residuals$of_sums
  misfit <- crossprod(influence[, terms, drop = FALSE] * size, residuals$unexplained)
  of_fit <- seq_len(nrow(sums))

  effects <- lapply(seq_along(terms), function(i) {
    term <- terms[i]
    span <- diff(range(design[, term]))
    weighted <- unname(model$coefficients[term, of_fit])
    missed <- unname(model$coefficients[term, -of_fit])
    excess <- sum(misfit[i, ]^2) -
      effect_options$noise_margin * sum(influence[, term]^2 * noise %*% residuals$of_channels)
    trusts <- trusts_in_residuals(max(excess, 0) * span^2, missed * span, noise, residuals)
    tests <- lapply(trusts, function(trust) {
      each <- rep(trust, each = nrow(design))
      samples <- list(
        influence = influence[, term], weights = weights, basis = basis, patients = patients,
        errors = model$residuals[, of_fit, drop = FALSE] + model$residuals[, -of_fit] * each,
        variance = variance * each^2
      )
      errors <- standard_errors(samples, residuals$of_channels[1])
      lapply(errors, c, list(corrected = weighted + trust * missed))
    })
    test_effect(plain[term, ], unlist(tests, recursive = FALSE), level, 1e-12 / span)
  })
  lapply(do.call(Map, c(c, effects)), unname)
}

# Each column's positive counts, cut at Tukey's fence of their logarithms given the `design`.
capped_counts <- function(counts, design) {
  for (column in which(colSums(counts) > 0)) {
    rows <- counts[, column] > 0
    model <- stats::lm.fit(design[rows, , drop = FALSE], log1p(counts[rows, column]))
    quartiles <- stats::quantile(model$residuals, c(0.25, 0.75), names = FALSE)
    fence <- max(quartiles[2] + 1.5 * diff(quartiles), log(effect_options$least_fence))
    counts[rows, column] <- pmin(counts[rows, column], exp(model$fitted.values + fence))
  }
  counts
}

# How much of what the residuals show counts: at best guess, and at most. A tissue's own background,
# say, is no signature, but part of it passes for one. So they count for less the more that part may
# exceed a sample's noise. Yet a fit could still have missed a sample's counting error.
trusts_in_residuals <- function(misfit, missed, noise, residuals) {
  if (misfit == 0) {
    return(list(rep(1, length(missed))))
  }
  variances <- residuals$of_sums * colMeans(noise)
  along <- effect_options$misfit_along_signatures * residuals$of_sums[2, ] *
    misfit / residuals$of_channels[2]
  best <- colSums(variances) / pmax(colSums(variances) + along, 1e-300)
  list(best, pmin(best + sqrt(variances[1, ]) / pmax(abs(missed), 1e-300), 1))
}

# An effect must hold under all `tests`, of which each has a `corrected` effect, its `error` and
# `df`. The interval also holds the fit's own `estimate`. Effects below `rounding` are none.
test_effect <- function(estimate, tests, level, rounding) {
  over_tests <- function(extreme, of) do.call(extreme, lapply(tests, of))
  margin <- function(test) stats::qt((1 + level) / 2, test$df) * test$error
  p_of <- function(test) {
    agree <- estimate * test$corrected > 0 & pmin(abs(estimate), abs(test$corrected)) > rounding
    ifelse(agree, 2 * stats::pt(-abs(test$corrected) / test$error, test$df), 1)
  }
  list(
    estimate = estimate,
    lower = pmin(over_tests(pmin, function(test) test$corrected - margin(test)), estimate),
    upper = pmax(over_tests(pmax, function(test) test$corrected + margin(test)), estimate),
    p = over_tests(pmax, p_of), p_adjusted = estimate * NA, corrected = tests[[1]]$corrected
  )
}
