// The cases that a recording gives. Each function takes a recording as ReadAsCase() gives it, or
// the result of another.

#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "gridcheck/case.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

// Sequences by their kind, in printable form, and how often each came.
using SequenceCounts = std::map<std::string, uint64_t>;

struct KnownPart {
  Case test_case;
  SequenceCounts unknown;      // Left out because the model has no rule for them.
  SequenceCounts unsupported;  // Left out because the subject says that it lacks them.
};

// The ops that both the model and the subject know.
KnownPart KnownOps(const Case& recording, const Abilities& abilities);

// The very same bytes, with a step for each control, sequence or run of text. With `cuts`, a cut
// stands at each of the recording's write boundaries.
Case ExactSteps(const Case& recording, const Abilities& abilities, bool cuts);

// Spreads at most `count` snapshots evenly, the last at the end: between steps, or between bytes.
Case WithSnapshots(const Case& test_case, size_t count, bool at_any_byte);

}  // namespace gridcheck
