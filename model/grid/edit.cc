// Erasing, inserting and deleting cells.

#include <algorithm>

#include "model/grid/grid.h"

namespace gridcheck {

// An erased cell has the current background and nothing else.
Cell Grid::Erased() const {
  return {
      .style = {.background = policy.erase_ignores_background ? Color() : cursor.pen.background}};
}

// Whether a wide character lies across the boundary before `col`.
bool Grid::SplitsWide(int row, int col) const {
  return col < size.cols && At({row, col}).width == 0;
}

// A wide character cannot be parted, so both its halves are erased.
void Grid::SplitBefore(int row, int col) {
  if (SplitsWide(row, col)) At({row, col - 1}) = At({row, col}) = Erased();
}

void Grid::EraseCells(int row, int first, int last) {
  SplitBefore(row, first);
  SplitBefore(row, last + 1);
  for (int col = first; col <= last; ++col) At({row, col}) = Erased();
}

void Grid::EraseRows(int first, int last) {
  for (int row = first; row <= last; ++row) {
    EraseCells(row, 0, size.cols - 1);
    screen[row].wrap = Wrap::kNone;
  }
}

// ECH, EL and ED ignore the margins.
void Grid::EraseCharacters(int count) {
  CancelWrap();
  EraseCells(cursor.at.row, cursor.at.col, std::min(cursor.at.col + count, size.cols) - 1);
  screen[cursor.at.row].wrap = Wrap::kNone;
}

void Grid::EraseInLine(int selector) {
  if (selector > 2) return;
  const bool spared = cursor.pending_wrap && policy.pending_wrap_spares_last_cell;
  CancelWrap();
  if (selector == 0 && !spared) EraseCharacters(size.cols);
  if (selector == 1) EraseCells(cursor.at.row, 0, cursor.at.col);
  if (selector == 2) EraseRows(cursor.at.row, cursor.at.row);
}

// ED 0 from the first cell and ED 1 from the last are ED 2.
void Grid::EraseInDisplay(int selector) {
  if (selector == 3) EraseHistory();
  if (selector > 2) return;
  const Position corner = selector == 0 ? Position{} : Position{size.rows - 1, size.cols - 1};
  const bool spared = selector == 0 && cursor.pending_wrap && policy.pending_wrap_spares_last_cell;
  if (selector == 2 || (cursor.at == corner && !spared)) {
    const bool redraws = selector == 0 && !addressed;
    if (watcher != nullptr && !modes.alternate_screen && !redraws) watcher->OnCleared(screen);
    EraseRows(0, size.rows - 1);
  } else if (selector == 0) {
    EraseRows(cursor.at.row + 1, size.rows - 1);
  } else {
    EraseRows(0, cursor.at.row - 1);
  }
  EraseInLine(selector);
}

// ICH, DCH: shift up to the right margin; nothing outside the left and right margins.
void Grid::InsertCharacters(int count) {
  if (!InsideColumns()) return;
  const auto [row, col] = cursor.at;
  SplitBefore(row, col);
  SplitBefore(row, std::max(col, margins.right + 1 - count));
  SplitBefore(row, margins.right + 1);
  for (int to = margins.right; to >= col; --to) {
    At({row, to}) = to - count >= col ? At({row, to - count}) : Erased();
  }
}

void Grid::DeleteCharacters(int count) {
  if (!InsideColumns()) return;
  const auto [row, col] = cursor.at;
  SplitBefore(row, margins.right + 1);
  EraseCharacters(std::min(count, margins.right + 1 - col));
  for (int to = col; to <= margins.right; ++to) {
    At({row, to}) = to + count <= margins.right ? At({row, to + count}) : Erased();
  }
}

// DECALN: also homes the cursor and resets the margins and DECOM. Soft wraps stay.
void Grid::FillWithE() {
  for (Row& row : screen) std::ranges::fill(row.cells, Cell{U"E"});
  margins = WholeScreen();
  cursor.origin_mode = false;
  MoveTo(0, 0);
}

}  // namespace gridcheck
