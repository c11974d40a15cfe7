// Holds a recording against one property.

#pragma once

#include <string>

#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/run_record.h"
#include "tools/internal/recording_check/cases.h"

namespace gridcheck {

struct RecordingCheck {
  RunRecord run;       // Of one case. A finding has no file yet.
  std::string extent;  // How closely it was judged, or why it was declined.
  SequenceCounts unknown;
  SequenceCounts unsupported;
};

// The judge's property takes recordings.
absl::StatusOr<RecordingCheck> CheckRecording(SafeJudge& judge, Case recording);

}  // namespace gridcheck
