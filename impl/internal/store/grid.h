// The cells of one screen.

#pragma once

#include <span>
#include <vector>

#include "impl/internal/store/row.h"

namespace gridcheck::core::internal {

class Grid {
 public:
  Grid() = default;
  Grid(const Grid& other) { *this = other; }
  Grid& operator=(const Grid& other);
  Grid(Grid&&) = default;
  Grid& operator=(Grid&&) = default;
  ~Grid() = default;

  // Default blanks at this size, in the old memory if that is enough.
  void Reset(int cols, int rows);

  int cols() const { return cols_; }
  int height() const { return height_; }
  std::span<Row> rows() { return {top_, static_cast<size_t>(height_)}; }
  const Row& operator[](int index) const { return top_[index]; }

  // A row to write to.
  Row& Edit(int index) {
    Row& row = top_[index];
    row.changed = true;
    return row;
  }

  // Erases a whole row and its wrap mark.
  void EraseRow(int index, Color background);

  // Move the rows from `top` to `bottom` inclusive by `count`, at most their number, and erase the
  // rows that come in.
  void ScrollUp(int top, int bottom, int count, Color background);
  void ScrollDown(int top, int bottom, int count, Color background);

  void MarkAllChanged() {
    MarkMoved(0, height_ - 1);
    one_scroll_ = false;
  }
  std::vector<int> TakeChangedRows();

  struct Shift {
    int rows_up = 0;
    int top = 0;
    int bottom = 0;
  };
  // If all moves since the changed rows were last taken add up to one scroll, gives that, and rows
  // no longer count as changed for having moved.
  Shift TakeScroll();

 private:
  void MarkMoved(int top, int bottom);

  int cols_ = 0;
  int height_ = 0;
  std::vector<Glyph> glyphs_;
  std::vector<Style> styles_;
  std::vector<Clusters> clusters_;
  // The screen is a window that slides along these, so a full scroll moves one handle.
  std::vector<Row> handles_;
  Row* top_ = nullptr;
  // The rows that scrolls have changed, which spares marking each.
  int moved_top_ = 0;
  int moved_bottom_ = 0;
  bool one_scroll_ = false;  // They all had the same top and bottom,
  int64_t rows_up_ = 0;      // and this is their sum.
};

}  // namespace gridcheck::core::internal
