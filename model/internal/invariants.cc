// What must hold of any terminal's state.

#include "model/internal/cat.h"
#include "model/internal/diff.h"

namespace gridcheck {
namespace {

using Broken = std::optional<Difference>;

Difference Invariant(std::string_view path, std::string expected, std::string actual) {
  return {Cat("invariant.", path), std::move(expected), std::move(actual)};
}

// The column of the first cell that is neither narrow nor half of a whole wide character, or -1.
int FirstMalformedCell(const std::vector<Cell>& cells) {
  const size_t cols = cells.size();
  for (size_t col = 0; col < cols; ++col) {
    if (cells[col].width == 1) continue;
    // On a grid of one column a wide character has no right half.
    const bool whole =
        cells[col].width == 2 && (cols == 1 || (col + 1 < cols && cells[col + 1].width == 0));
    if (!whole) return static_cast<int>(col);
    ++col;
  }
  return -1;
}

// Without a branch for each cell, since it runs on every row after every op.
bool AllNarrow(const std::vector<Cell>& cells) {
  int32_t other_widths = 0;
  for (const Cell& cell : cells) other_widths |= cell.width ^ 1;
  return other_widths == 0;
}

template <typename RowList>
Broken VerifyCells(std::string_view name, const RowList& rows, int cols) {
  int index = 0;
  for (const Row& row : rows) {
    if (std::ssize(row.cells) != cols) {
      return Invariant(Cat(name, "[", index, "].size"), Cat(cols), Cat(row.cells.size()));
    }
    if (const int col = AllNarrow(row.cells) ? -1 : FirstMalformedCell(row.cells); col >= 0) {
      return Invariant(Cat(name, "[", index, "][", col, "].width"), "a whole character",
                       Cat("width ", row.cells[col].width, " alone"));
    }
    ++index;
  }
  return std::nullopt;
}

Broken VerifyScreen(std::string_view name, const std::vector<Row>& rows, Size size, Scope scope) {
  if (std::ssize(rows) != size.rows) {
    return Invariant(Cat(name, ".size"), Cat(size.rows), Cat(rows.size()));
  }
  return scope.Has(Aspect::kWidth) ? VerifyCells(name, rows, size.cols) : std::nullopt;
}

bool InOrderWithin(int first, int last, int extent) {
  return first >= 0 && first <= last && last < extent;
}

Broken VerifyPosition(std::string_view name, Position at, Size size) {
  if (InOrderWithin(0, at.row, size.rows) && InOrderWithin(0, at.col, size.cols)) {
    return std::nullopt;
  }
  return Invariant(name, Cat("within ", size.cols, "x", size.rows),
                   Cat("[", at.row, ",", at.col, "]"));
}

Broken VerifyMargins(const Margins& box, Size size) {
  if (InOrderWithin(box.top, box.bottom, size.rows) &&
      InOrderWithin(box.left, box.right, size.cols)) {
    return std::nullopt;
  }
  return Invariant("margins", Cat("in order within ", size.cols, "x", size.rows),
                   Cat("[", box.top, ",", box.bottom, ",", box.left, ",", box.right, "]"));
}

Broken VerifyRows(const State& state, Scope scope) {
  if (Broken broken = VerifyScreen("screen", state.screen, state.size, scope)) return broken;
  if (scope.Has(Aspect::kHistory) && scope.Has(Aspect::kWidth)) {
    if (Broken broken = VerifyCells("history", state.history, state.size.cols)) return broken;
  }
  if (!scope.Has(Aspect::kHiddenScreen)) return std::nullopt;
  return VerifyScreen("hidden_screen", state.hidden_screen, state.size, scope);
}

}  // namespace

std::optional<Difference> Verify(const State& state, Scope scope) {
  if (Broken broken = VerifyRows(state, scope)) return broken;
  if (scope.Has(Aspect::kCursor)) {
    if (Broken broken = VerifyPosition("cursor", state.cursor.at, state.size)) return broken;
  }
  for (const std::optional<Cursor>& saved : state.saved) {
    if (!saved || !scope.Has(Aspect::kSavedCursor)) continue;
    if (Broken broken = VerifyPosition("saved", saved->at, state.size)) return broken;
  }
  if (state.mark_target && scope.Has(Aspect::kMarkTarget)) {
    if (Broken broken = VerifyPosition("mark_target", *state.mark_target, state.size)) {
      return broken;
    }
  }
  return scope.Has(Aspect::kMargins) ? VerifyMargins(state.margins, state.size) : std::nullopt;
}

}  // namespace gridcheck
