// Traces a failure back to the step that began it. A subject may hide what that step got wrong,
// such as a margin, and then every op that depends on it fails in its own way.

#pragma once

#include <cstdint>
#include <optional>

#include "properties/internal/probes/policies.h"
#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

// What a parser that does not know where a sequence ends does with it.
enum class Misreading : uint8_t { kNone, kPrintsIt, kSwallowsMore };

struct Cause {
  int step;
  std::optional<Difference> hidden;    // What is wrong after that step, though it does not show.
  const PolicySpec* policy = nullptr;  // One that the subject follows and its file does not give.
  Misreading misreading = Misreading::kNone;
};

// The op is sent alone. It should leave the screen blank, and a letter after it should show.
absl::StatusOr<Misreading> MisreadingOf(SafeJudge& judge, const Config& config, const Op& op);

// `failure` is shrunk, and ends at the step that differs. Nothing if it is no more than it seems.
// Beside a base, what counts is where the two builds first part.
absl::StatusOr<std::optional<Cause>> FindCause(SafeJudge& judge, const Failure& failure);

}  // namespace gridcheck
