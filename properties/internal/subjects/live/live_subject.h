// A whole, unmodified terminal as a subject. See docs/live-terminals.md.

#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "properties/internal/subject/subject.h"
#include "properties/internal/subjects/live/terminal_launch.h"

namespace gridcheck {

// Starts it in `folder`. `hang_seconds` is the CPU time that one step may take.
absl::StatusOr<std::unique_ptr<Subject>> OpenLiveTerminal(std::string name, TerminalLaunch launch,
                                                          const std::string& folder,
                                                          double hang_seconds);

// The terminal that this program was started in.
absl::StatusOr<std::unique_ptr<Subject>> OpenThisTerminal();

}  // namespace gridcheck
