// The tables of policies and of findings, and the classes of the committed findings.

#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "tools/internal/comparison/comparison.h"
#include "tools/internal/findings/known_finding.h"

namespace gridcheck {

// `subjects --policies`.
absl::StatusOr<std::string> PolicyTable();

// `findings --summary`, for docs/evidence.md. Those of one subject stand together.
std::string FindingsSummary(std::span<const KnownFinding> findings);

// `compare --save`: writes the class and the subject's version into the seed, as comments.
absl::Status SaveStanding(const std::string& path, Seed seed, const CaseComparison& comparison);

}  // namespace gridcheck
