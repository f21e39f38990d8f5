# The table of catalog types. Code asks it for a fact, and never tests the name of a type:
#
#   type_of(x)                  The type of a catalog or signatures; NA for a user's own channels.
#   type_entry(type)            One entry. NA, or any other name, has catalog_type()'s defaults.
#   type_fact(types, "noun")    A fact of one value for each type. An unknown fact is an error.
#   types_with("strands")       The types of which a fact is stated and not FALSE.
#   type_order(types)           Their order in a joint fit or a report.
#   has_strands(x)              Whether a catalog or signatures tell the strands of genes apart.
#   channel_sets, cosmic_types  The channels of each type, and the types that COSMIC has.
#
# A new type is one entry of `catalog_types`. It can then be read, fitted, written and plotted. To
# be counted from variants, it also needs a classifier in src/genome/catalog.cpp.

catalog_type <- function(
  # Spelled and ordered as on COSMIC's plots.
  channels = character(),
  # What is counted: COSMIC's prefix for it, and a word for messages.
  mutation = NA_character_, noun = "mutation",
  # The band of a plot that each channel lies in, such as "C>A", and what else channel_layout()
  # needs. Without a drawing, the labels alone decide the layout.
  classes = NULL, drawing = NULL,
  # Whether the channels name the bases that mutate, so that signatures can be rescaled to a
  # territory, and whether the bundled table of the human exome has those contexts.
  has_contexts = FALSE, has_exome_table = FALSE,
  # The letters of the strands that it tells apart, and the type that adds them all to this one.
  strands = NULL, with_strands = NA_character_,
  # The core's classifier, and the bases that it reads on each side. Without any, no genome is
  # needed. A type may be counted as a finer one and then collapsed. Catalogs of other mutations
  # list these ones under a code of `drop_reasons`.
  classifier = NULL, flank = 0L, counted_as = NULL, dropped_as = NA_character_,
  # The types that it can be collapsed from, and the function of (counts, entry) that does so.
  finer = NULL, collapse = NULL,
  # Whether COSMIC's signatures of this type are in inst/extdata/signatures.
  in_cosmic = FALSE,
  # Other tools' labels in their order, named by ours.
  sigprofiler = spelled_alike(sort(channels, method = "radix")),
  mutationalpatterns = spelled_alike(channels),
  # By process, the channels that specialists count for it, and how to say so.
  hallmarks = NULL
) {
  mget(names(formals()))
}

spelled_alike <- function(channels) {
  stats::setNames(nm = channels)
}

substitution_colours <- c(
  "C>A" = "#03BCEE", "C>G" = "#010101", "C>T" = "#E32926", "T>A" = "#CAC9C9", "T>C" = "#A1CE63",
  "T>G" = "#EBC6C4"
)

substitution_type <- function(flank, strands = NULL, ...) {
  bases <- c("A", "C", "G", "T")
  sides <- list("", bases, paste0(rep(bases, each = 4), bases))[[flank + 1L]]
  grid <- expand.grid(
    right = sides, left = sides, class = names(substitution_colours), strand = strands %||% "",
    stringsAsFactors = FALSE
  )
  labels <- if (flank > 0L) paste0(grid$left, "[", grid$class, "]", grid$right) else grid$class
  channels <- if (is.null(strands)) labels else paste0(grid$strand, ":", labels)
  slot <- trim_flanks(labels, min(flank, 1L))
  catalog_type(
    channels, "SBS", "substitution",
    classes = grid$class,
    drawing = list(
      slot = slot, tick = if (flank > 0L) channel_contexts(slot) else character(length(slot)),
      colours = substitution_colours, strand = if (!is.null(strands)) grid$strand,
      title = if (flank == 2L) "Each trinucleotide by its 16 pairs of outer bases"
    ),
    has_contexts = TRUE, strands = strands, classifier = "substitution", flank = flank,
    dropped_as = "substitution", collapse = collapse_substitutions,
    sigprofiler = spelled_alike(
      channels[order(match(grid$strand, strands), labels, method = "radix")]
    ),
    ...
  )
}

