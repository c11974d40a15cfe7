// Text: wrapping, wide characters and combining marks.

#include <algorithm>
#include <utility>

#include "model/base/text.h"
#include "model/grid/grid.h"

namespace gridcheck {

// On a grid of one column a wide character takes the one cell.
bool Grid::Fits(int col, int width) const {
  return width == 1 || size.cols == 1 || col < RightEdgeFrom(col);
}

// Without DECAWM the last cell is overwritten, and a wide character that does not fit is dropped.
void Grid::Print(char32_t code_point, int width) {
  if (cursor.pending_wrap && modes.autowrap) WrapLine(Wrap::kPlain);
  cursor.pending_wrap = false;
  const bool dropped = !Fits(cursor.at.col, width) && !modes.autowrap;
  if (!dropped) Place({{code_point}, width, cursor.pen}, width);
  repeatable = dropped ? 0 : code_point;
}

// A wide character with one column left wraps, and the skipped cell keeps what it holds. Filling
// the last column sets the pending-wrap flag, with or without DECAWM.
void Grid::Place(Cell cell, int cells_to_insert) {
  if (!Fits(cursor.at.col, cell.width)) {
    if (policy.wide_wrap_erases_skipped_cell) {
      EraseCells(cursor.at.row, cursor.at.col, cursor.at.col);
      At(cursor.at).style = cell.style;
    }
    WrapLine(cursor.at.col == size.cols - 1 ? Wrap::kPadded : Wrap::kPlain);
    cells_to_insert = cell.width;
  }
  if (modes.insert) InsertCharacters(cells_to_insert);

  const auto [row, col] = cursor.at;
  const int last = std::min(col + cell.width, size.cols) - 1;
  SplitBefore(row, col);
  SplitBefore(row, last + 1);
  if (last > col) At({row, last}) = {U"", 0, cell.style};
  At({row, col}) = std::move(cell);
  mark_target = cursor.at;

  const bool at_edge = last == RightEdgeFrom(col);
  cursor.at.col = at_edge ? last : last + 1;
  cursor.pending_wrap = at_edge && (modes.autowrap || !policy.pending_wrap_needs_autowrap);
}

// The row changes first and the column second, so nothing scrolls from right of the margin.
void Grid::WrapLine(Wrap mark) {
  screen[cursor.at.row].wrap = mark;
  Index();
  cursor.at.col = margins.left;
}

// A zero-width code point joins the cell printed last or, failing that, the one under the cursor.
void Grid::JoinMark(char32_t mark) {
  Position at = mark_target.value_or(cursor.at);
  if (policy.mark_joins_cell_before_cursor) {
    at = {cursor.at.row, cursor.pending_wrap ? cursor.at.col : std::max(cursor.at.col - 1, 0)};
  }
  if (At(at).width == 0) --at.col;
  if (std::ssize(At(at).text) < config.cluster_limit) At(at).text += mark;
  if (policy.marks_compose) At(at).text = Composed(At(at).text);
}

}  // namespace gridcheck
