// Markdown made from the committed findings.

#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "tools/internal/findings/known_finding.h"

namespace gridcheck {

// A table of all of them.
std::string FindingsPage(std::span<const KnownFinding> findings);

// For the subject's own issue tracker. Runs the seed, and fails if it does not.
absl::StatusOr<std::string> BugReport(const KnownFinding& finding, const std::string& subject);

}  // namespace gridcheck
