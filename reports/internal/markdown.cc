#include <algorithm>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/documents.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "reports/internal/reproduce.h"

namespace gridcheck {
namespace {

// GitHub drops a step's summary that is larger than 1 MiB.
constexpr size_t kMarkdownBudget = 256 << 10;

// The fence is longer than any run of backticks inside.
std::string Fenced(const std::string& text, std::string_view language) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += '`';
  return Cat(fence, language, "\n", text, text.ends_with('\n') ? "" : "\n", fence, "\n\n");
}

std::string OverviewRow(const RunRecord& run) {
  const auto reached =
      std::ranges::count_if(run.coverage, [](const auto& entry) { return entry.second > 0; });
  uint64_t waived = 0;
  for (const WaiverUse& waiver : run.waived) waived += waiver.cases;
  return Cat("| ", MarkdownText(RunTitle(run)), " | ", StatusWord(run.status), " | ", RunRange(run),
             " | ", WithCommas(run.judged), " | ", WithCommas(run.declined), " | ",
             WithCommas(waived), " | ", reached, " of ", run.coverage.size(), " | ",
             run.findings.size(), " |\n");
}

std::string FindingSection(const RunRecord& run, const Finding& finding) {
  std::string out =
      Cat("### ", MarkdownText(RunTitle(run)), ": ", MarkdownText(HeadlineOf(finding)), "\n\n- ",
          MarkdownText(InWords(finding.witness, finding.seed.test_case)), "\n");
  for (const std::string& sentence : ExplanationOf(finding))
    out += Cat("- ", MarkdownText(sentence), "\n");
  out += Cat("- ", FindingCounts(finding), "\n\n", Fenced(FormatSeed(finding.seed), "text"));
  for (const Frame& frame : finding.trace.frames) {
    if (frame.differences.empty()) continue;
    out += Fenced(SideBySide(finding.trace, frame, false), "text");
    break;
  }
  return out + Fenced(ShellText(PortableReplay(finding)), "sh");
}

}  // namespace

std::string MarkdownSummary(std::span<const RunRecord> runs) {
  std::string out =
      Cat("## gridcheck: ", StatusWord(OverallStatus(runs)), "\n\n",
          "| Run | Verdict | Range | Judged | Declined | Waived | Situations | Findings |\n"
          "|---|---|---|--:|--:|--:|--:|--:|\n");
  std::string problems;
  for (const RunRecord& run : runs) {
    out += OverviewRow(run);
    std::vector<std::string> lines = ProblemsOf(run);
    for (const std::string& note : NotesOf(run)) lines.push_back(note);
    for (const std::string& problem : lines) {
      problems += Cat("- ", MarkdownText(RunTitle(run) + ": " + problem), "\n");
    }
  }
  out += problems.empty() ? "\n" : Cat("\n", problems, "\n");
  uint64_t left_out = 0;
  for (const RunRecord& run : runs) {
    for (const Finding* finding : WorstFirst(run.findings)) {
      const std::string section = FindingSection(run, *finding);
      if (out.size() + section.size() <= kMarkdownBudget) {
        out += section;
      } else {
        ++left_out;
      }
    }
  }
  if (left_out > 0) out += Cat("See report.html for ", CountOf(left_out, "more finding"), ".\n");
  return out;
}

}  // namespace gridcheck
