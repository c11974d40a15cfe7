// Keeping places on their text. Each of these runs before the cells change, and only if the
// terminal has given out a place.

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

// Calls `change` with each pin of the screen that shows, from row `top` down, and its row there.
void Emulator::ChangePins(int top, const std::function<void(Pin& pin, int row)>& change) {
  std::deque<Pin>& list = places_.pins->on(state_.screen);
  const auto first = FirstPinFrom(list, top_row() + top);
  if (first == list.end()) return;
  for (auto pin = first; pin != list.end(); ++pin)
    change(*pin, static_cast<int>(pin->row - top_row()));
  places_.pins->Tidy(state_.screen, top_row() + top);
}

// Such a pin has no text to lose yet.
bool Emulator::AwaitsText(const Pin& pin, int row) const {
  return pin.stage == Pin::kOpen && grid(state_.screen)[row].View().TextEnd() <= pin.col;
}

// The cells of `box` move by this much, and those that leave it are lost.
void Emulator::ShiftPins(const Margins& box, int down, int right) {
  const int end = box.right + 1;
  ChangePins(box.top, [&](Pin& pin, int row) {
    // The end of a row goes with the row.
    const bool ends_row = pin.col == state_.cols && end == state_.cols && right == 0;
    if (row > box.bottom || pin.col < box.left || (pin.col >= end && !ends_row)) return;
    const bool awaits = AwaitsText(pin, row);
    const bool at_cursor = Position{row, pin.col} == Position{state_.cursor.row, state_.cursor.col};
    if (awaits && at_cursor && down + right > 0) return;
    const Position to = {row + down, pin.col + right};
    const Position kept = {std::clamp(to.row, box.top, box.bottom),
                           std::clamp(to.col, box.left, ends_row ? end : box.right)};
    pin.row += kept.row - row;
    pin.col = kept.col;
    if (kept == to) return;
    pin.carried = true;
    if (!awaits) pin.stage = Pin::kLost;
    // It stands before or after all that is left.
    if (down != 0) pin.col = down < 0 ? box.left : box.right + int{end == state_.cols};
  });
}

// Rows are about to enter the history. They keep their numbers, so those below the margin cannot.
void Emulator::RenumberPinsBelowMargin(int64_t rows) {
  if (state_.margins.bottom == state_.rows - 1) return;
  ChangePins(state_.margins.bottom + 1, [rows](Pin& pin, int /*row*/) { pin.row += rows; });
}

// The rows from `first` up to `end` are erased.
void Emulator::ErasePins(int first, int end) {
  ChangePins(first, [&](Pin& pin, int row) {
    if (row < end && !AwaitsText(pin, row)) pin.stage = Pin::kLost;
  });
}

// ED. Places on the cursor's row stay, as they do for EL: that is how programs redraw a line.
void Emulator::ErasePinsInDisplay(Extent asked) {
  const bool redraws = asked == Extent::kFromCursor && !since_text(kAddressed);
  if (WidenedExtent(asked) == Extent::kAll && !redraws) return ClearPins();
  const int row = state_.cursor.row;
  asked == Extent::kFromCursor ? ErasePins(row + 1, state_.rows) : ErasePins(0, row);
}

// A place with no text after it goes to the top, where the next text is likely to come.
void Emulator::ClearPins() {
  int used = state_.rows;
  while (used > 0 && grid()[used - 1].View().TextEnd() == 0) --used;
  Pins& pins = *places_.pins;
  if (used > 0 && state_.screen == Screen::kMain) ++pins.clears;
  ChangePins(0, [&](Pin& pin, int row) {
    if (row < used - 1 || !AwaitsText(pin, row)) pin.stage = Pin::kLost;
    pin.row -= row;
    pin.col = 0;
    pin.carried = true;
    pin.clears = pins.clears;
  });
}

// The alternate screen is cropped. Its rows are numbered anew, since they were `old_top` on.
void Emulator::CropPins(int64_t old_top) {
  for (Pin& pin : places_.pins->on(Screen::kAlternate)) {
    const int64_t row = pin.row - old_top;
    if (row >= state_.rows || pin.col > state_.cols - int{pin.stage == Pin::kCell}) {
      pin.stage = Pin::kLost;
    }
    pin.row = top_row() + std::min<int64_t>(row, state_.rows - 1);
    pin.col = std::min<int>(pin.col, state_.cols);
  }
  places_.pins->Tidy(Screen::kAlternate, top_row());
}

}  // namespace gridcheck::core::internal
