#include "properties/internal/triage/diagnosis.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "properties/internal/checks/twins.h"
#include "properties/internal/triage/oddities.h"
#include "properties/internal/triage/rule_book.h"
#include "properties/internal/triage/syntax.h"
#include "properties/internal/triage/title.h"

namespace gridcheck {
namespace {

// Whether the subject has less text than it should, and either had it before or was just sent it.
bool LosesText(const Finding& finding) {
  if (IsOfHost(finding.oracle)) return false;
  const std::vector<Frame>& frames = finding.trace.frames;
  if (frames.empty() || frames.back().step != finding.witness.step || frames.back().step < 0)
    return false;
  const Scope scope = finding.trace.scope;
  const Frame& last = frames.back();
  const size_t kept = CharactersIn(last.actual, scope);
  if (!scope.Has(Field::kText) || kept >= CharactersIn(last.expected, scope)) return false;
  const std::vector<Op>& steps = finding.seed.test_case.steps;
  if (finding.oracle != Oracle::kModel || steps.at(last.step).kind == OpKind::kPrint) return true;
  return frames.size() > 1 && kept < CharactersIn(frames[frames.size() - 2].actual, scope);
}

QuotedRule RuleBrokenBy(const Finding& finding, int step, const Difference& difference,
                        const Policy& policy) {
  if (difference.IsBreakdown()) return QuoteRule("survival");
  if (difference.flaw == Flaw::kInvariant)
    return QuoteRule(difference.field == Field::kWidth ? "halves" : "invariants");
  if (finding.oracle == Oracle::kOwnScreen) return QuoteRule("damage");
  if (difference.flaw == Flaw::kPlace) return QuoteRule("places");
  if (difference.flaw == Flaw::kViewport) return QuoteRule("viewport");
  if (difference.flaw == Flaw::kLeak) return QuoteRule("memory");
  if (finding.oracle == Oracle::kOneWrite) return QuoteRule("writes");
  if (finding.oracle == Oracle::kNeverRestored) return QuoteRule("snapshot");
  if (difference.flaw == Flaw::kLostText) return QuoteRule("log");
  if (finding.oracle != Oracle::kModel || difference.flaw != Flaw::kWrongValue) return {};
  return step < 0 ? QuoteRule("fresh")
                  : RuleOfStep(finding.seed.test_case, step, difference, policy);
}

// A core finds the code for a sequence by its final byte, so one message from there is one bug.
std::string CrashName(const Finding& finding, const Op& op) {
  const std::string bytes = WireBytes(op);
  if (!bytes.starts_with("\x1b[")) return "";
  Case before = finding.seed.test_case;
  before.steps.resize(finding.witness.step);
  return Cat("crash-", bytes.substr(bytes.size() - 1), IsAbsurd(op) ? "-huge-" : "-",
             absl::StrJoin(NamesOf(KindsOf(before.steps) & KindsThat(kSetsRules)), "-"), ": ",
             finding.witness.differences[0].actual);
}

// Equal for the failures of one bug; empty if only their keys can tell.
std::string CauseName(const Finding& finding, const Op& op, const QuotedRule& rule,
                      const Cause& cause) {
  if (cause.policy != nullptr) return std::string(cause.policy->name);
  if (cause.misreading != Misreading::kNone) {
    return Cat(cause.misreading == Misreading::kPrintsIt ? "prints " : "runs on after ",
               FormOf(op));
  }
  const bool gated = finding.witness.shift != Shift::kNone;
  if (finding.witness.differences[0].flaw == Flaw::kCrash && !cause.hidden)
    return gated ? "" : CrashName(finding, op);
  if (rule.spread != Spread::kUnknown) return rule.BugOf(op);
  const Difference& thing = cause.hidden.value_or(finding.witness.differences[0]);
  if (!gated && thing.area == Area::kPen && Spelled(op).kind != OpKind::kSgr &&
      WireBytes(op).ends_with('m'))
    return "taken for sgr";
  return cause.hidden ? Cat(NameOf(op.kind), "-", rule.id, "-", cause.hidden->Path()) : "";
}

}  // namespace

void Diagnose(Finding& finding, const Judge& judge, const std::optional<Cause>& traced) {
  if (finding.witness.differences.empty()) return;
  const Cause cause = traced.value_or(Cause{finding.witness.step});
  finding.oracle = judge.spec().oracle;
  Diagnosis& diagnosis = finding.diagnosis;
  if (const Difference& first = finding.witness.differences[0]; first.flaw == Flaw::kDropped) {
    diagnosis.title = "The subject " + first.actual;
    return;
  }
  diagnosis.loses_text = LosesText(finding);
  if (cause.policy != nullptr) {
    diagnosis.contested =
        Cat("The model would agree with the policy ", cause.policy->name,
            judge.policy().*cause.policy->member ? " off: " : " on: ", cause.policy->meaning);
  }
  const Case& test_case = finding.seed.test_case;
  const int step = cause.step;
  const Difference& difference = cause.hidden ? *cause.hidden : WorstDifference(finding.witness);
  QuotedRule rule = cause.misreading != Misreading::kNone
                        ? QuoteRule("parsing")
                        : RuleBrokenBy(finding, step, difference, judge.policy());
  diagnosis.rule = rule.text;
  diagnosis.section = rule.section;
  if (rule.contested && diagnosis.contested.empty())
    diagnosis.contested = "The rules mark this as an oddity of xterm's, or as a choice.";
  const bool blames_step = judge.spec().blames_step || finding.witness.in_first_twin;
  if (blames_step && step >= 0 && step < std::ssize(test_case.steps)) {
    diagnosis.op = NameOf(Spelled(test_case.steps[step]).kind);
    // A gate weighs each op that has shifted by itself.
    if (finding.witness.shift != Shift::kNone) rule.spread = Spread::kUnknown;
    diagnosis.cause = CauseName(finding, test_case.steps[step], rule, cause);
  }
  const int remoteness = rule.contested ? 2 : RemotenessOf(test_case);
  diagnosis.everyday = remoteness == 0;
  diagnosis.far_fetched = remoteness == 2;
  diagnosis.title = TitleOf(finding, cause, difference, judge.policy());
}

}  // namespace gridcheck
