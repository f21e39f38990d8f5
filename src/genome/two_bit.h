// UCSC's 2bit format, which is also what most BSgenome packages hold.
#pragma once

#include "genome/contig.h"

namespace sigsift {

Genome index_two_bit(const std::string& path);

std::unique_ptr<Sequence> open_two_bit(const Genome& genome, const ContigEntry& contig,
                                       Executor& executor);

}  // namespace sigsift
