// REP. Its cost is bounded by the screen and the history, whatever the count.

#include "impl/internal/screen/emulator.h"
#include "impl/internal/unicode/width_table.h"

namespace gridcheck::core::internal {

void Emulator::Repeat(int count) {
  const char32_t code_point = state_.open_code_point;
  if (code_point == 0) return;
  const int width = TableWidth(code_point);
  const Glyph glyph = width == 2 ? Glyph::Wide(code_point) : Glyph::Narrow(code_point);
  const bool fast = engine_->has_fast_paths();
  if (fast) count = SkipSteadyRepeats(count, std::min(width, state_.cols));
  while (count > 0) {
    PrintCharacter(code_point, width);
    --count;
    if (fast) count -= FillRow(glyph, count);
  }
}

// Once the character has filled all that it can reach, further rows of it change nothing.
int Emulator::SkipSteadyRepeats(int count, int cells) {
  if (!state_.modes.autowrap) return std::min(count, state_.cols + 2);
  const bool saves = state_.screen == Screen::kMain && state_.margins.top == 0 && FullWidth();
  if (saves && (callbacks().row_left || watcher() != nullptr)) return count;
  const int64_t per_row = (state_.margins.right - state_.margins.left + 1) / cells;
  const int64_t rows = 2 * state_.rows + 2 + (saves ? history_.limit() + extra_history_rows() : 0);
  const int64_t enough = state_.cols + rows * per_row;
  const bool scrolls = saves && state_.cursor.row <= state_.margins.bottom;
  if (scrolls && count > enough) {
    const int64_t skipped = (count - enough) / per_row;
    if (has_places()) RenumberPinsBelowMargin(skipped);
    rows_forgotten_ += skipped;
  }
  return count > enough ? static_cast<int>(enough + (count - enough) % per_row) : count;
}

// Prints up to `count` glyphs, as many as fit in the row, and returns how many.
int Emulator::FillRow(Glyph glyph, int count) {
  const int begin = state_.cursor.col;
  const int width = glyph.is_wide() ? 2 : 1;
  if (state_.cursor.pending_wrap || (state_.modes.insert && !InLeftRightMargins())) return 0;
  count = std::min(count, (RightLimit(begin) + 1 - begin) / width);
  if (count == 0) return 0;
  const int end = begin + count * width;
  if (state_.modes.insert) ShiftRight(end - begin);
  Row& row = CursorRow();
  row.Split(end, background());
  for (int col = begin; col < end; col += width) {
    row.glyphs[col + width - 1] = Glyph::RightHalf();
    row.glyphs[col] = glyph;
  }
  row.Paint(begin, end, state_.cursor.pen);
  AdvancePast(end - width, end);
  return count;
}

}  // namespace gridcheck::core::internal
