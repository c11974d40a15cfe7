// Text: wrapping, wide characters, combining marks and grapheme clusters.

#include <algorithm>
#include <utility>

#include "model/grid/graphemes.h"
#include "model/grid/grid.h"
#include "model/internal/text.h"

namespace gridcheck {
namespace {

// What 0x5F to 0x7E stand for.
constexpr std::u32string_view kDecGraphics = U" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";

char32_t InCharset(char32_t code_point, const Charsets& charsets) {
  const bool mapped = charsets.graphics[charsets.shift] && code_point >= 0x5F && code_point <= 0x7E;
  return mapped ? kDecGraphics[code_point - 0x5F] : code_point;
}

}  // namespace

void Grid::PrintText(std::string_view text) {
  while (!text.empty()) {
    const char32_t code_point = InCharset(PopCodePoint(text), cursor.charsets);
    const bool open = modes.graphemes && repeatable != 0 && mark_target;
    if (open && ContinuesCluster(pool.CodePoints(At(*mark_target).text), code_point)) {
      JoinCluster(code_point);
    } else if (const int width = WidthOf(code_point); width == 0) {
      JoinMark(code_point);
    } else {
      PrintCharacter(code_point, width);
    }
  }
}

// On a grid of one column a wide character takes the one cell.
bool Grid::Fits(int col, int width) const {
  return width == 1 || size.cols == 1 || col < RightEdgeFrom(col);
}

// Without DECAWM the last cell is overwritten, and a wide character that does not fit is dropped.
void Grid::PrintCharacter(char32_t code_point, int width) {
  Note(Situation::kOverwriteWithoutAutowrap, cursor.pending_wrap && !modes.autowrap);
  if (std::exchange(cursor.pending_wrap, false) && modes.autowrap) WrapLine(Wrap::kPlain);
  const bool dropped = !Fits(cursor.at.col, width) && !modes.autowrap;
  Note(Situation::kWideDropped, dropped);
  if (!dropped) Put(code_point, width, cursor.pen, width);
  repeatable = dropped ? 0 : code_point;
}

// A wide character with one column left wraps, and the skipped cell keeps what it holds. Filling
// the last column sets the pending-wrap flag, with or without DECAWM.
void Grid::Put(char32_t text, int width, const Style& style, int cells_to_insert) {
  if (!Fits(cursor.at.col, width)) {
    Note(Situation::kWideWrapsEarly);
    if (policy_.wide_wrap_erases_skipped_cell) {
      EraseCells(cursor.at.row, cursor.at.col, cursor.at.col);
      At(cursor.at).style = style;
    }
    WrapLine(cursor.at.col == size.cols - 1 ? Wrap::kPadded : Wrap::kPlain);
    cells_to_insert = width;
  }
  if (modes.insert) InsertCharacters(cells_to_insert);
  const auto [row, col] = cursor.at;
  const int last = std::min(col + width, size.cols) - 1;
  SplitBefore(row, col, Situation::kWideCutByPrint);
  SplitBefore(row, last + 1, Situation::kWideCutByPrint);
  At({row, last}) = {0, 0, style};
  At({row, col}) = {text, width, style};
  mark_target = cursor.at;
  cursor.pending_wrap = last == RightEdgeFrom(col);
  cursor.at.col = cursor.pending_wrap ? last : last + 1;
  if (policy_.pending_wrap_needs_autowrap && !modes.autowrap) cursor.pending_wrap = false;
}

// The row changes first and the column second, so nothing scrolls from right of the margin.
void Grid::WrapLine(Wrap mark) {
  Note(Situation::kWrap);
  Note(Situation::kWrapInsideMargins, !IsFullWidth(margins) && InsideColumns());
  screen[cursor.at.row].wrap = mark;
  Index();
  cursor.at.col = margins.left;
}

// A zero-width code point joins the cell printed last or, failing that, the one under the cursor.
void Grid::JoinMark(char32_t mark) {
  Note(mark_target ? Situation::kMarkJoinsTarget : Situation::kMarkJoinsCursorCell);
  Position at = mark_target.value_or(cursor.at);
  if (policy_.mark_joins_cell_before_cursor) {
    at = {cursor.at.row, cursor.pending_wrap ? cursor.at.col : std::max(cursor.at.col - 1, 0)};
  }
  if (At(at).width == 0) --at.col;
  At(at).text = Joined(At(at).text, mark, config_.cluster_limit, pool);
}

// Mode 2027. A cluster that widens is erased and printed again.
void Grid::JoinCluster(char32_t code_point) {
  const Position at = mark_target.value_or(cursor.at);
  const Cell cell = At(at);
  const char32_t text = Joined(cell.text, code_point, config_.cluster_limit, pool);
  if (text == cell.text) return;
  Note(Situation::kClusterJoined);
  if (cell.width == 2 || !Widens(cell.text, code_point)) {
    At(at).text = text;
  } else if (Fits(at.col, 2) || modes.autowrap) {
    Note(Situation::kClusterWidened);
    Note(Situation::kClusterWidenedAtMargin, !Fits(at.col, 2));
    cursor.at = at;
    cursor.pending_wrap = false;
    At(at) = Erased();
    Put(text, 2, cell.style, 1);
  }
}

// REP: the first code point of the open cluster, if there is one.
void Grid::Repeat(int count) {
  const char32_t code_point = repeatable;
  if (code_point == 0) return;
  Note(Situation::kRepeat);
  const int width = WidthOf(code_point);
  for (int i = 0; i < count; ++i) PrintCharacter(code_point, width);
}

}  // namespace gridcheck
