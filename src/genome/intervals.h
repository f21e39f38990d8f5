// Stretches of a contig: regions, and the genes on each strand. Positions count from 0.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace sigsift {

struct Interval {
  std::int64_t start;
  std::int64_t end;  // one past the last base
};

class Intervals {
 public:
  Intervals() = default;
  explicit Intervals(std::vector<Interval> intervals) {
    std::sort(intervals.begin(), intervals.end(),
              [](const Interval& a, const Interval& b) { return a.start < b.start; });
    for (const Interval& interval : intervals) {
      if (interval.end <= interval.start) continue;
      if (!bounds_.empty() && interval.start <= bounds_.back()) {
        bounds_.back() = std::max(bounds_.back(), interval.end);
      } else {
        bounds_.insert(bounds_.end(), {interval.start, interval.end});
      }
    }
  }

  bool empty() const { return bounds_.empty(); }
  bool contains(std::int64_t position) const { return bounds_passed(position) % 2 == 1; }
  bool overlaps(Interval other) const {
    return contains(other.start) || next_boundary(other.start) < other.end;
  }
  // The first position after this one at which contains() changes.
  std::int64_t next_boundary(std::int64_t position) const {
    const std::size_t passed = bounds_passed(position);
    return passed < bounds_.size() ? bounds_[passed] : std::numeric_limits<std::int64_t>::max();
  }

 private:
  std::size_t bounds_passed(std::int64_t position) const {
    return std::upper_bound(bounds_.begin(), bounds_.end(), position) - bounds_.begin();
  }

  std::vector<std::int64_t> bounds_;  // start, end, start, end, ... in order
};

// Where the pyrimidine of a base pair lies, in the order of the channels.
enum Strand : int { kTranscribed, kUntranscribed, kBothStrands, kNoGene };
constexpr int kStrands = 4;

// A bit for each bin of a contig, set where it touches an exon. It does not own its bytes.
struct ExonMap {
  static constexpr int kBinBases = 512;

  const std::uint8_t* bytes = nullptr;
  std::int64_t size = 0;

  bool is_exonic(std::int64_t bin) const {
    return bin / 8 < size && (bytes[bin / 8] >> (bin % 8) & 1) != 0;
  }
};

struct ContigAnnotation {
  ExonMap exons;
  Intervals regions;
  Intervals plus_genes;
  Intervals minus_genes;

  // `purine` says that the plus strand has A or G here.
  Strand strand(std::int64_t position, bool purine) const {
    const bool plus = plus_genes.contains(position);
    const bool minus = minus_genes.contains(position);
    if (plus == minus) return plus ? kBothStrands : kNoGene;
    return plus == purine ? kTranscribed : kUntranscribed;
  }
};

}  // namespace sigsift
