// A seed that a subject is known to fail, with what its comments say of that.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

struct KnownFinding {
  std::string path;
  Seed seed;
  std::string sentence;  // Its comments, but for those below.
  std::string xterm;     // What follows `xterm:` in a comment, such as "sides with the model".
  std::string standing;  // What follows `class:` in a comment, such as "crash. It hung."
  std::string version;   // What follows `version:`: the subject's, when it was classed.
};

absl::StatusOr<KnownFinding> ReadFinding(const std::string& path);

// Replaces the comment that starts with `label`, such as "class: ".
void SetComment(const std::string& label, const std::string& text, Seed& seed);

// Those that come with gridcheck, by subject and name; of all subjects if `subject` is empty.
absl::StatusOr<std::vector<KnownFinding>> ShippedFindings(const std::string& subject);

}  // namespace gridcheck
