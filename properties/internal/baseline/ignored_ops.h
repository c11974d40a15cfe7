// Finds the ops that a subject takes and does nothing about.

#pragma once

#include "absl/status/statusor.h"
#include "properties/internal/checks/judge.h"

namespace gridcheck {

// An op is ignored if, in every one of many cases where the model shows its effect, the subject
// ends the same with it and without it. `judge` gives the cases, and `open` a subject of its own.
absl::StatusOr<OpSet> FindIgnoredOps(const Judge& judge, const SubjectOpener& open,
                                     const Policy& policy);

}  // namespace gridcheck
