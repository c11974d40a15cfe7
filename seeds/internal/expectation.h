// Reads the `expect` lines of a seed file.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "model/base/words.h"

namespace gridcheck {

// The canonical form of the words that follow `expect`.
absl::StatusOr<std::string> CanonicalExpectation(Words words);

}  // namespace gridcheck
