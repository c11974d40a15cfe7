// Finds the ops that a subject takes and does nothing about.

#pragma once

#include "absl/status/statusor.h"
#include "properties/internal/checks/tested_subjects.h"

namespace gridcheck {

// An op is ignored if, in every one of many cases where the model shows its effect, the subject
// ends the same with it and without it.
absl::StatusOr<OpSet> FindIgnoredOps(TestedSubjects& subjects, Subject& subject, OpSet among);

}  // namespace gridcheck
