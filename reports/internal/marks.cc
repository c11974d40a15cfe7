#include "reports/internal/marks.h"

#include <algorithm>
#include <charconv>
#include <optional>

namespace gridcheck {
namespace {

// Takes "[N]" from the front of `path`.
std::optional<int> TakeIndex(std::string_view& path) {
  const size_t close = path.find(']');
  if (!path.starts_with('[') || close == std::string_view::npos) return std::nullopt;
  int index = 0;
  if (std::from_chars(&path[1], &path[close], index).ec != std::errc()) return std::nullopt;
  path.remove_prefix(close + 1);
  return index;
}

std::optional<Area> TakeArea(std::string_view& path) {
  if (path.starts_with("invariant.")) path.remove_prefix(path.find('.') + 1);
  const std::string_view name = path.substr(0, path.find('['));
  path.remove_prefix(name.size());
  if (name == "screen") return Area::kScreen;
  if (name == "history") return Area::kHistory;
  if (name == "hidden_screen") return Area::kHiddenScreen;
  return std::nullopt;
}

}  // namespace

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
  for (const Difference& difference : frame.differences) Add(frame, difference);
}

void Marks::Add(const Frame& frame, const Difference& difference) {
  std::string_view path = difference.path;
  const std::optional<Area> area = TakeArea(path);
  const std::optional<int> row = TakeIndex(path);
  if (!area || !row) return;
  std::set<int>& columns = rows_[{*area, *row}];
  if (const std::optional<int> col = TakeIndex(path)) {
    columns.insert(*col);
    return;
  }
  // A subject that shows no widths is compared a row at a time.
  const Row* expected = RowAt(frame.expected, *area, *row);
  const Row* actual = RowAt(frame.actual, *area, *row);
  if (path != ".text" || expected == nullptr || actual == nullptr) return;
  for (size_t col = 0; col < std::min(expected->cells.size(), actual->cells.size()); ++col) {
    if (frame.expected.pool.Cluster(expected->cells[col].text) !=
        frame.actual.pool.Cluster(actual->cells[col].text)) {
      columns.insert(static_cast<int>(col));
    }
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
