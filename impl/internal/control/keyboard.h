// How keys are to be encoded. The core only remembers that, for the embedder.

#pragma once

#include "gridcheck/core/state.h"
#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

// The resource of XTMODKEYS that is modifyOtherKeys.
inline constexpr int kOtherKeys = 4;

// Each is false if it does nothing.
bool SetKeyModifiers(const Sequence& csi, Modes& modes);      // CSI > m, CSI > n
bool ChangeKeyboardFlags(const Sequence& csi, State& state);  // CSI > u, CSI < u, CSI = u

}  // namespace gridcheck::core::internal
