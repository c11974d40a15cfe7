// Finds the waivers, and the single `when` lines, whose fault the subject no longer has.
#pragma once

#include <string>
#include <vector>

#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

// A sentence for each, among the waivers of the judge's property. The answer does not depend on a
// run's seed or range.
absl::StatusOr<std::vector<std::string>> StaleWaivers(Judge& judge);

}  // namespace gridcheck