catalog_types <- list(
  SBS6 = substitution_type(
    0L,
    finer = c("SBS24", "SBS96", "SBS192", "SBS288", "SBS384", "SBS1536")
  ),
  SBS24 = substitution_type(0L, c("T", "U", "B", "N"), finer = "SBS384"),
  SBS96 = substitution_type(
    1L,
    finer = c("SBS192", "SBS288", "SBS384", "SBS1536"), with_strands = "SBS384",
    has_exome_table = TRUE, in_cosmic = TRUE
  ),
  SBS192 = local({
    unstranded <- rep(substitution_type(1L)$channels, each = 2)
    substitution_type(
      1L, c("T", "U"),
      finer = c("SBS288", "SBS384"),
      mutationalpatterns = stats::setNames(
        paste0(unstranded, c("-untranscribed", "-transcribed")), paste0(c("U:", "T:"), unstranded)
      )
    )
  }),
  SBS288 = substitution_type(1L, c("T", "U", "N"), finer = "SBS384", counted_as = "SBS384"),
  SBS384 = substitution_type(1L, c("T", "U", "B", "N")),
  SBS1536 = substitution_type(2L),
  DBS78 = local({
    alts <- strsplit(split = " ", c(
      AC = "CA CG CT GA GG GT TA TG TT", AT = "CA CC CG GA GC TA",
      CC = "AA AG AT GA GG GT TA TG TT", CG = "AT GC GT TA TC TT",
      CT = "AA AC AG GA GC GG TA TC TG", GC = "AA AG AT CA CG TA", TA = "AT CG CT GC GG GT",
      TC = "AA AG AT CA CG CT GA GG GT", TG = "AA AC AT CA CC CT GA GC GT",
      TT = "AA AC AG CA CC CG GA GC GG"
    ))
    ref <- rep(names(alts), lengths(alts))
    alt <- unlist(alts, use.names = FALSE)
    channels <- paste0(ref, ">", alt)
    catalog_type(
      channels, "DBS", "doublet",
      classes = paste0(ref, ">NN"),
      drawing = list(tick = alt, colours = c(
        "#03BCEE", "#0366CC", "#A1CE63", "#016601", "#FF9999", "#E32926", "#FFB266", "#FF8001",
        "#CC99FF", "#4C0199"
      )),
      has_contexts = TRUE, has_exome_table = TRUE, classifier = "doublet", dropped_as = "doublet",
      in_cosmic = TRUE, mutationalpatterns = stats::setNames(paste0(ref, "_", alt), channels)
    )
  }),
  ID83 = local({
    sizes <- c(rep(list(0:5), 12), list(1, 1:2, 1:3, 1:5))
    classes <- rep(times = lengths(sizes), c(
      "1:Del:C", "1:Del:T", "1:Ins:C", "1:Ins:T", paste0(2:5, ":Del:R"), paste0(2:5, ":Ins:R"),
      paste0(2:5, ":Del:M")
    ))
    size <- unlist(sizes)
    channels <- paste0(classes, ":", size)
    is_single <- startsWith(classes, "1")
    unit <- ifelse(is_single, substr(classes, 7, 7), sub("5", "5+", substr(classes, 1, 1)))
    event <- ifelse(grepl("Ins", classes), "insertion", "deletion")
    event[endsWith(classes, "M")] <- "deletion_with_microhomology"
    # Plots and MutationalPatterns count the deleted copy among the repeats. The labels do not.
    tick <- paste0(size + (event == "deletion"), ifelse(size == 5, "+", ""))
    catalog_type(
      channels, "ID", "indel",
      classes = classes,
      drawing = list(
        tick = tick, upright = FALSE, family = "", heading = unit[!duplicated(classes)],
        title = "Homopolymer length, repeat units or microhomology length",
        groups = c(
          "1 bp deletion" = 6.5, "1 bp insertion" = 18.5, "Deletion at repeats (bp)" = 36.5,
          "Insertion at repeats (bp)" = 60.5, "Microhomology" = 78
        ),
        colours = c(
          "#FDBE6F", "#FF8002", "#B0DD8B", "#36A12E", "#FDCAB5", "#FC8A6A", "#F14432", "#BC191A",
          "#D0E1F2", "#94C4DF", "#4A98C9", "#1764AB", "#E2E2EF", "#B6B6D8", "#8683BD", "#62409B"
        )
      ),
      classifier = "indel", flank = 1L, dropped_as = "indel", in_cosmic = TRUE,
      sigprofiler = spelled_alike(channels),
      mutationalpatterns = stats::setNames(
        paste0(unit, ifelse(is_single, "", "bp"), "_", event, "_", tick), channels
      ),
      hallmarks = list(
        hrd = c(channels = ":Del:M:", text = "with microhomology"),
        mmr = c(channels = "^1:Del:.:[45]|^1:Ins:.:5", text = "in homopolymers")
      )
    )
  })
)

type_of <- function(x) {
  channel_type(rownames(x))
}

type_entry <- function(type) {
  catalog_types[[type]] %||% catalog_type()
}

type_fact <- function(types, fact) {
  vapply(types, function(type) type_entry(type)[[fact]], catalog_type()[[fact]], USE.NAMES = FALSE)
}

types_with <- function(fact) {
  stopifnot(fact %in% names(formals(catalog_type)))
  is_stated <- function(entry) !all(is.na(entry[[fact]])) && !isFALSE(entry[[fact]])
  names(Filter(is_stated, catalog_types))
}

type_order <- function(types) {
  order(match(type_fact(types, "mutation"), type_fact(names(catalog_types), "mutation")))
}

has_strands <- function(x) {
  !is.null(type_entry(type_of(x))$strands)
}

channel_sets <- lapply(catalog_types, `[[`, "channels")
known_channels <- unique(unlist(channel_sets, use.names = FALSE))
cosmic_types <- types_with("in_cosmic")
