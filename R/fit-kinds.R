# A prior is a mixture of kinds of tumour. The atlas, and what is learned from a cohort, are both a
# list of:
# * `form`: for each kind, by name, which version of the signatures' profiles it uses.
# * `learned`: whether each kind has been learned. If not, a cohort makes new kinds from it.
# * `weights`: kinds x strata, such as tissues. The first row is the core's own kind, "unlearned".
# * `types`: for each type of mutation, the `kind_tables` and the `forms` by name. A table has a
#   column per kind, in which NA stands for the unlearned kind's value. A form has any of `bias`, a
#   factor for each channel; `atlas` and `cohort`, the `factors` by which the atlas and a cohort
#   adjust the profiles of some `signatures`; and `directions`, in which single samples vary.
# Channels are in the core's order. See src/bayes/prior.h for what the fields mean.
signature_tables <- c("prevalence", "chance", "centre", "variance")
kind_tables <- c(signature_tables, "log_dispersion", "log_burden")

no_kinds <- function(problems) {
  list(
    form = character(), learned = logical(),
    weights = matrix(1, dimnames = list("unlearned", "unknown")),
    types = lapply(stats::setNames(problems, type_names(problems)), function(problem) {
      unknown_type(ncol(problem$signatures), character())
    })
  )
}

unknown_type <- function(signatures, kinds) {
  tables <- lapply(stats::setNames(nm = kind_tables), function(name) {
    rows <- if (name %in% signature_tables) signatures else 2L
    matrix(NA_real_, rows, length(kinds), dimnames = list(NULL, kinds))
  })
  c(tables, list(forms = list()))
}

type_names <- function(problems) {
  vapply(problems, function(problem) describe_channels(rownames(problem$signatures)), "")
}

# Those of the `wanted` types that `kinds` has. The first type's burden is per megabase and the
# others' is relative to the first, so all burdens are restated if another type comes first.
select_types <- function(kinds, wanted) {
  types <- kinds$types[intersect(wanted, names(kinds$types))]
  first <- names(kinds$types)[1]
  if (length(types) > 0 && names(types)[1] != first) {
    level <- kinds$types[[first]]$log_burden
    ratio <- types[[1]]$log_burden
    types[] <- lapply(names(types), function(name) {
      own <- if (name == first) 0 else types[[name]]$log_burden
      burden <- if (name == names(types)[1]) level + own else own + c(-1, 1) * ratio
      replace(types[[name]], "log_burden", list(burden))
    })
  }
  kinds$types <- types
  kinds
}

# A cohort's kinds and forms take the place of those with their names.
with_cohort_kinds <- function(kinds, cohort) {
  cohort <- select_types(cohort, names(kinds$types))
  form <- replace(kinds$form, names(cohort$form), cohort$form)
  kinds$types <- Map(function(base, own) {
    type <- unknown_type(nrow(base$chance), names(form))
    for (name in kind_tables) {
      type[[name]][, colnames(base[[name]])] <- base[[name]]
      if (!is.null(own)) type[[name]][, colnames(own[[name]])] <- own[[name]]
    }
    type$forms <- replace(base$forms, names(own$forms), own$forms)
    type
  }, kinds$types, cohort$types[names(kinds$types)])
  weights <- cohort$weights[match(c("unlearned", names(form)), rownames(cohort$weights)), ,
    drop = FALSE
  ]
  list(
    form = form, learned = rep(TRUE, length(form)), types = kinds$types,
    weights = `rownames<-`(replace(weights, is.na(weights), 0), c("unlearned", names(form)))
  )
}

kinds_for_core <- function(kinds) {
  forms <- unique(kinds$form)
  parts <- c("bias", "atlas", "cohort", "directions")
  kinds$types <- lapply(kinds$types, function(type) {
    type$forms <- lapply(forms, function(name) {
      stats::setNames(lapply(parts, function(part) type$forms[[name]][[part]]), parts)
    })
    type
  })
  kinds$form <- match(kinds$form, forms)
  kinds
}

# What the core learned from a `cohort` (see src/r_prior.cpp), starting from `kinds`, as kinds.
kinds_from_core <- function(cohort, kinds) {
  parent <- c("cohort", names(kinds$form))[cohort$parent + 1L]
  is_new <- cohort$place != cohort$parent
  names <- ifelse(is_new, paste(parent, stats::ave(cohort$parent, parent, FUN = seq_along)), parent)
  form <- c("cohort", kinds$form)[cohort$parent + 1L]
  types <- Map(function(type, base) {
    type[kind_tables] <- lapply(type[kind_tables], `colnames<-`, names)
    form_names <- unique(form[order(cohort$form)])
    type$forms <- stats::setNames(nm = form_names, Map(function(learned, name) {
      if (ncol(learned$directions) == 0) learned$directions <- NULL
      c(base$forms[[name]][intersect(c("bias", "atlas"), names(base$forms[[name]]))], learned)
    }, type$forms, form_names))
    type
  }, cohort$types, kinds$types)
  dimnames(cohort$weights) <-
    list(c(rownames(kinds$weights), names[is_new]), colnames(kinds$weights))
  list(
    form = stats::setNames(form, names), learned = rep(TRUE, length(form)),
    weights = cohort$weights, types = stats::setNames(types, names(kinds$types))
  )
}
