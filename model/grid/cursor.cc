// Cursor moves and tab stops.

#include <algorithm>

#include "model/grid/grid.h"

namespace gridcheck {

// Whatever clears the pending-wrap flag also forgets where a combining mark would go.
void Grid::CancelWrap() {
  cursor.pending_wrap = false;
  mark_target.reset();
}

// Even a move that goes nowhere cancels the pending wrap.
void Grid::MoveTo(int row, int col) {
  CancelWrap();
  cursor.at = {row, col};
}

// Under DECOM positions count from the margins and stop at them; otherwise margins are ignored.
void Grid::MoveFromOrigin(int row, int col) {
  const Margins box = OriginBox();
  MoveTo(std::min(box.top + row, box.bottom), std::min(box.left + col, box.right));
}

Position Grid::FromOrigin() const {
  const Margins box = OriginBox();
  return {std::max(cursor.at.row - box.top, 0), std::max(cursor.at.col - box.left, 0)};
}

// CUU, CUD, CUF and CUB stop at the margin ahead, unless they start beyond it.
void Grid::CursorUp(int count) {
  const int top = cursor.at.row < margins.top ? 0 : margins.top;
  MoveTo(std::max(cursor.at.row - count, top), cursor.at.col);
}

void Grid::CursorDown(int count) {
  const int bottom = cursor.at.row > margins.bottom ? size.rows - 1 : margins.bottom;
  MoveTo(std::min(cursor.at.row + count, bottom), cursor.at.col);
}

void Grid::CursorForward(int count) {
  MoveTo(cursor.at.row, std::min(cursor.at.col + count, RightEdgeFrom(cursor.at.col)));
}

// With reverse wrap, cancelling a pending wrap is one step, and a step from the left margin goes to
// the right margin of the row above. From the margins' top left corner any count goes to the
// opposite one.
void Grid::CursorBack(int count) {
  auto [row, col] = cursor.at;
  const int left = col < margins.left ? 0 : margins.left;
  const bool wraps = modes.reverse_wrap && modes.autowrap;
  if (cursor.pending_wrap && (wraps || policy.pending_wrap_takes_a_step)) --count;
  if (wraps && count > 0 && row == margins.top && col == margins.left) {
    return MoveTo(margins.bottom, margins.right);
  }
  for (; count > 0 && (col > left || wraps); --count) {
    if (--col >= left) continue;
    col = margins.right;
    row = row == 0 ? size.rows - 1 : row - 1;
  }
  MoveTo(row, col);
}

// CR: to the left margin, but to column 0 from left of it unless DECOM is set.
void Grid::CarriageReturn() {
  MoveTo(cursor.at.row, cursor.at.col < margins.left && !cursor.origin_mode ? 0 : margins.left);
}

// HT, CHT: end at the right margin, even from right of it. Tabs keep the pending wrap.
void Grid::TabForward(int count) {
  int& col = cursor.at.col;
  while (count > 0 && col < margins.right) count -= tab_stops[++col];
  col = std::min(col, margins.right);
}

// CBT: passes the left margin unless DECOM is set.
void Grid::TabBack(int count) {
  const int left = OriginBox().left;
  int& col = cursor.at.col;
  while (count > 0 && col > left) count -= tab_stops[--col];
  col = std::max(col, left);
}

// TBC.
void Grid::ClearTabs(int selector) {
  if (selector == 0) tab_stops[cursor.at.col] = 0;
  if (selector == 3) std::ranges::fill(tab_stops, 0);
}

}  // namespace gridcheck
