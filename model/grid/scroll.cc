// Scrolling, and the history.

#include <algorithm>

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
  if (cursor.at.row == margins.top && InsideColumns()) ScrollDown(margins, 1);
  CursorUp(1);
}

// IL, DL: only inside all four margins; the cursor goes to the left margin.
void Grid::InsertLines(int count) {
  if (!InsideRows() || !InsideColumns()) return Note(Situation::kEditOutsideMargins);
  ScrollDown({cursor.at.row, margins.bottom, margins.left, margins.right}, count);
  MoveTo(cursor.at.row, policy_.line_edits_keep_column ? cursor.at.col : margins.left);
}

void Grid::DeleteLines(int count) {
  if (!InsideRows() || !InsideColumns()) return Note(Situation::kEditOutsideMargins);
  ScrollUp({cursor.at.row, margins.bottom, margins.left, margins.right}, count,
           !policy_.dl_skips_history);
  MoveTo(cursor.at.row, policy_.line_edits_keep_column ? cursor.at.col : margins.left);
}

// A row enters history if it leaves row 0 of the main screen at full width.
void Grid::ScrollUp(Margins box, int count, bool feeds_history) {
  if (policy_.region_skips_history && box != WholeScreen()) feeds_history = false;
  if (feeds_history && box.top == 0 && IsFullWidth(box) && !modes.alternate_screen) {
    Note(Situation::kScrollIntoHistory);
    Note(Situation::kPartialScrollIntoHistory, box != WholeScreen());
    for (int row = 0; row < count && row <= box.bottom; ++row) PushHistory(screen[row]);
  }
  StartScroll(box);
  for (int row = box.top; row <= box.bottom; ++row) MoveSlice(box, row + count, row);
}

void Grid::ScrollDown(Margins box, int count) {
  StartScroll(box);
  for (int row = box.bottom; row >= box.top; --row) MoveSlice(box, row - count, row);
}

// A wide character that straddles a side of the box loses both halves.
void Grid::StartScroll(Margins box) {
  Note(IsFullWidth(box) ? Situation::kRegionScroll : Situation::kSliceScroll, box != WholeScreen());
  mark_target.reset();
  for (int row = box.top; row <= box.bottom; ++row) {
    SplitBefore(row, box.left, Situation::kWideCutByMargin);
    SplitBefore(row, box.right + 1, Situation::kWideCutByMargin);
  }
}

// Moves the part of a row that is inside the box; from outside the box come erased cells. A soft
// wrap moves only with a whole row.
void Grid::MoveSlice(Margins box, int from, int to) {
  if (from < box.top || from > box.bottom) {
    EraseCells(to, box.left, box.right);
    if (IsFullWidth(box)) screen[to].wrap = Wrap::kNone;
  } else if (IsFullWidth(box)) {
    screen[to].cells.swap(screen[from].cells);
    screen[to].wrap = screen[from].wrap;
  } else {
    for (int col = box.left; col <= box.right; ++col) At({to, col}) = At({from, col});
  }
}

void Grid::PushHistory(const Row& row) {
  ++rows_scrolled_off_;
  if (log_) log_->AddRow(row, pool);
  history.emplace_back(SpareRow()) = row;
  Note(Situation::kHistoryOverflow, std::ssize(history) > config_.history_limit);
  DropHistory(config_.history_limit);
}

// The oldest rows go first.
void Grid::DropHistory(size_t keep) {
  for (; history.size() > keep; history.pop_front()) {
    spare_rows_.push_back(std::move(history.front()));
  }
}

Row Grid::SpareRow() {
  if (spare_rows_.empty()) return {};
  Row row = std::move(spare_rows_.back());
  spare_rows_.pop_back();
  return row;
}

}  // namespace gridcheck
