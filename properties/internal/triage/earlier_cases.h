// Failures that need what earlier cases left in the subject's process: leaks, and state that
// survives a new terminal.
#pragma once

#include <optional>
#include <vector>

#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

struct LateFailure {
  std::vector<Case> earlier;
  Failure failure;
};

// Finds which of `history` the failure of `test_case` needs, and shrinks those cases and its own.
// Nothing if it does not fail after all of them, or not every time.
absl::StatusOr<std::optional<LateFailure>> ShrinkWithEarlier(SafeJudge& judge,
                                                             const Case& test_case,
                                                             std::vector<Case> history);

}  // namespace gridcheck
