#include "genome/text_file.h"

#include <htslib/hts.h>
#include <htslib/kstring.h>
#include <htslib/vcf.h>

#include <utility>

#include "genome/input_error.h"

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

void check_whole(const std::string& path, Executor& executor) {
  const BgzfFile file = open_bytes(path);
  std::vector<char> chunk(kChunk);
  while (read_bytes(file.get(), path, chunk.data(), kChunk) > 0) executor.checkpoint();
}

// htslib decodes BCF and writes it as text, so that one parser serves both formats.
class TextFile::BcfText {
 public:
  explicit BcfText(const std::string& path)
      : path_(path),
        file_(hts_open(path.c_str(), "r"), hts_close),
        header_(file_ ? bcf_hdr_read(file_.get()) : nullptr, bcf_hdr_destroy),
        record_(bcf_init(), bcf_destroy) {
    if (!header_ || bcf_hdr_format(header_.get(), 0, &text_.string) < 0) {
      throw InputError(path_, kDamaged);
    }
  }

  std::size_t read(char* out, std::size_t count) {
    kstring_t& text = text_.string;
    if (given_ == text.l) {
      given_ = text.l = 0;
      while (text.l < kChunk && append_record()) continue;
    }
    count = std::min(count, text.l - given_);
    std::copy_n(text.s + given_, count, out);
    given_ += count;
    return count;
  }

 private:
  struct Text {
    kstring_t string{0, 0, nullptr};
    ~Text() { ks_free(&string); }
  };

  bool append_record() {
    const int status = bcf_read(file_.get(), header_.get(), record_.get());
    if (status == -1 && record_->errcode == 0) return false;
    if (status < 0 || vcf_format(header_.get(), record_.get(), &text_.string) < 0) {
      throw InputError(path_, kDamaged);
    }
    return true;
  }

  std::string path_;
  std::unique_ptr<htsFile, int (*)(htsFile*)> file_;
  std::unique_ptr<bcf_hdr_t, void (*)(bcf_hdr_t*)> header_;
  std::unique_ptr<bcf1_t, void (*)(bcf1_t*)> record_;
  Text text_;
  std::size_t given_ = 0;
};

TextFile::TextFile(std::string path, Executor& executor)
    : path_(std::move(path)), executor_(executor), file_(open_bytes(path_)), buffer_(kChunk) {
  compressed_ = bgzf_compression(file_.get()) != htsCompression::no_compression;
  filled_ = read_bytes(file_.get(), path_, buffer_.data(), kChunk / 4);
  const std::string_view start(buffer_.data(), filled_);
  if (starts_with(start, "BCF\2")) {
    bcf_ = std::make_unique<BcfText>(path_);
    filled_ = 0;
  } else if (starts_with(start, "\xEF\xBB\xBF")) {
    cursor_ = 3;
  } else if (const char* format = foreign_compression(start)) {
    throw InputError(path_, std::string("it is compressed with ") + format +
                                ". Unpack it, or compress it with gzip or bgzip.");
  }
}

TextFile::~TextFile() = default;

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
    if (filled_ == buffer_.size()) buffer_.resize(2 * filled_);
    char* fresh = buffer_.data() + filled_;
    const std::size_t room = std::min(buffer_.size() - filled_, kChunk);
    const std::size_t count =
        bcf_ ? bcf_->read(fresh, room) : read_bytes(file_.get(), path_, fresh, room);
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
