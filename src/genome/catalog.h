// Counts variants into catalogs of several types in one pass, a contig at a time.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/executor.h"
#include "common/matrix_view.h"
#include "genome/intervals.h"
#include "genome/sequence.h"
#include "genome/variant_set.h"

namespace sigsift {

struct CatalogInput {
  std::vector<const VariantSet*> sets;
  // For each set, the numbers that its samples and contigs have here; -1 for an unknown contig.
  std::vector<std::vector<int>> samples;
  std::vector<std::vector<int>> contigs;
  const Genome* genome = nullptr;             // may be absent
  std::vector<ContigAnnotation> annotations;  // one for each contig
};

struct CatalogOptions {
  bool split_adjacent = false;
  bool use_regions = false;
  std::array<int, 256> doublet_channels{};  // by doublet_code()
};

enum class Classifier { kSubstitution, kDoublet, kIndel };

// By its name in R's table of catalog types. Throws if there is none.
Classifier classifier_named(const std::string& name);

// What to count, and where to. The matrices have a column for each sample and start at zero.
struct CatalogTarget {
  Classifier classifier = Classifier::kSubstitution;
  int flank = 0;    // for substitutions: bases of context on each side
  int strands = 0;  // for substitutions: 0 (unstranded), 2 (T, U) or 4 (T, U, B, N)
  MatrixView<double> counts;
  MatrixView<double> alleles;  // a row for each Reason, then one for those counted
  int* outcomes = nullptr;     // optional, for a single set: each variant's Outcome
};

// A number for each sample.
struct SampleSums {
  explicit SampleSums(std::size_t samples)
      : refs_checked(samples), exonic(samples), elsewhere(samples) {}

  std::vector<double> refs_checked;       // REF alleles that were compared with the genome
  std::vector<double> exonic, elsewhere;  // mutations, on the contigs that have a map of exons
};

SampleSums count_catalogs(const CatalogInput& input, const CatalogOptions& options,
                          const std::vector<CatalogTarget>& targets, Executor& executor);

}  // namespace sigsift
