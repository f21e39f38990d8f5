// The list of values in one INFO or FORMAT field: text with commas, or a BCF's binary numbers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "genome/fields.h"

namespace sigsift {

class Values {
 public:
  Values() = default;
  explicit Values(std::string_view text)
      : bytes_(text.data()), size_(static_cast<std::uint32_t>(text.size())) {}
  // `count` values of one of htslib's types BCF_BT_*, less the padding at their end.
  Values(const std::uint8_t* bytes, int count, int bcf_type);

  bool empty() const { return size_ == 0; }
  bool is_text() const { return width_ == 0; }
  int count() const { return is_text() ? count_items(text()) : static_cast<int>(size_ / width_); }
  // Empty for binary numbers, which to_string() spells out.
  std::string_view text() const { return {bytes_, is_text() ? size_ : 0}; }
  std::string to_string() const;

  // Removes and returns the first value; an empty one if there is none.
  Values take() {
    Values first = *this;
    first.size_ = std::min<std::uint32_t>(width_, size_);
    std::uint32_t step = first.size_;
    if (is_text()) {
      while (first.size_ < size_ && bytes_[first.size_] != ',') ++first.size_;
      step = std::min(first.size_ + 1, size_);
    }
    bytes_ += step;
    size_ -= step;
    return first;
  }
  Values at(int index) const {
    Values rest = *this;
    for (; index > 0; --index) rest.take();
    return rest.take();
  }

  // As parse_amount(): unknown unless the list is one number that is not negative.
  double amount() const {
    if (is_text()) return parse_amount(text());
    const double number = size_ == width_ ? decode() : kUnknown;
    return number >= 0 ? number : kUnknown;
  }
  // As take().amount(), but in one pass over a count, since nearly every record has several.
  double take_amount() {
    std::uint32_t digits = 0, count = 0;
    const std::uint32_t most = is_text() ? std::min<std::uint32_t>(size_, 9) : 0;
    for (; digits < most && is_digit(bytes_[digits]); ++digits)
      count = 10 * count + (bytes_[digits] - '0');
    if (digits == 0 || (digits < size_ && bytes_[digits] != ',')) return take().amount();
    digits += digits < size_;
    bytes_ += digits;
    size_ -= digits;
    return count;
  }
  // Unknown if any value is.
  double sum() const {
    Values rest = *this;
    double sum = rest.take_amount();
    while (!rest.empty()) sum += rest.take_amount();
    return sum;
  }

 private:
  double decode() const;  // the first binary number

  const char* bytes_ = "";
  std::uint32_t size_ = 0;      // in bytes
  std::uint16_t width_ = 0;     // of a binary number
  std::uint16_t is_float_ = 0;  // not a bool: padding would make each copy slow
};

}  // namespace sigsift
