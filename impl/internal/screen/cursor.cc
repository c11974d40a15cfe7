// Cursor movement, tabs, margins and the saved cursor.

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

Position Emulator::RelativeCursor() const {
  const Cursor& cursor = state_.cursor;
  if (!cursor.origin_mode) return {cursor.row, cursor.col};
  return {std::max(cursor.row - state_.margins.top, 0),
          std::max(cursor.col - state_.margins.left, 0)};
}

// CUU
void Emulator::MoveUp(int count) {
  const Cursor& cursor = state_.cursor;
  const int top = cursor.row < state_.margins.top ? 0 : state_.margins.top;
  MoveTo(std::max(cursor.row - count, top), cursor.col);
}

// CUD
void Emulator::MoveDown(int count) {
  const Cursor& cursor = state_.cursor;
  const int bottom = cursor.row > state_.margins.bottom ? state_.rows - 1 : state_.margins.bottom;
  MoveTo(std::min(cursor.row + count, bottom), cursor.col);
}

// CUF
void Emulator::MoveForward(int count) {
  const Cursor& cursor = state_.cursor;
  MoveTo(cursor.row, std::min(cursor.col + count, RightLimit(cursor.col)));
}

// CUB and BS
void Emulator::MoveBack(int count) {
  const Cursor& cursor = state_.cursor;
  const int left = cursor.col < state_.margins.left ? 0 : state_.margins.left;
  const bool wraps = state_.modes.reverse_wrap && state_.modes.autowrap;
  if (wraps && cursor.pending_wrap) --count;
  if (wraps && cursor.col - count < left) {
    WrapBack(count, left);
  } else {
    MoveTo(cursor.row, std::max(cursor.col - count, left));
  }
}

// Mode 45: all rows of the screen, from `left` to the right margin, form a loop. From the margins'
// top left corner, though, any count leads to their bottom right one.
void Emulator::WrapBack(int count, int left) {
  const Cursor& cursor = state_.cursor;
  const Margins& margins = state_.margins;
  if (cursor.row == margins.top && cursor.col == margins.left) {
    MoveTo(margins.bottom, margins.right);
    return;
  }
  const int width = margins.right - left + 1;
  const int loop = width * state_.rows;
  const int cell = ((cursor.row * width + cursor.col - left - count) % loop + loop) % loop;
  MoveTo(cell / width, left + cell % width);
}

// CR
void Emulator::CarriageReturn() {
  const Cursor& cursor = state_.cursor;
  const bool to_margin = cursor.origin_mode || cursor.col >= state_.margins.left;
  MoveTo(cursor.row, to_margin ? state_.margins.left : 0);
}

// HT and CHT. They keep the pending wrap, and from beyond the right margin they go back to it.
void Emulator::TabForward(int count) {
  if (state_.modes.tab_wraps && state_.cursor.pending_wrap && state_.modes.autowrap) {
    Index();
    state_.cursor.col = 0;
    count = 1;
  }
  int col = state_.cursor.col;
  while (count > 0 && col < state_.margins.right) count -= state_.tab_stops[++col];
  state_.cursor.col = std::min(col, state_.margins.right);
}

// CBT
void Emulator::TabBack(int count) {
  const int left = state_.cursor.origin_mode ? state_.margins.left : 0;
  int col = state_.cursor.col;
  while (count > 0 && col > left) count -= state_.tab_stops[--col];
  state_.cursor.col = std::max(col, left);
}

// DECSC
void Emulator::SaveCursor() { saved_cursor() = state_.cursor; }

// DECRC. Under DECOM only the far margins hold the cursor in.
void Emulator::RestoreCursor() {
  Cursor& cursor = state_.cursor;
  cursor = saved_cursor().value_or(Cursor{});
  if (cursor.origin_mode) {
    cursor.row = std::min(cursor.row, state_.margins.bottom);
    cursor.col = std::min(cursor.col, state_.margins.right);
  }
  state_.mark_target.reset();
}

// DECOM
void Emulator::SetOriginMode(bool on) {
  state_.cursor.origin_mode = on;
  MoveToRelative(0, 0);
}

// DECSTBM
void Emulator::SetTopBottomMargins(int top, int bottom) {
  if (bottom < 0 || bottom >= state_.rows) bottom = state_.rows - 1;
  if (top >= bottom) return;
  state_.margins.top = top;
  state_.margins.bottom = bottom;
  MoveToRelative(0, 0);
}

// DECSLRM
void Emulator::SetLeftRightMargins(int left, int right) {
  if (right < 0 || right >= state_.cols) right = state_.cols - 1;
  if (left >= right) return;
  state_.margins.left = left;
  state_.margins.right = right;
  MoveToRelative(0, 0);
}

// DECLRMM
void Emulator::SetLeftRightMarginMode(bool on) {
  state_.modes.left_right_margins = on;
  if (on) return;
  state_.margins.left = 0;
  state_.margins.right = state_.cols - 1;
}

}  // namespace gridcheck::core::internal
