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
    if (has_places()) [[unlikely]] {
      leaves_screen ? RenumberPinsBelowMargin(count)
                    : ShiftPins({top, margins.bottom, margins.left, margins.right}, -count, 0);
    }
    for (int row = 0; leaves_screen && row < count; ++row) {
      if (callbacks().row_left) callbacks().row_left(screen[row].View());
      if (extra_history_rows() > 0) [[unlikely]]
        GiveBackExtraRow(screen[row]);
      PushHistory(screen[row]);
    }
    screen.ScrollUp(top, margins.bottom, count, background());
    return;
  }
  if (has_places()) ShiftPins({top, margins.bottom, margins.left, margins.right}, -count, 0);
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
  if (has_places()) ShiftPins({top, margins.bottom, margins.left, margins.right}, count, 0);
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

// A full history that a resize has stretched forgets two rows for each that comes.
void Emulator::GiveBackExtraRow(const Row& arriving) {
  if (history_.size() < history_.limit()) return;
  if (watcher() != nullptr) watcher()->BeforeForgetting(arriving);
  ++rows_forgotten_;
  history_.DropOldest();
  history_.set_limit(history_.size());
}

void Emulator::SplitAtMargins(int top) {
  for (int index = top; index <= state_.margins.bottom; ++index) {
    Row& row = grid().Edit(index);
    row.Split(state_.margins.left, background());
    row.Split(state_.margins.right + 1, background());
  }
}

}  // namespace gridcheck::core::internal
