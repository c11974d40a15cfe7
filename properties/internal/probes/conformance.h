// Tests that an adapter does what its greeting says, with cases that every terminal agrees on.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

struct Conformance {
  bool passed = false;
  std::string summary;   // For each test that failed, what is wrong and what to look at.
  std::string findings;  // The part of it that is put down to the core, and fails no test.
};

absl::StatusOr<Conformance> CheckConformance(Subject& subject);

// An error with the summary, unless it passes. Nothing that such an adapter shows can be trusted.
absl::Status RequireConformance(Subject& subject, std::string* findings = nullptr);

}  // namespace gridcheck
