// From a bare subject to a subject file with a record of what its core does. See docs/gate.md.

#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "properties/internal/catalog/catalog.h"

namespace gridcheck {

struct BaselineOptions {
  SubjectOpener subject;  // Its policy and waivers are not used: those in `text` are.
  std::string path;      // Of the file to write. Its seeds and its record go in a folder beside it.
  std::string text;      // A subject file to start from, as if it were at `path`.
  std::string property;  // Of the cases to add; empty for all that the subject can take.
  uint64_t seed = 0;
  double seconds = 240;
  uint64_t cases = 0;  // To add; 0 for the usual number, or none if there is a record.
  int jobs = 1;
  // Called several times a second with what it is doing. Returns false to give up.
  std::function<bool(const std::string&)> on_progress;
};

// Returns what was done, and the list of the core's bugs, in words.
absl::StatusOr<std::string> WriteBaseline(const BaselineOptions& options);

}  // namespace gridcheck
