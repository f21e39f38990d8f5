# Whether each sample carries each row of exposures(fit, by = by), as a logical matrix. That is the
# call "present" where the fit has calls, and else an exposure above zero.
is_carried <- function(fit, by = "signature") {
  carried <- exposures(fit, by = by) > 0
  if (!holds_calls(fit, by)) {
    return(carried)
  }
  if (by == "signature") {
    carried[] <- is_called_present(first_type(fit))
  } else {
    calls <- processes(fit)
    calls <- calls[calls$process %in% rownames(carried), ]
    carried[cbind(calls$process, calls$sample)] <- calls$call == "present"
  }
  carried
}

# Whether presence() or processes() can answer without a bootstrap or a second fit.
holds_calls <- function(fit, by = "signature") {
  fit <- first_type(fit)
  evidence <- fit[["posterior"]] %||% fit[["intervals"]]
  !is.null(if (by == "process") evidence[["sums"]] else evidence)
}

is_called_present <- function(fit) {
  present <-
    if (is.null(fit$posterior)) fit$intervals$lower > 0 else posterior_calls(fit$posterior)$present
  present %in% TRUE
}
