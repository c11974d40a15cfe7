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

// A negative index becomes too large.
bool Below(unsigned index, int extent) { return index < static_cast<unsigned>(extent); }

bool Within(Position at, Size size) { return Below(at.row, size.rows) && Below(at.col, size.cols); }

bool InOrderWithin(int first, int last, int extent) {
  return Below(last, extent) && Below(first, last + 1);
}

// Verify() runs after every op, so the messages are built apart from it.

[[gnu::cold, gnu::noinline]] Broken WrongHeight(std::string_view name, const std::vector<Row>& rows,
                                                Size size) {
  return Invariant(Cat(name, ".size"), Cat(size.rows), Cat(rows.size()));
}

[[gnu::cold, gnu::noinline]] Broken OffTheGrid(std::string_view name, Position at, Size size) {
  return Invariant(name, Cat("within ", size.cols, "x", size.rows),
                   Cat("[", at.row, ",", at.col, "]"));
}

[[gnu::cold, gnu::noinline]] Broken BadMargins(const Margins& box, Size size) {
  return Invariant("margins", Cat("in order within ", size.cols, "x", size.rows),
                   Cat("[", box.top, ",", box.bottom, ",", box.left, ",", box.right, "]"));
}

[[gnu::noinline]] Broken VerifyAllCells(const State& state, Scope scope) {
  const int cols = state.size.cols;
  if (Broken broken = VerifyCells("screen", state.screen, cols)) return broken;
  if (scope.Has(Aspect::kHistory)) {
    if (Broken broken = VerifyCells("history", state.history, cols)) return broken;
  }
  if (!scope.Has(Aspect::kHiddenScreen)) return std::nullopt;
  return VerifyCells("hidden_screen", state.hidden_screen, cols);
}

}  // namespace

std::optional<Difference> Verify(const State& state, Scope scope) {
  const Size size = state.size;
  if (std::ssize(state.screen) != size.rows) return WrongHeight("screen", state.screen, size);
  if (std::ssize(state.hidden_screen) != size.rows && scope.Has(Aspect::kHiddenScreen)) {
    return WrongHeight("hidden_screen", state.hidden_screen, size);
  }
  if (scope.Has(Aspect::kWidth)) {
    if (Broken broken = VerifyAllCells(state, scope)) return broken;
  }
  if (!Within(state.cursor.at, size) && scope.Has(Aspect::kCursor)) {
    return OffTheGrid("cursor", state.cursor.at, size);
  }
  for (const std::optional<Cursor>& saved : state.saved) {
    if (saved && !Within(saved->at, size) && scope.Has(Aspect::kSavedCursor)) {
      return OffTheGrid("saved", saved->at, size);
    }
  }
  if (state.mark_target && !Within(*state.mark_target, size) && scope.Has(Aspect::kMarkTarget)) {
    return OffTheGrid("mark_target", *state.mark_target, size);
  }
  const Margins& box = state.margins;
  const bool fit = InOrderWithin(box.top, box.bottom, size.rows) &&
                   InOrderWithin(box.left, box.right, size.cols);
  if (!fit && scope.Has(Aspect::kMargins)) return BadMargins(box, size);
  return std::nullopt;
}

}  // namespace gridcheck
