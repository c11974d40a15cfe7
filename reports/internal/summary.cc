#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/gate_summary.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

constexpr size_t kFindingsInFull = 5;
constexpr size_t kWaiversListed = 5;
constexpr size_t kStepsListed = 24;
constexpr size_t kLongestStep = 300;

std::string Painted(const std::string& text, const char* sgr, bool color) {
  return color ? Cat("\x1b[", sgr, "m", text, "\x1b[0m") : text;
}

std::string PaintedStatus(RunStatus status, bool color) {
  const char* sgr = "1;33";
  if (status == RunStatus::kClean) sgr = "1;32";
  if (status == RunStatus::kViolated) sgr = "1;31";
  return Painted(std::string(StatusWord(status)), sgr, color);
}

std::string CountLines(const RunRecord& run) {
  std::string out = Cat("  ", CountOf(run.judged, "case"), " judged, ", WithCommas(run.declined),
                        " declined; ", WithCommas(run.ops_judged), " of ", CountOf(run.ops, "op"),
                        " judged", absl::StrFormat(" in %.1f s", run.seconds));
  if (run.cpu_seconds > 0) {
    const double rate = static_cast<double>(run.ops_judged) / run.cpu_seconds;
    out += Cat(" (", WithCommas(static_cast<uint64_t>(rate)), " a CPU second)");
  }
  if (const auto [cells, needed] = run.redraws; needed > 0 && !run.gate) {
    out += absl::StrFormat("\n  it redrew %.1f cells for each that had changed",
                           static_cast<double>(cells) / static_cast<double>(needed));
  }
  if (run.coverage.empty() || run.gate) return out + "\n";
  std::string missed;
  size_t reached = 0;
  for (const auto& [name, count] : run.coverage) {
    if (count == 0) missed += Cat(missed.empty() ? "; never: " : ", ", Printable(name));
    reached += count == 0 ? 0 : 1;
  }
  return Cat(out, "\n  ", reached, " of ", CountOf(run.coverage.size(), "situation"), " reached",
             missed, "\n");
}

std::string PairsLine(const RunRecord& run) {
  constexpr size_t kPairsListed = 4;
  if (run.pairs == 0) return "";
  const std::vector<std::string>& missed = run.missed_pairs;
  std::string out = Cat("  ", WithCommas(run.pairs - missed.size()), " of ",
                        CountOf(run.pairs, "pair"), " of an op and a circumstance reached");
  for (size_t i = 0; i < std::min(missed.size(), kPairsListed); ++i) {
    out += Cat(i == 0 ? "; never: " : ", ", Printable(missed[i]));
  }
  return out + (missed.size() > kPairsListed ? " and more; see manifest.json\n" : "\n");
}

// The most used ones. The manifest and the page have them all.
std::string WaiverLines(std::vector<WaiverUse> waivers) {
  std::erase_if(waivers, [](const WaiverUse& waiver) { return waiver.cases == 0; });
  std::ranges::stable_sort(waivers, std::greater(), &WaiverUse::cases);
  std::string out;
  for (size_t i = 0; i < std::min(waivers.size(), kWaiversListed); ++i) {
    out +=
        Cat("  waived ", Printable(waivers[i].name), ": ", CountOf(waivers[i].cases, "case"), "\n");
  }
  if (waivers.size() <= kWaiversListed) return out;
  return Cat(out, "  and ", CountOf(waivers.size() - kWaiversListed, "more waiver"),
             "; see report.html\n");
}

std::string StepsAndGrids(const Finding& finding, bool color) {
  const Case& test_case = finding.seed.test_case;
  std::string out =
      Cat("       size ", test_case.config.size.cols, "x", test_case.config.size.rows, "\n");
  for (size_t i = 0; i < std::min(test_case.steps.size(), kStepsListed); ++i) {
    absl::StrAppendFormat(&out, "%6d %s\n", i + 1, ShortStepText(test_case.steps[i], kLongestStep));
  }
  if (test_case.steps.size() > kStepsListed) out += "       ...\n";
  for (const Frame& frame : finding.trace.frames) {
    if (!frame.differences.empty()) return out + "\n" + SideBySide(finding.trace, frame, color);
  }
  return out;
}

std::string FindingInBrief(const Finding& finding) {
  if (finding.diagnosis.title.empty()) return HeadlineOf(finding) + "\n";
  return Cat(HeadlineOf(finding), "\n  ", InWords(finding.witness, finding.seed.test_case), "\n");
}

std::string VerdictLines(const RunRecord& run, bool color) {
  std::string out = Cat(RunTitle(run), ": ", PaintedStatus(run.status, color), " (", RunRange(run),
                        ")\n", CountLines(run));
  if (!run.gate) out += PairsLine(run) + WaiverLines(run.waived);
  for (const auto& lines : {ReachOf(run), NotesOf(run), ProblemsOf(run)}) {
    for (const std::string& line : lines) out += Cat("  ", line, "\n");
  }
  return out;
}

std::string GateSummary(const RunRecord& run, bool color) {
  const GateCauses causes = CausesOf(run);
  std::string out;
  std::string commands;
  for (const auto& [finding, standing, fails] : causes.shown) {
    out +=
        Cat(Painted(Cat(standing, ": "), fails ? "1;31" : "1", color), HeadlineOf(*finding), ", ",
            CountOf(finding->count, "case"), ": ", StepsOnOneLine(finding->seed.test_case), "\n");
    if (fails) out += Cat("  ", InWords(finding->witness, finding->seed.test_case), "\n");
    if (fails || finding->witness.shift == Shift::kNone)
      commands += Printable(finding->replay_command) + "\n";
  }
  if (!causes.rest.empty()) out += causes.rest + "\n";
  out += Cat(out.empty() ? "" : "\n", VerdictLines(run, color));
  if (!run.paste.empty()) out += Cat("\n", kPasteAdvice, "\n\n", run.paste);
  return commands.empty() ? out : Cat(out, "\nTo replay:\n", commands);
}

}  // namespace

bool WantsColor(int fd) {
  const char* no_color = std::getenv("NO_COLOR");
  const char* term = std::getenv("TERM");
  return isatty(fd) == 1 && (no_color == nullptr || *no_color == '\0') &&
         (term == nullptr || std::string_view(term) != "dumb");
}

std::string FindingSummary(const Finding& finding, bool color) {
  std::string out = FindingInBrief(finding);
  for (const std::string& sentence : ExplanationOf(finding)) out += Cat("  ", sentence, "\n");
  return Cat(out, "  ", FindingCounts(finding), "\n", StepsAndGrids(finding, color));
}

std::string RunSummary(const RunRecord& run, bool color) {
  if (run.gate) return GateSummary(run, color);
  std::string out;
  const std::vector<const Finding*> findings = WorstFirst(run.findings);
  for (size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = *findings[i];
    out += Painted(Cat("Finding ", i + 1, " of ", run.findings.size(), ": "), "1", color);
    out += i < kFindingsInFull ? FindingSummary(finding, color) : FindingInBrief(finding);
    if (finding.seed_path.empty()) out += "The seed was not saved:\n\n" + FormatSeed(finding.seed);
    out += "\n";
  }
  out += VerdictLines(run, color);
  std::string commands;
  for (const Finding* finding : findings) {
    if (!finding->replay_command.empty()) commands += Printable(finding->replay_command) + "\n";
  }
  if (commands.empty()) return out;
  return Cat(out, "\n", CountOf(run.findings.size(), "finding"), ". To replay:\n", commands);
}

}  // namespace gridcheck
