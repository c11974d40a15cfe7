#include "impl/internal/store/grid.h"

#include <cstdlib>
#include <utility>

#include "impl/internal/simd/engine.h"

namespace gridcheck::core::internal {
namespace {

// Scrolls by a few rows are the common ones, and std::rotate is several times slower at them.
constexpr int kFewRows = 4;

void RotateUp(std::span<Row> rows, int count) {
  if (count > kFewRows) {
    std::rotate(rows.begin(), rows.begin() + count, rows.end());
    return;
  }
  for (; count > 0; --count) {
    const Row first = rows.front();
    std::copy(rows.begin() + 1, rows.end(), rows.begin());
    rows.back() = first;
  }
}

void RotateDown(std::span<Row> rows, int count) {
  if (count > kFewRows) {
    std::rotate(rows.begin(), rows.end() - count, rows.end());
    return;
  }
  for (; count > 0; --count) {
    const Row last = rows.back();
    std::copy_backward(rows.begin(), rows.end() - 1, rows.end());
    rows.front() = last;
  }
}

}  // namespace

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
    glyphs_.assign(stride * rows, Glyph());
    styles_.assign(static_cast<size_t>(cols) * rows, Style{});
    clusters_.resize(rows);
    handles_.resize(2 * static_cast<size_t>(rows));
    top_ = handles_.data();
    for (size_t index = 0; std::cmp_less(index, rows); ++index) {
      clusters_[index].Clear();
      handles_[index] = {&glyphs_[index * stride], &styles_[index * cols], &clusters_[index], cols};
    }
  }
  moved_top_ = 0;
  moved_bottom_ = rows - 1;
  one_scroll_ = false;
}

void Grid::EraseRow(int index, Color background) {
  Row& row = Edit(index);
  row.Clear();
  if (background != Color()) row.Blank(0, cols_, background);
}

void Grid::ScrollUp(int top, int bottom, int count, Color background) {
  rows_up_ += count;
  if (count == 1 && top == 0 && bottom == height_ - 1) {
    if (top_ == &handles_[height_]) top_ = std::copy_n(top_, height_, handles_.data()) - height_;
    top_[height_] = top_[0];
    ++top_;
  } else {
    RotateUp(rows().subspan(top, bottom - top + 1), count);
  }
  for (int index = bottom - count + 1; index <= bottom; ++index) EraseRow(index, background);
  MarkMoved(top, bottom);
}

void Grid::ScrollDown(int top, int bottom, int count, Color background) {
  rows_up_ -= count;
  RotateDown(rows().subspan(top, bottom - top + 1), count);
  for (int index = top; index < top + count; ++index) EraseRow(index, background);
  MarkMoved(top, bottom);
}

void Grid::MarkMoved(int top, int bottom) {
  if (top == moved_top_ && bottom == moved_bottom_) return;
  one_scroll_ = moved_bottom_ < 0;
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
  rows_up_ = 0;
  return changed;
}

// A row that came in is marked as edited, and takes that mark along.
Grid::Shift Grid::TakeScroll() {
  if (!one_scroll_ || std::abs(rows_up_) > moved_bottom_ - moved_top_) return {};
  const Shift shift = {static_cast<int>(rows_up_), moved_top_, moved_bottom_};
  moved_bottom_ = -1;
  return shift;
}

}  // namespace gridcheck::core::internal
