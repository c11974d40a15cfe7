#include <algorithm>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/documents.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/gate_summary.h"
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
  return Cat("| ", MarkdownText(RunTitle(run)), " | ", StatusWord(run.status), " | ", RunRange(run),
             " | ", WithCommas(run.judged), " | ", WithCommas(run.declined), " | ",
             WithCommas(run.ops_waived), " | ", reached, " of ", run.coverage.size(), " | ",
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

// The grids are folded, so that a reviewer sees the causes at a glance.
std::string GateSection(const RunRecord& run) {
  const GateCauses causes = CausesOf(run);
  std::string out;
  std::string details;
  for (const auto& [finding, standing, fails] : causes.shown) {
    out += Cat("- **", standing, ":** ", MarkdownText(HeadlineOf(*finding)), ", ",
               CountOf(finding->count, "case"), ": ",
               MarkdownText(StepsOnOneLine(finding->seed.test_case)), "\n");
    if (fails) details += FindingSection(run, *finding);
  }
  out += causes.rest.empty() ? "\n" : Cat("- ", causes.rest, "\n\n");
  if (!run.paste.empty()) out += Cat(kPasteAdvice, "\n\n", Fenced(run.paste, "text"));
  if (details.empty() || details.size() > kMarkdownBudget) return out;
  return Cat(out, "<details><summary>Seeds and grids</summary>\n\n", details, "</details>\n\n");
}

}  // namespace

std::string MarkdownSummary(std::span<const RunRecord> runs) {
  std::string out = Cat("## gridcheck: ", StatusWord(OverallStatus(runs)), "\n\n");
  for (const RunRecord& run : runs) out += run.gate ? GateSection(run) : "";
  out +=
      "| Run | Verdict | Range | Cases judged | Cases declined | Ops waived | Situations | "
      "Findings |\n"
      "|---|---|---|--:|--:|--:|--:|--:|\n";
  std::string problems;
  for (const RunRecord& run : runs) {
    out += OverviewRow(run);
    const std::string title = runs.size() > 1 ? RunTitle(run) + ": " : "";
    for (const auto& lines : {ProblemsOf(run), ReachOf(run), NotesOf(run)}) {
      for (const std::string& line : lines) problems += Cat("- ", MarkdownText(title + line), "\n");
    }
  }
  out += problems.empty() ? "\n" : Cat("\n", problems, "\n");
  uint64_t left_out = 0;
  for (const RunRecord& run : runs) {
    if (run.gate) continue;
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
