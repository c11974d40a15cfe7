// The seed that shows what a waiver is for.

#pragma once

#include <optional>
#include <span>

#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {

// The first of `examples` that the waiver covers, made small. Nothing if none fails any more.
absl::StatusOr<std::optional<Failure>> Pin(SafeJudge& judge, const Waiver& waiver,
                                           std::span<const Case> examples, bool shrink);

// Whether the waiver's pinned seed still fails in a way that the waiver covers.
absl::StatusOr<bool> StillShows(SafeJudge& judge, const Waiver& waiver);

}  // namespace gridcheck
