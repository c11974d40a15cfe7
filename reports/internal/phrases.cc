#include "reports/internal/phrases.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/reports.h"
#include "reports/internal/scale.h"

namespace gridcheck {
namespace {

// The longest ranges. The manifest has them all.
void AddWidthNotes(const RunRecord& run, std::vector<std::string>& notes) {
  constexpr size_t kRangesListed = 12;
  std::vector<WrongWidth> ranges = run.wrong_widths;
  if (ranges.empty()) return;
  notes.push_back(
      Cat("widths differ from those of Unicode ", Printable(run.unicode), " in ",
          CountOf(ranges.size(), "range"),
          ranges.size() > kRangesListed ? ", which manifest.json lists; the longest:" : ":"));
  std::ranges::stable_sort(ranges, std::greater(),
                           [](const WrongWidth& range) { return range.last - range.first; });
  ranges.resize(std::min(ranges.size(), kRangesListed));
  for (const auto& [first, last, expected, actual] : Coalesced(ranges)) {
    notes.push_back(Cat(absl::StrFormat("U+%04X", first),
                        last > first ? absl::StrFormat("..U+%04X", last) : "", ": width ", actual,
                        ", expected ", expected));
  }
}

}  // namespace

std::string ShortStepText(const Op& step, size_t longest) {
  const std::u32string text = ToCodePoints(ToText(step));
  return ToUtf8(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::string MarkdownText(std::string_view text) {
  std::string out;
  for (const char c : Printable(text)) {
    if (c == '<') {
      out += "&lt;";
      continue;
    }
    if (std::string_view("\\`*_[]>|&#~!$@").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

// XML has no way to write most controls, or U+FFFE and U+FFFF.
std::string XmlText(const std::string& text) {
  std::string out;
  const char* separator = "";
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    out += separator + Printable({line.data(), line.size()});
    separator = "\n";
  }
  return absl::StrReplaceAll(out, {{"&", "&amp;"},
                                   {"<", "&lt;"},
                                   {">", "&gt;"},
                                   {"\"", "&quot;"},
                                   {"\uFFFE", "\\u{FFFE}"},
                                   {"\uFFFF", "\\u{FFFF}"}});
}

std::string WithCommas(uint64_t number) {
  std::string digits = Cat(number);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

std::string CountOf(uint64_t count, std::string_view noun) {
  return Cat(WithCommas(count), " ", noun, count == 1 ? "" : "s");
}

std::string RunTitle(const RunRecord& run) {
  std::string title = Cat(run.property == kAllProperties ? "every property" : run.property, " on ",
                          run.subject.name);
  if (!run.subject.version.empty()) title += " " + run.subject.version;
  if (run.against != "model") title += " against " + run.against;
  if (!run.base.name.empty())
    title += Cat(" since ", run.base.name, run.base.version.empty() ? "" : " ", run.base.version);
  if (!run.generator.empty()) title += Cat(" (", run.generator, ")");
  return Printable(title);
}

std::string RunRange(const RunRecord& run) {
  if (run.generator == kRecordingSource) return "one recording";
  if (run.finished == 0) return Cat("seed ", run.seed, ", no cases");
  // What a merge's shards left out lies all over its range.
  const uint64_t span = run.cases + (run.merged && !run.notes.empty() ? run.left_out : 0);
  const std::string part = run.finished < span ? WithCommas(run.finished) + " of " : "";
  return Cat("seed ", run.seed, ", ", part, "cases ", run.start, " to ", run.start + span - 1);
}

std::string_view StatusWord(RunStatus status) {
  switch (status) {
    case RunStatus::kClean:
      return "clean";
    case RunStatus::kViolated:
      return "violated";
    case RunStatus::kInterrupted:
      return "interrupted";
    case RunStatus::kRunning:
      return "unfinished";
    case RunStatus::kNoVerdict:
      break;
  }
  return "no verdict";
}

std::vector<std::string> ProblemsOf(const RunRecord& run) {
  std::vector<std::string> problems;
  for (std::string_view rest : run.problems) {
    for (size_t end = 0; end != std::string_view::npos; rest.remove_prefix(end + 1)) {
      end = rest.find('\n');
      if (end != 0 && !rest.empty()) problems.push_back(Printable(rest.substr(0, end)));
    }
  }
  if (run.status == RunStatus::kInterrupted || run.status == RunStatus::kRunning) {
    problems.push_back(Cat("stopped after ", CountOf(run.finished, "case"),
                           "; the same command with --resume goes on from there"));
  }
  return problems;
}

std::vector<std::string> OwnNotesOf(const RunRecord& run) {
  std::vector<std::string> notes;
  for (const std::string& note : run.notes) notes.push_back(Printable(note));
  const uint64_t end = run.start + run.cases;
  if (run.left_out > 0 && !run.merged && run.left_out + run.cases < kEndlessCases / run.shards) {
    notes.push_back(Cat("left out cases ", end, " to ", end + run.left_out - 1,
                        ", as it was told to stop early"));
  }
  return notes;
}

std::vector<std::string> NotesOf(const RunRecord& run) {
  std::vector<std::string> notes = OwnNotesOf(run);
  for (const NamedCount& seen : run.tolerated) {
    notes.push_back(Cat(Printable(seen.name), ", in ", CountOf(seen.count, "case"),
                        ", first in case ", seen.first_case));
  }
  AddWidthNotes(run, notes);
  return notes;
}

RunStatus OverallStatus(std::span<const RunRecord> runs) {
  RunStatus overall = runs.empty() ? RunStatus::kNoVerdict : RunStatus::kClean;
  for (const RunRecord& run : runs) {
    if (run.status == RunStatus::kViolated) return run.status;
    if (overall == RunStatus::kClean) overall = run.status;
  }
  return overall;
}

std::string InWords(const Difference& difference) {
  if (difference.flaw == Flaw::kCrash)
    return Printable("the subject crashed: " + difference.actual);
  if (difference.flaw == Flaw::kDropped) return Printable("the subject " + difference.actual);
  if (difference.flaw == Flaw::kHang) return Printable("the subject hung: " + difference.actual);
  return Printable(
      Cat(difference.Path(), " is ", difference.actual, ", expected ", difference.expected));
}

std::string InWords(const Witness& witness, const Case& test_case) {
  if (witness.differences.empty()) return "no difference";
  std::string when = "at the end";
  if (witness.step < 0) {
    when = "before any step";
  } else if (witness.step < std::ssize(test_case.steps)) {
    when = Cat("after step ", witness.step + 1, " (", ShortStepText(test_case.steps[witness.step]),
               ")");
  }
  const std::string_view shift = witness.shift == Shift::kRegression ? "a regression: "
                                 : witness.shift == Shift::kChange
                                     ? "a change to another wrong result: "
                                     : "";
  return Cat(shift, when, ", ", InWords(witness.differences.front()));
}

std::string HeadlineOf(const Finding& finding) {
  const std::string& title = finding.diagnosis.title;
  return Cat(title.empty() ? InWords(finding.witness, finding.seed.test_case) : Printable(title),
             " [", ClassOf(finding), "]");
}

std::string_view StandingOf(const Finding& finding, bool fails) {
  switch (finding.witness.shift) {
    case Shift::kRegression:
      return fails ? "regression" : "uncovered";
    case Shift::kChange:
      return fails ? "change" : "changed by a fix";
    case Shift::kFix:
      return "fixed";
    case Shift::kMeant:
      return "changed, as allowed";
    case Shift::kNone:
      break;
  }
  return fails ? "" : "not in the baseline";
}

std::vector<std::string> ReachOf(const RunRecord& run) {
  constexpr size_t kNamesListed = 8;
  std::vector<std::string> sentences;
  if (run.has_record) {
    sentences.push_back(Cat("gated: ", CountOf(run.recorded_steps, "recorded step"), " in ",
                            CountOf(run.recorded_cases, "case"), "; only searched: ",
                            CountOf(run.finished, "fresh case"), ", which cannot fail the run"));
  }
  for (const auto& [reason, names] : run.omitted) {
    const size_t listed = names.size() > kNamesListed + 1 ? kNamesListed : names.size();
    sentences.push_back(
        Printable(Cat("left out ", reason, ": ", absl::StrJoin(std::span(names).first(listed), " "),
                      listed < names.size() ? Cat(" and ", names.size() - listed, " more") : "")));
  }
  return sentences;
}

std::vector<std::string> ExplanationOf(const Finding& finding) {
  const Diagnosis& diagnosis = finding.diagnosis;
  std::vector<std::string> sentences;
  if (!diagnosis.rule.empty())
    sentences.push_back(Cat("The rule (", diagnosis.section, "): \"", diagnosis.rule, "\""));
  if (!diagnosis.contested.empty()) sentences.push_back(diagnosis.contested);
  if (!diagnosis.alone.empty()) sentences.push_back(diagnosis.alone);
  if (!diagnosis.symptoms.empty()) {
    sentences.push_back(
        Cat("The same cause also shows as ", absl::StrJoin(diagnosis.symptoms, ", "), "."));
  }
  for (std::string& sentence : sentences) sentence = Printable(sentence);
  return sentences;
}

std::string FindingCounts(const Finding& finding) {
  const size_t steps = finding.seed.test_case.steps.size();
  const size_t earlier = finding.seed.earlier.size();
  std::string after =
      earlier == 0 ? ""
                   : ", only after " + CountOf(earlier, "earlier case") + " in the same process";
  if (const std::string scale = ScaleOf(finding.seed.test_case); !scale.empty()) {
    after += ", with " + scale;
  }
  if (finding.count == 1 && std::cmp_less_equal(finding.original_steps, steps))
    return CountOf(steps, "step") + after;
  return Cat(CountOf(finding.count, "case"), ", shrunk from ",
             CountOf(finding.original_steps, "step"), " to ", steps, after);
}

}  // namespace gridcheck
