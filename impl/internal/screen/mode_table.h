// The ANSI and DEC private modes, one row each. Setting, resetting, saving, reporting and the
// snapshot all follow from the row.

#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "gridcheck/core/state.h"

namespace gridcheck::core::internal {

struct Mode {
  enum Family : uint8_t { kAnsi, kDec };

  // Where its value is.
  enum Kind : uint8_t {
    kFlag,
    kMouseTracking,
    kMouseEncoding,
    kOrigin,
    kScreen,
    kSavedCursor,
    kAlwaysSet,         // DECRQM calls these two set and reset,
    kAlwaysReset,       // as xterm does,
    kPermanentlyReset,  // and this one permanently reset.
  };

  // The least that brings a flag back to its default. xterm takes some for preferences of the user.
  enum Reset : uint8_t { kDecstr, kRis, kNever };

  Family family;
  int number;
  Kind kind;
  bool Modes::*flag = nullptr;
  Reset reset = kRis;
  int level = 1;  // Below this conformance level it is unknown.

  constexpr std::pair<Family, int> key() const { return {family, number}; }
};

// The modes that code names.
inline constexpr int kColumnMode = 3;
inline constexpr int kReverseVideoMode = 5;
inline constexpr int kCursorBlinkMode = 12;
inline constexpr int kAllowColumnMode = 40;
inline constexpr int kSwitchScreen = 47;
inline constexpr int kLeftRightMarginMode = 69;
inline constexpr int kSwitchScreenAndClear = 1047;
inline constexpr int kSaveCursorAndSwitchScreen = 1049;
inline constexpr int kSizeReportMode = 2048;

inline constexpr Mode kModes[] = {
    {Mode::kAnsi, 1, Mode::kPermanentlyReset},  // GATM
    {Mode::kAnsi, 2, Mode::kFlag, &Modes::keyboard_locked, Mode::kDecstr},
    {Mode::kAnsi, 3, Mode::kAlwaysReset},  // CRM
    {Mode::kAnsi, 4, Mode::kFlag, &Modes::insert, Mode::kDecstr},
    {Mode::kAnsi, 5, Mode::kPermanentlyReset},   // SRTM
    {Mode::kAnsi, 7, Mode::kPermanentlyReset},   // VEM
    {Mode::kAnsi, 10, Mode::kPermanentlyReset},  // HEM
    {Mode::kAnsi, 11, Mode::kPermanentlyReset},  // PUM
    {Mode::kAnsi, 12, Mode::kFlag, &Modes::no_local_echo},
    {Mode::kAnsi, 13, Mode::kPermanentlyReset},  // FEAM
    {Mode::kAnsi, 14, Mode::kPermanentlyReset},  // FETM
    {Mode::kAnsi, 15, Mode::kPermanentlyReset},  // MATM
    {Mode::kAnsi, 16, Mode::kPermanentlyReset},  // TTM
    {Mode::kAnsi, 17, Mode::kPermanentlyReset},  // SATM
    {Mode::kAnsi, 18, Mode::kPermanentlyReset},  // TSM
    {Mode::kAnsi, 19, Mode::kPermanentlyReset},  // EBM
    {Mode::kAnsi, 20, Mode::kFlag, &Modes::newline},
    {Mode::kDec, 1, Mode::kFlag, &Modes::application_cursor_keys, Mode::kDecstr},
    {Mode::kDec, 2, Mode::kAlwaysSet},  // DECANM: there is no VT52 mode.
    {Mode::kDec, 3, Mode::kFlag, &Modes::columns_132},
    {Mode::kDec, 4, Mode::kFlag, &Modes::smooth_scroll},
    {Mode::kDec, 5, Mode::kFlag, &Modes::reverse_video},
    {Mode::kDec, 6, Mode::kOrigin},
    {Mode::kDec, 7, Mode::kFlag, &Modes::autowrap, Mode::kDecstr},
    {Mode::kDec, 8, Mode::kPermanentlyReset},  // DECARM
    {Mode::kDec, 9, Mode::kMouseTracking},
    {Mode::kDec, 12, Mode::kFlag, &Modes::cursor_blink, Mode::kDecstr},
    {Mode::kDec, 18, Mode::kFlag, &Modes::print_form_feed, Mode::kNever},
    {Mode::kDec, 19, Mode::kFlag, &Modes::print_whole_screen, Mode::kNever},
    {Mode::kDec, 25, Mode::kFlag, &Modes::cursor_visible, Mode::kDecstr},
    {Mode::kDec, 35, Mode::kFlag, &Modes::font_keys, Mode::kNever},
    {Mode::kDec, 40, Mode::kFlag, &Modes::allow_column_mode, Mode::kNever},
    {Mode::kDec, 41, Mode::kFlag, &Modes::tab_wraps, Mode::kNever},
    {Mode::kDec, 42, Mode::kFlag, &Modes::national_keyboard, Mode::kRis, 2},
    {Mode::kDec, 44, Mode::kFlag, &Modes::margin_bell, Mode::kNever},
    {Mode::kDec, 45, Mode::kFlag, &Modes::reverse_wrap, Mode::kDecstr},
    {Mode::kDec, 47, Mode::kScreen},
    {Mode::kDec, 60, Mode::kPermanentlyReset},  // DECHCCM
    {Mode::kDec, 66, Mode::kFlag, &Modes::application_keypad, Mode::kDecstr},
    {Mode::kDec, 67, Mode::kFlag, &Modes::backarrow_is_backspace},
    {Mode::kDec, 69, Mode::kFlag, &Modes::left_right_margins, Mode::kDecstr, 4},
    {Mode::kDec, 95, Mode::kFlag, &Modes::keep_screen, Mode::kRis, 5},
    {Mode::kDec, 1000, Mode::kMouseTracking},
    {Mode::kDec, 1001, Mode::kMouseTracking},
    {Mode::kDec, 1002, Mode::kMouseTracking},
    {Mode::kDec, 1003, Mode::kMouseTracking},
    {Mode::kDec, 1004, Mode::kFlag, &Modes::focus_events},
    {Mode::kDec, 1005, Mode::kMouseEncoding},
    {Mode::kDec, 1006, Mode::kMouseEncoding},
    {Mode::kDec, 1007, Mode::kFlag, &Modes::alternate_scroll, Mode::kNever},
    {Mode::kDec, 1015, Mode::kMouseEncoding},
    {Mode::kDec, 1016, Mode::kMouseEncoding},
    {Mode::kDec, 1034, Mode::kFlag, &Modes::meta_sets_eighth_bit, Mode::kNever},
    {Mode::kDec, 1036, Mode::kFlag, &Modes::meta_sends_escape, Mode::kNever},
    {Mode::kDec, 1039, Mode::kFlag, &Modes::alt_sends_escape, Mode::kNever},
    {Mode::kDec, 1042, Mode::kFlag, &Modes::urgent_bell, Mode::kNever},
    {Mode::kDec, 1047, Mode::kScreen},
    {Mode::kDec, 1048, Mode::kSavedCursor},
    {Mode::kDec, 1049, Mode::kScreen},
    {Mode::kDec, 2004, Mode::kFlag, &Modes::bracketed_paste},
    {Mode::kDec, 2026, Mode::kFlag, &Modes::synchronized_output},
    {Mode::kDec, 2027, Mode::kFlag, &Modes::grapheme_clusters, Mode::kDecstr},
    {Mode::kDec, 2031, Mode::kFlag, &Modes::color_scheme_reports},
    {Mode::kDec, 2048, Mode::kFlag, &Modes::size_reports},
};
static_assert(std::ranges::is_sorted(kModes, {}, &Mode::key));

// Null if a terminal of this conformance level does not know it.
inline const Mode* FindMode(Mode::Family family, int number, int level) {
  const std::pair key(family, number);
  const Mode* const mode = std::ranges::lower_bound(kModes, key, {}, &Mode::key);
  return mode != std::end(kModes) && mode->key() == key && mode->level <= level ? mode : nullptr;
}

}  // namespace gridcheck::core::internal
