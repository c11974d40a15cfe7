// Keeps the frames of a trace within a bound, however long the case and its history are.

#pragma once

#include <cstddef>
#include <vector>

#include "reports/internal/verdict.h"

namespace gridcheck {

// A frame keeps the cells of the rows that people are shown: the screen, the newest rows of the
// history and those that differ. The oldest frames make room for it.
void AddFrame(int step, const State& expected, const State& actual,
              std::vector<Difference> differences, Trace& trace);

// About how many frames a trace keeps of such a terminal; at least one.
int FramesKept(const Config& config);

}  // namespace gridcheck
