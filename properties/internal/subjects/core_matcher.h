// Holds the core against an expected state in place, through the core's public interface.

#pragma once

#include "gridcheck/core/terminal.h"
#include "model/internal/state.h"

namespace gridcheck {

// Whether all of Scope::Modelled() but the cursor report is the same, and no wide character is
// torn. It looks at every cell, and remembers nothing from one call to the next.
bool CoreMatches(const core::Terminal& terminal, const State& expected, core::RowBuffer& buffer);

}  // namespace gridcheck
