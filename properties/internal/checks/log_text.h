// What the two properties of logs share.

#pragma once

#include <string>
#include <string_view>

#include "model/grid/policy.h"
#include "reports/internal/verdict.h"

namespace gridcheck {

// `policy`, erasing as the terminal of a log does.
Policy LogPolicy(Policy policy);

// Shows both texts from the first line on which they differ.
Verdict LogsDiffer(int step, std::string path, std::string_view expected, std::string_view actual);

}  // namespace gridcheck
