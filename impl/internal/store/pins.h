// What a terminal keeps for the places that it has given out. screen/places.cc moves them.

#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "gridcheck/core/row.h"
#include "gridcheck/core/state.h"

namespace gridcheck::core::internal {

// The first characters of a place's text, by which it notices that they have been written over.
struct TextSample {
  uint32_t hash = 0;
  uint8_t length = 0;

  friend bool operator==(const TextSample&, const TextSample&) = default;
};

struct Pin {
  enum Stage : uint8_t {
    kOpen,   // It was the cursor's place, and its text may still be written or rewritten.
    kEnded,  // It was a mark, and the next mark has come.
    kCell,   // It was put on a cell.
    kLost,   // Its text was removed, and it stands where that happened.
  };

  std::pair<int64_t, int> position() const { return {row, col}; }

  int64_t row = 0;  // A row's number, so that a scroll into the history changes no pin.
  uint64_t serial = 0;
  uint32_t given_row = 0;  // The low bits of what was given out, which tell an edited place.
  uint32_t clears = 0;     // Pins::clears when its text began.
  TextSample sample;
  uint16_t col = 0;
  uint16_t given_col = 0;
  Stage stage = kOpen;
  bool carried = false;  // Its cell was removed before it had any text.
};

struct Pins {
  struct Found {
    bool tracked = false;    // If not, the place is only a position.
    bool forgotten = false;  // It has no pin because the history has moved past it.
    Pin* pin = nullptr;
    Screen screen = Screen::kMain;
  };

  std::deque<Pin>& on(Screen screen) { return lists[static_cast<int>(screen)]; }

  // A place for this pin. An equal one that is there already serves instead.
  Place Add(Screen screen, Pin pin);
  Found Find(Place place);
  // Of the main screen, the pins above this row.
  void Forget(int64_t first_row);
  // Restores the order from this row on, after pins have moved, and drops most whose cell is gone.
  void Tidy(Screen screen, int64_t first_row);
  void DropAll(Screen screen);

  std::array<std::deque<Pin>, 2> lists;  // Of each screen, in order of position.
  uint32_t clears = 0;                   // How often text was cleared off the main screen.
  Place last_mark;
  // The newest serials that went with the history's oldest rows, and that went in another way.
  uint64_t newest_forgotten = 0;
  uint64_t newest_dropped = 0;
};

// The first pin of a list that is on this row or below it.
std::deque<Pin>::iterator FirstPinFrom(std::deque<Pin>& list, int64_t row);

// Null until a place is given out. Const calls do that, on any thread, so they hold the mutex.
struct SharedPins {
  SharedPins() = default;
  SharedPins(const SharedPins& other) { *this = other; }
  SharedPins& operator=(const SharedPins& other);

  Pins& Made();

  std::unique_ptr<Pins> pins;
  mutable std::mutex mutex;
};

}  // namespace gridcheck::core::internal
