// Inserting, deleting and erasing cells.

#include <utility>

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
  if (has_places()) ShiftPins({state_.cursor.row, state_.cursor.row, col, end - 1}, 0, count);
  CursorRow().Insert(col, end, std::min(count, end - col), background());
}

// DCH
void Emulator::DeleteCharacters(int count) {
  if (!InLeftRightMargins()) return;
  const int col = state_.cursor.col;
  const int end = state_.margins.right + 1;
  if (has_places()) ShiftPins({state_.cursor.row, state_.cursor.row, col, end - 1}, 0, -count);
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
  const Extent asked = std::exchange(extent, WidenedExtent(extent));
  if (extent == Extent::kAll && state_.screen == Screen::kMain) AnnounceClear(asked);

  const int first = extent == Extent::kFromCursor ? cursor.row + 1 : 0;
  const int end = extent == Extent::kToCursor ? cursor.row : state_.rows;
  if (has_places()) ErasePinsInDisplay(asked);
  for (int row = first; row < end; ++row) grid().EraseRow(row, background());
  EraseInLine(extent);
}

void Emulator::EraseHistory(bool by_ed3) {
  if (watcher() != nullptr) watcher()->BeforeErasingHistory(by_ed3);
  if (by_ed3) since_text_ |= kHistoryErased;
  rows_forgotten_ += history_.size();
  history_.Reset(options_.history_rows);
}

void Emulator::EraseBelow(bool spare_protected) {
  const int first = state_.cursor.row + 1;
  if (has_places()) ErasePins(first, state_.rows);
  if (spare_protected) {
    EraseUnprotectedRows(first, state_.rows);
    return;
  }
  for (int row = first; row < state_.rows; ++row) grid().EraseRow(row, background());
}

// A line editor makes a full row wrap with a space, and erases that. Its line goes on.
void Emulator::EndLineAbove() {
  const int index = state_.cursor.row;
  const auto goes_on = [&](const RowView& above) {
    return above.TextEnd() == state_.cols && grid()[index].View().TextEnd() == 0;
  };
  if (index > 0) {
    const Row& above = grid()[index - 1];
    if (above.wrap == Wrap::kNone || goes_on(above.View())) return;
    grid().Edit(index - 1).wrap = Wrap::kNone;
    return;
  }
  if (state_.screen != Screen::kMain) return;
  if (history_.size() > 0) {
    const uint8_t* const above = history_[history_.size() - 1];
    RowBuffer buffer;
    if (PackedWrap(above) == Wrap::kNone) return;
    if (goes_on(ViewPackedRow(above, state_.cols, buffer))) return;
  }
  if (watcher() != nullptr) watcher()->BeforeEndingLine();
  if (history_.size() > 0) history_.EndLastLine();
}

// DECALN
void Emulator::FillWithE() {
  if (has_places()) ClearPins();
  for (Row& row : grid().rows()) {
    std::fill_n(row.glyphs, state_.cols, Glyph::Narrow('E'));
    row.Paint(0, state_.cols, Style{});
  }
  grid().MarkAllChanged();
  ResetMargins();
  SetOriginMode(false);
}

}  // namespace gridcheck::core::internal
