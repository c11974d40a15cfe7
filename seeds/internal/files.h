// Whole-file input and output whose errors name the file and the cause.

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace gridcheck {

// Refuses a file of more than `max_bytes` before reading it.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes);

// Creates missing folders. Readers see the old contents or the new, never a part.
absl::Status WriteFileAtomically(const std::string& path, std::string_view contents);

// The same, but fails with kAlreadyExists where it would replace a file.
absl::Status WriteNewFile(const std::string& path, std::string_view contents);

}  // namespace gridcheck
