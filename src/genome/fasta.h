// FASTA files, through an index in the layout of samtools faidx. htslib's faidx is not used: it
// cannot index gzip or lines of uneven length, and is many times slower at indexing and fetching.
#pragma once

#include "genome/contig.h"

namespace sigsift {

// Indexes a FASTA file in memory. One that is compressed, or whose lines differ in length, allows
// no random access: its bases are written to `copy`, which the result then points to.
Genome index_fasta(const std::string& path, const std::string& copy, Executor& executor);

// False if the contigs do not lie where the index says, as when the file was changed or cut.
bool index_fits(const Genome& genome);

std::unique_ptr<Sequence> open_fasta(const Genome& genome, const ContigEntry& contig,
                                     Executor& executor);

}  // namespace sigsift
