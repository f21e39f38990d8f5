// Reads text many bytes at a time. The text must be followed by padding.
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif
#include <htslib/hts_endian.h>

#include <array>
#include <cstdint>

#include "genome/fields.h"

namespace sigsift {

inline constexpr int kScanWidth = 64;  // and so the bytes of padding
inline constexpr std::uint64_t kEachByte = 0x0101010101010101;

// As parse_count(), with up to eight digits in one step.
inline std::int32_t scan_count(std::string_view text) {
  if (text.empty() || text.size() > 9) return parse_count(text);
  const std::size_t lead = text.size() / 9;
  std::uint64_t digits = le_to_u64(reinterpret_cast<const std::uint8_t*>(text.data() + lead));
  digits = (digits ^ '0' * kEachByte) << 8 * (8 + lead - text.size());
  const bool has_other = ((digits | (digits + 0x76 * kEachByte)) & 0x80 * kEachByte) != 0;
  if (has_other || !is_digit(text[0])) return -1;
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
  digits = (digits * 10000 + (digits >> 32)) & 0xFFFFFFFF;
  return static_cast<std::int32_t>(digits + lead * (text[0] - '0') * 100000000);
}

// Finds each of the `separators` in turn.
template <std::size_t kCount>
class Scanner {
 public:
  Scanner(const char* text, std::array<char, kCount> separators)
      : separators_(separators), block_(text), found_(find_in_block()) {}

  // The next separator. The text must have one more.
  const char* next() {
    while (found_ == 0) {
      block_ += kScanWidth;
      found_ = find_in_block();
    }
    const char* separator = block_ + __builtin_ctzll(found_);
    found_ &= found_ - 1;
    return separator;
  }

 private:
#ifdef __SSE2__
  static constexpr int kStep = 16;
  std::uint64_t find_in_step(const char* text) const {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
    __m128i equal = _mm_setzero_si128();
#pragma GCC unroll 4
    for (const char separator : separators_)
      equal |= _mm_cmpeq_epi8(bytes, _mm_set1_epi8(separator));
    return static_cast<std::uint64_t>(_mm_movemask_epi8(equal));
  }
#else
  static constexpr int kStep = 8;
  std::uint64_t find_in_step(const char* text) const {
    constexpr std::uint64_t kLowBits = 0x7F * kEachByte;
    const std::uint64_t bytes = le_to_u64(reinterpret_cast<const std::uint8_t*>(text));
    std::uint64_t equal = 0;  // the high bit of each byte
    for (const unsigned char separator : separators_) {
      const std::uint64_t difference = bytes ^ (separator * kEachByte);
      equal |= ~(((difference & kLowBits) + kLowBits) | difference | kLowBits);
    }
    return (equal >> 7) * 0x0102040810204080 >> 56;
  }
#endif

  std::uint64_t find_in_block() const {
    std::uint64_t found = 0;
#pragma GCC unroll 8
    for (int at = 0; at < kScanWidth; at += kStep) found |= find_in_step(block_ + at) << at;
    return found;
  }

  std::array<char, kCount> separators_;
  const char* block_;
  std::uint64_t found_;  // a bit for each separator of the block that next() has yet to give
};

}  // namespace sigsift
