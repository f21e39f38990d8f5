#include "genome/fasta.h"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <fstream>

#include "genome/input_error.h"
#include "genome/seekable_file.h"
#include "genome/text_file.h"

namespace sigsift {
namespace {

bool is_bgzip(const Genome& genome) { return genome.format == Genome::Format::kBgzipFasta; }

// Where the file holds a base, from the contig's first.
std::int64_t byte_of(const ContigEntry& contig, std::int64_t position) {
  return position / contig.line_bases * contig.line_bytes + position % contig.line_bases;
}

// Converts `count` bases and skips the line ends among them. `letters` points at base `start`.
inline void decode_lines(const ContigEntry& contig, const char* letters, std::int64_t start,
                         std::int64_t count, Base* out) {
  std::int64_t on_line = contig.line_bases - start % contig.line_bases;
  for (; count > on_line; on_line = contig.line_bases) {
    out = std::transform(letters, letters + on_line, out, to_base);
    letters += on_line + contig.line_bytes - contig.line_bases;
    count -= on_line;
  }
  std::transform(letters, letters + count, out, to_base);
}

class PagedFasta final : public PagedSequence {
 public:
  PagedFasta(const Genome& genome, const ContigEntry& contig, Executor& executor)
      : PagedSequence(contig.length, executor),
        path_(genome.path),
        contig_(contig),
        file_(genome.path, is_bgzip(genome)) {}

 private:
  void decode(std::int64_t start, std::int64_t count, Base* out) override {
    const std::int64_t first = byte_of(contig_, start);
    const std::int64_t size = byte_of(contig_, start + count - 1) + 1 - first;
    file_.read_at(contig_.offset + first, size, bytes_);
    if (static_cast<std::int64_t>(bytes_.size()) < size) throw InputError(path_, kDamaged);
    decode_lines(contig_, bytes_.data(), start, count, out);
  }

  std::string path_;
  const ContigEntry& contig_;
  SeekableFile file_;
  std::string bytes_;
};

#ifndef _WIN32
// A contig of a plain file, read in place from the system's file cache.
class MappedFasta final : public Sequence {
 public:
  MappedFasta(const std::string& path, const ContigEntry& contig)
      : Sequence(contig.length), contig_(contig) {
    const int file = open(path.c_str(), O_RDONLY);
    if (file < 0) return;
    skipped_ = contig.offset % sysconf(_SC_PAGESIZE);
    const std::int64_t first = contig.offset - skipped_;
    size_ = skipped_ + byte_of(contig, contig.length - 1) + 1;
    struct stat status {};
    if (fstat(file, &status) == 0 && first + size_ <= status.st_size) {
      map_ = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file, first);
    }
    close(file);
  }
  ~MappedFasta() override {
    if (is_mapped()) munmap(map_, size_);
  }

  // Some file systems cannot map a file.
  bool is_mapped() const { return map_ != MAP_FAILED; }

  // For scattered variants, reading ahead would fetch most of a cold genome from disk.
  void plan(const std::vector<std::int32_t>& positions) override {
    constexpr std::int64_t kSparseGap = 100000;
    if (static_cast<std::int64_t>(positions.size()) < size_ / kSparseGap)
      posix_madvise(map_, size_, POSIX_MADV_RANDOM);
  }

  void prefetch(std::int64_t position) const override {
    if (position >= 0 && position < length()) __builtin_prefetch(letter_at(position));
  }

 private:
  const char* letter_at(std::int64_t position) const {
    return static_cast<const char*>(map_) + skipped_ + byte_of(contig_, position);
  }
  void read_inside(std::int64_t start, std::int64_t count, Base* out) override {
    decode_lines(contig_, letter_at(start), start, count, out);
  }

