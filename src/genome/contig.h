// The contigs of a genome on disk, and random access to the bases of one. Positions count from 0.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "common/executor.h"
#include "genome/bases.h"

namespace sigsift {

// A line of a FASTA index. A 2bit file uses the first three fields.
struct ContigEntry {
  std::string name;
  std::int64_t length = 0;
  std::int64_t offset = 0;
  std::int64_t line_bases = 0;
  std::int64_t line_bytes = 0;
};

struct Genome {
  enum class Format { kFasta, kBgzipFasta, kTwoBit };

  std::string path;
  Format format = Format::kFasta;
  std::vector<ContigEntry> contigs;
};

// The bases of one contig, for one thread.
class Sequence {
 public:
  explicit Sequence(std::int64_t length) : length_(length) {}
  Sequence(const Sequence&) = delete;
  Sequence& operator=(const Sequence&) = delete;
  virtual ~Sequence() = default;

  std::int64_t length() const { return length_; }

  // Bases past either end of the contig are kOutside.
  void read(std::int64_t start, std::int64_t count, Base* out) {
    if (start >= 0 && start + count <= length_ && count > 0) return read_inside(start, count, out);
    read_across_end(start, count, out);
  }
  Base at(std::int64_t position) {
    Base base = kOutside;
    read(position, 1, &base);
    return base;
  }

  // These two only make reading faster. plan() takes all the positions that will be read, in any
  // order, and prefetch() one that will be read shortly.
  virtual void plan(const std::vector<std::int32_t>& positions) = 0;
  virtual void prefetch(std::int64_t /*position*/) const {}

 private:
  virtual void read_inside(std::int64_t start, std::int64_t count, Base* out) = 0;
  void read_across_end(std::int64_t start, std::int64_t count, Base* out);

  std::int64_t length_;
};

// Decodes each page of a contig from its file when the page is first needed.
class PagedSequence : public Sequence {
 public:
  PagedSequence(std::int64_t length, Executor& executor)
      : Sequence(length), executor_(executor), pages_(length / kPageSize + 1) {}

  void plan(const std::vector<std::int32_t>& positions) final;

 private:
  static constexpr std::int64_t kPageSize = 2048;
  using Page = std::array<Base, kPageSize>;

  virtual void decode(std::int64_t start, std::int64_t count, Base* out) = 0;
  const Page& page(std::int64_t index);
  void read_inside(std::int64_t start, std::int64_t count, Base* out) final;

  Executor& executor_;
  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace sigsift
