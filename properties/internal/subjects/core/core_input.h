// Keys and the mouse make a round trip: a program that has set the modes of `state`, and reads what
// our core sends by xterm's and kitty's documents, gets the events back.

#pragma once

#include <vector>

#include "gridcheck/core/state.h"
#include "model/state/difference.h"

namespace gridcheck {

// The events are drawn from the modes and the size alone, so they stay while a case shrinks.
std::vector<Difference> InputFaults(const core::State& state);

}  // namespace gridcheck
