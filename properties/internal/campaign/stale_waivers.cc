#include "properties/internal/campaign/stale_waivers.h"

#include <algorithm>
#include <array>
#include <numeric>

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
constexpr size_t kLongStepBytes = 1024;

struct LineTrial {
  bool needed = false;
  int tried = 0;
};

// `line` is a waiver with one condition. It goes first, so that no other takes its failures.
absl::StatusOr<LineTrial> TryLine(Judge& judge, const CaseSource& source, const Waiver& line) {
  std::vector<Waiver> waivers = {line};
  for (Waiver other : judge.waivers()) {
    // Its twin would keep the step from being sent.
    std::erase_if(other.conditions, [&](const Condition& condition) {
      return other.name == line.name && condition.text() == line.conditions[0].text();
    });
    waivers.push_back(std::move(other));
  }
  Matcher matcher({&line, 1}, judge.policy());
  const auto waiting = Waiting(judge, line.Names(Flaw::kHang) ? Wait::kHangKnown : Wait::kShort);
  LineTrial trial;
  Case test_case;
  std::vector<int> indices(kCasesSearched);
  std::iota(indices.begin(), indices.end(), 0);
  const auto is_long = [](const Op& op) { return op.text.size() > kLongStepBytes; };
  for (size_t at = 0; at < indices.size() && !judge.subjects().out_of_time() && !trial.needed;
       ++at) {
    // Long cases take most of the time, so they come last, and only to save a line.
    const bool deferred = at >= kCasesSearched;
    if (deferred ? trial.tried < kFewestTried : trial.tried >= kMostTried) continue;
    source.Generate(/*seed=*/0, indices[at], test_case);
    if (!deferred && std::ranges::any_of(test_case.steps, is_long)) {
      indices.push_back(static_cast<int>(at));
      continue;
    }
    const int end =
        static_cast<int>(test_case.steps.size()) - (line.oracle == Oracle::kNeverRestored ? 0 : 1);
    if (!matcher.FindFirst(test_case, end, [](const Waiver& /*any*/) { return 0; })) continue;
    Evidence evidence;
    ASSIGN_OR_RETURN(const Ruling ruling,
                     judge.Rule(test_case, evidence, {.waivers = waivers, .unspared = 1}));
    // The step of such a line is never sent, which also averts a breakdown at a later step.
    trial.needed = std::ranges::count(ruling.waivers_used, 0, &Match::waiver) > 0 ||
                   (line.NamesBreakdown() && ruling.verdict.violated() &&
                    ruling.verdict.witness.IsBreakdown());
    trial.tried += ruling.verdict.outcome == Outcome::kHeld ? 1 : 0;
  }
  return trial;
}

absl::StatusOr<std::string> PinnedStaleness(Judge& judge, const Waiver& waiver) {
  const auto waiting = Waiting(judge, waiver.Names(Flaw::kHang) ? Wait::kHangKnown : Wait::kFull);
  // A crash may leave the process damaged, or depend on what its heap has been through.
  const bool afresh = waiver.Names(Flaw::kCrash);
  return StalenessOf(waiver, judge.policy(),
                     [&](const Case& rest, int /*settled*/) -> absl::StatusOr<Verdict> {
                       if (afresh) RETURN_IF_ERROR(judge.subjects().Restart());
                       return judge.Alone(rest);
                     });
}

absl::StatusOr<std::vector<std::string>> StaleLines(Judge& judge, const Waiver& waiver) {
  const std::string pinned =
      Cat("the pinned seed of waiver ", waiver.name,
          waiver.seed_path.empty() ? "" : Cat(" (", Printable(waiver.seed_path), ")"));
  std::vector<std::string> problems;
  ASSIGN_OR_RETURN(const std::string staleness, PinnedStaleness(judge, waiver));
  if (!staleness.empty()) problems.push_back(Cat(pinned, " ", staleness));
  if (waiver.conditions.size() == 1) return problems;
  const bool pinned_fails = problems.empty();
  ASSIGN_OR_RETURN(const CaseSource source,
                   CaseSource::Of(std::array{&judge.spec()}, judge.abilities()));
  std::string living;
  for (const Condition& condition : waiver.conditions) {
    Waiver line = waiver;
    line.conditions = {condition};
    if (pinned_fails) {
      ASSIGN_OR_RETURN(const std::string unpinned, PinnedStaleness(judge, line));
      if (unpinned.empty()) continue;
    }
    ASSIGN_OR_RETURN(const LineTrial trial, TryLine(judge, source, line));
    if (trial.needed) living += Cat(living.empty() ? "" : " and ", "`when ", condition.text(), "`");
    if (trial.needed || trial.tried < kFewestTried) continue;
    problems.push_back(Cat("the line `when ", condition.text(), "` of waiver ", waiver.name,
                           " is stale: none of ", trial.tried,
                           " cases that it matches needs it. Remove the line, or make it a waiver "
                           "of its own with a seed that shows its fault"));
  }
  if (!pinned_fails && !living.empty()) {
    problems[0] = Cat(pinned, " no longer shows its fault, but ", living,
                      " is still needed: keep that, and pin a seed that shows it");
  }
  return problems;
}

}  // namespace

absl::StatusOr<std::string> StalenessOf(const Waiver& waiver, const Policy& policy,
                                        JudgeOnce judge) {
  LeaveOutLoop loop(waiver.pinned, {&waiver, 1}, policy);
  ASSIGN_OR_RETURN(const Verdict verdict,
                   loop.Run({.oracle = waiver.oracle, .judge = judge, .unspared = 1}));
  if (verdict.outcome == Outcome::kDeclined) return Cat("cannot be judged: ", verdict.reason);
  if (!verdict.violated()) {
    return loop.waivers_used().empty() ? "passes; if the fault is mended, remove the waiver" : "";
  }
  const std::vector<Difference>& differences = verdict.witness.differences;
  auto shown = std::ranges::find_if(differences, [&](const Difference& difference) {
    return !Spellings(difference).AreAllowedBy(waiver);
  });
  const bool allowed = shown == differences.end();
  if (allowed) shown = differences.begin();
  return Cat("fails in another way: after step ",
             OriginOf(verdict.witness.step, loop.left_out()) + 1, ", ", shown->Path(), " is ",
             shown->actual, ", expected ", shown->expected,
             allowed ? ", and no `when` line holds there" : ", and `paths` does not allow that");
}

absl::StatusOr<std::vector<std::string>> StaleWaivers(const JudgeSet& judges) {
  std::vector<std::string> problems;
  for (const Waiver& waiver : judges.at(0).judge().waivers()) {
    SafeJudge* const judge = judges.For(waiver.property);
    if (judge == nullptr || !waiver.intended.empty()) continue;
    ASSIGN_OR_RETURN(const std::vector<std::string> own, StaleLines(judge->judge(), waiver));
    problems.insert(problems.end(), own.begin(), own.end());
  }
  return problems;
}

}  // namespace gridcheck
