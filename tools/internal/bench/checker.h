// Measures how fast gridcheck itself judges a subject.

#pragma once

#include <string>

#include "tools/internal/bench/results.h"

namespace gridcheck {

// Each of the runs judges further cases for `seconds`, in the same processes.
CheckerResults MeasureChecker(const std::string& subject, double seconds, int runs);

}  // namespace gridcheck
