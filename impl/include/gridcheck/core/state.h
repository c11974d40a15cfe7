// Everything about a terminal but its cells, as plain values. Coordinates are 0-based.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gridcheck/core/style.h"

namespace gridcheck::core {

enum class Screen : uint8_t { kMain, kAlternate };

enum class Charset : uint8_t { kAscii, kDecGraphics, kUnitedKingdom };

// Which erases spare protected cells.
enum class Protection : uint8_t {
  kNone,
  kDec,  // After DECSCA: DECSED, DECSEL and DECSERA.
  kIso,  // After SPA: ED, EL, ECH, DECSED and DECSEL.
};

struct Position {
  int row = 0;
  int col = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

// The cursor, with all that DECSC saves. Its position is absolute, whatever DECOM says.
struct Cursor {
  int row = 0;
  int col = 0;
  Style pen;  // With the open link and the protection.
  bool pending_wrap = false;
  bool origin_mode = false;              // DECOM
  std::array<Charset, 2> charsets = {};  // G0 and G1
  bool shifted = false;                  // SO has selected G1.
  uint8_t upper_shift = 0;               // 2 or 3 if LS2 or LS3 has selected that set instead.
  std::array<Charset, 2> upper_charsets = {};  // G2 and G3

  // G0 to G3 by number.
  Charset& charset(int set) { return set < 2 ? charsets[set] : upper_charsets[set - 2]; }
  Charset charset(int set) const { return set < 2 ? charsets[set] : upper_charsets[set - 2]; }
  // The number of the set that text is printed in.
  int locking_shift() const { return upper_shift != 0 ? upper_shift : int{shifted}; }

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
  bool size_reports = false;             // 2048
  MouseTracking mouse_tracking = MouseTracking::kOff;
  MouseEncoding mouse_encoding = MouseEncoding::kDefault;
  bool columns_132 = false;        // DECCOLM, 3
  bool allow_column_mode = false;  // 40, without which DECCOLM is ignored
  bool tab_wraps = false;          // 41
  bool keep_screen = false;        // DECNCSM, 95

  // The core only remembers the rest, for DECRQM and for the embedder.
  bool keyboard_locked = false;         // KAM, ANSI 2
  bool no_local_echo = true;            // SRM, ANSI 12
  bool smooth_scroll = false;           // DECSCLM, 4
  bool cursor_blink = false;            // 12, and DECSCUSR
  bool print_form_feed = false;         // DECPFF, 18
  bool print_whole_screen = true;       // DECPEX, 19
  bool font_keys = true;                // 35
  bool national_keyboard = false;       // DECNRCM, 42
  bool margin_bell = false;             // 44
  bool backarrow_is_backspace = false;  // DECBKM, 67
  bool alternate_scroll = false;        // 1007
  bool meta_sets_eighth_bit = true;     // 1034
  bool meta_sends_escape = false;       // 1036
  bool alt_sends_escape = false;        // 1039
  bool urgent_bell = false;             // 1042
  bool color_scheme_reports = false;    // 2031
  uint8_t modify_other_keys = 0;        // From 0 to 3, as in CSI > 4 ; N m.

  friend bool operator==(const Modes&, const Modes&) = default;
};

// The colours that a stream can change are numbered 0 to 255 for the palette, and then these.
inline constexpr int kForegroundColor = 256;
inline constexpr int kBackgroundColor = 257;
inline constexpr int kCursorColor = 258;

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
  std::vector<uint8_t> tab_stops;        // For each column, 1 if it has a stop and otherwise 0.
  std::string title;                     // UTF-8
  std::vector<std::string> title_stack;  // Oldest first.
  uint8_t single_shift = 0;              // 2 or 3 while SS2 or SS3 waits for a character.
  Protection protection = Protection::kNone;
  bool rectangular_extent = false;  // DECSACE 2
  // From 1 to 4 if DECSCL has limited the terminal to a VT100, VT220, VT320 or VT420.
  uint8_t conformance_level = 5;
  // The flags of the kitty keyboard protocol: a stack for each screen, main first, oldest first.
  std::array<std::vector<uint8_t>, 2> keyboard_stacks;
  // What XTSAVE found set: the mode that it is kept under, and the mode that was set.
  std::map<int, int> saved_modes;
  // The colours that the stream has changed, as 0xRRGGBB. Terminal::color() has them all.
  std::map<int, uint32_t> colors;

  // The kitty keyboard flags in force.
  int keyboard_flags() const {
    const std::vector<uint8_t>& stack = keyboard_stacks[static_cast<int>(screen)];
    return stack.empty() ? 0 : stack.back();
  }
  const std::optional<Cursor>& saved_cursor(Screen of) const {
    return saved_cursors[static_cast<int>(of)];
  }
};

}  // namespace gridcheck::core
