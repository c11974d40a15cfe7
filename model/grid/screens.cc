// Saved cursors, the two screens and the resets.

#include <algorithm>

#include "model/grid/grid.h"

namespace gridcheck {

// DECSC: each screen has its own saved cursor.
void Grid::SaveCursor() {
  saved[modes.alternate_screen ? 1 : 0] = cursor;
  saved_autowrap[modes.alternate_screen ? 1 : 0] = modes.autowrap;
}

// DECRC: under DECOM the position is clamped to the bottom and right margins only.
void Grid::RestoreCursor() {
  const size_t slot = modes.alternate_screen ? 1 : 0;
  const bool origin_mode = cursor.origin_mode;
  cursor = saved[slot].value_or(Cursor());
  if (policy.decrc_restores_autowrap) modes.autowrap = !saved[slot] || saved_autowrap[slot];
  if (policy.decrc_keeps_origin_mode) cursor.origin_mode = origin_mode;
  if (policy.decrc_ends_pending_wrap) cursor.pending_wrap = false;
  mark_target.reset();
  if (!cursor.origin_mode) return;
  cursor.at = {std::min(cursor.at.row, margins.bottom), std::min(cursor.at.col, margins.right)};
}

// The cursor, the pending wrap and the margins carry over.
void Grid::ShowScreen(bool alternate) {
  if (alternate == modes.alternate_screen) return;

  modes.alternate_screen = alternate;
  std::swap(screen, hidden_screen);
  mark_target.reset();
}

// DECSTR: the position, the pending wrap, the tab stops and the choice of screen stay. Of the saved
// cursor nothing is left but a copy of the pending wrap.
void Grid::SoftReset() {
  cursor = {cursor.at, cursor.pending_wrap};
  margins = WholeScreen();
  modes = {.newline = modes.newline, .alternate_screen = modes.alternate_screen};
  saved[modes.alternate_screen ? 1 : 0] =
      cursor.pending_wrap ? std::optional(Cursor{.pending_wrap = true}) : std::nullopt;
  saved_autowrap[modes.alternate_screen ? 1 : 0] = true;
}

// RIS: all is as new.
void Grid::FullReset() {
  if (watcher != nullptr) watcher->OnCleared(main_screen());
  static_cast<Registers&>(*this) = FreshRegisters(size);
  if (policy.no_tab_stop_in_first_column) tab_stops[0] = 0;
  EraseHistory();
  BlankRows(size, screen);
  BlankRows(size, hidden_screen);
}

}  // namespace gridcheck
