// Tests that an adapter does what its greeting says, with cases that every terminal agrees on.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "properties/internal/subjects/subject.h"

namespace gridcheck {

struct Conformance {
  std::string name;
  std::string problem;  // What is wrong and what to look at; empty if nothing is.
};

// One entry for each test that applies to the subject.
absl::StatusOr<std::vector<Conformance>> CheckConformance(Subject& subject);

}  // namespace gridcheck
