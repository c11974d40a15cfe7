// What a subject did on a sample of cases, kept beside its waivers so that they hide no change.
// See docs/baseline.md.

#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/case.h"
#include "model/state/verdict.h"

namespace gridcheck {

inline constexpr size_t kMaxRecordBytes = size_t{16} << 20U;

// How the subject differed from the model after a step: for each path with empty brackets, its
// value there, or a hash of the places and values if the path has brackets.
using Departure = std::map<std::string, std::string>;
Departure DepartureOf(const Witness& witness);
std::string InWords(const Departure& departure);

// The subject agreed with the model after every step but those with a departure. Each of those was
// then left out, so no later step builds on it.
struct Tape {
  std::string property;
  Case test_case;
  std::map<int, Departure> departures;  // By step.

  bool operator==(const Tape&) const = default;
};

std::string FormatRecord(const std::vector<Tape>& tapes);
// Errors read `name:line: cause`.
absl::StatusOr<std::vector<Tape>> ParseRecord(std::string_view text, std::string_view name);
absl::StatusOr<std::vector<Tape>> ReadRecord(const std::string& path);

}  // namespace gridcheck
