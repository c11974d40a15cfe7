// The four margins.

#include "model/grid/grid.h"

namespace gridcheck {

bool Grid::InsideRows() const {
  return cursor.at.row >= margins.top && cursor.at.row <= margins.bottom;
}

bool Grid::InsideColumns() const {
  return cursor.at.col >= margins.left && cursor.at.col <= margins.right;
}

// DECSTBM, DECSLRM, counting from 1: the far end is the edge if 0 or too large. Margins that
// enclose less than two cells are refused; others home the cursor.
void Grid::SetRowMargins(int top, int bottom) {
  if (bottom == 0 || bottom > size.rows) bottom = size.rows;
  if (top >= bottom) return;
  margins = {top - 1, bottom - 1, margins.left, margins.right};
  MoveFromOrigin(0, 0);
}

void Grid::SetColumnMargins(int left, int right) {
  if (right == 0 || right > size.cols) right = size.cols;
  if (left >= right) return;
  margins = {margins.top, margins.bottom, left - 1, right - 1};
  MoveFromOrigin(0, 0);
}

// DECLRMM: resetting it resets the left and right margins.
void Grid::AllowColumnMargins(bool on) {
  modes.left_right_margins = on;
  if (!on) margins = {margins.top, margins.bottom, 0, size.cols - 1};
}

}  // namespace gridcheck
