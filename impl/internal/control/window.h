// The control functions that concern the window: its size and its title stack.

#pragma once

#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

class Emulator;

// Each is false if it is unknown or refused.
bool OperateWindow(const Sequence& csi, Emulator& emulator);  // XTWINOPS, DECSLPP
bool SetColumnsPerPage(int cols, Emulator& emulator);         // DECSCPP
bool SetLinesPerScreen(int rows, Emulator& emulator);         // DECSNLS

}  // namespace gridcheck::core::internal
