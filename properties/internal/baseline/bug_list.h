// The list of a core's bugs that comes with its baseline: a shrunk seed for each, beside the
// record.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "properties/internal/gate/known_faults.h"
#include "properties/internal/triage/judge_set.h"
#include "properties/internal/triage/sighting_groups.h"

namespace gridcheck {

// One finding for each cause among the failures that are not `known`, the worst first.
absl::StatusOr<std::vector<Finding>> FindBugs(const JudgeSet& judges,
                                              std::vector<Sighting> failures,
                                              const KnownFaults& known);

// Returns the name of its seed's file in `folder`.
absl::StatusOr<std::string> SaveBug(const Finding& bug, const std::string& subject,
                                    const std::string& folder);

// A line for each tape that is a bug's.
std::string BugLines(std::span<const Tape> tapes, const std::string& folder);

}  // namespace gridcheck
