// Opens a contig of a genome in any format.
#pragma once

#include "genome/fasta.h"
#include "genome/two_bit.h"

namespace sigsift {

// Holds at most the one contig in memory, and only the parts that are read.
inline std::unique_ptr<Sequence> open_contig(const Genome& genome, int contig, Executor& executor) {
  const auto open = genome.format == Genome::Format::kTwoBit ? open_two_bit : open_fasta;
  return open(genome, genome.contigs[contig], executor);
}

}  // namespace sigsift
