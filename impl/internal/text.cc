#include "gridcheck/core/text.h"

#include <algorithm>

#include "impl/internal/log/line_joiner.h"
#include "impl/internal/snapshot/writer.h"
#include "impl/internal/store/row.h"

namespace gridcheck::core {

std::string Text(const Terminal& terminal, Place begin, Place end) {
  if (begin.row < terminal.first_row_number()) begin = {terminal.first_row_number()};
  if (end.row >= terminal.end_row_number()) end = {terminal.end_row_number()};
  const int cols = terminal.state().cols;
  // The history does not go on in the alternate screen, and the last row goes on nowhere.
  const int64_t seam =
      terminal.state().screen == Screen::kMain ? -1 : terminal.top_row_number() - 1;
  const int64_t last = terminal.end_row_number() - 1;

  std::string text;
  const auto append = [&text](std::string_view piece) { text += piece; };
  internal::LineJoiner joiner;
  internal::RowText piece;
  RowBuffer buffer;
  for (int64_t number = begin.row; number <= std::min(end.row, last); ++number) {
    RowView row = terminal.numbered_row(number, buffer);
    const int to = number == end.row ? std::clamp(end.col, 0, cols) : cols;
    const int from = number == begin.row ? std::clamp(begin.col, 0, to) : 0;
    row.glyphs = row.glyphs.subspan(from, to - from);
    if (number == seam || number == last) row.wrap = Wrap::kNone;
    if (number == end.row) row.wrap = Wrap::kPlain;
    piece.Read(row);
    joiner.Add(piece, append);
    if (number == end.row && to > from) joiner.WriteSpaces(append);
  }
  return text;
}

std::string StyledRow(const Terminal& terminal, const RowView& row) {
  int end = row.size();
  while (end > 0 && row.glyphs[end - 1] == Glyph() && internal::IsDefault(row.styles[end - 1])) {
    --end;
  }
  internal::SnapshotWriter writer(terminal);
  for (int col = 0; col < end; ++col) {
    Style style = row.styles[col];
    style.set_protected(false);
    writer.SetPen(style);
    writer.PrintText(row, col);
  }
  writer.SetPen({});
  return writer.Take();
}

}  // namespace gridcheck::core
