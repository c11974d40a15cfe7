// Reads a series of screen snapshots, in the forms that docs/recordings.md lists.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace gridcheck {

using OnScreen = absl::FunctionRef<void(std::vector<std::string> rows)>;

// Gives each snapshot as soon as it is whole, as plain text. `path` may be "-". With `rows`, a
// snapshot also ends after that many lines.
absl::Status ReadScreenSeries(const std::string& path, std::optional<int> rows, OnScreen on_screen);

}  // namespace gridcheck
