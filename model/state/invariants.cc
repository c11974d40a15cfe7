// What must hold of any terminal's state.

#include <algorithm>

#include "model/base/cat.h"
#include "model/state/diff.h"

namespace gridcheck {
namespace {

using Broken = std::optional<Difference>;

// The column of the first cell that is neither narrow nor half of a whole wide character, or -1.
int FirstMalformedCell(const std::vector<Cell>& cells) {
  // Most rows are all narrow, and this runs on every row after every op.
  int other_widths = 0;
  for (const Cell& cell : cells) other_widths |= cell.width ^ 1;
  const int cols = other_widths == 0 ? 0 : static_cast<int>(cells.size());
  for (int col = 0; col < cols; ++col) {
    if (cells[col].width == 1) continue;
    // On a grid of one column a wide character has no right half.
    const bool whole =
        cells[col].width == 2 && (cols == 1 || (col + 1 < cols && cells[col + 1].width == 0));
    if (!whole) return col;
    ++col;
  }
  return -1;
}

Difference WrongLength(Area area, int row, int expected, size_t actual) {
  return {Flaw::kInvariant, area, {}, row, -1, "size", Cat(expected), Cat(actual)};
}

template <typename RowList>
Broken VerifyRows(Area area, const RowList& rows, Size size, Scope scope,
                  size_t newest = SIZE_MAX) {
  if (area != Area::kHistory && std::ssize(rows) != size.rows) {
    return WrongLength(area, -1, size.rows, rows.size());
  }
  if (!scope.Has(Field::kWidth)) return std::nullopt;
  for (auto index = static_cast<int>(rows.size() - std::min(rows.size(), newest));
       index < std::ssize(rows); ++index) {
    const Row& row = rows[index];
    if (std::ssize(row.cells) != size.cols)
      return WrongLength(area, index, size.cols, row.cells.size());
    if (const int col = FirstMalformedCell(row.cells); col >= 0) {
      return Difference{Flaw::kInvariant,
                        area,
                        Field::kWidth,
                        index,
                        col,
                        "",
                        "a whole character",
                        Cat("width ", row.cells[col].width, " alone")};
    }
  }
  return std::nullopt;
}

bool InOrderWithin(int first, int last, int extent) {
  return 0 <= first && first <= last && last < extent;
}

Broken VerifyPosition(Area area, const char* part, Position at, Size size) {
  if (InOrderWithin(0, at.row, size.rows) && InOrderWithin(0, at.col, size.cols))
    return std::nullopt;
  return Difference{.flaw = Flaw::kInvariant,
                    .area = area,
                    .part = part,
                    .expected = Cat("within ", size.cols, "x", size.rows),
                    .actual = Cat("[", at.row, ",", at.col, "]")};
}

Broken VerifyMargins(const Margins& box, Size size) {
  if (InOrderWithin(box.top, box.bottom, size.rows) &&
      InOrderWithin(box.left, box.right, size.cols)) {
    return std::nullopt;
  }
  return Difference{
      .flaw = Flaw::kInvariant,
      .area = Area::kMargins,
      .expected = Cat("in order within ", size.cols, "x", size.rows),
      .actual = Cat("[", box.top, ",", box.bottom, ",", box.left, ",", box.right, "]")};
}

}  // namespace

std::optional<Difference> Verify(const State& state, Scope scope, size_t newest) {
  const Size size = state.size;
  Broken broken = VerifyRows(Area::kScreen, state.screen, size, scope);
  const auto due = [&](Field field) { return !broken && scope.Has(field); };
  if (due(Field::kHistory)) broken = VerifyRows(Area::kHistory, state.history, size, scope, newest);
  if (due(Field::kHiddenScreen))
    broken = VerifyRows(Area::kHiddenScreen, state.hidden_screen, size, scope);
  if (due(Field::kCursor)) broken = VerifyPosition(Area::kCursor, "", state.cursor.at, size);
  for (const std::optional<Cursor>& saved : state.saved) {
    if (saved && due(Field::kSavedCursor))
      broken = VerifyPosition(Area::kSaved, "", saved->at, size);
  }
  if (state.mark_target && due(Field::kMarkTarget)) {
    broken = VerifyPosition(Area::kTerminal, "mark_target", *state.mark_target, size);
  }
  if (due(Field::kMargins)) broken = VerifyMargins(state.margins, size);
  if (broken) broken->actual = AsReported(state, broken->actual);
  return broken;
}

}  // namespace gridcheck
