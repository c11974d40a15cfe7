// What a core does for its host beside keeping a state: saying what to redraw, tracking places, and
// counting its memory. A function is called only if Core::can has the word above it. See
// docs/check-your-own-terminal.md.

#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

namespace gridcheck::check {

// A rectangle of the screen to redraw. Its edges count from 0 and are inclusive.
struct Damage {
  int top = 0;
  int bottom = top;
  int left = 0;
  int right = std::numeric_limits<int>::max();
  // If either is set, the rectangle is not redrawn but scrolled by this much.
  int rows_down = 0;
  int cols_right = 0;
};

// The row counts from the top of the place's own screen, and is negative in the history.
struct Place {
  int row = 0;
  std::optional<int> col = {};  // Nothing if it marks a whole row.
};

class HostCalls {
 public:
  virtual ~HostCalls() = default;

  // "damage": what has changed since the last call, in order. The first call comes before any
  // write. `mode` is one of Core::damage_modes, and the same for all of a terminal's life.
  virtual std::vector<Damage> TakeDamage(std::string_view /*mode*/) { return {}; }

  // "places": starts to track a cell of the screen that shows, or its row.
  virtual void AddPlace(int /*row*/, int /*col*/) {}
  // All of them in the order of adding, with nothing for one that is gone.
  virtual std::vector<std::optional<Place>> Places() { return {}; }

  // "viewport": shows the history from this many rows above the screen, or from its oldest row.
  virtual void ScrollBack(int /*rows*/) {}
  virtual int RowsScrolledBack() { return 0; }

  // "footprint": the bytes that the terminal holds. Without a count, the process's heap is taken.
  virtual std::optional<int64_t> Bytes() { return std::nullopt; }
};

}  // namespace gridcheck::check
