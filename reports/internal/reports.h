// The forms that a run's results take.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// `folder/manifest.json`. Reading gives back all that was written, which leaves out the traces.
absl::Status WriteManifest(const RunRecord& run, const std::string& folder);
absl::StatusOr<RunRecord> ReadManifest(const std::string& folder);

// The JUnit, Markdown and HTML files that stand beside a manifest.
absl::Status WriteReports(std::span<const RunRecord> runs, const std::string& folder);

// The page for one seed. `finding.witness` has differences only if it is violated. `reasons` say
// why it has no verdict, or what the verdict leaves out.
std::string SeedPage(const Finding& finding, RunStatus status,
                     const std::vector<std::string>& reasons);

// Whether `fd` is a terminal and NO_COLOR is not set.
bool WantsColor(int fd);

// A run for a terminal. If there are findings, it ends with the command that replays one.
std::string RunSummary(const RunRecord& run, bool color);

// A finding in words, then its steps and its first differing grids.
std::string FindingSummary(const Finding& finding, bool color);

// Both grids side by side, with the differences marked and listed.
std::string SideBySide(const Trace& trace, const Frame& frame, bool color);

// One line, such as: after step 2 (cuf 1), pending_wrap is true, expected false.
std::string InWords(const Witness& witness, const Case& test_case);

// Shell text. PrintfLine sends the case's bytes to a terminal.
std::string ShellQuote(std::string_view word);
std::string PrintfLine(const Case& test_case);

// The command that replays a seed in a program that links the checker, and the program that a
// replay command names if it is such a one.
std::string LinkedReplayCommand(std::string_view seed_path, std::string_view program);
std::optional<std::string> LinkedProgramOf(std::string_view replay_command);

}  // namespace gridcheck
