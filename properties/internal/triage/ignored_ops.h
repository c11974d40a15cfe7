// Finds the ops that a subject takes and does nothing about.

#pragma once

#include "absl/status/statusor.h"
#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

// An op is ignored if, in every one of many cases where the model shows its effect, the subject
// ends the same with it and without it.
absl::StatusOr<OpSet> FindIgnoredOps(SafeJudge& safe_judge, OpSet among = OpSet::All());

}  // namespace gridcheck
