// Makes tapes of a subject, and holds it to them.

#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "properties/internal/record/record.h"
#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// Steps at which the subject breaks down are no part of the tape.
absl::StatusOr<Tape> RecordTape(SafeJudge& judge, Case test_case);

// A step after which the subject now differs from the model, and not as it was recorded.
struct TapeChange {
  Failure failure;                    // It ends with that step.
  std::optional<Departure> recorded;  // Nothing if the subject agreed with the model there.
};

struct TapeAudit {
  std::vector<TapeChange> changes;
  std::map<OpKind, int> mended;  // Steps that have lost all or some of their differences.

  // A sentence about those, or nothing.
  std::string MendedInWords() const;
  // For a run's report. Changes count only if some were `confirmed`.
  std::vector<std::string> Notes(bool confirmed) const;
};

// Plays the tapes of the judge's property.
//
// Where two faults meet, mending one gives a new wrong result. So such results are no change in an
// op that has at least as many mended steps, as long as nothing that was right has gone wrong.
absl::StatusOr<TapeAudit> PlayTapes(SafeJudge& judge, std::span<const Tape> tapes);

// One finding for each kind of change that a fresh terminal shows too. `options` opened `judge`.
absl::StatusOr<std::vector<Finding>> FindingsOf(const TapeAudit& audit, SafeJudge& judge,
                                                JudgeOptions options);

}  // namespace gridcheck
