# A genome is a list: the `path` and `format` of a file that allows random access, the fields of
# its index (`name`, `length`, `offset`, `line_bases`, `line_bytes`), its `build`, and a `key`.

open_genome <- function(genome, call) {
  if (rlang::is_string(genome) && startsWith(genome, "BSgenome.") && !file.exists(genome)) {
    rlang::check_installed(c("BSgenome", genome), call = call)
    genome <- BSgenome::getBSgenome(genome)
  }
  if (is_s4(genome, "FaFile")) genome <- genome$path
  if (is_s4(genome, "TwoBitFile")) genome <- rtracklayer::path(genome)
  if (is_s4(genome, "BSgenome") || is_s4(genome, "DNAStringSet")) {
    return(bioconductor_genome(genome, call))
  }
  if (!rlang::is_string(genome)) {
    abort_input("{.arg genome} must be the path of a FASTA or 2bit file, or a BSgenome.", call)
  }
  genome_from_file(genome, call)
}

genome_from_file <- function(genome, call) {
  if (!file.exists(genome) && standard_build(genome) %in% cosmic_builds) {
    abort_input(c(
      "{.arg genome} is the sequence itself: a FASTA or 2bit file, or a BSgenome.",
      i = "{Filter(function(type) type_fact(type, 'flank') == 0L, types_with('classifier'))} need no
           genome: for those, give {.code build = {some(genome)}} instead."
    ), call)
  }
  local_files(genome, call)
  # If the genome is a link, its index may lie beside the link or beside the target.
  path <- file.path(normalizePath(dirname(genome)), basename(genome))
  if (!file.exists(paste0(path, ".fai"))) path <- normalizePath(path)
  facts <- file.info(c(path, paste0(path, ".fai")), extra_cols = FALSE)
  remembered_genome(rlang::hash(list(path, facts$size, facts$mtime)), index_genome(path, call))
}

# Indexing or unpacking a genome takes seconds, so the outcome is kept until R ends.
remembered_genome <- function(key, genome) {
  known <- state$genomes[[key]]
  if (is.null(known) || !file.exists(known$path)) {
    known <- genome
    known$key <- key
    known$build <- recognise_build(known$name, known$length)
    state$genomes <- c(stats::setNames(list(known), key), state$genomes)
  }
  known
}

index_genome <- function(path, call) {
  start <- file_start(path, 16L)
  two_bit <- as.raw(c(0x43, 0x27, 0x41, 0x1a))
  is_bgzip <- is_gzip(path) && identical(start[13:14], charToRaw("BC"))
  indexes <- paste0(path, c(".fai", if (is_bgzip) ".gzi"))
  genome <- with_input_errors(call = call, {
    if (identical(start[1:4], two_bit) || identical(start[4:1], two_bit)) {
      index_two_bit_cpp(path)
    } else if (all(file.exists(indexes)) && (is_bgzip || !is_gzip(path))) {
      read_fasta_index(path, if (is_bgzip) "bgzip" else "fasta", call)
    } else {
      index_fasta(path)
    }
  })
  check_contigs(genome, path, call)
}

check_contigs <- function(genome, path, call) {
  problem <- if (length(genome$name) == 0L) {
    "it holds no sequence"
  } else if (anyDuplicated(genome$name) > 0L) {
    "two contigs have the same name"
  } else if (any(genome$length >= 2^31)) {
    "a contig is longer than 2^31 bases"
  }
  if (!is.null(problem)) abort_input("Can't use the genome {some(path)}: {problem}.", call)
  genome
}

index_fasta <- function(path) {
  copy <- tempfile("sigsift-genome")
  on.exit(unlink(copy))
  genome <- index_fasta_cpp(path, copy, new_run(1L, "Indexing the genome"))
  on.exit()
  genome
}

read_fasta_index <- function(path, format, call) {
  index <- paste0(path, ".fai")
  fields <- read_or_abort(scan(
    index, list(name = "", length = 0, offset = 0, line_bases = 0, line_bytes = 0),
    sep = "\t", quote = "", na.strings = character(), flush = TRUE, multi.line = FALSE, quiet = TRUE
  ), index, NULL, call)
  genome <- c(list(path = path, format = format), fields)
  sound <- fields$length == 0 | (
    fields$length > 0 & fields$length < 2^40 & fields$offset > 0 & fields$offset < 2^50 &
      fields$line_bases >= 1 & fields$line_bases < 2^40 &
      (fields$line_bytes - fields$line_bases) %in% 0:16
  )
  if (!isTRUE(all(sound)) || !index_fits_cpp(genome)) {
    abort_input(c(
      "The index {some(index)} does not fit its FASTA file, which is truncated or has changed.",
      i = "If the file is whole, make the index again with {.code samtools faidx}, or delete it."
    ), call)
  }
  genome
}

# Most BSgenomes wrap a 2bit file. Other objects are written out once.
bioconductor_genome <- function(x, call) {
  if (is_s4(x, "BSgenome") && is_s4(x@single_sequences, "TwobitNamedSequences")) {
    genome <- open_genome(x@single_sequences@twobitfile, call)
    renamed <- unname(x@user_seqnames[genome$name])
    genome$name <- ifelse(is.na(renamed), genome$name, renamed)
    return(genome)
  }
  contigs <- if (is_s4(x, "BSgenome")) GenomeInfoDb::seqnames(x) else names(x)
  if (is.null(contigs)) abort_input("The sequences of {.arg genome} need names.", call)
  key <- rlang::hash(if (is_s4(x, "BSgenome")) list(x@pkgname, contigs) else as.character(x))
  remembered_genome(key, {
    path <- tempfile("sigsift-genome")
    for (contig in seq_along(contigs)) {
      sequence <- Biostrings::DNAStringSet(Biostrings::unmasked(x[[contig]]))
      Biostrings::writeXStringSet(stats::setNames(sequence, contigs[contig]), path, append = TRUE)
    }
    index_genome(path, call)
  })
}

# "chr1" and "1" have one key, and so have "chrM" and "MT".
contig_keys <- function(names) {
  # pandas writes chromosome 1 as 1.0 where a column has gaps.
  keys <- toupper(gsub("^chr|(?<=^\\d|^\\d\\d)\\.0$", "", printable(names), TRUE, perl = TRUE))
  replace(keys, keys == "M", "MT")
}

match_contigs <- function(names, known) {
  by_distinct(names, function(distinct) {
    found <- match(distinct, known)
    if (anyNA(found)) {
      found[is.na(found)] <- match(contig_keys(distinct[is.na(found)]), contig_keys(known))
    }
    found
  })
}

bundled_genome_table <- function(name) {
  key <- paste("genome table", name)
  state[[key]] <- state[[key]] %||%
    readRDS(system.file("extdata", "genomes", paste0(name, ".rds"), package = "sigsift"))
  state[[key]]
}
