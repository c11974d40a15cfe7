// Runs a property over a range of generated cases. One runner serves every property and subject.

#pragma once

#include <functional>

#include "properties/internal/checks/judge.h"
#include "properties/internal/triage/judge_set.h"
#include "properties/internal/triage/triage.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

struct CampaignOptions {
  JudgeOptions judge;
  int jobs = 1;
  double seconds = 0;             // If above 0, it takes no longer, and its range ends early.
  bool stop_at_finding = false;   // The range ends with the block that has the first finding.
  bool require_coverage = false;  // Fail if one of the property's situations is never reached.

  std::optional<double> min_judged;  // In place of the subject's own.
  Triage::OnFinding on_finding;
  // Called to save a seed that does not fail the run: one that a gate lists, or one that a waiver
  // covers which overruns its share.
  Triage::OnFinding on_listed;
  // Called several times a second, with the counts so far. Returns false to interrupt the run.
  std::function<bool(const RunRecord&)> on_progress;
};

// `run` gives the seed and the range, and may be a run to go on with. On return it is complete,
// whatever happened: its status and its problems say what did.
void RunCampaign(const CampaignOptions& options, RunRecord& run);

// Notes in a new `run` its subject, what is compared and what is left out.
void DescribeSetup(const JudgeSet& judges, RunRecord& run);

// How many cases a run takes unless it is told.
uint64_t UsualCases(const PropertySpec& property, bool has_base, bool has_record);

// The processors that this process may use.
int AvailableCores();

}  // namespace gridcheck
