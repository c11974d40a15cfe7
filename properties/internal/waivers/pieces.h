// A cut or a snapshot can part a sequence or a character into several steps. To a waiver, these
// pieces are one op.

#pragma once

#include <vector>

#include "gridcheck/case.h"
#include "model/ops/op_table.h"

namespace gridcheck {

// The steps whose bytes go together with those of `step`, ascending; just `step` if it has none.
std::vector<int> PiecesAround(const Case& test_case, int step);

// The same number of steps, but the last piece stands for the whole, and the other pieces and all
// snapshots are cuts.
Case WithPiecesJoined(Case test_case, const OpSet& lacking = {});

}  // namespace gridcheck
