// Makes tapes of a subject, and holds it to them.

#pragma once

#include <optional>
#include <vector>

#include "properties/internal/checks/judge.h"

namespace gridcheck {

// What the subject makes of the tape's case now; nothing if that cannot be judged. Adds its
// failures to `failures`. Waiting for a hang is slow, so a step that hangs is taken off the tape,
// unless the tape is there for that.
absl::StatusOr<std::optional<Tape>> RecordTape(Judge& judge, Tape tape,
                                               std::vector<Failure>& failures);

// Adds the steps that have shifted since the tape to `shifts`. Returns how many steps it played.
absl::StatusOr<int> PlayTape(Judge& judge, const Tape& tape, std::vector<Failure>& shifts);

}  // namespace gridcheck
