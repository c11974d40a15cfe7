#include "tools/internal/findings/pages.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

// Indented, so that nothing in it can end the block.
std::string AsCodeBlock(const std::string& text) {
  std::string block = "\n";
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    block += Cat("    ", line, "\n");
  }
  return block + "\n";
}

std::string FindingRow(const KnownFinding& finding) {
  const std::filesystem::path path = finding.path;
  return Cat("| [", MarkdownText(path.stem().string()), "](../seeds/findings/",
             path.parent_path().filename().string(), "/", path.filename().string(), ") | ",
             MarkdownText(finding.sentence), " | ", finding.seed.test_case.steps.size(), " | ",
             MarkdownText(finding.ClassName()), " | ", MarkdownText(finding.xterm), " |\n");
}

std::string HowToReproduce(const Seed& seed, Oracle oracle) {
  const Case& test_case = seed.test_case;
  std::string text = Cat("In a fresh terminal of ", CountOf(test_case.config.size.cols, "column"),
                         " and ", CountOf(test_case.config.size.rows, "row"));
  if (test_case.config.history_limit != kDefaultHistory) {
    text += Cat(" that keeps ", CountOf(test_case.config.history_limit, "row"), " of history");
  }
  text += ":\n" + AsCodeBlock(PrintfLine(test_case));
  if (std::ranges::count(test_case.steps, OpKind::kResize, &Op::kind) > 0) {
    text += "`CSI 8 ; rows ; columns t` stands for a resize.\n";
  }
  if (oracle == Oracle::kNeverRestored) {
    text += "Restore a fresh terminal from a snapshot where the steps say, or else at the end.\n";
  }
  if (oracle == Oracle::kOneWrite) text += "Compare one write with smaller ones.\n";
  if (IsOfHost(oracle)) {
    text +=
        Cat("The bytes alone do not show it: see `", seed.property, "` in gridcheck's manual.\n");
  }
  std::string steps;
  for (const Op& op : test_case.steps) steps += ToText(op) + "\n";
  return text + "Step by step:\n" + AsCodeBlock(steps);
}

}  // namespace

std::string FindingsPage(std::span<const KnownFinding> findings) {
  std::vector<size_t> lengths;
  for (const KnownFinding& finding : findings) {
    lengths.push_back(finding.seed.test_case.steps.size());
  }
  std::ranges::sort(lengths);
  std::string page = Cat("# Findings\n\n", CountOf(findings.size(), "difference"),
                         " in other terminal cores, with a median of ",
                         CountOf(lengths.empty() ? 0 : lengths[lengths.size() / 2], "op"),
                         ". Each is a seed that fails on\n",
                         "the version that `gridcheck subjects` lists. Some are plain faults and "
                         "some are choices; the\n"
                         "sentences are model-labelled. The last column says what xterm 379 does "
                         "with the same bytes.\n\n"
                         "`gridcheck findings SEED` prints one as a bug report,\n"
                         "and `gridcheck replay SEED --subject S` shows it.\n");
  std::string subject;
  for (const KnownFinding& finding : findings) {
    if (&finding == findings.data() || finding.seed.subject != subject) {
      subject = finding.seed.subject;
      page += Cat("\n## ", MarkdownText(subject),
                  "\n\n| Seed | What happens | Ops | Class | xterm |\n|---|---|---|---|---|\n");
    }
    page += FindingRow(finding);
  }
  return page;
}

absl::StatusOr<std::string> BugReport(const KnownFinding& finding, const std::string& subject) {
  const Seed& seed = finding.seed;
  ASSIGN_OR_RETURN(
      const auto judge,
      SafeJudge::Open({.property = seed.property, .subject = OpenerOf(subject), .waivers = false}));
  ASSIGN_OR_RETURN(const Verdict verdict, judge->Replay(seed));
  const SubjectInfo& info = judge->judge().info();
  if (!verdict.violated()) {
    return BadInput(finding.path, " does not fail on ", info.name,
                    ", so there is nothing to report");
  }
  ASSIGN_OR_RETURN(const Trace trace, judge->TraceOf(seed.test_case, verdict, seed.earlier));

  const std::string witness = InWords(verdict.witness, seed.test_case);
  std::string report =
      Cat("# ", MarkdownText(finding.sentence.empty() ? witness : finding.sentence), "\n\n",
          MarkdownText(Cat(info.name, " ", info.version)), ". ",
          HowToReproduce(seed, judge->judge().spec().oracle));
  if (!trace.frames.empty() && !trace.frames.back().differences.empty()) {
    report += "Expected, on the left, and actual:\n" +
              AsCodeBlock(SideBySide(trace, trace.frames.back(), /*color=*/false));
  } else {
    report += "Expected and actual:\n" + AsCodeBlock(witness);
  }
  if (!finding.xterm.empty()) report += Cat("xterm 379: ", MarkdownText(finding.xterm), ".\n");
  return report;
}

}  // namespace gridcheck
