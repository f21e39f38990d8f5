# What a fit's residuals say of its shares. A fit pulls a sample of few mutations toward its prior
# and drops what it cannot be sure of, but over many samples the residuals add up to what it missed.

# For the samples in `columns`:
# * `missed`, samples x `sums`: the shares that the residuals add, by a rule that is linear and so
#   unbiased at any number of mutations;
# * `unexplained`, samples x channels: what no signature accounts for, in units of counting noise;
# * `dispersion`, and the variances `of_sums` and `of_channels` (in total). These have two rows: per
#   1 / mutations, and per unit of dispersion.
read_residuals <- function(problem, sums, columns) {
  mutations <- pmax(problem$mutations[columns], 1)
  weights <- share_weights(mutations)
  shares <- problem$shares[, columns, drop = FALSE]
  # Samples of few mutations say little of the spectrum, and no hypermutator may speak for all.
  part <- proportions(pmin(mutations, effect_options$most_telling_mutations))
  residuals <- problem$residuals[, columns, drop = FALSE]
  # Half of it is fitted, which fills the channels that few mutations leave empty.
  spectrum <- drop(problem$profiles %*% (shares %*% part) + residuals %*% part / 2)
  spectrum <- proportions(pmax(spectrum, 0) + 1e-3 / length(spectrum))

  # A ridge spares the noise of telling a sum from signatures that are too rare to bias it: a fit is
  # taken to miss a signature by up to about its mean share. Two samples get no ridge on the common
  # signatures, since they have no spread that would show the error which it leaves.
  least <- effect_options$least_default_share
  reach <- pmax(drop(shares %*% proportions(weights)), least * (colSums(sums) > 0))
  used <- reach > 0
  profiles <- problem$profiles[, used, drop = FALSE] / sqrt(spectrum)
  noise_of_difference <- 4 * sum(weights^2 / mutations) / sum(weights)^2
  strength <- 1 - (reach[used] > least) * 2 / length(columns)
  ridge <- diag(strength * noise_of_difference / reach[used]^2 + 1e-9, sum(used))
  rule <- chol2inv(chol(crossprod(profiles) + ridge)) %*% t(profiles)
  # But each sum's rule gives back the whole of a change in that sum.
  members <- sums[, used, drop = FALSE]
  change <- profiles %*% as_shares(t(members) * reach[used])
  members <- members / rowSums(members %*% rule * t(change))
  sum_rule <- members %*% rule

  residuals <- residuals / sqrt(spectrum)
  missed <- rule %*% residuals
  unexplained <- residuals - profiles %*% missed
  room <- pmax(1 - rowSums(profiles * t(rule)), 1e-6)
  of_channels <- c(max(sum(room), 1), sum(room * spectrum))
  # The shares add up to one, so what all channels have in common is no noise.
  centred <- (sum_rule - outer(drop(sum_rule %*% sqrt(spectrum)), sqrt(spectrum)))^2
  list(
    missed = t(members %*% missed), unexplained = t(unexplained),
    dispersion = residual_dispersion(unexplained, mutations, part, of_channels),
    of_sums = rbind(rowSums(centred), drop(centred %*% spectrum)), of_channels = of_channels
  )
}

# By moments. Misfit that all samples share cancels in a comparison, and is no noise to it.
residual_dispersion <- function(unexplained, mutations, part, of_channels) {
  deviations <- unexplained - drop(unexplained %*% part)
  of_deviations <- function(variance) (1 - 2 * part) * variance + sum(part^2 * variance)
  excess <- colSums(deviations^2) - of_channels[1] * of_deviations(1 / mutations)
  per_dispersion <- of_channels[2] * of_deviations(rep(1, length(part)))
  max(sum(part^2 * excess) / sum(part^2 * per_dispersion), 0)
}
