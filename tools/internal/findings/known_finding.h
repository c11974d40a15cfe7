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

  std::string ClassName() const { return standing.substr(0, standing.find('.')); }
};

absl::StatusOr<KnownFinding> ReadFinding(const std::string& path);

// Those that come with gridcheck, by subject and name; of all subjects if `subject` is empty.
absl::StatusOr<std::vector<KnownFinding>> ShippedFindings(const std::string& subject);

}  // namespace gridcheck
