#include "properties/internal/triage/diagnosis.h"

#include <algorithm>
#include <string>

#include "model/base/cat.h"
#include "properties/internal/checks/twins.h"
#include "properties/internal/triage/rule_book.h"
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

std::optional<QuotedRule> RuleBrokenBy(const Finding& finding, const std::optional<Cause>& cause,
                                       const Policy& policy) {
  const Difference& difference = WorstDifference(finding.witness);
  const Case& test_case = finding.seed.test_case;
  if (difference.IsBreakdown()) return QuoteRule("survival");
  if (difference.flaw == Flaw::kInvariant) return QuoteRule("invariants");
  if (finding.oracle == Oracle::kOwnScreen) return QuoteRule("damage");
  if (difference.flaw == Flaw::kPlace) return QuoteRule("places");
  if (difference.flaw == Flaw::kViewport) return QuoteRule("viewport");
  if (difference.flaw == Flaw::kLeak) return QuoteRule("memory");
  if (finding.oracle == Oracle::kOneWrite) return QuoteRule("writes");
  if (finding.oracle == Oracle::kNeverRestored) return QuoteRule("snapshot");
  if (difference.flaw == Flaw::kLostText) return QuoteRule("log");
  if (finding.oracle != Oracle::kModel || difference.flaw != Flaw::kWrongValue) return std::nullopt;
  if (finding.witness.step < 0) return QuoteRule("fresh");
  return RuleOfStep(test_case, cause ? cause->step : finding.witness.step, difference, policy);
}

}  // namespace

void Diagnose(Finding& finding, const Judge& judge, const std::optional<Cause>& cause) {
  if (finding.witness.differences.empty()) return;
  finding.oracle = judge.spec().oracle;
  Diagnosis& diagnosis = finding.diagnosis;
  if (const Difference& first = finding.witness.differences[0]; first.flaw == Flaw::kDropped) {
    diagnosis.title = "The subject " + first.actual;
    return;
  }
  diagnosis.loses_text = LosesText(finding);
  if (cause && cause->policy != nullptr) {
    diagnosis.contested =
        Cat("The model would agree with the policy ", cause->policy->name,
            judge.policy().*cause->policy->member ? " off: " : " on: ", cause->policy->meaning);
  }
  if (const std::optional<QuotedRule> rule = RuleBrokenBy(finding, cause, judge.policy())) {
    diagnosis.rule = rule->text;
    diagnosis.section = rule->section;
    if (rule->contested && diagnosis.contested.empty())
      diagnosis.contested = "The rules mark this as an oddity of xterm's, or as a choice.";
  }
  if (cause) diagnosis.cause = cause->Name(finding.seed.test_case);
  diagnosis.title = TitleOf(finding, cause, judge.policy());
}

}  // namespace gridcheck
