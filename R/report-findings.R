# One answer for each sample and process, with what each type of mutation shows of it.

process_labels <- c(
  hrd = "Homologous recombination deficiency", mmr = "Mismatch repair deficiency",
  pole = "POLE proofreading deficiency", apobec = "APOBEC activity", tobacco = "Tobacco exposure",
  uv = "Ultraviolet exposure", pold1 = "POLD1 proofreading deficiency", mutyh = "MUTYH deficiency",
  nthl1 = "NTHL1 deficiency", platinum = "Platinum treatment",
  temozolomide = "Temozolomide treatment", thiopurine = "Thiopurine treatment",
  melphalan = "Melphalan treatment", duocarmycin = "Duocarmycin treatment",
  aristolochic_acid = "Aristolochic acid exposure", aflatoxin = "Aflatoxin exposure",
  colibactin = "Colibactin exposure", haloalkane = "Haloalkane exposure",
  chewed_tobacco = "Chewed tobacco exposure", aid = "AID activity",
  polymerase_eta = "Polymerase eta activity", top2a = "TOP2A mutation",
  oxidative_damage = "Oxidative damage", clock = "Clock-like ageing", formalin = "Formalin damage",
  artefact = "Sequencing artefacts", unknown = "No known process"
)

# Every conclusion speaks of the repair defects. The standing questions always get a line.
repair_questions <- c("hrd", "mmr", "pole")
standing_questions <- c(repair_questions, "apobec", "tobacco", "uv")

# A user's own process goes by its name. `inside` is for the middle of a sentence.
label_processes <- function(processes, inside = FALSE) {
  labels <- unname(process_labels[processes])
  if (inside) labels <- sub("^([A-Z])(?=[a-z])", "\\L\\1", labels, perl = TRUE)
  ifelse(is.na(labels), processes, labels)
}

is_question <- function(process) {
  process != "clock" & !is_damage(process)
}

is_separate <- function(fits) {
  vapply(fits, function(fit) is.null(fit[["joint"]]), NA)
}

# Less than half a mutation comes from the prior, and is not evidence.
is_seen <- function(count) {
  !is.na(count) & round(count) > 0
}

# A process is `disputed` if it is unlikely and yet some type shows it, and `open` if there is any
# sign of it.
report_answers <- function(parts) {
  answers <- joined_findings(lapply(parts, `[[`, "findings"), parts[[1]]$fit$catalog)
  is_shown <- Reduce(`|`, lapply(parts, function(part) {
    cells_of(part$findings$call, answers) %in% "present"
  }))
  answers$disputed <- is_shown & answers$call != "present" & !is_likely(answers)
  answers$open <- is_shown | is_likely(answers)
  answers[order(match(answers$process, names(process_labels))), ]
}

# What one type shows of the process in each row of `answers`. `count` is NA without a signature.
type_evidence <- function(part, answers) {
  fields <- c(
    count = "count", share = "share", call = "call", lower = "lower", upper = "upper",
    limit = "detection_limit"
  )
  list2DF(lapply(fields, function(field) cells_of(part$findings[[field]], answers)))
}

type_nouns <- function(parts) {
  vapply(parts, `[[`, "", "noun", USE.NAMES = FALSE)
}
