# What a joint fit does where a fit is expected.

refuse_joint_fit <- function(x, arg, call) {
  if (inherits(x, "sigsift_joint_fit")) {
    abort_input(c(
      "{.arg {arg}} is a joint fit, and this takes the fit of one type.",
      i = "Pick a type with {.or {.code {paste0('$', names(x))}}}."
    ), call)
  }
}

#' @export
fitted.sigsift_joint_fit <- function(object, ...) {
  refuse_joint_fit(object, "object", environment())
}

#' @export
residuals.sigsift_joint_fit <- fitted.sigsift_joint_fit

#' @export
signatures.sigsift_joint_fit <- function(x, ...) { # nolint: object_name_linter.
  refuse_joint_fit(x, "x", environment())
}
