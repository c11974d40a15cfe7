// Scrolling, and the history.

#include <utility>

#include "model/grid/grid.h"

namespace gridcheck {

// IND, RI: scroll only from the margin's row, between the left and right margins.
void Grid::Index() {
  if (cursor.at.row == margins.bottom && InsideColumns()) {
    ScrollUp(margins, 1, /*feeds_history=*/true);
  }
  CursorDown(1);
}

void Grid::ReverseIndex() {
  if (cursor.at.row == margins.top && InsideColumns()) Scroll(margins, -1);
  CursorUp(1);
}

// IL, DL: only inside all four margins; the cursor goes to the left margin.
void Grid::InsertLines(int count) {
  if (!InsideRows() || !InsideColumns()) return;
  Scroll({cursor.at.row, margins.bottom, margins.left, margins.right}, -count);
  MoveTo(cursor.at.row, policy.line_edits_keep_column ? cursor.at.col : margins.left);
}

void Grid::DeleteLines(int count) {
  if (!InsideRows() || !InsideColumns()) return;
  ScrollUp({cursor.at.row, margins.bottom, margins.left, margins.right}, count,
           !policy.dl_skips_history);
  MoveTo(cursor.at.row, policy.line_edits_keep_column ? cursor.at.col : margins.left);
}

// A row enters history if it leaves row 0 of the main screen at full width.
void Grid::ScrollUp(Margins box, int count, bool feeds_history) {
  if (policy.region_skips_history && box != WholeScreen()) feeds_history = false;
  if (feeds_history && box.top == 0 && IsFullWidth(box) && !modes.alternate_screen) {
    for (int row = 0; row < count && row <= box.bottom; ++row) {
      // A history that a resize has stretched goes back to its limit, once it is full.
      if (extra_history > 0 && std::ssize(history) == config.history_limit + extra_history) {
        history.pop_front();
        --extra_history;
      }
      PushHistory(screen[row]);
    }
  }
  Scroll(box, count);
}

// Each row of the box takes the cells of the one `rows_up` below it, or is erased if that one is
// outside the box. A wide character across a side of the box loses both halves, and a soft wrap
// moves only with a whole row.
void Grid::Scroll(Margins box, int rows_up) {
  mark_target.reset();
  for (int row = box.top; row <= box.bottom; ++row) {
    SplitBefore(row, box.left);
    SplitBefore(row, box.right + 1);
  }
  for (int i = 0; i <= box.bottom - box.top; ++i) {
    const int row = rows_up > 0 ? box.top + i : box.bottom - i;
    const int source = row + rows_up;
    if (source < box.top || source > box.bottom) {
      IsFullWidth(box) ? EraseRows(row, row) : EraseCells(row, box.left, box.right);
    } else if (IsFullWidth(box)) {
      std::swap(screen[row], screen[source]);
    } else {
      for (int col = box.left; col <= box.right; ++col) At({row, col}) = At({source, col});
    }
  }
}

// When the history is full, its oldest row goes.
void Grid::PushHistory(Row row) {
  ++rows_scrolled_off;
  if (watcher != nullptr) watcher->OnScrolledOff(row);
  history.push_back(std::move(row));
  if (std::ssize(history) > config.history_limit + extra_history) history.pop_front();
}

void Grid::EraseHistory() {
  history.clear();
  extra_history = 0;
}

}  // namespace gridcheck
