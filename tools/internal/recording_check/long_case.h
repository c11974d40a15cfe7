// Judges a case that may be too long to hold op by op, and shrinks its failure.

#pragma once

#include "properties/internal/triage/safe_judge.h"
#include "tools/internal/recording_check/cases.h"

namespace gridcheck {

struct LongVerdict {
  Verdict verdict;  // If violated, its witness is of `shrunk`.
  Case shrunk;
  size_t ops_judged = 0;
};

inline constexpr size_t kEveryOp = 0;

// Sends `bundle` steps as one, or with kEveryOp each op in them by itself. A failure is shrunk
// without taking on ops that it did not have.
absl::StatusOr<LongVerdict> JudgeLongCase(SafeJudge& judge, Packed packed, size_t bundle);

}  // namespace gridcheck
