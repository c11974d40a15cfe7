// Everything that moves rows.

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

// IND
void Emulator::Index() {
  if (state_.cursor.row != state_.margins.bottom) {
    MoveDown(1);
    return;
  }
  Settle();
  if (InLeftRightMargins()) ShiftRowsUp(state_.margins.top, 1);
}

// LF, VT and FF
void Emulator::LineFeed() {
  Index();
  if (state_.modes.newline) CarriageReturn();
}

// RI
void Emulator::ReverseIndex() {
  if (state_.cursor.row != state_.margins.top) {
    MoveUp(1);
    return;
  }
  Settle();
  if (InLeftRightMargins()) ShiftRowsDown(state_.margins.top, 1);
}

// SU
void Emulator::ScrollUp(int count) {
  state_.mark_target.reset();
  ShiftRowsUp(state_.margins.top, count);
}

// SD
void Emulator::ScrollDown(int count) {
  state_.mark_target.reset();
  ShiftRowsDown(state_.margins.top, count);
}

// IL
void Emulator::InsertLines(int count) {
  if (!InTopBottomMargins() || !InLeftRightMargins()) return;
  ShiftRowsDown(state_.cursor.row, count);
  MoveTo(state_.cursor.row, state_.margins.left);
}

// DL
void Emulator::DeleteLines(int count) {
  if (!InTopBottomMargins() || !InLeftRightMargins()) return;
  ShiftRowsUp(state_.cursor.row, count);
  MoveTo(state_.cursor.row, state_.margins.left);
}

// These three work on the rectangle within the margins, from row `top` down.

void Emulator::ShiftRowsUp(int top, int count) {
  const Margins& margins = state_.margins;
  Grid& screen = grid();
  count = std::min(count, margins.bottom - top + 1);
  if (FullWidth()) {
    const bool leaves_screen = top == 0 && state_.screen == Screen::kMain;
    for (int row = 0; leaves_screen && row < count; ++row) {
      if (callbacks().row_left) callbacks().row_left(screen[row].View());
      PushHistory(screen[row]);
    }
    screen.ScrollUp(top, margins.bottom, count, background());
    return;
  }
  SplitAtMargins(top);
  for (int row = top; row <= margins.bottom; ++row) {
    if (row + count <= margins.bottom) {
      screen.Edit(row).CopyFrom(screen[row + count], margins.left, margins.right + 1, margins.left);
    } else {
      screen.Edit(row).Blank(margins.left, margins.right + 1, background());
    }
  }
}

void Emulator::ShiftRowsDown(int top, int count) {
  const Margins& margins = state_.margins;
  Grid& screen = grid();
  count = std::min(count, margins.bottom - top + 1);
  if (FullWidth()) {
    screen.ScrollDown(top, margins.bottom, count, background());
    return;
  }
  SplitAtMargins(top);
  for (int row = margins.bottom; row >= top; --row) {
    if (row - count >= top) {
      screen.Edit(row).CopyFrom(screen[row - count], margins.left, margins.right + 1, margins.left);
    } else {
      screen.Edit(row).Blank(margins.left, margins.right + 1, background());
    }
  }
}

void Emulator::SplitAtMargins(int top) {
  for (int index = top; index <= state_.margins.bottom; ++index) {
    Row& row = grid().Edit(index);
    row.Split(state_.margins.left, background());
    row.Split(state_.margins.right + 1, background());
  }
}

}  // namespace gridcheck::core::internal
