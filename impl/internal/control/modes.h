// Setting, saving and reading the modes of the mode table.

#pragma once

#include "gridcheck/core/state.h"
#include "impl/internal/control/sequence.h"
#include "impl/internal/screen/mode_table.h"

namespace gridcheck::core::internal {

class Emulator;

void SetModes(const Sequence& csi, bool on, Emulator& emulator);  // SM, RM, DECSET, DECRST
void SaveModes(const Sequence& csi, Emulator& emulator);          // XTSAVE
void RestoreModes(const Sequence& csi, Emulator& emulator);       // XTRESTORE

// The mode that a parameter of one of these or of DECRQM names; null for an unknown one.
const Mode* ModeAt(const Sequence& csi, int index, const State& state);

bool IsSet(const Mode& mode, const State& state);

}  // namespace gridcheck::core::internal
