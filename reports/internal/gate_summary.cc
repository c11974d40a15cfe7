#include "reports/internal/gate_summary.h"

#include <algorithm>
#include <tuple>

#include "model/base/cat.h"
#include "reports/internal/gate_rule.h"
#include "reports/internal/phrases.h"

namespace gridcheck {
namespace {

constexpr int kCausesOfAStanding = 3;

int PlaceOf(const GateCause& cause) {
  constexpr Shift kOrder[] = {Shift::kChange, Shift::kMeant, Shift::kFix, Shift::kRegression};
  const Shift shift = cause.finding->witness.shift;
  if (cause.fails) return shift == Shift::kChange ? -1 : -2;
  return static_cast<int>(std::ranges::find(kOrder, shift) - std::begin(kOrder));
}

// A symptom needs the ops of its cause. What a regression mends by accident is one too.
bool IsSymptom(const GateCause& one, const GateCause& cause) {
  const Finding& finding = *one.finding;
  if (cause.fails && finding.witness.shift == Shift::kFix) {
    return cause.finding->count > finding.count && Explains(*cause.finding, finding);
  }
  return one.fails == cause.fails && finding.witness.shift != Shift::kNone &&
         (one.fails || one.standing == cause.standing) &&
         finding.witness.IsBreakdown() == cause.finding->witness.IsBreakdown() &&
         !cause.finding->seed.test_case.steps.empty() &&
         KindsSent(finding.seed.test_case).HasAll(OpsAtWork(*cause.finding));
}

}  // namespace

GateCauses CausesOf(const RunRecord& run) {
  std::vector<GateCause> all;
  for (const Finding& one : run.findings) all.push_back({&one, StandingOf(one, true), true});
  for (const Finding& one : run.listed) all.push_back({&one, StandingOf(one), false});
  std::ranges::stable_sort(all, {}, [](const GateCause& cause) {
    return std::tuple(PlaceOf(cause), cause.finding->oracle, ~cause.finding->count);
  });
  GateCauses causes;
  uint64_t failing = 0;
  uint64_t passing = 0;
  for (const GateCause& one : all) {
    const auto alike = std::ranges::count(causes.shown, PlaceOf(one), PlaceOf);
    const bool folded = std::ranges::any_of(
        causes.shown, [&](const GateCause& cause) { return IsSymptom(one, cause); });
    if (alike < kCausesOfAStanding && !folded) {
      causes.shown.push_back(one);
    } else {
      ++(one.fails ? failing : passing);
    }
  }
  if (failing + passing == 0) return causes;
  causes.rest = Cat("and ", failing + passing, " more, of which ", failing,
                    failing == 1 ? " fails" : " fail", "; report.html has them all");
  return causes;
}

std::string StepsOnOneLine(const Case& test_case) {
  constexpr size_t kMostSteps = 6;
  std::string line = Cat("size ", test_case.config.size.cols, "x", test_case.config.size.rows);
  const size_t first = test_case.steps.size() - std::min(test_case.steps.size(), kMostSteps);
  if (first > 0) line += " | ...";
  for (const Op& step : std::span(test_case.steps).subspan(first)) {
    line += Cat(" | ", ShortStepText(step, 24));
  }
  return line;
}

}  // namespace gridcheck
