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

// A step takes far more room than its bytes. So the steps of a long recording are packed as they
// are made: each is the bytes of `size` ops.
struct Packed {
  Case test_case;
  size_t size = 1;
  size_t ops = 0;

  void Add(Op op);
};

// At most about so many steps are held unpacked.
inline constexpr size_t kMostUnpackedSteps = 250'000;

// The number of ops to a step that keeps the recording within that.
size_t PackSizeFor(const Case& recording);

// Gives each control, sequence or run of text in the steps from `first` on a step of its own.
Case Unpack(Case packed, size_t first, const Abilities& abilities);

struct KnownPart : Packed {
  SequenceCounts unknown;      // Left out because the model has no rule for them.
  SequenceCounts unsupported;  // Left out because the subject says that it lacks them.
};

// The ops that both the model and the subject know.
KnownPart KnownOps(const Case& recording, const Abilities& abilities, size_t pack_size = 1);

// The very same bytes, with a step for each control, sequence or run of text. With `cuts`, a cut
// stands at each of the recording's write boundaries.
Packed ExactSteps(const Case& recording, const Abilities& abilities, bool cuts,
                  size_t pack_size = 1);

// Spreads at most `count` snapshots evenly, the last at the end: between steps, or between bytes.
Case WithSnapshots(const Case& test_case, size_t count, bool at_any_byte);

}  // namespace gridcheck
