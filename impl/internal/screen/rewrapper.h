// Wraps rows again at a new width.

#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "impl/internal/store/grid.h"

namespace gridcheck::core::internal {

// A place in the old rows, followed to its place in the new ones. Rows count from the first one
// added or written, so they include the history.
struct Point {
  int64_t row = -1;  // -1 if there is nothing to follow.
  int col = 0;
  bool pending_wrap = false;
  bool extends_line = true;

  enum class Stage { kAhead, kInLine, kPlaced };
  Stage stage = Stage::kAhead;
  int64_t offset = 0;  // In its line, while kInLine.
};

// Writes lines into a blank grid from the top, and scrolls it when it is full. It holds no line as
// a whole, so memory does not depend on their length.
class Rewrapper {
 public:
  // `leave` gets each row, with its number, that scrolls off the grid.
  // `places` may be many. They are in order, and extend no line.
  Rewrapper(Grid& out, std::span<Point> points, std::span<Point> places,
            std::function<void(const Row&, int64_t)> leave)
      : out_(out), points_(points), places_(places), leave_(std::move(leave)) {}

  // Adds the next old row, which has `cols` columns. Its wrap mark does not count if it is `last`.
  void Add(const Row& row, int cols, bool last);

  // Scrolls until the new row of this number is at the top, if it is not there or above.
  void ScrollTo(int64_t top);

  int64_t top() const { return top_; }
  int64_t last_row() const { return row_; }

 private:
  void WriteCells(const Row& source, int count);
  void WriteBlanks(int64_t count);
  void Advance(int cells);
  void PlaceBefore(int64_t offset, int last_col);
  void EndLine();
  void NextRow(Wrap mark);
  Row& current() { return out_.Edit(static_cast<int>(row_ - top_)); }

  Grid& out_;
  std::span<Point> points_;
  std::span<Point> places_;    // Those that are not placed yet,
  size_t places_in_line_ = 0;  // and how many of them are in this line.
  std::function<void(const Row&, int64_t)> leave_;
  int64_t old_row_ = 0;
  int64_t top_ = 0;
  int64_t row_ = 0;
  int col_ = 0;
  // Cells of the line that were added and written. The difference is blanks that may end it.
  int64_t added_ = 0;
  int64_t written_ = 0;
};

}  // namespace gridcheck::core::internal
