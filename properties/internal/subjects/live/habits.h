// What can be read of one terminal, and how.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/state/fields.h"

namespace gridcheck {

struct Habits {
  enum class Screen : uint8_t { kUnseen, kPrint, kAsk, kJoined, kXterm, kKitty, kChecksums };

  bool borrowed = false;  // Someone is working in it, so it is never fully reset.
  Scope scope;
  Screen screen = Screen::kUnseen;
  bool negates_checksums = false;
  bool reports_from_origin = false;  // CPR counts from the margins under DECOM.
  bool reports_from_top = false;     // It counts rows from the top margin, with or without DECOM.
  bool has_side_margins = false;
  bool reports_next_row = false;    // While a wrap is pending, CPR gives where it will lead.
  bool cursor_information = false;  // It answers DECCIR, with the absolute position.
  bool tells_side_margins = false;  // It answers DECRQSS about DECSLRM.
};

// A mode that DECRQM can tell.
struct ShownMode {
  Field field;
  std::string_view number;  // With its `?`, if it is private.
  bool& (*in)(Registers& registers);
};

inline constexpr ShownMode kShownModes[] = {
    {Field::kOriginMode, "?6", [](Registers& r) -> bool& { return r.cursor.origin_mode; }},
    {Field::kAutowrap, "?7", [](Registers& r) -> bool& { return r.modes.autowrap; }},
    {Field::kLeftRightMode, "?69",
     [](Registers& r) -> bool& { return r.modes.left_right_margins; }},
    {Field::kInsertMode, "4", [](Registers& r) -> bool& { return r.modes.insert; }},
    {Field::kNewlineMode, "20", [](Registers& r) -> bool& { return r.modes.newline; }},
    {Field::kReverseWrap, "?45", [](Registers& r) -> bool& { return r.modes.reverse_wrap; }},
    {Field::kGraphemeMode, "?2027", [](Registers& r) -> bool& { return r.modes.graphemes; }},
};

// The DECRQM or DECRQSS that tells a mode, or the top and bottom margins; empty for another field.
std::string QueryAbout(Field field);
inline constexpr std::string_view kSideMarginsQuery = "\x1bP$qs\x1b\\";

// CAN; before it DEL, and after it ST, for the terminals whose CSI or strings CAN does not end.
inline constexpr std::string_view kEndAnySequence = "\x7f\x18\x1b\\";

// xterm counts new rows of history only when it paints, by the margins and the screen of that
// later moment. Smooth scrolling, switched on and off, makes it paint at once.
inline constexpr std::string_view kMakeXtermPaint = "\x1b[?4h\x1b[?4l";

// What makes a terminal as new. RIS alone leaves something behind in most.
std::string ResetBytes(const Habits& habits, Size size);

}  // namespace gridcheck
