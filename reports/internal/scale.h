// What is large about a case. In one that is shrunk, that is the threshold of its fault.

#pragma once

#include <string>

#include "gridcheck/case.h"

namespace gridcheck {

// Such as "257 columns, an argument of 256"; empty for a small case.
std::string ScaleOf(const Case& test_case);

}  // namespace gridcheck
