// Runs a program on a pseudo-terminal whose other end is the core.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/core/terminal.h"

namespace gridcheck {

struct PtyRequest {
  std::vector<std::string> argv;
  std::string term = "xterm-256color";
  int input_fd = -1;  // If not -1, what it gives is typed to the program.
  std::optional<int> timeout_seconds;
};

// As timeout(1) has it.
inline constexpr int kTimedOutStatus = 124;

// Feeds `terminal` and answers queries until the program ends. Returns the status as a shell gives
// it: the program's own, or 128 plus the signal that ended it.
absl::StatusOr<int> RunOnPty(const PtyRequest& request, core::Terminal& terminal);

}  // namespace gridcheck
