// A failure in a few plain words, such as "IL loses text, with left and right margins".

#pragma once

#include <string>

#include "model/grid/policy.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// The broken invariant, if there is one, or else the first.
const Difference& WorstDifference(const Witness& witness);

// `step` is the one at fault, and `difference` what it gets wrong.
std::string TitleOf(const Finding& finding, int step, const Difference& difference,
                    const Policy& policy);

}  // namespace gridcheck
