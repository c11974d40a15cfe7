#include "impl/internal/store/pins.h"

#include <algorithm>
#include <atomic>
#include <vector>

#include "gridcheck/core/options.h"

namespace gridcheck::core::internal {
namespace {

// All terminals share the serials, so that none takes another's place for its own. A place's id is
// the low half of one. They start far from what an uninitialized id is likely to hold.
constexpr uint64_t kFirstSerial = 0x9E37'0000;
std::atomic<uint64_t> next_serial = kFirstSerial;

uint64_t NewSerial() {
  const uint64_t serial = next_serial++;
  return static_cast<uint32_t>(serial) != 0 ? serial : next_serial++;
}

// The newest serial with this id, or 0 if there has been none.
uint64_t SerialOf(uint32_t id) {
  const uint64_t next = next_serial;
  const uint64_t age = static_cast<uint32_t>(next - 1 - id);
  return id != 0 && age < next - kFirstSerial ? next - 1 - age : 0;
}

// Of the pins from `first` on that count, drops the oldest until `kept` are left.
void KeepNewest(size_t kept, const auto& counts, const std::deque<Pin>::iterator& first,
                std::deque<Pin>& list, uint64_t& newest_dropped) {
  std::vector<uint64_t> serials;
  for (auto pin = first; pin != list.end(); ++pin) {
    if (counts(*pin)) serials.push_back(pin->serial);
  }
  if (serials.size() <= kept) return;
  const auto last = serials.end() - static_cast<ptrdiff_t>(kept) - 1;
  std::ranges::nth_element(serials, last);
  const auto goes = [&](const Pin& pin) { return counts(pin) && pin.serial <= *last; };
  list.erase(std::remove_if(first, list.end(), goes), list.end());
  newest_dropped = std::max(newest_dropped, *last);
}

}  // namespace

std::deque<Pin>::iterator FirstPinFrom(std::deque<Pin>& list, int64_t row) {
  if (list.empty() || list.back().row < row) return list.end();
  return std::ranges::lower_bound(list, row, {}, &Pin::row);
}

Place Pins::Add(Screen screen, Pin pin) {
  std::deque<Pin>& list = on(screen);
  if (list.size() >= kMaxPlaces) {
    const auto every = [](const Pin& /*pin*/) { return true; };
    KeepNewest(size_t{kMaxPlaces} / 4 * 3, every, list.begin(), list, newest_dropped);
  }
  pin.given_row = static_cast<uint32_t>(pin.row);
  pin.given_col = pin.col;
  pin.clears = clears;
  const auto first = std::ranges::lower_bound(list, pin.position(), {}, &Pin::position);
  const auto end = std::ranges::upper_bound(list, pin.position(), {}, &Pin::position);
  auto same = std::find_if(first, end, [&](const Pin& other) {
    return other.stage == pin.stage && other.sample == pin.sample && other.clears == clears &&
           other.given_row == pin.given_row && other.given_col == pin.given_col;
  });
  if (same == end) {
    pin.serial = NewSerial();
    same = list.insert(end, pin);
  }
  return {pin.row, pin.col, static_cast<uint32_t>(same->serial)};
}

Pins::Found Pins::Find(Place place) {
  const uint64_t serial = SerialOf(place.id);
  if (serial == 0) return {};
  for (const Screen screen : {Screen::kMain, Screen::kAlternate}) {
    std::deque<Pin>& list = on(screen);
    // Most often it is still on the row where it was given out.
    auto pin = std::ranges::find(FirstPinFrom(list, place.row), list.end(), serial, &Pin::serial);
    if (pin == list.end()) pin = std::ranges::find(list, serial, &Pin::serial);
    if (pin == list.end()) continue;
    if (pin->given_row != static_cast<uint32_t>(place.row) || pin->given_col != place.col)
      return {};
    return {.tracked = true, .pin = &*pin, .screen = screen};
  }
  return {.tracked = true, .forgotten = serial > newest_dropped && serial <= newest_forgotten};
}

void Pins::Forget(int64_t first_row) {
  std::deque<Pin>& list = on(Screen::kMain);
  for (; !list.empty() && list.front().row < first_row; list.pop_front()) {
    newest_forgotten = std::max(newest_forgotten, list.front().serial);
  }
}

void Pins::Tidy(Screen screen, int64_t first_row) {
  // Pins whose cell is gone would pile up on one cell, where each edit has to look at them.
  constexpr size_t kKept = 64;
  std::deque<Pin>& list = on(screen);
  const auto first = FirstPinFrom(list, first_row);
  if (!std::ranges::is_sorted(first, list.end(), {}, &Pin::position)) {
    std::ranges::stable_sort(first, list.end(), {}, &Pin::position);
  }
  const auto lost = [](const Pin& pin) { return pin.stage == Pin::kLost; };
  KeepNewest(kKept, lost, first, list, newest_dropped);
  const auto carried = [](const Pin& pin) { return pin.carried && pin.stage != Pin::kLost; };
  KeepNewest(kKept, carried, FirstPinFrom(list, first_row), list, newest_dropped);
}

void Pins::DropAll(Screen screen) {
  for (const Pin& pin : on(screen)) newest_dropped = std::max(newest_dropped, pin.serial);
  on(screen).clear();
}

SharedPins& SharedPins::operator=(const SharedPins& other) {
  if (this == &other) return *this;
  const std::lock_guard lock(other.mutex);
  pins = other.pins != nullptr ? std::make_unique<Pins>(*other.pins) : nullptr;
  return *this;
}

Pins& SharedPins::Made() {
  if (pins == nullptr) pins = std::make_unique<Pins>();
  return *pins;
}

}  // namespace gridcheck::core::internal
