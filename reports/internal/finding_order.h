// The order in which every report lists findings.

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "reports/internal/run_record.h"

namespace gridcheck {

// Crashes and hangs come first, then what needs only what real programs send, then the rest; but
// all that is far-fetched comes last. Within each, a broken invariant or lost text comes before a
// wrong result, that before a point on which terminals differ, and then more cases come before
// fewer.
bool IsWorse(const Finding& one, const Finding& other);

// Equally bad findings keep their order.
std::vector<const Finding*> WorstFirst(std::span<const Finding> findings);

// Such as "crash" or "wrong result".
std::string_view ClassOf(const Finding& finding);

}  // namespace gridcheck
