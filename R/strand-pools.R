# A pool is a set of channels or classes whose mutations are added up for one test of strand bias.

# The built-in pools, under the names that their signatures have in the paper.
published_pools <- function() {
  known <- known_signatures()
  known <- known[rev(which(!is.na(known$transcribed_pool))), ]
  stats::setNames(strsplit(known$transcribed_pool, " ", fixed = TRUE), known$known_as)
}

# The name of the built-in pool of each bundled signature, or NA.
published_pool_of <- function(known_as) {
  names <- names(published_pools())
  names[match(current_names(known_as), current_names(names))]
}

# For each SBS96 profile its built-in pool, or else the fewest channels that hold half of it.
signature_pools <- function(profiles, known_as) {
  published <- published_pools()[published_pool_of(known_as)]
  pools <- lapply(seq_len(ncol(profiles)), function(j) {
    shares <- sort(profiles[channel_sets$SBS96, j], decreasing = TRUE)
    published[[j]] %||% names(shares)[seq_len(sum(cumsum(shares) < 0.5) + 1L)]
  })
  stats::setNames(pools, colnames(profiles))
}

# The user's pools, the built-in ones, and those of `signatures`. A name means what the user gave.
strand_pools <- function(channels, pools, signatures, build, call) {
  if (!is.null(pools) && !(is.list(pools) && rlang::is_dictionaryish(pools))) {
    abort_input("{.arg pools} must be a list with a different name for each pool.", call)
  }
  others <- if (length(channels) > 6L) published_pools() else list()
  if (is.character(signatures)) {
    cosmic <- cosmic_signatures(build = if (build %in% cosmic_builds) build else "GRCh37")
    wanted <- setdiff(signatures, names(others))
    check_members(wanted, colnames(cosmic), "COSMIC signatures", "signatures", call)
    others[wanted] <- signature_pools(cosmic[, wanted, drop = FALSE], wanted)
  } else if (!is.null(signatures)) {
    signatures <- checked_signatures(signatures, "`signatures`", call)
    if (!type_of(signatures) %in% "SBS96") {
      abort_input("{.arg signatures} must have the channels of SBS96.", call)
    }
    others[colnames(signatures)] <- signature_pools(signatures, recognise_signatures(signatures))
  }
  pools <- c(pools, others[setdiff(names(others), names(pools))])
  for (pool in pools) {
    check_members(pool, union(channel_sets$SBS6, channels), "channels", "pools", call)
  }
  pools
}

# The expected strand by pool: the user's, or the transcribed one for a built-in pool's channels.
expected_strands <- function(expected, pools, call) {
  if (!is.null(expected)) {
    check_members(expected, c("transcribed", "untranscribed"), "strands", call = call)
    check_members(rlang::names2(expected), names(pools), "pools", "expected", call)
  }
  published <- names(pools)[pools %in% published_pools()]
  c(expected, stats::setNames(rep("transcribed", length(published)), published))
}
