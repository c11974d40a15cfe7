// What the core promises an embedder beyond its state, checked after every action of a script:
//
// - a copy, taken at any byte, goes on as the original does and gives the same answers;
// - an answer is one short control sequence that holds none of the stream's text;
// - the embedder hears of every resize that the stream makes.

#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "properties/internal/subject/script.h"
#include "reports/internal/verdict.h"

namespace gridcheck {

absl::StatusOr<std::optional<Witness>> AuditCore(const Script& script);

}  // namespace gridcheck
