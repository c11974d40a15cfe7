// Traces a failure back to the step that began it. A subject may hide what that step got wrong,
// such as a margin, and then every op that depends on it fails in its own way.

#pragma once

#include <map>
#include <optional>
#include <string>

#include "properties/internal/probes/policies.h"
#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

struct Cause {
  enum class Kind : uint8_t {
    kDefault,  // Spelling out a missing or zero argument cures the failure.
    kClamp,    // So does cutting an argument down to the size of the grid.
    kUndo,     // So does leaving out steps that, in the model, change nothing between them.
    kIgnored,  // The subject does nothing about this op, here or anywhere.
    kPolicy,   // The subject follows a policy that its file does not give it.
  };

  Kind kind;
  int step;
  int arg = 0;           // For kDefault and kClamp.
  int undone_step = -1;  // For kUndo, the first of those steps.
  const PolicySpec* policy = nullptr;

  // Equal for the failures of one bug, such as "decstbm-default-2".
  std::string Name(const Case& test_case) const;
};

// Each cause rests on an experiment with the subject, so failures that only look alike stay apart.
class CauseFinder {
 public:
  explicit CauseFinder(SafeJudge& judge) : judge_(judge) {}

  // `failure` is shrunk, and ends at the step that differs.
  absl::StatusOr<std::optional<Cause>> Find(const Failure& failure);

 private:
  absl::StatusOr<bool> Holds(const Case& test_case);
  absl::StatusOr<bool> CuredByArgument(const Case& test_case, int step, int arg);
  absl::StatusOr<std::optional<Cause>> FindArgument(const Case& test_case);
  absl::StatusOr<std::optional<Cause>> FindUndo(const Case& test_case);
  absl::StatusOr<std::optional<Cause>> FindPolicy(const Case& test_case, const State& actual);
  absl::StatusOr<std::optional<Cause>> FindIgnored(const Case& test_case, const State& actual);
  State StateAfter(Case test_case, int steps) const;

  SafeJudge& judge_;
  std::map<OpKind, bool> ignored_;
};

}  // namespace gridcheck
