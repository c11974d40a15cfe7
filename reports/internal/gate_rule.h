// Which of the shifts since a base fail a gate. One case cannot say that, since a fix changes wrong
// results too, and uncovers faults that its bug had hidden. See docs/gate.md.

#pragma once

#include "model/ops/op_table.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

inline constexpr std::string_view kBothBreakDown = "both builds crash or hang at a step";

// The ops of its steps, and those that its raw bytes spell.
OpSet KindsSent(const Case& test_case);

// The ops whose code a finding is about: the last, and those that set the rules for it.
OpSet OpsAtWork(const Finding& finding);

// Whether the change to the code that `cause` shows could have brought `other` about.
bool Explains(const Finding& cause, const Finding& other);

// Of a shift, among all those of its run.
bool PassesGate(const Finding& finding, const std::vector<Finding>& shifts);

// Moves each shift to the run's findings if it fails the gate, and otherwise to those listed.
void SortShifts(RunRecord& run);

}  // namespace gridcheck
