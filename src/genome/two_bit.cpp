#include "genome/two_bit.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <vector>

#include "genome/input_error.h"
#include "genome/intervals.h"

namespace sigsift {
namespace {

class TwoBitFile {
 public:
  explicit TwoBitFile(const std::string& path) : path_(path), file_(path, std::ios::binary) {
    constexpr std::uint32_t kSignature = 0x1A412743;
    const std::uint32_t signature = number();
    swapped_ = signature != kSignature;
    if (swapped_ && __builtin_bswap32(signature) != kSignature) fail();
  }

  [[noreturn]] void fail() const { throw InputError(path_, "it is truncated, or not 2bit."); }
  void seek(std::int64_t offset) { file_.seekg(offset); }
  std::int64_t offset() { return file_.tellg(); }

  void read(void* out, std::int64_t count) {
    if (!file_.read(static_cast<char*>(out), count)) fail();
  }
  std::uint32_t number() {
    std::uint32_t value = 0;
    read(&value, sizeof value);
    return swapped_ ? __builtin_bswap32(value) : value;
  }
  std::int64_t long_number() {
    std::uint64_t value = 0;
    read(&value, sizeof value);
    value = swapped_ ? __builtin_bswap64(value) : value;
    if (value >> 62 != 0) fail();
    return static_cast<std::int64_t>(value);
  }

 private:
  std::string path_;
  std::ifstream file_;
  bool swapped_ = false;
};

class PagedTwoBit final : public PagedSequence {
 public:
  PagedTwoBit(const std::string& path, const ContigEntry& contig, Executor& executor)
      : PagedSequence(contig.length, executor), file_(path) {
    file_.seek(contig.offset + 4);
    std::vector<Interval> gaps;
    for (std::uint32_t left = file_.number(); left > 0; --left) gaps.push_back({file_.number(), 0});
    for (Interval& gap : gaps) gap.end = gap.start + file_.number();
    gaps_ = Intervals(std::move(gaps));
    const std::int64_t masks = file_.number();
    packed_offset_ = file_.offset() + 8 * masks + 4;
  }

 private:
  void decode(std::int64_t start, std::int64_t count, Base* out) override {
    constexpr std::array<Base, 4> kBaseOfBits = {kT, kC, kA, kG};
    const std::int64_t end = start + count;
    packed_.resize((end + 3) / 4 - start / 4);
    file_.seek(packed_offset_ + start / 4);
    file_.read(packed_.data(), static_cast<std::int64_t>(packed_.size()));
    for (std::size_t index = 0, at = start % 4; index < static_cast<std::size_t>(count);
         ++index, ++at) {
      out[index] = kBaseOfBits[(packed_[at / 4] >> (6 - 2 * (at % 4))) & 3];
    }
    for (std::int64_t from = start, to = 0; from < end; from = to) {
      to = std::min(gaps_.next_boundary(from), end);
      if (gaps_.contains(from)) std::fill(out + (from - start), out + (to - start), kN);
    }
  }

  TwoBitFile file_;
  Intervals gaps_;
  std::int64_t packed_offset_ = 0;
  std::vector<std::uint8_t> packed_;
};

}  // namespace

Genome index_two_bit(const std::string& path) {
  TwoBitFile file(path);
  const std::uint32_t version = file.number();
  if (version > 1) file.fail();
  const std::uint32_t count = file.number();
  file.number();

  Genome genome{path, Genome::Format::kTwoBit, {}};
  for (std::uint32_t index = 0; index < count; ++index) {
    std::uint8_t name_size = 0;
    file.read(&name_size, 1);
    std::string name(name_size, ' ');
    file.read(&name[0], name_size);
    genome.contigs.push_back({name, 0, version == 0 ? file.number() : file.long_number(), 1, 1});
  }
  for (ContigEntry& contig : genome.contigs) {
    file.seek(contig.offset);
    contig.length = file.number();
  }
  return genome;
}

std::unique_ptr<Sequence> open_two_bit(const Genome& genome, const ContigEntry& contig,
                                       Executor& executor) {
  return std::make_unique<PagedTwoBit>(genome.path, contig, executor);
}

}  // namespace sigsift
