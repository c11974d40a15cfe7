// A campaign that the core's coverage guides: libFuzzer keeps the cases that reach new code, and
// asks for more like them. See docs/check-your-own-terminal.md.
//
// The core runs in a worker, whose counters are handed to libFuzzer after each case. So a crash
// costs the search nothing but a new worker, and every failure goes through the usual triage.

#pragma once

#include <string>

#include "properties/internal/campaign/campaign.h"
#include "properties/internal/guided/fuzzer.h"

namespace gridcheck {

// As RunCampaign(), in one worker. It starts from the seeds in `corpus` and adds to them, those of
// its findings too. Beside a record, the faults that this does not hold are findings.
void RunGuidedCampaign(const CampaignOptions& options, check::Fuzzer& fuzzer,
                       const std::string& corpus, RunRecord& run);

}  // namespace gridcheck
