# The atlas's tissues, each with its other names: TCGA's and PCAWG's codes, OncoTree's commoner
# ones, and everyday words. Cancers that the atlas has no tissue for are listed under "unknown".
tissue_synonyms <- c(
  biliary = "chol biliary-adenoca ihch ehch gbc gbad biliary-tract bile-duct gallbladder
    cholangiocarcinoma",
  bladder = "blca bladder-tcc utuc urothelial urinary-tract transitional-cell-carcinoma",
  brain = "gbm lgg gb astr odg mbl past difg cns cns-gbm cns-lgg cns-medullo cns-oligo
    cns-piloastro cns-glioma-nos glioma glioblastoma astrocytoma oligodendroglioma medulloblastoma",
  breast = "brca idc ilc dcis breast-adenoca breast-dcis breast-lobularca",
  cervix = "cesc ecad cervix-adenoca cervix-scc cervical",
  colorectal = "coad read coadread crc colorect-adenoca colon rectum rectal bowel large-intestine",
  head_neck = "hnsc hnscc ocsc ophsc lxsc head-scc head-and-neck oral larynx oropharynx",
  kidney = "kirc kirp kich rcc ccrcc prcc chrcc kidney-rcc kidney-chrcc renal renal-cell",
  liver = "lihc hcc liver-hcc hepatocellular",
  lung = "luad lusc nsclc sclc lung-adenoca lung-scc lung-small
    non-small-cell-lung small-cell-lung",
  lymphoid = "dlbc dlbcl dlbclnos cll cllsll fl mcl bl bll tll pcm mm lymph lymph-bnhl
    lymph-cll lymphoma myeloma multiple-myeloma",
  myeloid = "laml aml mds mpn cml cmml myeloid-aml myeloid-mds myeloid-mpn blood-cmdi
    acute-myeloid-leukaemia acute-myeloid-leukemia",
  neuroendocrine = "panet pnet net panc-endocrine pancreatic-neuroendocrine",
  oesophagus = "esca escc eso-adenoca eso-scc esophagus esophageal oesophageal",
  ovary = "ov hgsoc soc ccov eov ovary-adenoca ovarian",
  pancreas = "paad pdac panc-adenoca pancreatic",
  prostate = "prad prost-adenoca",
  sarcoma = "sarc lms lipo ddls os es bone soft-tissue bone-benign bone-epith bone-osteosarc
    softtissue-leiomyo softtissue-liposarc osteosarcoma leiomyosarcoma liposarcoma ewings",
  skin = "skcm mel cscc bcc skin-melanoma skin-bcc skin-scc melanoma",
  stomach = "stad stomach-adenoca gastric",
  thyroid = "thca thpa thy-adenoca",
  uterus = "ucec ucs uec usc uterus-adenoca endometrium endometrial uterine",
  unknown = "na other cup acc meso pcpg tgct thym uvm eye-melanoma"
)

#' The tissues of the atlas
#'
#' The default method knows real tumours from an atlas, which was learned from public genomes and
#' exomes (Alexandrov et al. 2020). `vignette("methods")` says what it holds and where it is thin.
#'
#' The `tissue` of [fit_signatures()] can be any of these names or their synonyms, in any case.
#' Spaces, hyphens and underscores are alike, and a final "cancer", "carcinoma", "adenocarcinoma" or
#' "tumour" is ignored. For any other tissue, give `NA`.
#'
#' @return A data frame with a row per `tissue`: the numbers of `genomes` and `exomes` that the
#'   atlas learned from, and its `synonyms` as text. They include TCGA's and PCAWG's codes and the
#'   commoner ones of OncoTree.
#' @examples
#' tissues()[1:3]
#' @export
tissues <- function() {
  names <- setdiff(names(tissue_synonyms), "unknown")
  data.frame(
    tissue = names, genomes = as.integer(load_atlas("genome")$tumours[names]),
    exomes = as.integer(load_atlas("exome")$tumours[names]),
    synonyms = unname(gsub("\\s+", ", ", tissue_synonyms[names]))
  )
}

# The atlas's name for each sample's tissue, or NA; NULL if none is known.
sample_tissues <- function(tissue, catalog, call) {
  if (is.null(tissue)) {
    return(NULL)
  }
  is_column <- is_sample_column(tissue, catalog)
  is_for_all <- is.atomic(tissue) && length(tissue) == 1 && !is_column &&
    !isTRUE(names(tissue) %in% colnames(catalog))
  given <- if (is_for_all) {
    rep(unname(tissue), ncol(catalog))
  } else {
    sample_groups(if (rlang::is_string(tissue) && !is_column) factor(tissue) else tissue, catalog,
      allow_na = TRUE, call = call, arg = "tissue"
    )
  }
  tissue <- standard_tissues(as.character(given), call)
  if (!all(is.na(tissue))) tissue
}

# The atlas's names for the tissues of a cohort, which need not be given sample by sample.
cohort_tissues <- function(tissue, catalog, call) {
  if (is_sample_column(tissue, catalog)) tissue <- attr(catalog, "sample_data")[[tissue]]
  if (length(tissue) == 0) tissue <- NA
  if (!is.character(tissue) && !is.factor(tissue) && !all(is.na(tissue))) {
    abort_input("{.arg tissue} must be names of tissues; see {.fn tissues}.", call)
  }
  data.table::fcoalesce(standard_tissues(as.character(tissue), call), "unknown")
}

is_sample_column <- function(x, catalog) {
  rlang::is_string(x) && x %in% names(attr(catalog, "sample_data"))
}

standard_tissues <- function(given, call) {
  simplify <- function(x) {
    x <- sub("[^a-z]+(cancer|(adeno)?carcinoma|tumou?r)s?$", "", tolower(trimws(x)))
    gsub("[^a-z0-9]", "", sub("&", "and", sub("^tcga.", "", x), fixed = TRUE))
  }
  synonyms <- strsplit(paste(names(tissue_synonyms), tissue_synonyms), "\\s+")
  distinct <- unique(given[!is.na(given) & nzchar(trimws(given))])
  standard <- rep(names(tissue_synonyms), lengths(synonyms))[
    match(simplify(distinct), simplify(unlist(synonyms)))
  ]
  if (anyNA(standard)) {
    abort_input(c(
      "The atlas has no tissue {some(distinct[is.na(standard)])}.",
      i = "It has {toString(setdiff(names(tissue_synonyms), 'unknown'))}.",
      i = "For any other, give \"unknown\"."
    ), call)
  }
  replace(standard, standard == "unknown", NA)[match(given, distinct)]
}
