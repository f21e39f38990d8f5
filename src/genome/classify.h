// From a mutation and its surroundings to a channel, numbered as in R's `catalog_types`.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "genome/bases.h"
#include "genome/intervals.h"
#include "genome/sequence.h"

namespace sigsift {

// Why an allele is not counted. Where its bases differ in this, the earliest reason is given.
enum class Reason : int {
  kBothStrands,
  kNoGene,
  kContextN,
  kContigEnd,
  kOutsideRegions,
  kSingle,
  kDoublet,
  kLongRun,
  kIndel,
  kComplex,
  kMismatch,
  kBeyondContig,
  kUnknownContig,
  kDuplicate
};
// R knows each reason by its code, and has the words for it.
inline constexpr std::array kReasonCodes = {
    "both_strands", "no_gene",       "context_n",      "contig_end", "outside_regions",
    "substitution", "doublet",       "long_run",       "indel",      "complex_indel",
    "ref_mismatch", "beyond_contig", "unknown_contig", "duplicate"};
static_assert(kReasonCodes.size() == static_cast<std::size_t>(Reason::kDuplicate) + 1);

// A channel if it is 0 or more, else a reason. Larger is better.
using Outcome = int;
constexpr Outcome because(Reason reason) { return -1 - static_cast<int>(reason); }
constexpr int reason_index(Outcome outcome) { return -1 - outcome; }

// Five bases of the plus strand around a substitution.
using Context = std::array<Base, 5>;
constexpr int kWidestFlank = 2;

// With `flank` bases on each side: one of 6, 96 or 1536 channels.
inline Outcome sbs_channel(const Context& context, Base alt, int flank) {
  // Rows are the reference base; a purine's row is that of its complement, reversed.
  static constexpr int kChange[4][4] = {{0, 5, 4, 3}, {0, 0, 1, 2}, {2, 1, 0, 0}, {3, 4, 5, 0}};
  const Base ref = context[kWidestFlank];
  // Arithmetic in place of a branch, which would be mispredicted for half of all mutations.
  const int purine = ~ref & 1;
  const int direction = 1 - 2 * purine;
  int channel = kChange[ref][alt];
  Base worst = 0;
  for (int step = -flank; step <= flank; ++step) {
    if (step == 0) continue;
    const Base base = context[kWidestFlank + direction * step];
    worst = std::max(worst, base);
    channel = 4 * channel + (base ^ (kT * purine));
  }
  if (is_known(worst)) return channel;
  return because(worst == kOutside ? Reason::kContigEnd : Reason::kContextN);
}

// The four bases of a doublet as a number below 256.
constexpr int doublet_code(Base ref1, Base ref2, Base alt1, Base alt2) {
  return 64 * ref1 + 16 * ref2 + 4 * alt1 + alt2;
}

struct Indel {
  std::int64_t start;  // the first deleted base, or the base that follows the insertion
  bool is_insertion;
  std::string letters;

  std::int64_t end() const {
    return start + (is_insertion ? 0 : static_cast<std::int64_t>(letters.size()));
  }
};

// Moves an indel to the leftmost place at which it gives the same sequence.
void left_align(Indel& indel, Sequence& sequence);

// One of the 83 channels of a left-aligned indel.
Outcome indel_channel(const Indel& indel, Sequence& sequence);

}  // namespace sigsift
