#include "genome/text_file.h"

#include <htslib/hts.h>

#include <utility>

#include "genome/input_error.h"
#include "genome/scanner.h"

namespace sigsift {
namespace {

constexpr std::size_t kChunk = std::size_t{1} << 16;
constexpr std::size_t kLongestLine = std::size_t{1} << 30;

std::size_t read_bytes(BGZF* file, const std::string& path, char* out, std::size_t count) {
  const auto got = bgzf_read(file, out, count);
  if (got < 0) throw InputError(path, kDamaged);
  return static_cast<std::size_t>(got);
}

const char* foreign_compression(std::string_view start) {
  if (starts_with(start, "BZh") && start.size() > 4 && is_digit(start[3])) return "bzip2";
  if (starts_with(start, "\3757zXZ")) return "xz";
  return starts_with(start, "\x28\xB5\x2F\xFD") ? "zstd" : nullptr;
}

}  // namespace

BgzfFile open_bytes(const std::string& path) {
  BgzfFile file(bgzf_open(path.c_str(), "r"));
  if (!file) throw InputError(path, "it can't be opened.");
  if (bgzf_compression(file.get()) == htsCompression::bgzf && bgzf_check_EOF(file.get()) == 0) {
    throw InputError(path, "it is truncated, since it lacks bgzip's end marker.");
  }
  // htslib takes a file too short for a gzip header as plain text.
  if (bgzf_compression(file.get()) == htsCompression::no_compression &&
      bgzf_peek(file.get()) == 0x1f) {
    throw InputError(path, kDamaged);
  }
  return file;
}

TextFile::TextFile(std::string path, Executor& executor)
    : path_(std::move(path)),
      executor_(executor),
      file_(open_bytes(path_)),
      buffer_(kChunk + kScanWidth) {
  compressed_ = bgzf_compression(file_.get()) != htsCompression::no_compression;
  filled_ = read_bytes(file_.get(), path_, buffer_.data(), kChunk / 4);
  const std::string_view start(buffer_.data(), filled_);
  is_bcf_ = starts_with(start, "BCF\2");
  if (starts_with(start, "\xEF\xBB\xBF")) {
    cursor_ = 3;
  } else if (const char* format = foreign_compression(start)) {
    throw InputError(path_, std::string("it is compressed with ") + format +
                                ". Unpack it, or compress it with gzip or bgzip.");
  }
}

bool TextFile::next_lines(std::string_view& lines) {
  if (find_line_end() == nullptr && refill() == nullptr) return false;
  lines = {buffer_.data() + cursor_, filled_ - cursor_};
  lines = lines.substr(0, lines.rfind('\n') + 1);
  cursor_ += lines.size();
  return true;
}

void TextFile::fail(const std::string& fault) const {
  throw InputError(path_, "line " + std::to_string(line_number_) + " " + fault);
}

// Reads on until the buffer holds a line end, and returns it; null at the end of the file.
const char* TextFile::refill() {
  if (cursor_ > 0) {
    const std::string_view given(buffer_.data(), cursor_ - 1);
    last_whole_line_ = given.substr(given.rfind('\n') + 1);
  }
  std::memmove(buffer_.data(), buffer_.data() + cursor_, filled_ - cursor_);
  discarded_ += static_cast<std::int64_t>(cursor_);
  filled_ -= std::exchange(cursor_, 0);
  for (;;) {
    executor_.checkpoint();
    if (filled_ == kLongestLine) throw InputError(path_, "it has a line of over 1 GB.");
    if (filled_ + kScanWidth == buffer_.size()) buffer_.resize(2 * filled_ + kScanWidth);
    char* fresh = buffer_.data() + filled_;
    const std::size_t room = std::min(buffer_.size() - kScanWidth - filled_, kChunk);
    const std::size_t count = read_bytes(file_.get(), path_, fresh, room);
    if (count == 0) {
      if (filled_ == 0) return nullptr;
      unterminated_ = true;
      ++filled_;
      *fresh = '\n';
      return fresh;
    }
    filled_ += count;
    if (const void* end = std::memchr(fresh, '\n', count)) return static_cast<const char*>(end);
  }
}

}  // namespace sigsift
