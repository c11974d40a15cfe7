#include "properties/internal/campaign/safe_judge.h"

#include <algorithm>

#include "properties/internal/campaign/wire.h"

namespace gridcheck {
namespace {

// An evaluation costs microseconds in process, a millisecond through a pipe, and a new process
// after each crash or hang.
constexpr ShrinkBudget kPipeBudget = {.evaluations = 4000, .leaps = 300};
constexpr ShrinkBudget kCrashBudget = {.evaluations = 3000, .leaps = 1000};
constexpr ShrinkBudget kRestartBudget = {.evaluations = 100, .leaps = 0};
constexpr ShrinkBudget kHangBudget = {.evaluations = 400, .leaps = 0};
// In shrinking one hang of an adapter, where each costs the full wait and a new process.
constexpr int kMostHangs = 24;

// The least count that hangs would do so only on a machine as slow as this one.
bool HasNewLargeCount(const Case& candidate, const Case& original) {
  constexpr Arg kLargeCount = 256;
  return std::ranges::any_of(candidate.steps, [&](const Op& op) {
    const auto same_count = [&](const Op& other) { return other.args[0] == op.args[0]; };
    return op.args[0] > kLargeCount && std::ranges::none_of(original.steps, same_count);
  });
}

}  // namespace

Haste::Haste(Judge& judge, const Witness& shrinking) : judge_(judge) {
  judge.SetHasty(!IsHang(shrinking));
}

absl::StatusOr<std::unique_ptr<SafeJudge>> SafeJudge::Open(const JudgeOptions& options) {
  absl::StatusOr<std::unique_ptr<Judge>> judge = Judge::Open(options);
  if (!judge.ok()) return judge.status();
  return std::unique_ptr<SafeJudge>(new SafeJudge(*std::move(judge), options));
}

absl::StatusOr<std::variant<std::string, Death>> SafeJudge::Ask(Task task,
                                                                std::string_view arguments,
                                                                int patience_ms) {
  if (!judge_->in_process()) return Perform(*judge_, task, arguments);
  if (absl::Status status = worker_.Send(task, arguments, patience_ms); !status.ok()) return status;
  return worker_.Receive();
}

absl::StatusOr<Verdict> SafeJudge::AskVerdict(Task task, std::string_view arguments,
                                              int patience_ms) {
  const auto answer = Ask(task, arguments, patience_ms);
  if (!answer.ok()) return answer.status();
  if (const auto* death = std::get_if<Death>(&*answer)) return VerdictOf(death->breakdown);
  return UnpackResult<Verdict>(std::get<std::string>(*answer));
}

absl::StatusOr<Verdict> SafeJudge::Rule(const Case& test_case) {
  return AskVerdict(Task::kRule, Pack(test_case), kPatienceMs);
}

absl::StatusOr<Verdict> SafeJudge::Confirm(const Case& test_case) {
  worker_.Stop();
  if (absl::Status status = judge_->Restart(); !status.ok()) return status;
  return Rule(test_case);
}

absl::StatusOr<Verdict> SafeJudge::Replay(const Seed& seed) {
  absl::StatusOr<Verdict> verdict = Rule(seed.test_case);
  if (!verdict.ok() || verdict->outcome != Outcome::kHeld || seed.expectations.empty()) {
    return verdict;
  }
  return AskVerdict(Task::kMeets, Pack(seed.test_case, seed.expectations), kPatienceMs);
}

absl::StatusOr<Failure> SafeJudge::ShrinkUnconfirmed(const Failure& failure) {
  const Haste haste(*judge_, failure.witness);
  if (!IsBreakdown(failure.witness)) {
    const ShrinkBudget budget = judge_->in_process() ? ShrinkBudget() : kPipeBudget;
    const auto answer = Ask(Task::kShrink, Pack(failure, budget), kPatienceMs);
    if (!answer.ok()) return answer.status();
    if (const auto* reply = std::get_if<std::string>(&*answer)) {
      return UnpackResult<Failure>(*reply);
    }
  }
  // The subject breaks down on this case or on ones near it, so each is sent on its own.
  const bool hang = IsHang(failure.witness);
  int hangs_left = judge_->in_process() ? kHangBudget.evaluations : kMostHangs;
  const auto judge_alone = [&](const Case& candidate) -> absl::StatusOr<Verdict> {
    if (hang && (hangs_left == 0 || HasNewLargeCount(candidate, failure.test_case))) {
      return Verdict();
    }
    absl::StatusOr<Verdict> verdict = AskVerdict(Task::kRule, Pack(candidate), kShortPatienceMs);
    if (verdict.ok() && verdict->violated() && IsHang(verdict->witness)) --hangs_left;
    return verdict;
  };
  return ShrinkFailure(failure, judge_->spec().blames_step, judge_alone,
                       hang ? kHangBudget : kCrashBudget);
}

absl::StatusOr<Failure> SafeJudge::Shrink(const Failure& failure) {
  absl::StatusOr<Failure> shrunk = ShrinkUnconfirmed(failure);
  if (!shrunk.ok()) return shrunk;
  absl::StatusOr<Verdict> verdict = Confirm(shrunk->test_case);
  if (!verdict.ok()) return verdict.status();
  if (verdict->violated()) return Failure{shrunk->test_case, verdict->witness};
  // Candidates failed on what earlier ones had left behind, so each gets a new process.
  return ShrinkFailure(
      failure, judge_->spec().blames_step,
      [&](const Case& candidate) { return Confirm(candidate); },
      judge_->in_process() ? kCrashBudget : kRestartBudget);
}

absl::StatusOr<Trace> SafeJudge::TraceOf(Case test_case, const Verdict& verdict) {
  if (verdict.violated() && IsBreakdown(verdict.witness)) {
    test_case.steps.resize(std::max(0, verdict.witness.step));
  }
  const auto answer = Ask(Task::kTrace, Pack(test_case), kPatienceMs);
  if (!answer.ok()) return answer.status();
  const auto* reply = std::get_if<std::string>(&*answer);
  return reply != nullptr ? UnpackResult<Trace>(*reply) : Trace();
}

}  // namespace gridcheck
