// Finds the waivers, and the lines of waivers, that a subject no longer needs.

#pragma once

#include <string>
#include <vector>

#include "properties/internal/triage/judge_set.h"

namespace gridcheck {

// How the pinned seed fails to show what the waiver says, in words; empty if it shows that.
absl::StatusOr<std::string> StalenessOf(const Waiver& waiver, const Policy& policy,
                                        JudgeOnce judge);

// A sentence for each.
absl::StatusOr<std::vector<std::string>> StaleWaivers(const JudgeSet& judges);

}  // namespace gridcheck
