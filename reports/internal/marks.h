// Where a frame's differences lie, and so which rows are worth drawing.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "reports/internal/verdict.h"

namespace gridcheck {

// Those that have rows, in the order in which they are drawn.
inline constexpr std::array<Area, 3> kAreas = {Area::kHistory, Area::kScreen, Area::kHiddenScreen};

// Null past the end.
const Row* RowAt(const State& state, Area area, int index);

class Marks {
 public:
  explicit Marks(const Frame& frame);

  bool HasRow(Area area, int row) const { return rows_.contains({area, row}); }
  // The differing columns of a row. Empty if the row differs only as a whole, as in its wrap mark.
  std::set<int> Columns(Area area, int row) const;
  // The leftmost differing column of the first row that has one, or 0.
  int FirstColumn() const;

  // Ascending: all of the screen; of history, the differing rows and the last `recent` ones; of the
  // hidden screen, all rows if one differs.
  std::vector<int> RowsToShow(Area area, int recent) const;

 private:
  void Add(const Frame& frame, const Difference& difference);
  void AddUnmatchedRows(const Frame& frame, Area area);

  std::map<std::pair<Area, int>, std::set<int>> rows_;
  int history_rows_;
  int screen_rows_;
};

}  // namespace gridcheck
