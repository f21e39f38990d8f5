# The main job: from a tumour's VCF to its mutational processes, with a plot in the working folder.
library(sigsift)

catalogs <- build_catalog(
  sigsift_example("myeloma.vcf.gz"), sigsift_example("genome.fa.gz"), c("SBS96", "DBS78", "ID83")
)
fit <- fit_signatures(catalogs, tissue = "myeloma")
print(fit)
ggplot2::ggsave("sigsift-example.png", autoplot(fit), width = 7, height = 3, dpi = 120)
message("Saved sigsift-example.png")
