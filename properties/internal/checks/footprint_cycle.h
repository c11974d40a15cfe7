// How `footprint` reads a case: the steps up to its last cut are sent once, and the rest repeated.

#pragma once

#include "gridcheck/case.h"

namespace gridcheck {

int CycleStartOf(const Case& test_case);

// Answers and places are kept for the checker's sake, so they would count as growth.
bool IsSentInCycle(const Op& op);

// Each round has links, titles, colours and clusters of its own.
Op InRound(Op op, int round);

}  // namespace gridcheck
