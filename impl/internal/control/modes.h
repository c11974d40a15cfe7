// ANSI and DEC private modes.

#pragma once

#include <optional>

#include "gridcheck/core/state.h"
#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

class Emulator;

// A mode that is one flag of Modes.
struct FlagMode {
  bool dec;
  int number;
  bool Modes::*flag;
};

inline constexpr FlagMode kFlagModes[] = {
    {false, 4, &Modes::insert},
    {false, 20, &Modes::newline},
    {true, 1, &Modes::application_cursor_keys},
    {true, 5, &Modes::reverse_video},
    {true, 7, &Modes::autowrap},
    {true, 25, &Modes::cursor_visible},
    {true, 45, &Modes::reverse_wrap},
    {true, 66, &Modes::application_keypad},
    {true, 69, &Modes::left_right_margins},
    {true, 1004, &Modes::focus_events},
    {true, 2004, &Modes::bracketed_paste},
    {true, 2026, &Modes::synchronized_output},
    {true, 2027, &Modes::grapheme_clusters},
};

// SM, RM, DECSET and DECRST.
void SetModes(const Sequence& csi, bool on, Emulator& emulator);

// Whether a mode is set; nothing for an unknown one.
std::optional<bool> GetMode(bool dec, int number, const State& state);

}  // namespace gridcheck::core::internal
