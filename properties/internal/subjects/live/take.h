// Reading all of a terminal's state spoils it. So a script is played in takes: each starts from a
// reset, and ends at one whole read. On the way it asks only where the cursor is.

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/state/state.h"
#include "properties/internal/subject/subject.h"
#include "properties/internal/subjects/live/habits.h"

namespace gridcheck {

// Bytes that end in a fence, or a read at which nothing can be asked.
struct Beat {
  enum class Read : uint8_t { kNone, kGlance, kBlind, kWhole };

  std::string bytes;  // Empty for a blind read.
  int step = -1;
  Read read = Read::kNone;
  Registers guide;          // Of a read: the model's size, cursor, margins and tab stops.
  bool unfinished = false;  // A whole read that cuts a sequence or a character short.
};

struct Take {
  std::vector<Beat> beats;
  bool last = true;  // It reaches the end of the script.
};

// Leaves out the first `reads_done` reads. With `every_write`, there is a fence wherever one does
// no harm. Fails if a borrowed terminal would be sent an op that is not among `ops`.
absl::StatusOr<Take> PlanTake(const Script& script, size_t reads_done, bool every_write,
                              const Habits& habits, const OpSet& ops);

}  // namespace gridcheck
