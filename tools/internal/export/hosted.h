// Tests of damage, places and memory, which need steps and a result of their own.

#pragma once

#include "reports/internal/run_record.h"
#include "tools/internal/export/regression.h"

namespace gridcheck {

// Gives `test` the steps, the one expected value and the notes that say what both mean.
absl::Status FillHostedTest(const Finding& finding, ExportedTest& test);

}  // namespace gridcheck
