#include "impl/internal/screen/rewrapper.h"

#include <array>

namespace gridcheck::core::internal {

void Rewrapper::Add(const Row& row, int cols, bool last) {
  const bool padding = row.wrap == Wrap::kPadded && row.glyphs[cols - 1] == Glyph();
  // On one column a wide character has no right half, and here it gets it back.
  const bool halved = cols == 1 && row.glyphs[0].is_wide();
  const int length = cols - int{padding} + int{halved};

  const auto enter = [&](Point& point) {
    const int col = point.col + (point.pending_wrap ? 1 + int{halved} : 0);
    point.offset = added_ + std::min(col, length);
    point.stage = Point::Stage::kInLine;
  };
  for (Point& point : points_) {
    if (point.stage == Point::Stage::kAhead && point.row == old_row_) enter(point);
  }
  while (places_in_line_ < places_.size() && places_[places_in_line_].row == old_row_) {
    enter(places_[places_in_line_++]);
  }

  if (halved) {
    std::array<Glyph, 3> glyphs = {row.glyphs[0], Glyph::RightHalf()};
    std::array<Style, 2> styles = {row.styles[0], row.styles[0]};
    WriteCells({.glyphs = glyphs.data(),
                .styles = styles.data(),
                .clusters = row.clusters,
                .styled = row.styled},
               length);
  } else {
    Row joined = row;
    joined.used = std::min(row.used, length);
    WriteCells(joined, joined.ContentEnd());
  }
  added_ += length;
  ++old_row_;

  if (row.wrap != Wrap::kNone && !last) return;
  EndLine();
  if (!last) NextRow(Wrap::kNone);
}

// Writes the first `count` cells of a row, after the blanks that they show not to end the line.
void Rewrapper::WriteCells(const Row& source, int count) {
  if (count == 0) return;
  WriteBlanks(added_ - written_);
  const int cols = out_.cols();
  for (int done = 0; done < count;) {
    const int cells = std::min(source.glyphs[done].width(), cols);
    if (col_ + cells > cols) NextRow(col_ < cols ? Wrap::kPadded : Wrap::kPlain);
    int end = std::min(count, done + cols - col_);
    const bool splits = source.glyphs[end].is_right_half();
    if (splits && cols > 1) --end;
    current().CopyFrom(source, done, end, col_);
    if (splits && cols == 1) ++end;  // The one cell stands for both halves.
    Advance(end - done);
    done = end;
  }
}

void Rewrapper::WriteBlanks(int64_t count) {
  while (count > 0) {
    if (col_ == out_.cols()) NextRow(Wrap::kPlain);
    const auto cells = static_cast<int>(std::min<int64_t>(count, out_.cols() - col_));
    Advance(cells);
    count -= cells;
  }
}

// Moves past cells that were just written, and places the points among them.
void Rewrapper::Advance(int cells) {
  for (Point& point : points_) {
    if (point.stage != Point::Stage::kInLine || point.offset >= written_ + cells) continue;
    const int col = std::min(col_ + static_cast<int>(point.offset - written_), out_.cols() - 1);
    point = {.row = row_, .col = col, .stage = Point::Stage::kPlaced};
  }
  if (places_in_line_ > 0) PlaceBefore(written_ + cells, out_.cols() - 1);
  written_ += cells;
  col_ = std::min(col_ + cells, out_.cols());
}

void Rewrapper::PlaceBefore(int64_t offset, int last_col) {
  for (; places_in_line_ > 0 && places_.front().offset < offset; --places_in_line_) {
    Point& place = places_.front();
    const auto col = static_cast<int>(std::min<int64_t>(col_ + place.offset - written_, last_col));
    place = {.row = row_, .col = col, .stage = Point::Stage::kPlaced};
    places_ = places_.subspan(1);
  }
}

void Rewrapper::EndLine() {
  for (const Point& point : points_) {
    if (point.stage == Point::Stage::kInLine && point.extends_line) {
      WriteBlanks(point.offset - written_);
    }
  }
  if (places_in_line_ > 0) PlaceBefore(INT64_MAX, out_.cols());
  const bool full = col_ == out_.cols();
  for (Point& point : points_) {
    if (point.stage != Point::Stage::kInLine) continue;
    point = {
        .row = row_, .col = col_ - int{full}, .pending_wrap = full, .stage = Point::Stage::kPlaced};
  }
  added_ = 0;
  written_ = 0;
}

void Rewrapper::NextRow(Wrap mark) {
  current().wrap = mark;
  ++row_;
  col_ = 0;
  ScrollTo(row_ - out_.height() + 1);
}

void Rewrapper::ScrollTo(int64_t top) {
  for (; top_ < top; ++top_) {
    leave_(out_[0], top_);
    out_.ScrollUp(0, out_.height() - 1, 1, Color());
  }
}

}  // namespace gridcheck::core::internal
