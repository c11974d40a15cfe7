// Printing one code point, with every rule. print_run.cc has the fast twins.

#include "impl/internal/screen/charsets.h"
#include "impl/internal/screen/emulator.h"
#include "impl/internal/unicode/rules.h"
#include "impl/internal/unicode/width_table.h"

namespace gridcheck::core::internal {

void Emulator::Print(char32_t code_point) {
  since_text_ = 0;
  const int set = state_.single_shift != 0 ? state_.single_shift : state_.cursor.locking_shift();
  code_point = Translate(state_.cursor.charset(set), code_point);
  if (state_.modes.grapheme_clusters && JoinOpenCluster(code_point)) return;
  const int width = engine_->has_fast_paths() ? TableWidth(code_point) : Width(code_point);
  if (width == 0) {
    JoinMark(code_point);
  } else {
    state_.single_shift = 0;
    PrintCharacter(code_point, width);
  }
}

void Emulator::PrintCharacter(char32_t code_point, int width) {
  const int cells = std::min(width, state_.cols);
  if (!MakeRoom(cells)) {
    CloseCluster();
    return;
  }
  if (state_.modes.insert) ShiftRight(cells);
  PutGlyph(width == 2 ? Glyph::Wide(code_point) : Glyph::Narrow(code_point));
  state_.open_code_point = code_point;
}

// Wraps if a wrap is pending or the cells do not fit. False if they are to be dropped.
bool Emulator::MakeRoom(int cells) {
  Cursor& cursor = state_.cursor;
  if (cursor.pending_wrap && state_.modes.autowrap) WrapLine(Wrap::kPlain);
  cursor.pending_wrap = false;
  if (cursor.col + cells - 1 <= RightLimit(cursor.col)) return true;
  if (!state_.modes.autowrap) return false;
  WrapLine(cursor.col == state_.cols - 1 ? Wrap::kPadded : Wrap::kPlain);
  return true;
}

// The index comes first, so from beyond the right margin nothing scrolls.
void Emulator::WrapLine(Wrap mark) {
  CursorRow().wrap = mark;
  Index();
  state_.cursor.col = state_.margins.left;
}

// Writes a glyph that fits at the cursor, and moves past it.
void Emulator::PutGlyph(Glyph glyph) {
  const int col = state_.cursor.col;
  const int end = col + std::min(glyph.width(), state_.cols);
  Row& row = CursorRow();
  row.Split(col, background());
  row.Split(end, background());
  row.glyphs[end - 1] = Glyph::RightHalf();
  row.glyphs[col] = glyph;
  row.Paint(col, end, state_.cursor.pen);
  AdvancePast(col, end);
}

void Emulator::JoinMark(char32_t code_point) {
  const Position cursor = {state_.cursor.row, state_.cursor.col};
  auto [index, col] = state_.mark_target.value_or(cursor);
  Row& row = grid().Edit(index);
  if (row.glyphs[col].is_right_half()) --col;
  row.CollectClusters();
  row.clusters->Append(row.glyphs[col], code_point, options_.cluster_code_points);
  row.used = std::max(row.used, col + 1);
}

// Mode 2027. False if the code point is no part of the open cluster.
bool Emulator::JoinOpenCluster(char32_t code_point) {
  if (state_.open_code_point == 0 || !state_.mark_target) return false;
  const Cell cell = grid()[state_.mark_target->row].View()[state_.mark_target->col];
  std::array<char32_t, kMaxClusterCodePoints> buffer = {cell.code_point};
  std::ranges::copy(cell.rest, buffer.begin() + 1);
  const std::u32string_view text(buffer.data(), 1 + cell.rest.size());
  if (!ContinuesCluster(text, code_point)) return false;
  if (std::ssize(text) >= options_.cluster_code_points) return true;
  if (cell.width == 1 && WidensCluster(text, code_point)) {
    buffer[text.size()] = code_point;
    Widen(*state_.mark_target, {buffer.data(), text.size() + 1});
  } else {
    JoinMark(code_point);
  }
  return true;
}

// Takes back the narrow cluster in `cell` and prints `text` instead, as a wide one.
void Emulator::Widen(Position cell, std::u32string_view text) {
  const int cells = std::min(2, state_.cols);
  const bool wraps = cell.col + cells - 1 > RightLimit(cell.col);
  if (wraps && !state_.modes.autowrap) return;
  MoveTo(cell.row, cell.col);
  CursorRow().Blank(cell.col, cell.col + 1, background());
  MakeRoom(cells);
  if (state_.modes.insert) ShiftRight(wraps ? 2 : 1);
  CursorRow().CollectClusters();
  PutGlyph(CursorRow().clusters->Add(text, /*wide=*/true));
}

}  // namespace gridcheck::core::internal
