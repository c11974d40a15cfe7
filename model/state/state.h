// Everything that can be seen of a terminal. Each member has its row in fields.h.
// Coordinates count from 0.

#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridcheck/case.h"
#include "model/state/answer.h"
#include "model/state/cell.h"

namespace gridcheck {

// Whether a row continues on the next one; kPadded if a wide character skipped its last cell.
enum class Wrap : uint8_t { kNone = 0, kPlain = 1, kPadded = 2 };

struct Row {
  std::vector<Cell> cells;  // One for each column.
  Wrap wrap = Wrap::kNone;
  bool operator==(const Row&) const = default;
};

struct Position {
  int row = 0;
  int col = 0;

  bool operator==(const Position&) const = default;
};

// Inclusive.
struct Margins {
  int top = 0;
  int bottom = 0;
  int left = 0;
  int right = 0;

  bool operator==(const Margins&) const = default;
};

enum class Charset : uint8_t { kAscii = 0, kGraphics = 1, kUnitedKingdom = 2 };

struct Charsets {
  std::array<Charset, 4> sets = {};  // G0 to G3.
  int shift = 0;                     // Which of them is in use.

  bool operator==(const Charsets&) const = default;
};

// What DECSC saves.
struct Cursor {
  Position at;
  bool pending_wrap = false;
  bool origin_mode = false;
  Style pen;
  Charsets charsets;
  bool operator==(const Cursor&) const = default;
};

struct Modes {
  bool autowrap = true;
  bool left_right_margins = false;
  bool insert = false;
  bool newline = false;
  bool reverse_wrap = false;
  bool graphemes = false;
  bool alternate_screen = false;

  bool operator==(const Modes&) const = default;
};

// What a terminal keeps beside the grid. model/extensions/modes.cc says which mode is where.
struct Settings {
  std::string title;
  int cursor_shape = 0;  // As in DECSCUSR.
  bool cursor_visible = true;
  bool application_keypad = false;
  std::vector<int> private_modes;  // Those of the keys, the mouse and the display that are set.
  std::vector<int> other_modes;    // The rest that are not as at first. Both lists ascend.
  std::map<int, int> saved_modes;  // What XTSAVE found set, by the number that it is kept under.
  int level = 5;                   // The conformance level.
  int modify_other_keys = 0;
  int keyboard_flags = 0;  // Kitty's: the top of the stack of the screen that shows.
  std::array<std::vector<int>, 2> keyboard_stacks;
  std::vector<std::string> title_stack;

  bool operator==(const Settings&) const = default;
};

// Which came last of the sequences that make erases spare protected cells.
enum class Guard : uint8_t { kNone = 0, kDecsca = 1, kSpa = 2 };

using SavedCursors = std::array<std::optional<Cursor>, 2>;  // Of the main and the alternate screen.
using TabStops = std::vector<uint8_t>;                      // 1 or 0 for each column.

// All of a state but its rows.
struct Registers {
  Size size;
  Cursor cursor;
  SavedCursors saved;
  Margins margins;
  Modes modes;
  TabStops tab_stops;
  std::optional<Position> mark_target;    // The cell that a combining mark would join.
  char32_t repeatable = 0;                // What REP would repeat; 0 if no cluster is open.
  std::optional<Position> cursor_report;  // The last answer to CPR, less 1. RIS keeps it.
  std::vector<Answer> replies;            // All answers so far.
  int single_shift = 0;                   // 2 or 3 while SS2 or SS3 waits for a character.
  Guard guard = Guard::kNone;
  bool rectangular_extent = false;  // DECSACE 2.
  Settings settings;
};

// With a sign, it stands in for a number that a subject reported and that is at least as far out.
inline constexpr int kFarNumber = (1 << 30) - 1;

struct State : Registers {
  std::vector<Row> screen;
  std::vector<Row> hidden_screen;  // The main screen while the alternate one shows, and vice versa.
  std::deque<Row> history;         // Oldest first.
  bool history_hidden = false;     // The subject cannot show it just now, so it is not compared.
  std::array<std::string, 2> far_numbers;  // What -kFarNumber and kFarNumber stand for.

  const std::vector<Row>& main_screen() const {
    return modes.alternate_screen ? hidden_screen : screen;
  }
};

// Those of a terminal that was just switched on.
Registers FreshRegisters(Size size);
void BlankRows(Size size, std::vector<Row>& rows);

// `text` quotes numbers of `state`. Puts those that were reported in place of their stand-ins.
std::string AsReported(const State& state, const std::string& text);

// A row as UTF-8, with the spaces at its end trimmed.
std::string RowText(const Row& row);
// The column after the last cell that is not a default blank.
int TextEnd(const Row& row);

}  // namespace gridcheck
