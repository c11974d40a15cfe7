// The core's small values in the checker's vocabulary, for reading and for matching alike.

#pragma once

#include <optional>

#include "gridcheck/core/state.h"
#include "model/internal/state.h"

namespace gridcheck {

// Without the pen.
inline Cursor PlainCursorOf(const core::Cursor& cursor) {
  const auto graphics = [&](int set) {
    return cursor.charsets[set] == core::Charset::kDecGraphics;
  };
  return {.at = {cursor.row, cursor.col},
          .pending_wrap = cursor.pending_wrap,
          .origin_mode = cursor.origin_mode,
          .charsets = {{graphics(0), graphics(1)}, cursor.shifted ? 1 : 0}};
}

inline Margins MarginsOf(const core::Margins& margins) {
  return {margins.top, margins.bottom, margins.left, margins.right};
}

inline Modes ModesOf(const core::State& state) {
  return {.autowrap = state.modes.autowrap,
          .left_right_margins = state.modes.left_right_margins,
          .insert = state.modes.insert,
          .newline = state.modes.newline,
          .reverse_wrap = state.modes.reverse_wrap,
          .graphemes = state.modes.grapheme_clusters,
          .alternate_screen = state.screen == core::Screen::kAlternate};
}

inline std::optional<Position> MarkTargetOf(const core::State& state) {
  if (!state.mark_target) return std::nullopt;
  return Position{state.mark_target->row, state.mark_target->col};
}

inline core::Screen HiddenScreenOf(const core::State& state) {
  return state.screen == core::Screen::kMain ? core::Screen::kAlternate : core::Screen::kMain;
}

}  // namespace gridcheck
