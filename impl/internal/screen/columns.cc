// Everything that moves columns.

#include <cstdlib>

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

// DECIC, DECDC, SL and SR: the cells within the margins, from a column on. A negative count moves
// them left.
void Emulator::ShiftColumns(int from, int right_by) {
  if (!InTopBottomMargins() || !InLeftRightMargins()) return;
  const int end = state_.margins.right + 1;
  const int count = std::min(std::abs(right_by), end - from);
  if (has_places()) {
    ShiftPins({state_.margins.top, state_.margins.bottom, from, end - 1}, 0, right_by);
  }
  for (int index = state_.margins.top; index <= state_.margins.bottom; ++index) {
    Row& row = grid().Edit(index);
    if (right_by > 0) {
      row.Insert(from, end, count, background());
    } else {
      row.Delete(from, end, count, background());
      row.wrap = Wrap::kNone;
    }
  }
  state_.mark_target.reset();
}

// DECBI
void Emulator::BackIndex() {
  if (state_.cursor.col == state_.margins.left) return ScrollRight(1);
  MoveBack(1);
}

// DECFI
void Emulator::ForwardIndex() {
  if (state_.cursor.col == state_.margins.right) return ScrollLeft(1);
  MoveForward(1);
}

}  // namespace gridcheck::core::internal
