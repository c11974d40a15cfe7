#include "properties/internal/baseline/draft_text.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "properties/internal/catalog/subject_edits.h"

namespace gridcheck {
namespace {

std::string WithAnd(std::vector<std::string> items) {
  const std::string last = items.back();
  items.pop_back();
  return items.empty() ? last : Cat(absl::StrJoin(items, ", "), " and ", last);
}

// Such as "el-ed-text-if-pending-wrap".
std::string DraftName(const Draft& draft) {
  std::vector<std::string> parts = NamesOf(draft.ops);
  if (parts.size() > 3) parts = {parts[0], parts[1], "etc"};
  parts.push_back(draft.symptoms.contains(kTextSymptom) ? kTextSymptom : *draft.symptoms.begin());
  if (draft.latent && !IsBreakdown(parts.back())) parts.emplace_back("later");
  if (!draft.rule.empty()) {
    const std::string first = ConditionText(draft.rule[0]);
    parts.push_back(
        absl::StrReplaceAll("if " + first.substr(0, first.find(" or ")), {{"==", "is"},
                                                                          {"!=", "is not"},
                                                                          {">=", "from"},
                                                                          {"<=", "up to"},
                                                                          {">", "over"},
                                                                          {"<", "under"},
                                                                          {"\":\"", "colon"},
                                                                          {"\"$\"", "dollar"},
                                                                          {"\\e[", "csi"},
                                                                          {"\\e]", "osc"},
                                                                          {"\\e\\\\", "st"}}));
  }
  std::string name;
  for (const char letter : absl::StrJoin(parts, " ")) {
    if (absl::ascii_isalnum(letter) || !name.ends_with('-')) {
      name += absl::ascii_isalnum(letter) ? letter : '-';
    }
  }
  return name.substr(0, name.find_last_not_of('-') + 1);
}

std::string OpInWords(const std::string& name) {
  if (name == "print") return "printing";
  if (name == "bytes") return "raw bytes";
  if (name == "unknown") return "a sequence that should have no effect";
  return name == "resize" ? "a resize" : absl::AsciiStrToUpper(name);
}

}  // namespace

std::string WhenText(const Draft& draft) {
  std::vector<std::string> literals;
  for (const Literal literal : draft.rule) literals.push_back(ConditionText(literal));
  std::string condition = absl::StrJoin(literals, " and ");
  if (literals.size() == 1 && condition.starts_with('(')) {
    condition = condition.substr(1, condition.size() - 2);
  }
  return Cat(absl::StrJoin(NamesOf(draft.ops), " "), condition.empty() ? "" : " if ", condition);
}

Waiver WaiverOf(const Draft& draft, Scope scope) {
  Waiver waiver;
  waiver.name = DraftName(draft);
  waiver.conditions = {Condition::Parse(SplitWords(WhenText(draft)).value()).value()};
  waiver.paths = PathsOf(draft.symptoms, scope);
  waiver.latent = draft.latent;
  waiver.learned = true;
  waiver.oracle = Oracle::kModel;
  return waiver;
}

std::string ReasonOf(const Draft& draft, const Difference& pinned) {
  std::vector<std::string> ops;
  for (const std::string& name : NamesOf(draft.ops)) ops.push_back(OpInWords(name));
  std::vector<std::string> clauses;
  for (const Literal literal : draft.rule) clauses.push_back(InWords(literal));
  std::string reason = WithAnd(ops);
  if (pinned.IsBreakdown()) {
    reason += pinned.flaw == Flaw::kHang ? " can hang the core" : " can crash the core";
  } else {
    reason += Cat(" can leave ", InWords(draft.symptoms), " unlike the model's",
                  draft.latent ? " at a later step" : "");
  }
  reason += clauses.empty() ? "." : Cat(" when ", WithAnd(clauses), ".");
  reason[0] = absl::ascii_toupper(reason[0]);
  if (pinned.flaw == Flaw::kHang) return reason;
  if (pinned.IsBreakdown()) return Cat(reason, " In the seed: ", pinned.actual);
  return Cat(reason, " In the seed, ", pinned.Path(), " is ", pinned.actual, " and should be ",
             pinned.expected, ".");
}

std::string WrappedLines(const std::string& start, const std::string& words) {
  constexpr size_t kColumns = 100;
  std::string lines;
  std::string line = start;
  for (const absl::string_view word : absl::StrSplit(words, ' ', absl::SkipEmpty())) {
    if (line != start && line.size() + word.size() >= kColumns) {
      lines += std::exchange(line, start) + "\n";
    }
    line += Cat(" ", word);
  }
  return line == start ? lines : lines + line + "\n";
}

std::string WaiverLines(const Draft& draft, const Waiver& waiver) {
  return Cat("\nwaiver ", waiver.name, "\n", WrappedLines("  reason", waiver.reason), "  when ",
             WhenText(draft), "\n", WrappedLines("  paths", absl::StrJoin(waiver.paths, " ")),
             waiver.latent ? "  latent\n" : "", ShareLine(waiver.max_share), "  seed ",
             AsWord(waiver.seed_path), "\n  learned\n");
}

}  // namespace gridcheck
