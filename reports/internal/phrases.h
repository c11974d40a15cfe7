// The wording that all forms of report share. Nothing here returns control bytes.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/internal/run_record.h"

namespace gridcheck {

// Any bytes as Markdown that shows them as plain text, in a table cell too.
std::string MarkdownText(std::string_view text);

// The same for XML and HTML, in an attribute too. Newlines stay.
std::string XmlText(const std::string& text);

// As in a seed file, but cut off after `longest` characters.
std::string ShortStepText(const Op& step, size_t longest = 60);

// 1234567 as "1,234,567".
std::string WithCommas(uint64_t number);

// Such as "1 case" or "2,000 cases".
std::string CountOf(uint64_t count, std::string_view noun);

// Such as "grid on xtermjs 5.5.0".
std::string RunTitle(const RunRecord& run);

// Such as "seed 1, cases 0 to 999".
std::string RunRange(const RunRecord& run);

// Such as "no verdict".
std::string_view StatusWord(RunStatus status);

// Why a run has no verdict, or fails other than by findings.
std::vector<std::string> ProblemsOf(const RunRecord& run);

// What its verdict does not speak for, such as cases that were left out.
std::vector<std::string> NotesOf(const RunRecord& run);
// Without the counts, which a merge adds up.
std::vector<std::string> OwnNotesOf(const RunRecord& run);

// The status of several runs taken together: a violation outweighs a missing verdict.
RunStatus OverallStatus(std::span<const RunRecord> runs);

// Such as: pending_wrap is true, expected false.
std::string InWords(const Difference& difference);

// Such as "CUF gets the pending wrap wrong [wrong result]".
std::string HeadlineOf(const Finding& finding);

// What a finding means to a gate, such as "fixed" or "uncovered". Empty for a plain failure.
std::string_view StandingOf(const Finding& finding, bool fails = false);

// Sentences that say what a gate held the subject to, and what the run left out and why.
std::vector<std::string> ReachOf(const RunRecord& run);

// Sentences: the rule that it breaks, why terminals may differ on it, and how else it shows.
std::vector<std::string> ExplanationOf(const Finding& finding);

// Such as "14 cases, shrunk from 57 steps to 3".
std::string FindingCounts(const Finding& finding);

}  // namespace gridcheck
