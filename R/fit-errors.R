# Standard errors of one term of a linear model, for several responses. `samples` has, for each
# sample, its `influence` on the term, its `weights`, its row of the design's orthonormal `basis`,
# its `errors` (the model's residuals) and their known `variance`; and its `patients`, or NULL.

# A test must hold under each of these. The sandwich fails for a lone sample, and for a small group
# that happens to have no carrier. With the other as its floor, such a group differs only if three
# carriers were expected, which is a chance of 5%.
standard_errors <- function(samples, df_of_variance) {
  robust <- robust_error(samples)
  floor <- exchangeable_error(samples, df_of_variance)
  if (robust$is_whole) floor$error <- floor$error * sqrt(3) / stats::qnorm(0.975)
  if (robust$df == 0) {
    return(list(floor))
  }
  c(list(robust, floor), if (!robust$is_whole) list(patient_error(samples, robust$free)))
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
    is_whole = length(used) == sum(matters), free = replace(0 * part, used, free[used])
  )
}

# A patient who is a group alone is taken to vary as the other patients' means do, however many
# samples there are of that patient. `free` is 1 less each other patient's leverage.
patient_error <- function(samples, free) {
  weights <- drop(by_patient(samples$weights, samples$patients))
  means <- by_patient(samples$errors * samples$weights, samples$patients) / weights
  weights <- pmin(weights, 1) * (free > 0)
  spread <- drop(weights %*% means^2) / sum(weights * free)
  influence <- by_patient(samples$influence, samples$patients)
  list(error = sqrt(spread * sum(influence^2)), df = sum(free))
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
