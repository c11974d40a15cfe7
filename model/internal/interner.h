// Numbers distinct strings from 0, in the order in which they first come.

#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace gridcheck {

template <typename Char>
class Interner {
 public:
  using Text = std::basic_string_view<Char>;

  // `text` must not be stored here.
  uint32_t Intern(Text text) {
    if (2 * size() >= slots_.size()) Grow();
    uint32_t& slot = SlotFor(text);
    if (slot == 0) {
      places_.push_back({chars_.size(), text.size()});
      chars_.insert(chars_.end(), text.begin(), text.end());
      slot = size();
    }
    return slot - 1;
  }

  // Valid until the next change.
  Text operator[](uint32_t number) const {
    return {chars_.data() + places_[number].offset, places_[number].length};
  }
  uint32_t size() const { return static_cast<uint32_t>(places_.size()); }

  // Keeps its memory.
  void Clear() {
    chars_.clear();
    places_.clear();
    slots_.clear();
  }

 private:
  struct Place {
    size_t offset;
    size_t length;
  };

  uint32_t& SlotFor(Text text) {
    for (size_t place = std::hash<Text>()(text);; ++place) {
      uint32_t& slot = slots_[place & (slots_.size() - 1)];
      if (slot == 0 || (*this)[slot - 1] == text) return slot;
    }
  }

  void Grow() {
    constexpr size_t kFewestSlots = 128;
    slots_.assign(std::max(kFewestSlots, 4 * slots_.size()), 0);
    for (uint32_t number = 0; number < size(); ++number) SlotFor((*this)[number]) = number + 1;
  }

  std::vector<Char> chars_;  // The strings, end to end.
  std::vector<Place> places_;
  std::vector<uint32_t> slots_;  // A hash table of each number plus 1, at most half full.
};

}  // namespace gridcheck
