#include "model/extensions/protection.h"

#include <algorithm>
#include <vector>

#include "model/extensions/log.h"
#include "model/ops/sequence.h"

namespace gridcheck {
namespace {

bool ErasesInDisplay(const Op& op) { return op.kind == OpKind::kEd || op.kind == OpKind::kDecsed; }

void EraseRegardless(Grid& grid, const Op& op) {
  if (op.kind == OpKind::kEch) return grid.EraseCharacters(CountAt(op, 0));
  ErasesInDisplay(op) ? grid.EraseInDisplay(NumberAt(op, 0)) : grid.EraseInLine(NumberAt(op, 0));
}

// How many cells are protected from `first` to `last`, which count in reading order.
int CountProtected(const Grid& grid, int first, int last) {
  int count = 0;
  for (int cell = first; cell <= last; ++cell) {
    if (IsProtected(grid.At({cell / grid.size.cols, cell % grid.size.cols}).style)) ++count;
  }
  return count;
}

// Erases as if nothing were protected, and puts back what was.
void EraseSparing(Grid& grid, const Op& op) {
  const auto [cols, rows] = grid.size;
  const int selector = op.kind == OpKind::kEch ? 0 : NumberAt(op, 0);
  const int row_start = grid.cursor.at.row * cols;
  const int here = row_start + grid.cursor.at.col;
  const int first = selector == 0 ? here : ErasesInDisplay(op) ? 0 : row_start;
  const int last =
      selector == 1 ? here : (ErasesInDisplay(op) ? rows * cols : row_start + cols) - 1;
  const bool past_cursor =
      selector == 0 && grid.cursor.pending_wrap && grid.policy.pending_wrap_spares_last_cell;
  const bool whole_screen = ErasesInDisplay(op) && last - first + 1 == rows * cols && !past_cursor;
  const bool from_cursor = selector == 0 && !whole_screen;
  const int spared = CountProtected(grid, first, last);

  const std::vector<Row> before = grid.screen;
  const bool pending_wrap = grid.cursor.pending_wrap;
  const std::optional<Position> mark_target = grid.mark_target;
  EraseRegardless(grid, op);
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      if (!IsProtected(before[row].cells[col].style)) continue;
      grid.At({row, col}) = before[row].cells[col];
      if (!from_cursor || row != grid.cursor.at.row) grid.screen[row].wrap = before[row].wrap;
    }
  }
  if (!from_cursor && spared == last - first + 1) {
    grid.cursor.pending_wrap = pending_wrap;
    grid.mark_target = mark_target;
  }
  if (whole_screen && spared == 0 && !grid.policy.protection_outlasts_erase)
    grid.guard = Guard::kNone;
}

}  // namespace

void SelectProtection(Grid& grid, int selector) {
  grid.guard = Guard::kDecsca;
  if (selector == 1) grid.cursor.pen.attributes |= kProtected;
  if (selector == 0 || selector == 2) EndProtectedArea(grid);
}

void StartProtectedArea(Grid& grid) {
  grid.guard = Guard::kSpa;
  grid.cursor.pen.attributes |= kProtected;
}

void EndProtectedArea(Grid& grid) { grid.cursor.pen.attributes &= ~kProtected; }

void Erase(Grid& grid, const Op& op) {
  const bool selective = op.kind == OpKind::kDecsed || op.kind == OpKind::kDecsel;
  const bool spares = grid.guard == Guard::kSpa || (grid.guard == Guard::kDecsca && selective);
  const bool erases_cells = op.kind == OpKind::kEch || NumberAt(op, 0) <= 2;
  if (grid.policy.erase_ends_line_above && op.kind != OpKind::kEch) {
    EndLineAbove(grid, ErasesInDisplay(op), NumberAt(op, 0));
  }
  spares&& erases_cells ? EraseSparing(grid, op) : EraseRegardless(grid, op);
}

}  // namespace gridcheck
