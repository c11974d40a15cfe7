// A headless terminal: bytes in, a grid of cells out.
//
//   absl::StatusOr<Terminal> terminal = Terminal::Create({.cols = 80, .rows = 24});
//   terminal->Feed("\e[1mhello\r\n");
//   std::string text = terminal->row(0).Text();
//
// The state depends on the bytes alone, never on where writes were cut, and no input is an error.
// Views and references last until the next call that changes the terminal. Const calls may run on
// several threads at once.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gridcheck/core/callbacks.h"
#include "gridcheck/core/options.h"
#include "gridcheck/core/row.h"
#include "gridcheck/core/state.h"
#include "gridcheck/core/style.h"

namespace gridcheck::core {

namespace internal {
struct TerminalAccess;
}  // namespace internal

// How to bring a picture of the screen up to date: first scroll it, then draw `rows`.
struct Changes {
  // The rows from `top` to `bottom` inclusive have moved up by this many; down if it is negative.
  int scrolled = 0;
  int top = 0;
  int bottom = 0;
  std::vector<int> rows;  // In order.
};

// Where a tracked place is now. Rows of either screen are numbered from top_row_number().
struct Location {
  Screen screen = Screen::kMain;
  Place place;

  friend bool operator==(const Location&, const Location&) = default;
};

class Terminal {
 public:
  // Fails with InvalidArgument if an option is out of range.
  static absl::StatusOr<Terminal> Create(const Options& options);

  // 80x24, with the default options.
  Terminal();
  // Copying takes all state and options, but no callbacks: the target keeps its own.
  Terminal(const Terminal& other);
  Terminal& operator=(const Terminal& other);
  // A moved-from terminal may only be assigned to or destroyed.
  Terminal(Terminal&& other) noexcept;
  Terminal& operator=(Terminal&& other) noexcept;
  ~Terminal();

  // Starts afresh as Create() would, keeping buffers and callbacks. An error changes nothing.
  absl::Status Reset(const Options& options);
  void SetCallbacks(Callbacks callbacks);

  void Feed(std::string_view bytes);
  // Reflows the main screen and the history. An error changes nothing.
  absl::Status Resize(int cols, int rows);

  // The options, with the present size and the engine's name.
  const Options& options() const;
  const State& state() const;

  // A row of the screen that shows, or of either screen. Requires 0 <= index < state().rows.
  RowView row(int index) const;
  RowView row(Screen screen, int index) const;

  int history_size() const;
  // Unpacks a history row, oldest first, into `buffer`. Requires 0 <= index < history_size().
  RowView history_row(int index, RowBuffer& buffer) const;

  // Rows are numbered from the first that the terminal ever had, through the history and the screen
  // that shows. A row keeps its number as it scrolls into the history and until it is forgotten. A
  // change of width wraps lines again, and so numbers them anew from first_row_number().
  int64_t first_row_number() const;  // Of the oldest row that is left.
  int64_t top_row_number() const { return first_row_number() + history_size(); }  // Of row(0).
  int64_t end_row_number() const { return top_row_number() + state().rows; }
  // Requires first_row_number() <= number < end_row_number().
  RowView numbered_row(int64_t number, RowBuffer& buffer) const;

  // A tracked place where the next character belongs: while a wrap is pending, after the cursor's
  // cell. Places need no freeing, and hold for copies of the terminal too.
  Place cursor_place() const;
  // A tracked place on the character at a position, if the terminal has such a cell.
  std::optional<Place> Track(Place cell) const;
  // Nothing if the place's text is gone, or if it is another terminal's.
  std::optional<Location> Locate(Place place) const;

  // The link of a style that was read since the last change; empty for kNoLink.
  Link link(LinkId id) const;

  // A colour as 0xRRGGBB: what the stream has made it, or else the theme's. Requires a palette
  // index, kForegroundColor, kBackgroundColor or kCursorColor.
  uint32_t color(int number) const;

  // The shortest bytes that bring a parser to where this one stands: inside an escape sequence or a
  // UTF-8 character. Empty between them.
  std::string unfinished() const;

  // The rows that may look different since the last call, in order; at first, all of them.
  std::vector<int> TakeChangedRows();
  // The same for a host that can scroll its picture: rows that have only moved are left out.
  Changes TakeChanges();

  // Checks the terminal's own consistency, in time proportional to its cells. For tests.
  absl::Status CheckInvariants() const;

 private:
  friend struct internal::TerminalAccess;
  struct Parts;
  explicit Terminal(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace gridcheck::core
