# Makes inst/extdata/signatures/*.rds from CRAN's cosmicsig (1.3.1) and from the training spectra.
# Run it from the package's root, after make-exome.R, with sigsift and cosmicsig installed.
library(sigsift)
source("inst/scripts/training.R")

folder <- file.path("inst", "extdata", "signatures")
versions <- paste0("3.", 0:5)
tables <- c(SBS96 = "SBS96", DBS78 = "DBS78", ID83 = "ID")

release <- function(version, type, build) {
  everything <- getExportedValue("cosmicsig", paste0("COSMIC_v", version))$signature
  profiles <- unclass(everything[[build]][[tables[[type]]]])
  as.matrix(as_signatures(profiles))[channel_names(type), ]
}

on_exome <- function(profiles) {
  opportunities <- readRDS("inst/extdata/genomes/human_exome.rds")
  profiles * sigsift:::opportunity_ratios(opportunities, rownames(profiles), NULL)
}

mean_spectrum <- function(counts) rowMeans(proportions(counts[channel_names("SBS96"), ], 2))

# Myeloid cancers carry little but the mutations that their stem cell gathered with age.
hspc <- local({
  samples <- training_samples()
  myeloid <- samples$sample[samples$tissue %in% "myeloid" & samples$territory == "genome"]
  mean_spectrum(training_matrix("SBS96")[, myeloid])
})

# Fixed samples have C>T damage, and T>C damage in amounts that vary by themselves. The spectra come
# from gene panels of unknown contexts; rescaling them as an exome's fitted held-out spectra worse.
formalin <- local({
  spectrum <- rowSums(training_matrix("formalin"))[channel_names("SBS96")] + 1
  is_c_to_t <- grepl("C>T", names(spectrum), fixed = TRUE)
  cbind(Formalin = spectrum * is_c_to_t, `Formalin-TC` = spectrum * !is_c_to_t)
})

# COSMIC moves a signature between builds by one factor per context. SBS5, with no channel near
# zero, shows those factors.
other_signatures <- function(build) {
  factors <- release("3.1", "SBS96", build)[, "SBS5"] / release("3.1", "SBS96", "GRCh37")[, "SBS5"]
  cbind(
    `SBS-MM1` = release("3.4", "SBS96", build)[, "SBS99"],
    proportions(cbind(`SBS-HSPC` = hspc, formalin) * factors, 2)
  )
}

# Releases repeat most profiles, so each distinct one is stored once.
store <- function(type, build) {
  sets <- sapply(versions, release, type, build, simplify = FALSE)
  if (type == "SBS96") sets$others <- other_signatures(build)
  sets <- lapply(sets, signif, 10)
  keys <- lapply(sets, apply, 2, paste, collapse = " ")
  first <- !duplicated(unlist(keys))
  profiles <- do.call(cbind, sets)[, first]
  colnames(profiles) <- NULL
  columns <- lapply(keys, function(key) setNames(match(key, unlist(keys)[first]), names(key)))
  saveRDS(
    list(profiles = profiles, releases = columns[versions], others = columns$others),
    file.path(folder, paste0(type, "_", build, ".rds")),
    compress = "xz"
  )
  do.call(cbind, rev(sets[c(setdiff(names(sets), versions), versions)]))
}

# One fingerprint for each distinct profile, under its newest name.
fingerprints <- function(type, builds) {
  profiles <- lapply(setNames(nm = builds), store, type = type)
  if (type == "SBS96") {
    # COSMIC v2 is not bundled, but is recognised.
    v2 <- file.path(Sys.getenv("SIGSIFT_DATA"), "cosmic", "SBS_v2_GRCh37.tsv.gz")
    profiles$GRCh37 <- cbind(profiles$GRCh37, as.matrix(read_signatures(v2))[channel_names(type), ])
  }
  if (sigsift:::type_entry(type)$has_exome_table) profiles$exome <- on_exome(profiles$GRCh37)
  prints <- round(sigsift:::fingerprints(proportions(do.call(cbind, profiles), 2)), 3)
  distances <- as.matrix(dist(t(prints)))
  # Some of v2's have hardly changed since, and go by their later names.
  is_v2 <- startsWith(colnames(prints), "Signature_")
  is_same <- distances < 0.02 & upper.tri(distances) | distances < 0.1 & outer(!is_v2, is_v2)
  prints[, colSums(is_same) == 0]
}

builds <- c("GRCh37", "GRCh38", "mm9", "mm10", "rn6")
saveRDS(
  Map(fingerprints, names(tables), list(builds, builds, "GRCh37")),
  file.path(folder, "fingerprints.rds"),
  compress = "xz"
)
