// Judges and shrinks a case that is too long to be compared after every step. Reading a subject's
// state costs far more than feeding it, so steps are sent in bundles.

#pragma once

#include "properties/internal/triage/safe_judge.h"
#include "tools/internal/recording_check/cases.h"

namespace gridcheck {

struct LongVerdict {
  Verdict verdict;  // If violated, its witness is of `shrunk`.
  Case shrunk;
  size_t ops_judged = 0;
};

// Compares after every `bundle` steps, or after every op in them if that is 0.
// A failure is traced to its step and then shrunk.
absl::StatusOr<LongVerdict> JudgeLongCase(SafeJudge& judge, Packed packed, size_t bundle);

}  // namespace gridcheck
