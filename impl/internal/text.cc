#include "gridcheck/core/text.h"

#include <algorithm>

#include "impl/internal/log/line_joiner.h"
#include "impl/internal/snapshot/writer.h"
#include "impl/internal/store/row.h"
#include "impl/internal/terminal_access.h"

namespace gridcheck::core {
namespace internal {
namespace {

using Whereabouts = Emulator::Whereabouts;

std::string TextOn(Screen screen, const Terminal& terminal, Place begin, Place end) {
  if (begin.row < terminal.first_row_number()) begin = {terminal.first_row_number()};
  if (end.row >= terminal.end_row_number()) end = {terminal.end_row_number()};
  const int cols = terminal.state().cols;
  // The history does not go on in the alternate screen, and the last row goes on nowhere.
  const int64_t seam = screen == Screen::kMain ? -1 : terminal.top_row_number() - 1;
  const int64_t last = terminal.end_row_number() - 1;

  std::string text;
  const auto append = [&text](std::string_view piece) { text += piece; };
  LineJoiner joiner;
  RowText piece;
  RowBuffer buffer;
  for (int64_t number = begin.row; number <= std::min(end.row, last); ++number) {
    RowView row = TerminalAccess::EmulatorOf(terminal).NumberedRow(screen, number, buffer);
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

// An end needs no text of its own, so it may have been written over.
const char* LossBetween(const Whereabouts& begin, const Whereabouts& end) {
  // clang-format off
  switch (begin.fate) {
    case Whereabouts::kOverwritten: return "the start of the text is gone: it was written over";
    case Whereabouts::kRemoved:     return "the start of the text is gone: it was cleared or deleted";
    case Whereabouts::kForgotten:   return "the start of the text is gone: the history no longer has it";
    case Whereabouts::kUnknown:     return "the start of the text is gone, or its place is another terminal's";
    default: break;
  }
  // clang-format on
  if (end.fate > Whereabouts::kOverwritten) return "the end of the text is gone";
  if (begin.fate == Whereabouts::kUntracked) return nullptr;
  if (end.fate != Whereabouts::kUntracked && begin.screen != end.screen) {
    return "the text is lost between the main and the alternate screen";
  }
  const bool cut = begin.since_cursor && begin.screen == Screen::kMain && begin.clears < end.clears;
  return cut ? "a part of the text is gone: it was cleared" : nullptr;
}

}  // namespace

Excerpt ExcerptOf(const Terminal& terminal, Place begin, Place end) {
  if (begin == end && begin.id == end.id) return {};
  const Whereabouts from = TerminalAccess::EmulatorOf(terminal).Find(begin);
  Whereabouts to = TerminalAccess::EmulatorOf(terminal).Find(end);
  const char* const lost = LossBetween(from, to);
  if (from.fate == Whereabouts::kUnknown || to.fate >= Whereabouts::kForgotten) return {"", lost};
  const Screen screen = from.fate == Whereabouts::kUntracked ? to.screen : from.screen;
  if (to.fate != Whereabouts::kUntracked && to.screen != screen) to.at = {INT64_MAX};
  return {TextOn(screen, terminal, from.at, to.at), lost};
}

}  // namespace internal

std::string Text(const Terminal& terminal, Place begin, Place end) {
  return internal::ExcerptOf(terminal, begin, end).text;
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
