// Subject files: how to start a core, and where it is known to differ from the model.
// See docs/subject-files.md.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "model/grid/policy.h"
#include "properties/internal/subjects/adapter/adapter_subject.h"
#include "properties/internal/waivers/waiver.h"

namespace gridcheck {

inline constexpr std::string_view kSubjectFileHeader = "gridcheck-subject";
inline constexpr int kSubjectFileVersion = 1;
inline constexpr size_t kMaxSubjectFileBytes = size_t{1} << 20U;

struct SubjectFile {
  Launch launch;        // Its command is empty for a core that is linked in.
  std::string install;  // How to get the core, in words.
  Policy policy;
  std::vector<Waiver> waivers;
  std::optional<double> min_judged;
};

// Such as 25%, from 0 to 1.
absl::StatusOr<double> ParseMinJudged(std::string_view text);

// Reads no other file, so paths are as written and waivers lack their pinned cases.
// Errors read `name:line: cause`.
absl::StatusOr<SubjectFile> ParseSubjectFile(std::string_view text, std::string_view name);

// Also resolves paths from the file's folder, and reads the pinned seeds.
absl::StatusOr<SubjectFile> ReadSubjectFile(const std::string& path);

// `text`, a valid subject file, with `policy` in place of its policy lines. All else stays.
std::string WithPolicy(std::string_view text, const Policy& policy);

// The same, with `line` (which may be empty) in place of its folder line.
std::string WithFolderLine(std::string_view text, std::string_view line);

}  // namespace gridcheck
