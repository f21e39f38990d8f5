#include "genome/dictionary.h"

#include <utility>

namespace sigsift {

int Dictionary::add(std::string_view text, std::uint64_t key, std::size_t place) {
  const auto index = static_cast<int>(size());
  slots_[place] = {key, index};
  bounds_.push_back(letters_.append(text).size());
  if (2 * size() <= slots_.size()) return index;
  --shift_;
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.index < 0) continue;
    place = first_place(slot.key);
    while (slots_[place].index >= 0) place = next_place(place);
    slots_[place] = slot;
  }
  return index;
}

}  // namespace sigsift
