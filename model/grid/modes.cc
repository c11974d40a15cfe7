// Modes, margins, saved cursors, the two screens and the resets.

#include <algorithm>

#include "model/grid/grid.h"

namespace gridcheck {

void Grid::SetMode(OpKind mode, bool on) {
  using enum OpKind;
  // clang-format off
  switch (mode) {
    case kDecawm:      modes.autowrap = on; break;
    case kIrm:         modes.insert = on; break;
    case kLnm:         modes.newline = on; break;
    case kReverseWrap: modes.reverse_wrap = on; break;
    case kGraphemes:   modes.graphemes = on; break;
    case kG0:          cursor.charsets.graphics[0] = on; break;
    case kG1:          cursor.charsets.graphics[1] = on; break;
    case kDecom:       cursor.origin_mode = on; MoveFromOrigin(0, 0); break;
    case kSave1048:    if (on) SaveCursor(); else RestoreCursor(); break;
    case kAlt47:       ShowScreen(on); break;
    case kAlt1047:
      if (!on && modes.alternate_screen) EraseInDisplay(2);
      ShowScreen(on);
      break;
    case kAlt1049:
      if (on) SaveCursor();
      ShowScreen(on);
      if (on) EraseInDisplay(2); else RestoreCursor();
      break;
    case kDeclrmm:
      modes.left_right_margins = on;
      if (!on) margins = {margins.top, margins.bottom, 0, size.cols - 1};
      break;
    default: break;  // The grid does not depend on the other ops.
  }
  // clang-format on
}

// DECSTBM, DECSLRM, counting from 1: the far end is the edge if 0 or too large. Margins that
// enclose less than two cells are refused; others home the cursor.
void Grid::SetRowMargins(int top, int bottom) {
  if (bottom == 0 || bottom > size.rows) bottom = size.rows;
  if (top >= bottom) return;
  margins = {top - 1, bottom - 1, margins.left, margins.right};
  MoveFromOrigin(0, 0);
}

void Grid::SetColumnMargins(int left, int right) {
  if (right == 0 || right > size.cols) right = size.cols;
  if (left >= right) return;
  margins = {margins.top, margins.bottom, left - 1, right - 1};
  MoveFromOrigin(0, 0);
}

// DECSC: each screen has its own saved cursor.
void Grid::SaveCursor() { saved[modes.alternate_screen ? 1 : 0] = cursor; }

// DECRC: under DECOM the position is clamped to the bottom and right margins only.
void Grid::RestoreCursor() {
  const std::optional<Cursor>& slot = saved[modes.alternate_screen ? 1 : 0];
  Note(Situation::kCursorRestored, slot.has_value());
  cursor = slot.value_or(Cursor{});
  mark_target.reset();
  if (!cursor.origin_mode) return;
  cursor.at = {std::min(cursor.at.row, margins.bottom), std::min(cursor.at.col, margins.right)};
}

// The cursor, the pending wrap and the margins carry over.
void Grid::ShowScreen(bool alternate) {
  if (alternate == modes.alternate_screen) return;
  Note(Situation::kScreenSwitch);
  modes.alternate_screen = alternate;
  std::swap(screen, hidden_screen);
  mark_target.reset();
}

// DECSTR: the position, the pending wrap, the tab stops and the choice of screen stay. Of the saved
// cursor nothing is left but a copy of the pending wrap.
void Grid::SoftReset() {
  cursor = {cursor.at, cursor.pending_wrap};
  margins = WholeScreen();
  modes = {.newline = modes.newline,
           .graphemes = modes.graphemes,
           .alternate_screen = modes.alternate_screen};
  saved[modes.alternate_screen ? 1 : 0] =
      cursor.pending_wrap ? std::optional(Cursor{.pending_wrap = true}) : std::nullopt;
}

// RIS.
void Grid::FullReset() {
  if (log_) log_->AddScreen(MainScreen(), pool);
  DropHistory(0);
  BlankScreen(screen);
  BlankScreen(hidden_screen);
  cursor = {};
  saved = {};
  margins = WholeScreen();
  modes = {};
  tab_stops.clear();
  ResizeTabs();
  mark_target.reset();
  repeatable = 0;
}

void Grid::BlankScreen(std::vector<Row>& rows) {
  for (; std::ssize(rows) > size.rows; rows.pop_back()) {
    spare_rows_.push_back(std::move(rows.back()));
  }
  while (std::ssize(rows) < size.rows) rows.push_back(SpareRow());
  for (Row& row : rows) {
    row.cells.assign(size.cols, Cell{});
    row.wrap = Wrap::kNone;
  }
}

}  // namespace gridcheck
