// The model's policy switches by name, and the tiny cases that tell which a subject needs.

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "model/grid/policy.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

struct PolicySpec {
  std::string_view name;
  bool Policy::*member;
  std::string_view meaning;  // When it is on.
  // A TinyCase() whose end state depends on the switch.
  std::string_view probe;
};

std::span<const PolicySpec> AllPolicies();
absl::StatusOr<const PolicySpec*> PolicyNamed(const Word& word);

enum class Probed : uint8_t {
  kOff,
  kOn,
  kUnseen,   // The subject lacks the ops, or does not show what would differ.
  kNeither,  // It matches the model with neither setting.
};

struct ProbeResult {
  Policy policy;
  std::vector<Probed> answers;  // In the order of AllPolicies().
};

absl::StatusOr<ProbeResult> Probe(Subject& subject);

}  // namespace gridcheck
