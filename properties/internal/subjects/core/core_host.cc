#include "properties/internal/subjects/core/core_host.h"

#include <algorithm>

namespace gridcheck {

std::vector<check::Damage> CoreHost::TakeDamage(std::string_view mode) {
  const core::Changes changes = mode == "scroll"
                                    ? terminal_.TakeChanges()
                                    : core::Changes{.rows = terminal_.TakeChangedRows()};
  std::vector<check::Damage> damage;
  if (changes.scrolled != 0) {
    damage.push_back(
        {.top = changes.top, .bottom = changes.bottom, .rows_down = -changes.scrolled});
  }
  for (const int row : changes.rows) damage.push_back({row});
  return damage;
}

void CoreHost::AddPlace(int row, int col) {
  places_.push_back(terminal_.Track({terminal_.top_row_number() + row, col}));
}

std::optional<check::Place> CoreHost::Locate(const std::optional<core::Place>& place) const {
  const std::optional<core::Location> found = place ? terminal_.Locate(*place) : std::nullopt;
  if (!found) return std::nullopt;
  return check::Place{static_cast<int>(found->place.row - terminal_.top_row_number()),
                      found->place.col};
}

std::vector<std::optional<check::Place>> CoreHost::Places() {
  std::vector<std::optional<check::Place>> places(places_.size());
  std::ranges::transform(places_, places.begin(), [&](const auto& one) { return Locate(one); });
  return places;
}

void CoreHost::ScrollBack(int rows) {
  viewport_.reset();
  rows = std::min(rows, terminal_.history_size());
  if (rows <= 0) return;
  core::RowBuffer buffer;
  const int64_t number = terminal_.top_row_number() - rows;
  const core::RowView row = terminal_.numbered_row(number, buffer);
  int col = 0;  // Its last character outlasts the others.
  for (int at = 0; at < row.size(); ++at) col = row[at].code_point > ' ' ? at : col;
  viewport_ = terminal_.Track({number, col});
}

int CoreHost::RowsScrolledBack() {
  if (!viewport_) return 0;
  const std::optional<check::Place> top = Locate(viewport_);
  const int rows = top ? std::max(-top->row, 0) : terminal_.history_size();
  // A reflow may have brought the row other characters.
  if (terminal_.state().screen == core::Screen::kMain || !top) ScrollBack(rows);
  return rows;
}

}  // namespace gridcheck
