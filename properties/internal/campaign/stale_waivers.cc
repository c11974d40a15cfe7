#include "properties/internal/campaign/stale_waivers.h"

#include <algorithm>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/waivers/matcher.h"

namespace gridcheck {
namespace {

// A waiver has one pinned seed, so its other lines are tried on generated cases that they match.
// A line that matches fewer than the fewest stays in doubt, and passes.
constexpr int kCasesSearched = 4000;
constexpr int kFewestTried = 100;
constexpr int kMostTried = 400;

struct LineTrial {
  bool needed = false;
  int tried = 0;
};

// `line` is a waiver with one condition. It goes first, so that no other takes its failures.
absl::StatusOr<LineTrial> TryLine(Judge& judge, const Waiver& line) {
  std::vector<Waiver> waivers = {line};
  waivers.insert(waivers.end(), judge.waivers().begin(), judge.waivers().end());
  Matcher matcher({&line, 1}, judge.policy());
  LineTrial trial;
  Case test_case;
  for (int index = 0; index < kCasesSearched && trial.tried < kMostTried && !trial.needed;
       ++index) {
    judge.Generate(/*seed=*/0, index, test_case);
    const int end =
        static_cast<int>(test_case.steps.size()) - (line.oracle == Oracle::kNeverRestored ? 0 : 1);
    if (matcher.Find(test_case, end, [](const Waiver& /*any*/) { return 0; }).empty()) continue;
    Evidence evidence;
    ASSIGN_OR_RETURN(const Ruling ruling, judge.Rule(test_case, evidence, waivers));
    trial.needed = std::ranges::count(ruling.waivers_used, 0) > 0;
    trial.tried += ruling.verdict.outcome == Outcome::kHeld ? 1 : 0;
  }
  return trial;
}

absl::StatusOr<std::vector<std::string>> StaleLines(Judge& judge, const Waiver& waiver) {
  ASSIGN_OR_RETURN(std::vector<std::string> problems, judge.CheckPinned(waiver));
  if (waiver.conditions.size() == 1) return problems;
  const bool pinned_fails = problems.empty();
  std::string living;
  for (const Condition& condition : waiver.conditions) {
    Waiver line = waiver;
    line.conditions = {condition};
    if (pinned_fails) {
      ASSIGN_OR_RETURN(const std::vector<std::string> unpinned, judge.CheckPinned(line));
      if (unpinned.empty()) continue;
    }
    ASSIGN_OR_RETURN(const LineTrial trial, TryLine(judge, line));
    if (trial.needed) living += Cat(living.empty() ? "" : " and ", "`when ", condition.text(), "`");
    if (trial.needed || trial.tried < kFewestTried) continue;
    problems.push_back(Cat("the line `when ", condition.text(), "` of waiver ", waiver.name,
                           " is stale: none of ", trial.tried,
                           " cases that it matches needs it. Remove the line, or make it a waiver "
                           "of its own with a seed that shows its fault"));
  }
  if (!pinned_fails && !living.empty()) {
    problems[0] = Cat("the pinned seed of waiver ", waiver.name, " (", Printable(waiver.seed_path),
                      ") no longer shows its fault, but ", living,
                      " is still needed: keep that, and pin a seed that shows it");
  }
  return problems;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> StaleWaivers(Judge& judge) {
  std::vector<std::string> problems;
  for (const Waiver& waiver : judge.waivers()) {
    if (waiver.property != judge.spec().name || waiver.learned) continue;
    ASSIGN_OR_RETURN(const std::vector<std::string> own, StaleLines(judge, waiver));
    problems.insert(problems.end(), own.begin(), own.end());
  }
  return problems;
}

}  // namespace gridcheck
