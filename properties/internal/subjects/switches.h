// The model's policy switches by name, and the tiny cases that tell which a subject needs.

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "model/internal/policy.h"
#include "properties/internal/subjects/subject.h"

namespace gridcheck {

struct Switch {
  std::string_view name;
  bool Policy::*member;
  std::string_view meaning;  // When it is on.
  // A TinyCase() whose end state depends on the switch.
  std::string_view probe;
};

std::span<const Switch> AllSwitches();

enum class Probed : uint8_t {
  kOff,
  kOn,
  kUnseen,   // The subject lacks the ops, or does not show what would differ.
  kNeither,  // It matches the model with neither setting.
};

struct ProbeResult {
  Policy policy;
  std::vector<Probed> switches;  // In the order of AllSwitches().
};

absl::StatusOr<ProbeResult> Probe(Subject& subject);

}  // namespace gridcheck
