// Markdown made from the subject files and the committed findings.

#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "tools/internal/findings/known_finding.h"

namespace gridcheck {

// docs/policies.md and docs/findings.md.
absl::StatusOr<std::string> PoliciesPage();
std::string FindingsSummary(std::span<const KnownFinding> findings);

// A table of all of them.
std::string FindingsPage(std::span<const KnownFinding> findings);

// For the subject's own issue tracker. Runs the seed, and fails if it does not.
absl::StatusOr<std::string> BugReport(const KnownFinding& finding, const std::string& subject);

}  // namespace gridcheck
