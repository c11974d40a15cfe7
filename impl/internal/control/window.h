// The control functions that concern the window: its size and its title stack.

#pragma once

#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

class Emulator;

void OperateWindow(const Sequence& csi, Emulator& emulator);  // XTWINOPS, DECSLPP
void SetColumnsPerPage(int cols, Emulator& emulator);         // DECSCPP
void SetLinesPerScreen(int rows, Emulator& emulator);         // DECSNLS

}  // namespace gridcheck::core::internal
