// `bench --page`: keeps the tables and the chart of docs/evidence.md.

#pragma once

#include <string>

#include "absl/status/status.h"
#include "tools/internal/bench/results.h"

namespace gridcheck {

// A bar chart in SVG, with a panel for each workload.
std::string BenchChart(const BenchResults& results);

// Where the chart of a Markdown page goes.
std::string ChartBeside(const std::string& page);

// Replaces what is between the page's two marks, and its chart. Without results it only checks
// that it could.
absl::Status UpdateBenchPage(const std::string& page, const BenchResults* results);

}  // namespace gridcheck
