// Numbers texts from 0, in the order in which they are first seen.
#pragma once

#include <htslib/hts_endian.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sigsift {

class Dictionary {
 public:
  int index(std::string_view text) {
    const std::uint64_t key = key_of(text);
    std::size_t place = first_place(key);
    for (; slots_[place].index >= 0; place = next_place(place)) {
      const Slot& slot = slots_[place];
      if (slot.key == key && (text.size() <= kShort || (*this)[slot.index] == text))
        return slot.index;
    }
    return add(text, key, place);
  }

  std::size_t size() const { return bounds_.size() - 1; }
  std::string_view operator[](std::size_t index) const {
    return {letters_.data() + bounds_[index], bounds_[index + 1] - bounds_[index]};
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    int index = -1;
  };

  // Most texts are an allele or a contig's name. One of up to this size is its own key.
  static constexpr std::size_t kShort = 7;
  static std::uint64_t key_of(std::string_view text) {
    if (text.size() > kShort) return std::hash<std::string_view>()(text) | std::uint64_t{1} << 63;
    // The pieces overlap, which spares a loop.
    const std::uint64_t size = text.size();
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    if (size >= 4)
      return size << 56 | std::uint64_t{le_to_u32(bytes + size - 4)} << 8 * (size - 4) |
             le_to_u32(bytes);
    return size == 0 ? 0 : size << 56 | bytes[0] << 16 | bytes[size / 2] << 8 | bytes[size - 1];
  }
  std::size_t first_place(std::uint64_t key) const { return key * 0x9E3779B97F4A7C15 >> shift_; }
  std::size_t next_place(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }
  int add(std::string_view text, std::uint64_t key, std::size_t place);

  int shift_ = 64 - 5;
  std::vector<Slot> slots_{std::size_t{1} << 5};  // a hash table that is at most half full
  std::string letters_;                           // of all the texts, end to end
  std::vector<std::size_t> bounds_{0};            // of each text in `letters_`
};

}  // namespace sigsift
