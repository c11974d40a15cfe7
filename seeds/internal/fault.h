// A planted fault: a small, named change to the core's source. See docs/evidence.md.
//
// Under a `file` line, each run of `-` lines is replaced by the `+` lines after it. White space
// does not count. Highway reads the original kernels.cc for all but the baseline SIMD target, so a
// fault there is on that target alone.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace gridcheck {

struct Hunk {
  std::string file;  // From the top of the tree.
  int line = 0;      // Where the hunk starts in the fault file.
  std::string before;
  std::string after;
};

struct Fault {
  std::string name;      // The file's name, less its ending.
  std::string property;  // The one that has to convict it.
  std::vector<Hunk> hunks;
  bool reflows = true;  // If not, the faulty core does not claim to.
};

// Errors read `path:line: cause`.
absl::StatusOr<Fault> ParseFault(std::string_view text, const std::string& path);
absl::StatusOr<Fault> ReadFault(const std::string& path);

// `source` with the fault's hunks for `file` applied. White space does not count in finding a hunk,
// so that reformatting leaves faults alone. A hunk that is not found exactly once is an error.
absl::StatusOr<std::string> Plant(const Fault& fault, std::string_view file, std::string source);

}  // namespace gridcheck
