#include "reports/internal/marks.h"

#include <algorithm>

namespace gridcheck {
const Row* RowAt(const State& state, Area area, int index) {
  const auto at = [index](const auto& rows) {
    return index >= 0 && index < std::ssize(rows) ? &rows[index] : nullptr;
  };
  if (area == Area::kHistory) return at(state.history);
  return at(area == Area::kScreen ? state.screen : state.hidden_screen);
}

Marks::Marks(const Frame& frame)
    : history_rows_(
          static_cast<int>(std::max(frame.expected.history.size(), frame.actual.history.size()))),
      screen_rows_(
          static_cast<int>(std::max(frame.expected.screen.size(), frame.actual.screen.size()))) {
  for (const Difference& difference : frame.differences) {
    if (std::ranges::count(kAreas, difference.area) == 0) continue;
    if (difference.row >= 0) {
      Add(frame, difference);
    } else if (difference.flaw == Flaw::kWrongValue) {
      AddUnmatchedRows(frame, difference.area);
    }
  }
}

// The rows that only one side has. A frame holds the cells of only the newest.
void Marks::AddUnmatchedRows(const Frame& frame, Area area) {
  constexpr int kNewest = 12;
  const int end = area == Area::kHistory ? history_rows_ : screen_rows_;
  for (int row = std::max(0, end - kNewest); row < end; ++row) {
    const Row* expected = RowAt(frame.expected, area, row);
    const Row* actual = RowAt(frame.actual, area, row);
    if ((expected == nullptr) == (actual == nullptr)) continue;
    std::set<int>& columns = rows_[{area, row}];
    for (int col = 0; col < frame.expected.size.cols; ++col) columns.insert(col);
  }
}

void Marks::Add(const Frame& frame, const Difference& difference) {
  std::set<int>& columns = rows_[{difference.area, difference.row}];
  if (difference.col >= 0) columns.insert(difference.col);
  // A subject that shows no widths is compared a row at a time.
  const Row* expected = RowAt(frame.expected, difference.area, difference.row);
  const Row* actual = RowAt(frame.actual, difference.area, difference.row);
  if (difference.col >= 0 || difference.field != Field::kText || expected == nullptr ||
      actual == nullptr)
    return;
  for (size_t col = 0; col < std::min(expected->cells.size(), actual->cells.size()); ++col) {
    if (expected->cells[col].text != actual->cells[col].text) columns.insert(static_cast<int>(col));
  }
}

std::set<int> Marks::Columns(Area area, int row) const {
  const auto found = rows_.find({area, row});
  return found == rows_.end() ? std::set<int>() : found->second;
}

int Marks::FirstColumn() const {
  for (const auto& [place, columns] : rows_) {
    if (!columns.empty()) return *columns.begin();
  }
  return 0;
}

std::vector<int> Marks::RowsToShow(Area area, int recent) const {
  std::set<int> shown;
  for (const auto& [place, columns] : rows_) {
    if (place.first == area) shown.insert(place.second);
  }
  if (area == Area::kHistory) {
    for (int row = std::max(0, history_rows_ - recent); row < history_rows_; ++row) {
      shown.insert(row);
    }
  } else if (area == Area::kScreen || !shown.empty()) {
    for (int row = 0; row < screen_rows_; ++row) shown.insert(row);
  }
  return {shown.begin(), shown.end()};
}

}  // namespace gridcheck
