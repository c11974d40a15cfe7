#include "model/extensions/columns.h"

namespace gridcheck {
namespace {

// Does ICH or DCH at `col` on each row between the margins.
void EditEachRow(Grid& grid, void (Grid::*edit)(int), int col, int count) {
  if (!grid.InsideRows() || !grid.InsideColumns()) return;
  const Cursor cursor = grid.cursor;
  for (int row = grid.margins.top; row <= grid.margins.bottom; ++row) {
    grid.MoveTo(row, col);
    (grid.*edit)(count);
  }
  grid.cursor = cursor;
}

}  // namespace

void InsertColumns(Grid& grid, int col, int count) {
  EditEachRow(grid, &Grid::InsertCharacters, col, count);
}

void DeleteColumns(Grid& grid, int col, int count) {
  EditEachRow(grid, &Grid::DeleteCharacters, col, count);
}

void BackIndex(Grid& grid) {
  if (grid.cursor.at.col != grid.margins.left) return grid.CursorBack(1);
  InsertColumns(grid, grid.margins.left, 1);
}

void ForwardIndex(Grid& grid) {
  if (grid.cursor.at.col != grid.margins.right) return grid.CursorForward(1);
  DeleteColumns(grid, grid.margins.left, 1);
}

}  // namespace gridcheck
