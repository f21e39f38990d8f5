# Every error is classed. Users' text enters a message as `{.val {x}}`, never pasted into it.
abort_input <- function(message, call = caller_env(), env = parent.frame()) {
  cli::cli_abort(message, class = "sigsift_error", call = call, .envir = env)
}

check_number <- function(x, min = -Inf, max = Inf, whole = FALSE, arg = caller_arg(x),
                         call = caller_env()) {
  is_number <- is.numeric(x) && length(x) == 1L && is.finite(x)
  if (!is_number || any(x < min, x > max, whole & x != round(x))) {
    abort_input(
      "{.arg {arg}} must be one {if (whole) 'whole ' else ''}number from {min} to {max}.", call
    )
  }
  invisible(x)
}

check_count <- function(x, min = 1, max = .Machine$integer.max, arg = caller_arg(x),
                        call = caller_env()) {
  check_number(x, min, max, whole = TRUE, arg = arg, call = call)
}

check_level <- function(x, arg = caller_arg(x), call = caller_env()) {
  check_number(x, 0, 1, arg = arg, call = call)
  if (x %in% 0:1) abort_input("{.arg {arg}} must lie between 0 and 1, such as 0.95.", call)
  invisible(x)
}

check_flag <- function(x, arg = caller_arg(x), call = caller_env()) {
  if (!rlang::is_bool(x)) abort_input("{.arg {arg}} must be TRUE or FALSE.", call)
  invisible(x)
}

check_string <- function(x, arg = caller_arg(x), call = caller_env()) {
  if (!rlang::is_string(x) || !nzchar(x)) abort_input("{.arg {arg}} must be one string.", call)
  invisible(x)
}

check_class <- function(x, class, maker, arg = caller_arg(x), call = caller_env()) {
  if (!inherits(x, class)) {
    if ("fit_signatures" %in% maker) refuse_joint_fit(x, arg, call)
    abort_input("{.arg {arg}} must come from {.or {.fn {maker}}}.", call)
  }
  check_format(x, call)
}

# `x` must name only members of `known`, which are `what` ("signatures", "samples").
check_members <- function(x, known, what, arg = caller_arg(x), call = caller_env()) {
  if (!is.character(x) || anyNA(x)) abort_input("{.arg {arg}} must be names of {what}.", call)
  if (!all(x %in% known)) {
    abort_input(c(
      "{.arg {arg}} names unknown {what}: {some(setdiff(x, known))}.",
      i = "There are {some(known)}."
    ), call)
  }
  invisible(x)
}
