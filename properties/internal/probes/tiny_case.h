// Cases of a few steps, written in a table, whose end state answers one question about a subject.

#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "model/grid/policy.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

// From seed lines parted by ` | `. The grid is 4x3 unless the first line is `size`.
absl::StatusOr<Case> TinyCase(std::string_view lines);

// Whether the subject declares all that the case uses.
bool Takes(const Abilities& abilities, const Case& test_case);

State EndState(const Case& test_case, const Policy& policy);

// Fails with Aborted if the subject breaks down. A live terminal's answers can fit several states,
// so the result is the first of `likely` that they fit within `scope`, if there is one.
absl::StatusOr<State> EndState(const Case& test_case, Subject& subject,
                               const std::vector<State>& likely = {}, Scope scope = {});

}  // namespace gridcheck
