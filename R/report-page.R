#' Write a report
#'
#' Writes one HTML page that needs no other file, no network and no JavaScript. It is for research
#' use, and says so. Printed, page one has the specimen, a conclusion, a line for each clinical
#' question with its evidence from each type of mutation, and the quality of the sample. The
#' signatures, profiles, rival explanations and strand bias follow, and last the account of the
#' input, the methods and the settings.
#'
#' @section Page one:
#' The answers are those of [processes()]. Deficiencies of homologous recombination, mismatch repair
#' and POLE, APOBEC, tobacco and ultraviolet light always get a line; any other process gets one if
#' there is a sign of it.
#'
#' Germline leakage is flagged where clock-like signatures hold at least 60% of the substitutions,
#' 50 mutations and 8 per megabase, without a deficiency of mismatch repair or proofreading. That is
#' a rule of thumb, which misses slight leakage.
#'
#' @section From variants:
#' Substitutions, doublets and indels are counted and fitted jointly, also with a `prior`, unless
#' `type` says otherwise. If `signatures`, `keep` or `candidates` is not a list by type, the default
#' is SBS96 alone. Strands are tested if `genes` are given, or are bundled for the genome's build.
#'
#' @section Cohorts:
#' A cohort's report opens with its processes by sample. It has a row for each of up to 2,000
#' samples, and a full account of up to 50.
#' Samples with a warning go first. Pick others with `samples`. Of more than 6 samples the accounts
#' are folded, and only those that are open are printed.
#'
#' For a page that you can edit, start from the R Markdown template:
#' `rmarkdown::draft("signatures.Rmd", "signatures", package = "sigsift")`.
#'
#' @section Discoveries:
#' For a discovery the page shows the evidence for the number of signatures, and each new one with
#' its carriers and its decomposition. `...` then takes the arguments of [decompose_signatures()],
#' such as `tissue`, and the value is the decomposition, or `NULL` if no reference is at hand.
#'
#' @param x A fit or a joint fit by any method, or a list of fits of the same samples, one for each
#'   type of mutation. Or a catalog to fit first, or a list of them to fit jointly. Or variants, as
#'   [build_catalog()] takes them, with a `genome`. Or a discovery.
#' @param file Path to write, ending in `.html`. It appears whole or not at all.
#' @inheritParams build_catalog
#' @param ... Named arguments of [build_catalog()], [read_variants()] and [fit_signatures()], for
#'   the steps that `x` still needs, such as `tissue` and `regions`; and the `megabases` of
#'   [as_catalog()].
#' @param specimen A named list or vector of single values, such as `list(Patient = "P17")`. Page
#'   one shows them as they are.
#' @param samples Names or numbers of the samples to report on; `NULL` is all. The others are not
#'   named, but still inform a pooled fit.
#' @param title One string, the page's heading.
#' @param seed A whole number for the bootstrap, which a fit by `"em"` or `"nnls"` gets if it has no
#'   intervals. By default it is drawn, and so follows [set.seed()]. The page states it.
#' @return Invisibly, a list of the fits of all samples, named by type. It is a joint fit if `x`
#'   was one, or was fitted as one.
#' @examples
#' file <- tempfile(fileext = ".html")
#' fits <- signature_report(
#'   sigsift_example("myeloma.vcf.gz"), file,
#'   genome = sigsift_example("genome.fa.gz"), genes = sigsift_example("genes.bed"),
#'   tissue = "myeloma", specimen = list(Patient = "P17", Site = "bone marrow")
#' )
#' fits
#' if (interactive()) browseURL(file)
#' @export
signature_report <- function(x, file, genome = NULL, ..., samples = NULL, specimen = NULL,
                             title = "Mutational signature report", seed = NULL, threads = NULL) {
  call <- environment()
  # A picture's coordinates need a decimal point.
  rlang::local_options(OutDec = ".")
  check_report_file(file, call)
  check_string(title)
  specimen <- checked_specimen(specimen, call)
  if (!is.null(seed)) check_count(seed, -.Machine$integer.max)
  arguments <- Filter(Negate(is.null), list(genome = genome, ...))
  if (inherits(x, "sigsift_discovery")) {
    arguments <- c(arguments, samples = samples, specimen = if (length(specimen) > 0) TRUE)
    return(report_discovery(x, file, arguments, title, call))
  }
  analysis <- report_analysis(x, arguments, seed, resolve_threads(threads), call)
  names <- colnames(analysis$fits[[1]]$exposures)
  analysis$shown <- names[pick(samples, names, "samples")]
  analysis$specimen <- specimen
  page <- report_page(analysis, title, threads)
  write_atomically(file, function(path) writeLines(page, path, useBytes = TRUE), call)
  invisible(analysis$fits)
}

