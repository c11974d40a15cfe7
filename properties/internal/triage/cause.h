// Traces a failure back to the step that began it. A subject may hide what that step got wrong,
// such as a margin, and then every op that depends on it fails in its own way.

#pragma once

#include <optional>
#include <string_view>

#include "properties/internal/probes/policies.h"
#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

inline constexpr std::string_view kParserState = "parser's state";

struct Cause {
  int step;
  std::optional<Difference> hidden;    // What is wrong after that step, though it does not show.
  const PolicySpec* policy = nullptr;  // One that the subject follows and its file does not give.
};

// `failure` is shrunk, and ends at the step that differs. Nothing if it is no more than it seems.
// Beside a base, what counts is where the two builds first part.
absl::StatusOr<std::optional<Cause>> FindCause(SafeJudge& judge, const Failure& failure);

}  // namespace gridcheck
