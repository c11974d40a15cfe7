// Ranges of code points to which a subject gives another width than the model.

#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace gridcheck {

struct WrongWidth {
  int first = 0;
  int last = 0;
  int expected = 0;
  int actual = 0;

  bool operator==(const WrongWidth&) const = default;
};

// Ascending, with those that touch and have the same widths joined.
inline std::vector<WrongWidth> Coalesced(std::vector<WrongWidth> ranges) {
  std::ranges::stable_sort(ranges, {}, &WrongWidth::first);
  std::vector<WrongWidth> joined;
  for (const WrongWidth& range : ranges) {
    if (joined.empty() || joined.back().last + 1 < range.first ||
        joined.back().expected != range.expected || joined.back().actual != range.actual) {
      joined.push_back(range);
    }
    joined.back().last = std::max(joined.back().last, range.last);
  }
  return joined;
}

inline void AddWrongWidths(std::vector<WrongWidth>& ranges, const std::vector<WrongWidth>& more) {
  ranges.insert(ranges.end(), more.begin(), more.end());
  ranges = Coalesced(std::move(ranges));
}

}  // namespace gridcheck
