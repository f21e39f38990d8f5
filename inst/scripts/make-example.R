# Simulates inst/extdata/example: a genome, its genes, three tumour-normal VCFs, a joint one, and a
# cohort's MAF with its sample sheet.
# Usage, from the package root, with sigsift and Biostrings: Rscript inst/scripts/make-example.R
library(sigsift)
set.seed(2021)
target <- "inst/extdata/example"
bases <- c("A", "C", "G", "T")
complement <- function(x) chartr("ACGT", "TGCA", x)

mutations <- c(lung = 4000, breast = 2500, myeloma = 3000)
shares <- list(
  lung = c(SBS1 = 0.05, SBS4 = 0.65, SBS5 = 0.30),
  breast = c(SBS1 = 0.10, SBS2 = 0.25, SBS5 = 0.45, SBS13 = 0.20),
  myeloma = c(SBS1 = 0.05, SBS2 = 0.05, SBS5 = 0.45, SBS9 = 0.15, SBS99 = 0.30)
)
# How much likelier a mutation is on the transcribed strand than on the other.
strand_ratios <- c(SBS4 = 2, SBS99 = 2)

contig_lengths <- c(chr1 = 350000, chr2 = 250000)
genome <- sample(bases, sum(contig_lengths), replace = TRUE, prob = c(0.28, 0.22, 0.22, 0.28))
chrom <- rep(names(contig_lengths), contig_lengths)
position <- sequence(contig_lengths)

# A gene of 15,000 bases in every 25,000.
gene_starts <- seq(5001, length(genome), by = 25000)
gene_strands <- sample(c("+", "-"), length(gene_starts), replace = TRUE)
gene_strand <- rep("", length(genome))
gene_strand[outer(0:14999, gene_starts, "+")] <- rep(gene_strands, each = 15000)

sites <- which(position > 20 & position < contig_lengths[chrom] - 20)
purine <- genome[sites] %in% c("A", "G")
around <- function(...) do.call(paste0, lapply(c(...), function(step) genome[sites + step]))
context <- ifelse(purine, complement(around(1, 0, -1)), around(-1, 0, 1))
in_gene <- gene_strand[sites] != ""
transcribed <- in_gene & (gene_strand[sites] == "+") == purine
by_context <- split(seq_along(sites), context)
by_pair <- split(seq_along(sites), around(0, 1))

# Mutations keep their distance, so that each is counted as the type that it was drawn as.
taken <- logical(length(genome))
free_site <- function(candidates, ratio = 1) {
  repeat {
    index <- candidates[sample.int(length(candidates), 1)]
    weight <- if (!in_gene[index]) (ratio + 1) / 2 else if (transcribed[index]) ratio else 1
    if (!any(taken[sites[index] + (-2:3)]) && runif(1) < weight / ratio) break
  }
  taken[sites[index] + 0:1] <<- TRUE
  index
}

record <- function(index, alt, width = 1, filter = "PASS") {
  site <- sites[index]
  ref <- paste(genome[site + seq_len(width) - 1], collapse = "")
  list(site = site, ref = ref, alt = alt, filter = filter)
}

draw_single <- function(signature, profiles, filter = "PASS") {
  channel <- sample(rownames(profiles), 1, prob = profiles[, signature])
  ratio <- if (signature %in% names(strand_ratios)) strand_ratios[[signature]] else 1
  index <- free_site(by_context[[gsub("\\[|>.\\]", "", channel)]], ratio)
  alt <- substr(channel, 5, 5)
  record(index, if (purine[index]) complement(alt) else alt, filter = filter)
}

draw_doublet <- function(profile) {
  channel <- sample(names(profile), 1, prob = profile)
  record(free_site(by_pair[[substr(channel, 1, 2)]]), substr(channel, 4, 5), 2)
}

# Every deletion and duplication of up to six bases at some of the sites, by its channel.
indel_pool <- local({
  pool <- expand.grid(index = sample(length(sites), 1e5), size = 1:6, deleted = c(TRUE, FALSE))
  site <- sites[pool$index]
  longer <- substring(paste(genome, collapse = ""), site, site + pool$size)
  pool$ref <- ifelse(pool$deleted, longer, genome[site])
  pool$alt <- ifelse(pool$deleted, genome[site], longer)
  contigs <- Biostrings::DNAStringSet(c(tapply(genome, chrom, paste, collapse = "")))
  variants <- data.frame(sample = "pool", chrom = chrom[site], pos = position[site], pool[4:5])
  split(pool, sigsift:::variant_channels(variants, contigs, "ID83"))
})

draw_indel <- function(profile) {
  repeat {
    options <- indel_pool[[sample(names(indel_pool), 1, prob = profile[names(indel_pool)])]]
    chosen <- options[sample.int(nrow(options), 1), ]
    if (!any(taken[sites[chosen$index] + (-2:9)])) break
  }
  taken[sites[chosen$index] + 0:7] <<- TRUE
  record(chosen$index, chosen$alt, nchar(chosen$ref))
}

write_gzip <- function(lines, name) {
  connection <- gzfile(file.path(target, name), "wb", compression = 9)
  on.exit(close(connection))
  writeLines(lines, connection)
}

vcf_start <- c(
  "##fileformat=VCFv4.2",
  "##source=Simulated for the examples of sigsift; not a real tumour",
  sprintf("##contig=<ID=%s,length=%d>", names(contig_lengths), contig_lengths),
  "##FILTER=<ID=weak_evidence,Description=\"Too few reads\">",
  "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype\">"
)

vcf_records <- function(calls, ...) {
  site <- calls$site
  paste(
    chrom[site], position[site], ".", calls$ref, calls$alt, ".", calls$filter, ".", ..., sep = "\t"
  )
}

