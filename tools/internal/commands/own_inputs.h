// No command writes over one of its inputs.

#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace gridcheck {

// Fails if an output is the same regular file as an input, by whatever path or link. "-" is
// standard input or output, and an empty path is no file.
absl::Status CheckInputsAreSpared(const std::vector<std::string>& inputs,
                                  const std::vector<std::string>& outputs);

}  // namespace gridcheck
