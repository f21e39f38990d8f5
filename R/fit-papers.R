# The methods of the papers: mmsig's "em" and CaMuS's "nnls".

fit_em <- function(problem, settings, run) {
  fit_em_cpp(core_problem(problem, settings), run)
}

resample_em <- function(problem, settings, plan, run) {
  resample_em_cpp(core_problem(problem, settings), plan, run)
}

fit_nnls <- function(problem, settings, run) {
  fit_nnls_cpp(core_problem(problem, settings), run)
}

resample_nnls <- function(problem, settings, plan, run) {
  resample_nnls_cpp(core_problem(problem, settings), plan, run)
}

core_problem <- function(problem, settings) {
  list(
    catalog = in_core_order(problem$catalog),
    signatures = in_core_order(problem$signatures),
    keep = problem$keep, candidates = problem$candidates,
    prune = settings$prune, min_share = settings$min_share
  )
}