  const ContigEntry& contig_;
  void* map_ = MAP_FAILED;
  std::int64_t size_ = 0;
  std::int64_t skipped_ = 0;  // bytes before the first base, since a map starts at a page
};
#endif

// Calls `bases(contig, line, offset)` for each line of sequence, until that returns false.
template <class Visitor>
bool scan_contigs(TextFile& file, std::vector<ContigEntry>& contigs, const Visitor& bases) {
  contigs.clear();
  std::string_view line;
  for (std::int64_t offset = file.offset(); file.next(line); offset = file.offset()) {
    if (line.empty()) continue;
    if (line[0] == '>') {
      line.remove_prefix(std::min(line.find_first_not_of("\t ", 1), line.size()));
      contigs.push_back({std::string(line.substr(0, line.find_first_of("\t "))), 0, 0, 1, 1});
      continue;
    }
    if (contigs.empty()) file.fail("should start a FASTA record, with \">\".");
    line = line.substr(0, line.find_last_not_of("\t ") + 1);
    if (line.empty()) continue;
    if (!bases(contigs.back(), line, offset)) return false;
    contigs.back().length += static_cast<std::int64_t>(line.size());
  }
  return true;
}

bool index_in_place(TextFile& file, std::vector<ContigEntry>& contigs) {
  std::int64_t expected_offset = 0;  // of the next line, or -1 after a short one
  return scan_contigs(
      file, contigs, [&](ContigEntry& contig, std::string_view line, std::int64_t offset) {
        const auto size = static_cast<std::int64_t>(line.size());
        if (contig.length == 0) {
          contig.offset = expected_offset = offset;
          contig.line_bases = size;
          contig.line_bytes = file.offset() - offset;
        }
        const bool regular = offset == expected_offset && size <= contig.line_bases;
        expected_offset = size == contig.line_bases ? offset + contig.line_bytes : -1;
        return regular;
      });
}

}  // namespace

Genome index_fasta(const std::string& path, const std::string& copy, Executor& executor) {
  Genome genome{path, Genome::Format::kFasta, {}};
  TextFile file(path, executor);
  if (!file.is_compressed() && index_in_place(file, genome.contigs)) return genome;

  TextFile again(path, executor);
  std::ofstream out(copy, std::ios::binary);
  std::int64_t written = 0;
  scan_contigs(again, genome.contigs,
               [&](ContigEntry& contig, std::string_view line, std::int64_t /*offset*/) {
                 const auto size = static_cast<std::int64_t>(line.size());
                 if (contig.length == 0) contig.offset = written;
                 contig.line_bases = contig.line_bytes = contig.length + size;
                 written += size;
                 return static_cast<bool>(out.write(line.data(), size));
               });
  if (!out.flush()) throw InputError(path, "there is no room to unpack it at " + copy + ".");
  genome.path = copy;
  return genome;
}

bool index_fits(const Genome& genome) {
  // An edit moves all that follows it, so the last contig shows it. The first ones are checked too.
  constexpr std::size_t kContigsChecked = 30;
  SeekableFile file(genome.path, is_bgzip(genome));
  std::string bytes;
  for (std::size_t index = 0; index < genome.contigs.size(); ++index) {
    const ContigEntry& contig = genome.contigs[index];
    const bool is_last = index + 1 == genome.contigs.size();
    if (contig.length == 0 || (index >= kContigsChecked && !is_last)) continue;
    file.read_at(contig.offset - 1, 2, bytes);
    if (bytes.size() < 2 || bytes[0] != '\n' || bytes[1] == '>') return false;
    // After the last base come line ends, then the next contig or the end of the file.
    file.read_at(contig.offset + byte_of(contig, contig.length - 1), 16, bytes);
    if (bytes.empty() || bytes[0] <= ' ') return false;
    const std::size_t next = bytes.find_first_not_of("\r\n\t ", 1);
    if (next != std::string::npos && (is_last || bytes[next] != '>')) return false;
  }
  return true;
}

std::unique_ptr<Sequence> open_fasta(const Genome& genome, const ContigEntry& contig,
                                     Executor& executor) {
#ifndef _WIN32
  if (!is_bgzip(genome) && contig.length > 0) {
    auto mapped = std::make_unique<MappedFasta>(genome.path, contig);
    if (mapped->is_mapped()) return mapped;
  }
#endif
  return std::make_unique<PagedFasta>(genome, contig, executor);
}

}  // namespace sigsift
