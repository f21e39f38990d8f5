// The lines of a local file that is plain, gzip or bgzip.
#pragma once

#include <htslib/bgzf.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/executor.h"
#include "genome/fields.h"

namespace sigsift {

struct BgzfCloser {
  void operator()(BGZF* file) const { bgzf_close(file); }
};
using BgzfFile = std::unique_ptr<BGZF, BgzfCloser>;

// Refuses a bgzip file that lacks its end marker.
BgzfFile open_bytes(const std::string& path);

class TextFile {
 public:
  TextFile(std::string path, Executor& executor);

  // Gives the next line without its line end. It stays valid until the next call, and a
  // Scanner can run over it up to the line feed.
  bool next(std::string_view& line) {
    const char* end = find_line_end();
    if (end == nullptr) end = refill();
    if (end == nullptr) return false;
    const char* begin = buffer_.data() + cursor_;
    cursor_ += end - begin + 1;
    ++line_number_;
    line = {begin, static_cast<std::size_t>(end - begin - (end > begin && end[-1] == '\r'))};
    return true;
  }

  // Gives as many whole lines as are at hand, with their line ends.
  bool next_lines(std::string_view& lines);

  bool is_bcf() const { return is_bcf_; }
  bool is_compressed() const { return compressed_; }
  // The place in the decompressed file at which the next line starts.
  std::int64_t offset() const { return discarded_ + static_cast<std::int64_t>(cursor_); }
  // True once the last line has been given, if it had no line end.
  bool is_unterminated() const { return unterminated_; }
  // The line before the unterminated one.
  const std::string& last_whole_line() const { return last_whole_line_; }

  [[noreturn]] void fail(const std::string& fault) const;

 private:
  const char* find_line_end() const {
    return static_cast<const char*>(std::memchr(buffer_.data() + cursor_, '\n', filled_ - cursor_));
  }
  const char* refill();

  std::string path_;
  Executor& executor_;
  BgzfFile file_;
  std::vector<char> buffer_;
  std::size_t cursor_ = 0;
  std::size_t filled_ = 0;
  std::int64_t discarded_ = 0;
  std::int64_t line_number_ = 0;
  bool is_bcf_ = false;
  bool compressed_ = false;
  bool unterminated_ = false;
  std::string last_whole_line_;
};

}  // namespace sigsift
