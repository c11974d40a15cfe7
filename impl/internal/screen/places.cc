// Giving out places and finding them again. moving_places.cc keeps them on their text.

#include <mutex>

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {

RowView Emulator::NumberedRow(Screen screen, int64_t number, RowBuffer& buffer) const {
  const auto index = static_cast<int>(number - rows_forgotten_);
  if (index < history_.size()) return ViewPackedRow(history_[index], state_.cols, buffer);
  return grid(screen)[index - history_.size()].View();
}

// Up to `length` characters of the pin's line, before `end`. Spaces are left out, since a reflow
// adds and trims them.
TextSample Emulator::SampleText(Screen screen, const Pin& pin, int length, Place end) const {
  TextSample sample;
  RowBuffer buffer;
  const int64_t last = std::min(end.row, top_row() + state_.rows - 1);
  for (int64_t number = pin.row; number <= last && sample.length < length; ++number) {
    const RowView row = NumberedRow(screen, number, buffer);
    const int stop = number == end.row ? std::min(end.col, row.size()) : row.size();
    for (int col = number == pin.row ? pin.col : 0; col < stop && sample.length < length; ++col) {
      const char32_t code_point = row[col].code_point;
      if (code_point <= ' ') continue;
      sample.hash = sample.hash * 1'000'003 + code_point;
      ++sample.length;
    }
    if (row.wrap == Wrap::kNone) break;
  }
  return sample;
}

Pins& Emulator::CurrentPins() const {
  Pins& pins = places_.Made();
  pins.Forget(rows_forgotten_);
  return pins;
}

Place Emulator::CursorPlace() const {
  const Cursor& cursor = state_.cursor;
  const std::lock_guard lock(places_.mutex);
  return CurrentPins().Add(state_.screen,
                           {.row = top_row() + cursor.row,
                            .col = static_cast<uint16_t>(cursor.col + int{cursor.pending_wrap})});
}

// The text of the mark before is complete now, so from here on a change to it is a loss.
Place Emulator::MarkPlace() {
  constexpr int kSampleLength = 16;
  const Place place = CursorPlace();
  const std::lock_guard lock(places_.mutex);
  const Pins::Found before = places_.pins->Find(std::exchange(places_.pins->last_mark, place));
  Pin* const pin = before.pin;
  if (pin != nullptr && pin->stage == Pin::kOpen && before.screen == state_.screen &&
      pin->position() < std::pair(place.row, place.col)) {
    pin->sample = SampleText(before.screen, *pin, kSampleLength, place);
    pin->stage = Pin::kEnded;
  }
  return place;
}

std::optional<Place> Emulator::Track(Place cell) const {
  if (cell.row < rows_forgotten_ || cell.row >= top_row() + state_.rows || cell.col < 0 ||
      cell.col >= state_.cols) {
    return std::nullopt;
  }
  const Screen screen = cell.row < top_row() ? Screen::kMain : state_.screen;
  RowBuffer buffer;
  if (NumberedRow(screen, cell.row, buffer).glyphs[cell.col].is_right_half()) --cell.col;
  Pin pin = {.row = cell.row, .col = static_cast<uint16_t>(cell.col), .stage = Pin::kCell};
  pin.sample = SampleText(screen, pin, 1, {cell.row, cell.col + 1});
  const std::lock_guard lock(places_.mutex);
  return CurrentPins().Add(screen, pin);
}

Emulator::Whereabouts Emulator::Find(Place place) const {
  using enum Whereabouts::Fate;
  Whereabouts found = {.screen = state_.screen, .at = {place.row, place.col}};
  const std::lock_guard lock(places_.mutex);
  if (place.id == 0 && places_.pins == nullptr) return found;
  Pins& pins = CurrentPins();
  const auto [tracked, forgotten, pin, screen] = pins.Find(place);
  if (pin != nullptr) {
    found = {.fate = kThere, .screen = screen, .at = {pin->row, pin->col}, .clears = pin->clears};
    if (pin->stage == Pin::kLost) {
      found.fate = kRemoved;
    } else if (SampleText(screen, *pin, pin->sample.length, {INT64_MAX}) != pin->sample) {
      found.fate = kOverwritten;
    }
  } else if (tracked) {
    return {.fate = forgotten ? kForgotten : kUnknown, .at = {rows_forgotten_}};
  }
  // Of a mere cell, all that is known is that the screen is newer than the last clear.
  if (pin == nullptr || pin->stage == Pin::kCell) {
    found.clears = found.at.row >= top_row() ? pins.clears : 0;
  }
  found.since_cursor = pin != nullptr && pin->stage != Pin::kCell;
  return found;
}

}  // namespace gridcheck::core::internal