# The ending keeps a report from replacing an input that was given in the wrong place.
check_report_file <- function(file, call) {
  check_string(file, call = call)
  if (!grepl("\\.html?$", file, ignore.case = TRUE)) {
    abort_input("{.arg file} must end in {.val .html}, unlike {some(file)}.", call)
  }
  if (!dir.exists(dirname(file))) abort_input("The folder of {some(file)} does not exist.", call)
}

most_listed_samples <- 2000L
most_detailed_samples <- 50L

report_page <- function(analysis, title, threads) {
  parts <- lapply(in_type_order(analysis$fits), report_part, analysis$shown, threads)
  answers <- report_answers(parts)
  # A further type without any mutation appears only in the account of the input.
  fitted <- parts[seq_along(parts) == 1 | vapply(parts, function(part) any(part$has_mutations), NA)]
  samples <- analysis$shown[order(is.na(sample_flags(fitted)))]
  detailed <- utils::head(samples, most_detailed_samples)
  accounts <- lapply(fitted, sample_accounts, detailed, answers, threads)
  sections <- c(
    if (length(samples) == 1) {
      sample_sections(fitted, accounts, 1)
    } else {
      c(
        stats::setNames(lapply(fitted, cohort_section), type_titles(fitted)),
        list(Samples = samples_section(fitted, samples, detailed, accounts, function(sample) {
          sample_front(parts, answers, sample, analysis)
        }))
      )
    },
    list(
      Input = input_section(parts, analysis), Methods = methods_section(parts),
      `Settings and versions` = settings_section(parts, analysis)
    )
  )
  front <- front_sections(parts, fitted, answers, analysis)
  subject <- if (length(samples) == 1) samples else count_of(length(samples), "sample")
  html_document(title, subject, html_join(
    html_join(lapply(fitted, profile_axis)),
    html("<div class='front'><p class='use'>%s</p>%s</div>", research_use, html_join(
      html("<section><h2>%s</h2>\n%s</section>", names(front), as_markup(unlist(front)))
    )),
    html("<nav>%s</nav>", html_join(
      html("<a href='#section-%s'>%s</a>", seq_along(sections), names(sections))
    )),
    html(
      "<section id='section-%s'><h2>%s</h2>\n%s</section>", seq_along(sections), names(sections),
      as_markup(unlist(sections))
    )
  ))
}

# What the sections need of one fit, for the samples that are shown.
report_part <- function(fit, samples, threads) {
  whole <- fit
  fit <- fit_of_samples(fit, match(samples, colnames(fit$exposures)))
  type <- describe_channels(rownames(fit$catalog))
  part <- list(
    fit = fit, whole = whole, type = type, noun = type_fact(type, "noun"),
    id = substr(rlang::hash(rownames(fit$catalog)), 1, 8), calls = call_rows(fit, threads),
    layout = channel_layout(rownames(fit$catalog)), has_mutations = fit$samples$mutations > 0,
    findings = process_findings(fit, threads, NULL),
    stranded = Find(has_strands, list(fit$uncollapsed, fit$catalog))
  )
  c(part, list(quality = quality_measures(part)))
}

type_titles <- function(parts) {
  sprintf("%ss (%s)", capitalised(type_nouns(parts)), vapply(parts, `[[`, "", "type"))
}
