// The invariants that fuzzing holds the readers of recordings to. See docs/evidence.md.

#pragma once

#include <string_view>

#include "absl/status/status.h"

namespace gridcheck {

// Any input is legal. What follows a `\xffT` in it is a timing file. An error says which invariant
// it broke.
absl::Status FuzzRecording(std::string_view input);

}  // namespace gridcheck
