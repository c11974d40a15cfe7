// A run's record as JSON. docs/formats.md lists the fields.

#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

inline constexpr int kManifestSchema = 1;

std::string FormatManifest(const RunRecord& run);

// Errors read `name: field: cause`.
absl::StatusOr<RunRecord> ParseManifest(std::string_view text, std::string_view name);

// Such as "no_verdict".
std::string_view NameOf(RunStatus status);

}  // namespace gridcheck
