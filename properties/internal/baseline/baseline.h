// From a bare subject to a subject file on which a campaign is clean. See docs/baseline.md.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "properties/internal/baseline/learner.h"
#include "properties/internal/catalog/catalog.h"

namespace gridcheck {

struct BaselineOptions {
  SubjectOpener subject;  // Its policy and waivers are not used: those in `text` are.
  std::string path;  // Of the file to write. Its seeds and its record go in a folder beside it.
  std::string text;  // A subject file to start from, as if it were at `path`.
  std::string property = "grid";
  std::optional<uint64_t> seed;  // By default, one that depends on `text`.
  double seconds = 240;
  uint64_t quiet_cases = 20'000;
  std::function<bool(const Learning&)> on_progress;
};

// Returns what was done and how sure it is, in words.
absl::StatusOr<std::string> WriteBaseline(const BaselineOptions& options);

}  // namespace gridcheck
