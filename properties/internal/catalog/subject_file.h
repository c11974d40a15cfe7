// Subject files: how to start a core, and where it is known to differ from the model.
// See docs/formats.md.

#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "model/grid/policy.h"
#include "properties/internal/subjects/adapter/adapter_subject.h"
#include "properties/internal/subjects/live/terminal_launch.h"
#include "properties/internal/waivers/waiver.h"

namespace gridcheck {

inline constexpr std::string_view kSubjectFileHeader = "gridcheck-subject";
inline constexpr int kSubjectFileVersion = 1;
inline constexpr size_t kMaxSubjectFileBytes = size_t{1} << 20U;

struct SubjectFile {
  Launch launch;        // Its command is empty for a core that is linked in.
  std::string install;  // How to get the core, in words.
  std::string family;   // Shared by subjects that are built on one core.
  Policy policy;
  Policy policy_off;  // Those that it turns off in so many words.
  std::vector<Waiver> waivers;
  // The waivers that `baseline` wrote beside a record of version 1. That record alone is the gate,
  // so loading leaves them out.
  std::vector<std::string> learned;
  // Loading adds the waivers of the file at this path, but for those named.
  std::string lender;
  std::vector<std::string> not_borrowed;
  std::optional<double> min_judged;
  OpSet unimplemented;      // The core ignores these, so a campaign leaves them out.
  std::string record;       // The path of what it was recorded to do, if there is one.
  int unicode = 0;          // As in Abilities.
  TerminalLaunch terminal;  // In place of the launch's command, if it has one.
};

// Such as 25%, from 0 to 1.
absl::StatusOr<double> ParseMinJudged(std::string_view text);

// Reads no other file, so paths are as written and waivers lack their pinned cases.
// Errors read `name:line: cause`.
absl::StatusOr<SubjectFile> ParseSubjectFile(std::string_view text, std::string_view name);

// Also resolves paths from the file's folder, and reads the pinned seeds.
absl::StatusOr<SubjectFile> ReadSubjectFile(const std::string& path);
// The same for a text that is, or will be, at `path`.
absl::StatusOr<SubjectFile> LoadSubjectFile(std::string_view text, const std::string& path);

// A line's keyword, and the rest of it.
std::pair<std::string, std::string_view> SplitKeyword(std::string_view line);
// Whether such a line belongs to the waiver above it.
bool IsWaiverKeyword(std::string_view keyword);
std::string WaiverNameOf(const std::string& word);

}  // namespace gridcheck