singles <- as.matrix(cosmic_signatures("SBS"))
doublets <- as.matrix(cosmic_signatures("DBS"))
doublet_signatures <- c(lung = "DBS2", breast = "DBS11", myeloma = "DBS4")
indels <- as.matrix(cosmic_signatures("ID"))
indel_signatures <- c(lung = "ID3", breast = "ID1", myeloma = "ID5")

for (tumour in names(shares)) {
  taken[] <- FALSE
  causes <- rep(names(shares[[tumour]]), round(mutations[[tumour]] * shares[[tumour]]))
  calls <- data.table::rbindlist(c(
    lapply(causes, draw_single, singles),
    lapply(rep("SBS45", 60), draw_single, singles, "weak_evidence"),
    replicate(80, draw_doublet(doublets[, doublet_signatures[[tumour]]]), simplify = FALSE),
    replicate(150, draw_indel(indels[, indel_signatures[[tumour]]]), simplify = FALSE)
  ))
  calls <- as.data.frame(calls)[order(calls$site), ]
  write_gzip(c(
    vcf_start,
    "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tNORMAL\tTUMOR",
    vcf_records(calls, "GT", "0/0", "0/1")
  ), file.path("vcf", paste0(tumour, ".vcf.gz")))
}

# A myeloma at diagnosis and at relapse. Each clone has an allele fraction in each of the two.
clones <- list(
  list(size = 5000, vaf = c(0.45, 0.4), shares = c(SBS1 = 0.06, SBS5 = 0.69, SBS9 = 0.25)),
  list(size = 500, vaf = c(0.15, 0), shares = c(SBS1 = 0.1, SBS5 = 0.9)),
  list(size = 250, vaf = c(0, 0.14), shares = c(SBS1 = 0.05, SBS5 = 0.65, SBS99 = 0.3))
)
taken[] <- FALSE
calls <- do.call(rbind, lapply(clones, function(clone) {
  causes <- rep(names(clone$shares), round(clone$size * clone$shares))
  drawn <- as.data.frame(data.table::rbindlist(lapply(causes, draw_single, singles)))
  column <- function(genotype, vaf) {
    depth <- rpois(nrow(drawn), 80)
    reads <- rbinom(nrow(drawn), depth, vaf)
    sprintf("%s:%d,%d", genotype, depth - reads, reads)
  }
  columns <- Map(column, c("0/0", "0/1", "0/1"), c(0, clone$vaf))
  cbind(drawn, columns = do.call(paste, c(unname(columns), sep = "\t")))
}))
calls <- calls[order(calls$site), ]
write_gzip(c(
  vcf_start,
  "##FORMAT=<ID=AD,Number=R,Type=Integer,Description=\"Reads of REF and ALT\">",
  "##normal_sample=blood", "##tumor_sample=diagnosis", "##tumor_sample=relapse",
  "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tblood\tdiagnosis\trelapse",
  vcf_records(calls, "GT:AD", calls$columns)
), "relapse.vcf.gz")

# A cohort with the burdens of exomes. The clock ticks with age, smokers' lungs have SBS4, APOBEC
# comes and goes, and some colons have lost mismatch repair.
sheet <- data.frame(
  sample = sprintf("T%02d", 1:90), tissue = rep(c("breast", "colorectal", "lung"), each = 30),
  age = round(runif(90, 35, 85)), smoker = sample(c("no", "yes"), 90, replace = TRUE)
)
calls <- do.call(rbind, lapply(split(sheet, sheet$sample), function(tumour) {
  taken[] <<- FALSE
  is_colon <- tumour$tissue == "colorectal"
  apobec <- !is_colon && runif(1) < 0.4
  unstable <- is_colon && runif(1) < 0.15
  expected <- c(
    SBS1 = tumour$age * (if (is_colon) 0.6 else 0.2), SBS5 = tumour$age * 0.6,
    c(SBS2 = 25, SBS13 = 20) * apobec * rlnorm(1, 0, 0.6), c(SBS15 = 150, SBS44 = 400) * unstable,
    SBS4 = 130 * (tumour$tissue == "lung" && tumour$smoker == "yes")
  )
  causes <- rep(names(expected), rpois(length(expected), expected * rlnorm(1, 0, 0.25)))
  drawn <- as.data.frame(data.table::rbindlist(lapply(causes, draw_single, singles)))
  cbind(sample = tumour$sample, drawn[order(drawn$site), ])
}))
write_gzip(c(
  "#Simulated for the examples of sigsift; not real tumours",
  "Chromosome\tStart_Position\tReference_Allele\tTumor_Seq_Allele2\tTumor_Sample_Barcode",
  paste(chrom[calls$site], position[calls$site], calls$ref, calls$alt, calls$sample, sep = "\t")
), "cohort.maf.gz")
write.csv(sheet, file.path(target, "cohort.csv"), quote = FALSE, row.names = FALSE)

write_gzip(unlist(lapply(names(contig_lengths), function(name) {
  starts <- seq(1, contig_lengths[[name]], by = 1000)
  letters <- paste(genome[chrom == name], collapse = "")
  c(paste0(">", name, " simulated"), substring(letters, starts, starts + 999))
})), "genome.fa.gz")

writeLines(c("# Simulated genes", sprintf(
  "%s\t%d\t%d\tgene%d\t0\t%s", chrom[gene_starts], position[gene_starts] - 1L,
  position[gene_starts] + 14999L, seq_along(gene_starts), gene_strands
)), file.path(target, "genes.bed"))

truth <- data.frame(
  sample = rep(names(shares), lengths(shares)), signature = unlist(lapply(shares, names)),
  share = unlist(shares)
)
write.table(truth, file.path(target, "truth.tsv"), sep = "\t", quote = FALSE, row.names = FALSE)
