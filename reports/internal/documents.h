// The files that stand beside a manifest, as text. In all of them users' text stays text.

#pragma once

#include <span>
#include <string>

#include "reports/internal/run_record.h"

namespace gridcheck {

// A test suite for each run, with a test case for the campaign and one for each finding.
std::string JunitXml(std::span<const RunRecord> runs);

std::string MarkdownSummary(std::span<const RunRecord> runs);

// Self-contained: it needs no server and no network.
std::string RunsPage(std::span<const RunRecord> runs);

}  // namespace gridcheck
