// A failure in a few plain words, such as "IL loses text, with left and right margins".

#pragma once

#include <string>

#include "model/grid/policy.h"
#include "properties/internal/triage/cause.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// The broken invariant, if there is one, or else the first.
const Difference& WorstDifference(const Witness& witness);

// `difference` is what the step at fault gets wrong.
std::string TitleOf(const Finding& finding, const Cause& cause, const Difference& difference,
                    const Policy& policy);

}  // namespace gridcheck
