// The one place where a failure becomes a seed file and a command that replays it.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// A run's subjects, as the user named them.
struct SubjectNames {
  std::string subject = "core";
  std::string against;
  bool linked = false;  // The subject is part of this program, which replays its seeds itself.
  std::string program;  // What starts gridcheck; empty for this program.
  std::string base;

  std::string ReplayCommand(const std::string& path) const;

  // Names the subjects and the difference in the finding's seed, writes that into `folder` and
  // never over another file, and notes where it went. Without a `stem` the finding names the file.
  absl::Status SaveFinding(Finding& finding, const std::string& folder, std::string stem = "",
                           bool* is_new = nullptr) const;
};

}  // namespace gridcheck
