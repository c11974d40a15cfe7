// The order in which every report lists findings.

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "reports/internal/run_record.h"

namespace gridcheck {

// A crash or a hang comes first, then a broken invariant or lost text, then a wrong result, then a
// point on which terminals differ. Within each, the finding with more cases comes first.
bool IsWorse(const Finding& one, const Finding& other);

// Equally bad findings keep their order.
std::vector<const Finding*> WorstFirst(std::span<const Finding> findings);

// Such as "crash" or "wrong result".
std::string_view ClassOf(const Finding& finding);

}  // namespace gridcheck
