catalogs <- two_types()
joint <- fit_signatures(catalogs, tissue = "breast")

test_that("page one answers a question with what each type shows", {
  page <- report_of(joint, samples = "brca", specimen = list(Patient = awkward_names[1], Age = NA))
  expect_match(conclusion_of(page), "show homologous recombination deficiency\\..*against mismatch")
  line <- question_of(page, "Homologous recombination deficiency")
  expect_match(line[1], "^present")
  for (type in 1:2) {
    hrd <- function(scale) exposures(joint[[type]], scale, "process")["hrd", "brca"]
    shown <- paste0(format_percent(hrd("share")), ".*", format_count(hrd("count")))
    expect_match(line[type + 1], shown)
  }
  deletions <- sum(as.matrix(catalogs$ID83)[grep("Del:M", channel_names("ID83")), "brca"])
  expect_match(line[3], paste(deletions, "with microhomology"))
  expect_equal(fact_of(page, "Patient"), awkward_names[1])
  expect_length(fact_of(page, "Age"), 0)
  expect_match(texts(page, "//div[@class='front']"), "research use only")
  expect_no_match(texts(page, "//div[@class='absent']"), "recombination")
})

test_that("a few mutations give no negative result", {
  few <- withr::with_seed(1, downsample_catalog(catalogs$SBS96[, "quiet", drop = FALSE], 4))
  page <- report_of(few, megabases = 1.5, tissue = "breast")
  expect_match(conclusion_of(page), "^\\s*The sample has only 4 mutations")
  expect_no_match(conclusion_of(page), "against homologous|was found")
  expect_match(question_of(page, "Homologous recombination deficiency")[1], "^uncertain")
  expect_match(fact_of(page, "Burden"), "2.7 per megabase")

  parts <- list(report_part(fit_signatures(catalogs$SBS96), "quiet", 1))
  answers <- subset(report_answers(parts), process == "hrd")
  answers[c("call", "probability", "open")] <- list("uncertain", 0.15, TRUE)
  expect_match(conclusion(parts, answers), "neither show nor rule out homologous")
})

test_that("separate fits that disagree leave the question open", {
  indels <- catalogs$ID83[, "brca", drop = FALSE]
  colnames(indels) <- "quiet"
  fits <- list(fit_signatures(indels), fit_signatures(catalogs$SBS96[, 1, drop = FALSE]))
  expect_equal(subset(processes(fits[[2]]), process == "hrd")$call, "absent")
  page <- report_of(fits)
  expect_match(question_of(page, "Homologous recombination deficiency")[1], "^uncertain.*disagree")
  expect_match(conclusion_of(page), "signs of homologous recombination deficiency, but")
  expect_match(notes_of(page), "fitted separately", all = FALSE)
})

test_that("catalogs of different origins are fitted separately", {
  file <- withr::local_tempfile(fileext = ".html")
  unlike <- Map(as_catalog, catalogs, c("GRCh38", "GRCh37"))
  expect_true(all(is_separate(signature_report(unlike, file, samples = 1))))
})

test_that("a signature that the joint fit outweighs does not contradict the answer", {
  answers <- data.frame(sample = "brca", process = "hrd", call = "absent", open = FALSE)
  part <- report_part(joint$ID83, "brca", 1)
  expect_match(evidence_cells(part, answers), "in ID6 but outweighed")
  calls <- with_causes_checked(part$calls, part$fit, answers)
  expect_equal(calls$signature[grepl("not established", calls$cause)], "ID6")
})

test_that("formalin, germline leakage and a missing signature are stated", {
  reference <- add_formalin(cosmic_signatures())
  counts <- withr::with_seed(1, simulate_catalog(reference, cbind(
    fixed = c(SBS1 = 0.1, SBS5 = 0.4, Formalin = 0.5), leaky = c(0.25, 0.75, 0)
  ), mutations = c(6000, 60000)))
  fit <- fit_signatures(counts, tissue = "breast")
  fixed <- report_of(fit, samples = "fixed")
  expect_match(conclusion_of(fixed), "^About \\d+% of the substitutions come from formalin damage")
  expect_match(fact_of(fixed, "Formalin"), "^Present")
  expect_match(fact_of(fixed, "Germline leakage"), "^No sign")
  leaky <- report_of(fit, samples = "leaky")
  expect_match(fact_of(leaky, "Germline leakage"), "^Possible")
  expect_match(conclusion_of(leaky), "Germline variants")

  narrow <- report_of(myelomas(), signatures = signature_set("myeloma"))
  expect_match(fact_of(narrow, "Formalin"), "^Not tested")
  expect_match(texts(narrow, "//p[@class='note']"), "Not tested.*homologous", all = FALSE)
  expect_no_match(conclusion_of(narrow), "against")
})

test_that("a cohort opens with its processes by sample", {
  page <- report_of(joint)
  expect_equal(texts(page, "//h2")[1:2], c("Cohort", "Processes by sample"))
  expect_match(conclusion_of(page), "homologous recombination deficiency in 1")
  cells <- function(column) texts(page, sprintf("//div[@class='grid-of-calls']//td[%d]", column))
  share <- exposures(joint, "share", "process")["hrd", "brca"]
  expect_equal(cells(1), c("brca", "quiet"))
  expect_equal(cells(3), c(format_percent(share), "\u2013"))
})

test_that("variants are fitted jointly, also with a prior or arguments by type", {
  file <- withr::local_tempfile(fileext = ".html")
  report <- function(...) {
    suppressMessages(signature_report(
      sigsift_example("lung.vcf.gz"), file, sigsift_example("genome.fa.gz"), ...,
      genes = sigsift_example("genes.bed")
    ))
  }
  fit <- report(prior = cohort_prior(fit_signatures(catalogs$SBS96)))
  expect_s3_class(fit, "sigsift_joint_fit")
  expect_named(fit, c("SBS96", "DBS78", "ID83"))
  expect_equal(fit$ID83$settings$prior$samples, 2)
  header <- grep("^#CHROM", readLines(sigsift_example("lung.vcf.gz")), value = TRUE)
  skip_if_not_installed("xml2")
  names <- vapply(c("Name in the VCF", "Matched normal"), fact_of, "", page = xml2::read_html(file))
  expect_setequal(names, strsplit(header, "\t")[[1]][10:11])
  expect_match(names[[2]], "normal", ignore.case = TRUE)

  expect_equal(report(keep = list(SBS96 = "SBS9"))$SBS96$settings$keep, "SBS9")
  expect_named(report(keep = "SBS9"), "SBS96")
})

test_that("a reference without repair defects gives no all-clear, and a later type no report", {
  page <- report_of(catalogs$SBS96[, "brca", drop = FALSE], signatures = signature_set("myeloma"))
  expect_no_match(conclusion_of(page), "No repair defect")
  expect_refusal(report_of(joint$ID83), "part of a joint fit")
})
