#include "impl/internal/store/grid.h"

#include <utility>

#include "impl/internal/simd/engine.h"

namespace gridcheck::core::internal {

Grid& Grid::operator=(const Grid& other) {
  if (this == &other) return *this;
  Reset(other.cols_, other.height_);
  for (int index = 0; index < height_; ++index) {
    Edit(index).CopyFrom(other[index], 0, other[index].used, 0);
    Edit(index).wrap = other[index].wrap;
  }
  return *this;
}

void Grid::Reset(int cols, int rows) {
  if (cols == cols_ && rows == height_) {
    for (Row& row : this->rows()) row.Clear();
  } else {
    const size_t stride = (cols + 2 * kBlockCells - 1) / kBlockCells * size_t{kBlockCells};
    cols_ = cols;
    height_ = rows;
    origin_ = 0;
    glyphs_.assign(stride * rows, Glyph());
    styles_.assign(static_cast<size_t>(cols) * rows, Style{});
    handles_.resize(2 * static_cast<size_t>(rows));
    for (size_t index = 0; std::cmp_less(index, rows); ++index) {
      handles_[index] = {&glyphs_[index * stride], &styles_[index * cols]};
    }
  }
  moved_top_ = 0;
  moved_bottom_ = rows - 1;
}

void Grid::EraseRow(int index, Color background) {
  Row& row = Edit(index);
  row.Clear();
  if (background != Color()) row.Blank(0, cols_, background);
}

void Grid::ScrollUp(int top, int bottom, int count, Color background) {
  if (count == 1 && top == 0 && bottom == height_ - 1) {
    if (origin_ == height_) {
      std::ranges::copy(rows(), handles_.begin());
      origin_ = 0;
    }
    handles_[origin_ + height_] = handles_[origin_];
    ++origin_;
  } else {
    Row* const first = &rows()[top];
    std::rotate(first, first + count, &rows()[bottom] + 1);
  }
  for (int index = bottom - count + 1; index <= bottom; ++index) EraseRow(index, background);
  MarkMoved(top, bottom);
}

void Grid::ScrollDown(int top, int bottom, int count, Color background) {
  Row* const end = &rows()[bottom] + 1;
  std::rotate(&rows()[top], end - count, end);
  for (int index = top; index < top + count; ++index) EraseRow(index, background);
  MarkMoved(top, bottom);
}

void Grid::MarkMoved(int top, int bottom) {
  moved_top_ = std::min(moved_top_, top);
  moved_bottom_ = std::max(moved_bottom_, bottom);
}

std::vector<int> Grid::TakeChangedRows() {
  std::vector<int> changed;
  for (int index = 0; index < height_; ++index) {
    const bool edited = std::exchange(rows()[index].changed, false);
    if (edited || (index >= moved_top_ && index <= moved_bottom_)) changed.push_back(index);
  }
  moved_top_ = height_;
  moved_bottom_ = -1;
  return changed;
}

}  // namespace gridcheck::core::internal
