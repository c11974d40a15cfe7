// Inserting, deleting and erasing cells.

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

// ICH. Unlike DCH, it ends a pending wrap even outside the margins.
void Emulator::InsertCharacters(int count) {
  Settle();
  ShiftRight(count);
}

void Emulator::ShiftRight(int count) {
  if (!InLeftRightMargins()) return;
  const int col = state_.cursor.col;
  const int end = state_.margins.right + 1;
  CursorRow().Insert(col, end, std::min(count, end - col), background());
}

// DCH
void Emulator::DeleteCharacters(int count) {
  if (!InLeftRightMargins()) return;
  const int col = state_.cursor.col;
  const int end = state_.margins.right + 1;
  Row& row = CursorRow();
  row.Delete(col, end, std::min(count, end - col), background());
  row.wrap = Wrap::kNone;
  Settle();
}

// ECH
void Emulator::EraseCharacters(int count) {
  const int col = state_.cursor.col;
  Row& row = CursorRow();
  row.Erase(col, std::min(col + count, state_.cols), background());
  row.wrap = Wrap::kNone;
  Settle();
}

// EL
void Emulator::EraseInLine(Extent extent) {
  switch (extent) {
    case Extent::kFromCursor:
      EraseCharacters(state_.cols);
      break;
    case Extent::kToCursor:
      CursorRow().Erase(0, state_.cursor.col + 1, background());
      break;
    case Extent::kAll:
      grid().EraseRow(state_.cursor.row, background());
      break;
  }
  Settle();
}

// From the first cell on, or up to the last, is all of the screen.
Extent Emulator::WidenedExtent(Extent extent) const {
  const Position cursor = {state_.cursor.row, state_.cursor.col};
  const Position last_cell = {state_.rows - 1, state_.cols - 1};
  return cursor == (extent == Extent::kFromCursor ? Position{} : last_cell) ? Extent::kAll : extent;
}

// ED
void Emulator::EraseInDisplay(Extent extent) {
  const Cursor& cursor = state_.cursor;
  extent = WidenedExtent(extent);
  if (extent == Extent::kAll && state_.screen == Screen::kMain) AnnounceClear();

  const int first = extent == Extent::kFromCursor ? cursor.row + 1 : 0;
  const int end = extent == Extent::kToCursor ? cursor.row : state_.rows;
  for (int row = first; row < end; ++row) grid().EraseRow(row, background());
  EraseInLine(extent);
}

// DECALN
void Emulator::FillWithE() {
  for (Row& row : grid().rows()) {
    std::fill_n(row.glyphs, state_.cols, Glyph::Narrow('E'));
    row.Paint(0, state_.cols, Style{});
  }
  grid().MarkAllChanged();
  ResetMargins();
  SetOriginMode(false);
}

}  // namespace gridcheck::core::internal
