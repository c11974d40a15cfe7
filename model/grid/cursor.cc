// Cursor moves and tab stops.

#include <algorithm>

#include "model/grid/grid.h"

namespace gridcheck {

// Whatever clears the pending-wrap flag also forgets where a combining mark would go.
void Grid::CancelWrap() {
  Note(Situation::kPendingWrapCancelled, cursor.pending_wrap);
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
  const Margins box = cursor.origin_mode ? margins : WholeScreen();
  Note(Situation::kOriginClamp,
       cursor.origin_mode && (box.top + row > box.bottom || box.left + col > box.right));
  MoveTo(std::min(box.top + row, box.bottom), std::min(box.left + col, box.right));
}

Position Grid::FromOrigin() const {
  const Margins box = cursor.origin_mode ? margins : WholeScreen();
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

// With reverse wrap, cancelling a pending wrap is one step, and the rows make a ring.
void Grid::CursorBack(int count) {
  const auto [row, col] = cursor.at;
  const int left = col < margins.left ? 0 : margins.left;
  const bool wraps = modes.reverse_wrap && modes.autowrap;
  if (cursor.pending_wrap && (wraps || policy_.pending_wrap_takes_a_step)) --count;
  if (!wraps || col - count >= left) {
    MoveTo(row, std::max(col - count, left));
    return;
  }
  Note(Situation::kReverseWrap);
  if (row == margins.top && col == margins.left) {
    MoveTo(margins.bottom, margins.right);
    return;
  }
  const int width = margins.right - left + 1;
  const int ring = width * size.rows;
  const int offset = ((row * width + col - left - count) % ring + ring) % ring;
  MoveTo(offset / width, left + offset % width);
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
  const int left = cursor.origin_mode ? margins.left : 0;
  int& col = cursor.at.col;
  while (count > 0 && col > left) count -= tab_stops[--col];
  col = std::max(col, left);
}

// TBC.
void Grid::ClearTabs(int selector) {
  if (selector == 0) tab_stops[cursor.at.col] = 0;
  if (selector == 3) std::ranges::fill(tab_stops, 0);
}

// New columns get a stop at every eighth.
void Grid::ResizeTabs() {
  while (std::ssize(tab_stops) < size.cols) tab_stops.push_back(tab_stops.size() % 8 == 0 ? 1 : 0);
  tab_stops.resize(size.cols);
}

}  // namespace gridcheck
