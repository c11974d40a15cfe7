// The benchmark's results, for people and for programs. Each needs at least one workload.

#pragma once

#include <string>

#include "tools/internal/bench/results.h"

namespace gridcheck {

// Aligned Markdown tables, which read as well in a terminal.
std::string BenchTables(const BenchResults& results);

// A list with an object for each subject that finished each workload.
std::string BenchJson(const BenchResults& results);

}  // namespace gridcheck
