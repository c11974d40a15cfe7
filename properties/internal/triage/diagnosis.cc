#include "properties/internal/triage/diagnosis.h"

#include <algorithm>
#include <string>

#include "model/base/cat.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/rule_book.h"
#include "properties/internal/triage/title.h"

namespace gridcheck {
namespace {

size_t CharactersIn(const State& state, Scope scope) {
  size_t count = 0;
  const auto add = [&](const Row& row) {
    count += std::ranges::count_if(
        row.cells, [](const Cell& cell) { return cell.width > 0 && cell.text != U" "; });
  };
  std::ranges::for_each(state.screen, add);
  if (scope.Has(Field::kHistory) && !state.history_hidden)
    std::ranges::for_each(state.history, add);
  return count;
}

// Whether the subject has less text than it should, and either had it before or was just sent it.
bool LosesText(const Finding& finding) {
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

// The policy under which the model would agree with the subject, in words; empty if there is none.
std::string ContestedPolicy(const Finding& finding, const Policy& policy) {
  const std::vector<Frame>& frames = finding.trace.frames;
  if (finding.oracle != Oracle::kModel || finding.witness.IsBreakdown() || frames.empty())
    return "";
  Case test_case = finding.seed.test_case;
  test_case.steps.resize(finding.witness.step + 1);
  const auto agrees = [&](const Policy& rules) {
    // A frame keeps only the newest history and no hidden screen, unless they differ.
    const Scope scope = frames.back().actual.hidden_screen.empty()
                            ? finding.trace.scope.Without({Field::kHiddenScreen})
                            : finding.trace.scope;
    return Same(EndState(test_case, rules), frames.back().actual, scope, /*newest=*/1);
  };
  if (agrees(policy)) return "";
  for (const PolicySpec& spec : AllPolicies()) {
    Policy other = policy;
    other.*spec.member = !(policy.*spec.member);
    if (agrees(other)) {
      return Cat("The model would agree with the policy ", spec.name,
                 other.*spec.member ? " on: " : " off: ", spec.meaning);
    }
  }
  return "";
}

std::optional<QuotedRule> RuleBrokenBy(const Finding& finding, const std::optional<Cause>& cause,
                                       const Policy& policy) {
  const Difference& difference = finding.witness.differences.front();
  const Case& test_case = finding.seed.test_case;
  if (difference.IsBreakdown()) return QuoteRule("No input crashes");
  if (difference.flaw == Flaw::kInvariant) return QuoteRule("Its cursors and margins lie");
  if (finding.oracle == Oracle::kOneWrite) return QuoteRule("The same bytes give the same state");
  if (finding.oracle == Oracle::kNeverRestored) return QuoteRule("A terminal restored from its");
  if (difference.flaw == Flaw::kLostText) return QuoteRule("A row *leaves the screen*", 3);
  if (finding.oracle != Oracle::kModel || difference.flaw != Flaw::kWrongValue) return std::nullopt;
  if (finding.witness.step < 0) return QuoteRule("A fresh terminal is blank");
  if (!cause) return RuleOfStep(test_case, finding.witness.step, &difference, policy);
  const Op& op = test_case.steps[cause->step];
  const bool counts = SpecOf(op.kind).traits == kMoves || SpecOf(op.kind).args.size() == 1;
  std::optional<QuotedRule> rule = RuleOfStep(test_case, cause->step, nullptr, policy);
  if (cause->kind == Cause::Kind::kDefault && counts && !(rule && rule->contested))
    return QuoteRule("A count or a position of 0");
  return rule;
}

}  // namespace

void Diagnose(Finding& finding, const Judge& judge, const std::optional<Cause>& cause) {
  if (finding.witness.differences.empty()) return;
  finding.oracle = judge.spec().oracle;
  Diagnosis& diagnosis = finding.diagnosis;
  diagnosis.loses_text = LosesText(finding);
  diagnosis.contested = ContestedPolicy(finding, judge.policy());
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
