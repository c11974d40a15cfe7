// The core's settings beside the grid, in the checker's vocabulary.

#pragma once

#include "gridcheck/core/state.h"
#include "model/state/state.h"

namespace gridcheck {

void ReadCoreSettings(const core::State& state, Settings& settings);

}  // namespace gridcheck
