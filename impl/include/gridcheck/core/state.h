// Everything about a terminal but its cells, as plain values. Coordinates are 0-based.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gridcheck/core/style.h"

namespace gridcheck::core {

enum class Screen : uint8_t { kMain, kAlternate };

enum class Charset : uint8_t { kAscii, kDecGraphics };

struct Position {
  int row = 0;
  int col = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

// The cursor, with all that DECSC saves. Its position is absolute, whatever DECOM says.
struct Cursor {
  int row = 0;
  int col = 0;
  Style pen;  // With the open link.
  bool pending_wrap = false;
  bool origin_mode = false;              // DECOM
  std::array<Charset, 2> charsets = {};  // G0 and G1
  bool shifted = false;                  // SO has selected G1.

  friend bool operator==(const Cursor&, const Cursor&) = default;
};

// All four are inclusive.
struct Margins {
  int top = 0;
  int bottom = 0;
  int left = 0;
  int right = 0;

  friend bool operator==(const Margins&, const Margins&) = default;
};

// The values of these two are their DEC private mode numbers.
enum class MouseTracking : uint16_t {
  kOff = 0,
  kPresses = 9,
  kClicks = 1000,
  kHighlight = 1001,
  kDrags = 1002,
  kAllMotion = 1003,
};
enum class MouseEncoding : uint16_t {
  kDefault = 0,
  kUtf8 = 1005,
  kSgr = 1006,
  kUrxvt = 1015,
  kSgrPixels = 1016,
};

// Numbered as in DECSCUSR.
enum class CursorShape : uint8_t {
  kDefault,
  kBlinkingBlock,
  kBlock,
  kBlinkingUnderline,
  kUnderline,
  kBlinkingBar,
  kBar,
};

// DECOM is part of the cursor.
struct Modes {
  bool insert = false;                   // IRM, ANSI 4
  bool newline = false;                  // LNM, ANSI 20
  bool application_cursor_keys = false;  // DECCKM, 1
  bool reverse_video = false;            // DECSCNM, 5
  bool autowrap = true;                  // DECAWM, 7
  bool cursor_visible = true;            // DECTCEM, 25
  bool reverse_wrap = false;             // 45
  bool application_keypad = false;       // DECKPAM, or DECNKM, 66
  bool left_right_margins = false;       // DECLRMM, 69
  bool focus_events = false;             // 1004
  bool bracketed_paste = false;          // 2004
  bool synchronized_output = false;      // 2026
  bool grapheme_clusters = false;        // 2027
  MouseTracking mouse_tracking = MouseTracking::kOff;
  MouseEncoding mouse_encoding = MouseEncoding::kDefault;

  friend bool operator==(const Modes&, const Modes&) = default;
};

struct State {
  int cols = 0;
  int rows = 0;
  Screen screen = Screen::kMain;  // The one that shows.
  Cursor cursor;
  std::array<std::optional<Cursor>, 2> saved_cursors;  // Main, then alternate.
  Margins margins;
  Modes modes;
  CursorShape cursor_shape = CursorShape::kDefault;
  // The cell printed last (the left half of a wide one), while a combining mark would join it.
  std::optional<Position> mark_target;
  // What REP would repeat: the first code point of the open cluster, or 0 if none is open.
  char32_t open_code_point = 0;
  std::vector<uint8_t> tab_stops;  // For each column, 1 if it has a stop and otherwise 0.
  std::string title;               // UTF-8

  const std::optional<Cursor>& saved_cursor(Screen of) const {
    return saved_cursors[static_cast<int>(of)];
  }
};

}  // namespace gridcheck::core
