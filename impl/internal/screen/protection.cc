// Erasing around protected cells. The pending wrap ends only if the erase starts at the cursor or
// finds something to erase.

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

// Returns how many cells of the range it erased.
int Emulator::EraseUnprotected(int index, int begin, int end) {
  Row& row = grid().Edit(index);
  int erased = 0;
  for (int col = begin; col < end; ++col) {
    const int first = col;
    while (col < end && !row.styles[col].is_protected()) ++col;
    if (col > first) row.Erase(first, col, background());
    erased += col - first;
  }
  return erased;
}

int Emulator::EraseUnprotectedRows(int first, int end) {
  int erased = 0;
  for (int index = first; index < end; ++index) {
    const int cells = EraseUnprotected(index, 0, state_.cols);
    if (cells == state_.cols) grid().Edit(index).wrap = Wrap::kNone;
    erased += cells;
  }
  if (erased > 0) Settle();
  return erased;
}

void Emulator::EraseUnprotectedCharacters(int count) {
  const Cursor& cursor = state_.cursor;
  EraseUnprotected(cursor.row, cursor.col, std::min(cursor.col + count, state_.cols));
  CursorRow().wrap = Wrap::kNone;
  Settle();
}

void Emulator::EraseUnprotectedInLine(Extent extent) {
  const Cursor& cursor = state_.cursor;
  switch (extent) {
    case Extent::kFromCursor:
      return EraseUnprotectedCharacters(state_.cols);
    case Extent::kToCursor:
      if (EraseUnprotected(cursor.row, 0, cursor.col + 1) > 0) Settle();
      return;
    case Extent::kAll:
      EraseUnprotectedRows(cursor.row, cursor.row + 1);
      return;
  }
}

void Emulator::EraseUnprotectedInDisplay(Extent extent) {
  const int row = state_.cursor.row;
  if (has_places()) ErasePinsInDisplay(extent);
  switch (WidenedExtent(extent)) {
    case Extent::kFromCursor:
      EraseUnprotectedRows(row + 1, state_.rows);
      return EraseUnprotectedInLine(extent);
    case Extent::kToCursor:
      EraseUnprotectedRows(0, row);
      return EraseUnprotectedInLine(extent);
    case Extent::kAll:
      if (state_.screen == Screen::kMain) AnnounceClear(extent);
      // xterm stops looking for protected cells once it has seen a screen without any.
      if (EraseUnprotectedRows(0, state_.rows) == state_.rows * state_.cols) {
        state_.protection = Protection::kNone;
      }
      return;
  }
}

}  // namespace gridcheck::core::internal
