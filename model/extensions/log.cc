#include "model/extensions/log.h"

#include "model/base/text.h"

namespace gridcheck {

std::span<const Cell> LineCells(const Row& row) {
  const bool padding = row.wrap == Wrap::kPadded && row.cells.back().text == U" ";
  return std::span(row.cells).first(row.cells.size() - (padding ? 1 : 0));
}

void EndLineAbove(Grid& grid, bool in_display, int selector) {
  const auto [row, col] = grid.cursor.at;
  const bool spared = grid.cursor.pending_wrap && grid.policy.pending_wrap_spares_last_cell;
  const bool from_first_column = selector == 0 && col == 0 && !spared;
  const bool whole_row =
      in_display ? from_first_column && row > 0 : from_first_column || selector == 2;
  if (!whole_row || (row == 0 && grid.modes.alternate_screen)) return;
  if (row > 0 || !grid.history.empty()) {
    Row& above = row > 0 ? grid.screen[row - 1] : grid.history.back();
    // A line editor wraps a full row with a space, and erases the space.
    if (above.cells.back().text != U" " && RowText(grid.screen[row]).empty()) return;
    above.wrap = Wrap::kNone;
  }
  if (row == 0 && grid.watcher != nullptr) grid.watcher->OnLineEnded();
}

void RowLog::OnScrolledOff(const Row& row) {
  for (const Cell& cell : LineCells(row)) line_.push_back(cell.text);
  in_line_ = true;
  if (row.wrap == Wrap::kNone) EndLine();
}

void RowLog::OnCleared(const std::vector<Row>& screen) {
  size_t count = screen.size();
  while (count > 0 && RowText(screen[count - 1]).empty()) --count;
  for (size_t row = 0; row < count; ++row) OnScrolledOff(screen[row]);
  OnLineEnded();
}

void RowLog::OnLineEnded() {
  if (in_line_) EndLine();
}

void RowLog::EndLine() {
  while (!line_.empty() && line_.back() == U" ") line_.pop_back();
  for (const std::u32string& cluster : line_) text_ += ToUtf8(cluster);
  text_ += '\n';
  line_.clear();
  in_line_ = false;
}

}  // namespace gridcheck
