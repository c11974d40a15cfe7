// The one rule that turns a run's record into its verdict, for every command and every report.
#pragma once

#include "reports/internal/run_record.h"

namespace gridcheck {

// Sets the status and the problems. A run with a finding is violated. It is clean only if every
// case of its range was judged or waived within the limits, and nothing went wrong on the way.
// Counts decide, so the merge of shards gets the verdict of the whole.
void Conclude(RunRecord& run);

// Whether a waiver covers more of the run's cases than its share and chance allow.
bool Overruns(const WaiverUse& waiver, const RunRecord& run);

// Adds to `run` one case that got `verdict`, and concludes it.
void ConcludeCase(const Verdict& verdict, RunRecord& run);
RunStatus StatusOf(const Verdict& verdict);

}  // namespace gridcheck
