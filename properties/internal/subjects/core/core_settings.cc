#include "properties/internal/subjects/core/core_settings.h"

#include <algorithm>
#include <utility>

namespace gridcheck {
namespace {

// Ascending, with ANSI modes negated.
constexpr std::pair<int, bool core::Modes::*> kOtherCoreModes[] = {
    {-12, &core::Modes::no_local_echo},
    {-2, &core::Modes::keyboard_locked},
    {3, &core::Modes::columns_132},
    {4, &core::Modes::smooth_scroll},
    {12, &core::Modes::cursor_blink},
    {18, &core::Modes::print_form_feed},
    {19, &core::Modes::print_whole_screen},
    {35, &core::Modes::font_keys},
    {40, &core::Modes::allow_column_mode},
    {41, &core::Modes::tab_wraps},
    {42, &core::Modes::national_keyboard},
    {44, &core::Modes::margin_bell},
    {67, &core::Modes::backarrow_is_backspace},
    {95, &core::Modes::keep_screen},
    {1007, &core::Modes::alternate_scroll},
    {1034, &core::Modes::meta_sets_eighth_bit},
    {1036, &core::Modes::meta_sends_escape},
    {1039, &core::Modes::alt_sends_escape},
    {1042, &core::Modes::urgent_bell},
};

}  // namespace

void ReadCoreSettings(const core::State& state, Settings& settings) {
  const core::Modes& modes = state.modes;
  settings.title = state.title;
  settings.title_stack = state.title_stack;
  settings.cursor_shape = static_cast<int>(state.cursor_shape);
  settings.cursor_visible = modes.cursor_visible;
  settings.application_keypad = modes.application_keypad;
  settings.saved_modes = state.saved_modes;
  settings.level = state.conformance_level;
  settings.modify_other_keys = modes.modify_other_keys;
  settings.keyboard_flags = state.keyboard_flags();
  for (const int screen : {0, 1}) {
    const auto& stack = state.keyboard_stacks[screen];
    settings.keyboard_stacks[screen].assign(stack.begin(), stack.end());
  }
  settings.private_modes.clear();
  for (const int mode : {modes.application_cursor_keys ? 1 : 0, modes.reverse_video ? 5 : 0,
                         static_cast<int>(modes.mouse_tracking), modes.focus_events ? 1004 : 0,
                         static_cast<int>(modes.mouse_encoding), modes.bracketed_paste ? 2004 : 0,
                         modes.synchronized_output ? 2026 : 0}) {
    if (mode != 0) settings.private_modes.push_back(mode);
  }
  std::ranges::sort(settings.private_modes);
  settings.other_modes.clear();
  static constexpr core::Modes kAtFirst;
#pragma GCC unroll 32
  for (const auto& [key, flag] : kOtherCoreModes) {
    if (modes.*flag != kAtFirst.*flag) settings.other_modes.push_back(key);
  }
}

}  // namespace gridcheck
