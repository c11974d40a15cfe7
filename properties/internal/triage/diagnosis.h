// Says what a finding is: its title, the rule that it breaks, and how much it matters.

#pragma once

#include <optional>

#include "properties/internal/checks/judge.h"
#include "properties/internal/triage/cause.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// `finding` has its seed, its witness and its trace. This asks only the model.
void Diagnose(Finding& finding, const Judge& judge, const std::optional<Cause>& traced = {});

}  // namespace gridcheck
