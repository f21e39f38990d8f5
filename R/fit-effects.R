# The linear model behind regress_exposures() and compare_exposures(). The help of the first states
# it, and inst/bench/effects.R measures it.

effect_options <- list(
  full_weight_mutations = 30, # With fewer, a sample's shares are mostly its prior's.
  least_default_share = 0.01,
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
  weights <- proportions(share_weights(problem$mutations[columns]))
  drop(problem$sums %*% (problem$shares[, columns, drop = FALSE] %*% weights))
}

is_tested <- function(problem, shares) {
  problem$is_chosen | shares >= min(effect_options$least_default_share, max(shares))
}

# A number for each sample's patient, or NULL if each has its own.
sample_patients <- function(patient, data, catalog, call) {
  attr(catalog, "sample_data") <- data
  patient <- patient %||% if ("patient" %in% names(data)) "patient"
  patients <- sample_groups(patient, catalog, allow_na = TRUE, call = call, arg = "patient")
  numbers <- match(patients, patients, incomparables = NA)
  if (anyDuplicated(numbers, NA)) ifelse(is.na(numbers), seq_along(numbers), numbers)
}

# For the samples in `columns`, the effect of each of the `terms` (columns of the `design`) on each
# of the `sums`. The response is the share, or else the share of a sample's `burden`. The result has
# the columns from `estimate` on, with the sums varying fastest; `p_adjusted` is left to fill.
estimate_effects <- function(problem, sums, columns, design, terms, patients, level,
                             burden = NULL) {
  mutations <- pmax(problem$mutations[columns], 1)
  weights <- if (is.null(burden)) share_weights(mutations) else rep(1, length(columns))
  size <- burden %||% rep(1, length(columns))
  residuals <- read_residuals(problem, sums, columns)
  parts <- list(
    fitted = t(sums %*% problem$shares[, columns, drop = FALSE]), missed = residuals$missed
  )
  model <- stats::lm.wfit(design, do.call(cbind, parts) * size, weights)
  of_fit <- seq_len(nrow(sums))
  basis <- qr.Q(model$qr)
  influence <- t(backsolve(qr.R(model$qr), t(basis))) * sqrt(weights)
  noise <- size^2 * cbind(counting = 1 / mutations, dispersion = residuals$dispersion)
  variance <- noise %*% residuals$of_sums
  misfit <- crossprod(influence[, terms, drop = FALSE] * size, residuals$unexplained)

  effects <- lapply(seq_along(terms), function(i) {
    term <- terms[i]
    excess <- sum(misfit[i, ]^2) -
      effect_options$noise_margin * sum(influence[, term]^2 * noise %*% residuals$of_channels)
    trust <- trust_in_residuals(
      max(excess, 0) * diff(range(design[, term]))^2, colMeans(variance), residuals
    )
    with_missed <- function(x) {
      x[, of_fit, drop = FALSE] + x[, -of_fit, drop = FALSE] * rep(trust, each = nrow(x))
    }
    samples <- list(
      influence = influence[, term], weights = weights, basis = basis, patients = patients,
      errors = with_missed(model$residuals), variance = variance * rep(trust^2, each = nrow(basis))
    )
    coefficients <- model$coefficients[term, , drop = FALSE]
    errors <- standard_errors(samples, residuals$of_channels[1])
    test_effect(coefficients[of_fit], drop(with_missed(coefficients)), errors, level)
  })
  do.call(Map, c(c, effects))
}

# A tissue's own background, say, is no signature, but part of it would pass for one. So the
# residuals count for less the more that part may exceed what one sample could hide from the fit.
trust_in_residuals <- function(misfit, variance, residuals) {
  along <- effect_options$misfit_along_signatures * residuals$of_sums[2, ] *
    misfit / residuals$of_channels[2]
  ifelse(along > 0, variance / (variance + along), 1)
}

# The interval is around the `corrected` effect, and stretches to hold the fit's own `estimate`.
test_effect <- function(estimate, corrected, errors, level) {
  worst <- function(of) do.call(pmax, lapply(errors, of))
  margin <- worst(function(x) stats::qt((1 + level) / 2, x$df) * x$error)
  p <- worst(function(x) 2 * stats::pt(-abs(corrected) / x$error, x$df))
  # Smaller effects are rounding errors, as of a sum that is all of every sample.
  agree <- estimate * corrected > 0 & pmin(abs(estimate), abs(corrected)) > 1e-12
  list(
    estimate = unname(estimate), lower = unname(pmin(corrected - margin, estimate)),
    upper = unname(pmax(corrected + margin, estimate)), p = unname(ifelse(agree, p, 1)),
    p_adjusted = rep(NA_real_, length(p)), corrected = unname(corrected)
  )
}

# A test must hold under each of these. The sandwich fails for a lone sample, and for a small group
# that happens to have no carrier. With the other as its floor, such a group differs only if three
# carriers were expected, which is a chance of 5%.
standard_errors <- function(samples, df_of_variance) {
  robust <- robust_error(samples)
  floor <- exchangeable_error(samples, df_of_variance)
  if (robust$is_whole) floor$error <- floor$error * sqrt(3) / stats::qnorm(0.975)
  if (robust$df > 0) list(robust, floor) else list(floor)
}

by_patient <- function(x, patients) {
  if (is.null(patients)) as.matrix(x) else rowsum(x, patients, reorder = FALSE)
}

# The sandwich error with each patient's leverage taken out (HC2 for independent samples), and
# Satterthwaite's degrees of freedom. It is not whole if a patient is a group by itself.
robust_error <- function(samples) {
  scaled <- samples$influence / sqrt(samples$weights)
  part <- drop(by_patient(scaled^2, samples$patients))
  free <- 1 - rowSums(by_patient(samples$basis * scaled, samples$patients)^2) / part
  matters <- part > 1e-20 * max(part)
  used <- which(matters & free > 1e-8)
  scores <- by_patient(samples$errors * samples$influence, samples$patients)[used, , drop = FALSE]
  list(
    error = sqrt(colSums(scores^2 / free[used])),
    df = if (length(used) > 1) sum(part[used])^2 / sum(part[used]^2 / free[used]) else 0,
    is_whole = length(used) == sum(matters)
  )
}

# The error if all samples vary alike, but for their own known `variance`.
exchangeable_error <- function(samples, df_of_variance) {
  weights <- samples$weights
  df <- nrow(samples$basis) - ncol(samples$basis)
  free <- sum(weights * (1 - rowSums(samples$basis^2)))
  total <- if (df > 0) drop(weights %*% samples$errors^2) / free else 0
  spread <- pmax(total - drop(proportions(weights) %*% samples$variance), 0)
  variance <- spread * sum(samples$influence^2) + drop(samples$influence^2 %*% samples$variance)
  within_patients <- function(x) colSums(by_patient(x, samples$patients)^2) - colSums(cbind(x^2))
  pairs <- if (is.null(samples$patients)) 0 else within_patients(sqrt(weights))
  if (pairs > 1e-9 && df > 0) {
    shared <- within_patients(samples$errors * sqrt(weights)) / pairs * sum(weights) / free
    shared <- pmin(pmax(shared, 0), total)
    variance <- pmax(variance + shared * within_patients(samples$influence), 0)
  }
  list(error = sqrt(variance), df = if (df > 0) df else df_of_variance)
}
