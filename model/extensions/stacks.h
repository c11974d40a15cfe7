// The stacks beside the grid: of titles, and of the kitty keyboard protocol's flags.
#pragma once

#include "model/state/state.h"

namespace gridcheck {

// The selector is 0 or 2 for the title; others are about the icon's name.
void PushTitle(Settings& settings, int selector);
void PopTitle(Settings& settings, int selector);

// These are about the screen that shows.
void PushKeyboardFlags(Registers& registers, int flags);
void PopKeyboardFlags(Registers& registers, int count);
// `how` is 1 to replace the flags, 2 to add to them and 3 to take from them.
void SetKeyboardFlags(Registers& registers, int flags, int how);
int KeyboardFlags(const Registers& registers);

}  // namespace gridcheck
