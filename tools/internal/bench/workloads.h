// The byte streams that the benchmark feeds.

#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/case.h"

namespace gridcheck {

struct Workload {
  std::string name;
  Size size;
  // Gives at most `limit` bytes, but at least one whole copy of a capture.
  std::function<std::string(size_t limit)> make;
  bool synthetic = false;
};

// ascii, sgr, unicode, cursor and region, for 80x24. Each gives exactly the bytes asked for, the
// same on every machine: whole records, and then carriage returns.
std::vector<Workload> SyntheticWorkloads();

// The captures in a JSON Lines file of recorded cases, joined by program: `vim_edit` and
// `vim_quit` make `vim`.
absl::StatusOr<std::vector<Workload>> CapturedWorkloads(const std::string& path);

// A recording in any format that `render` reads, at its first size.
absl::StatusOr<Workload> RecordedWorkload(const std::string& path);

}  // namespace gridcheck
