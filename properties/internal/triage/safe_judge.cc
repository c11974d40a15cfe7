#include "properties/internal/triage/safe_judge.h"

#include <algorithm>

#include "model/base/cat.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/process/wire.h"

namespace gridcheck {
namespace {

// An evaluation costs microseconds in process, a millisecond through a pipe, and a new process
// after each crash or hang.
constexpr ShrinkBudget kPipeBudget = {.evaluations = 4000, .leaps = 300};
constexpr ShrinkBudget kLiveBudget = {.evaluations = 300, .leaps = 0};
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

// Their verdicts do not matter, only what they leave behind.
absl::Status PlayEarlier(Judge& judge, const std::vector<Case>& earlier) {
  if (!earlier.empty()) RETURN_IF_ERROR(judge.Restart());
  for (const Case& test_case : earlier) {
    Evidence evidence;
    RETURN_IF_ERROR(judge.Rule(test_case, evidence, /*waivers=*/{}).status());
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<int>> WaiversOn(Judge& judge, const Case& test_case) {
  Evidence evidence;
  ASSIGN_OR_RETURN(Ruling ruling, judge.Rule(test_case, evidence));
  return std::move(ruling.waivers_used);
}

absl::StatusOr<Verdict> VerdictOn(Judge& judge, const Case& test_case, bool afresh = true) {
  // Where a fresh terminal is cheap, no case fails on what an earlier one left behind.
  RETURN_IF_ERROR(afresh && judge.in_process() ? judge.Restart() : absl::OkStatus());
  Evidence evidence;
  ASSIGN_OR_RETURN(Ruling ruling, judge.Rule(test_case, evidence));
  return std::move(ruling.verdict);
}

absl::StatusOr<Trace> TraceOn(Judge& judge, const Case& test_case) {
  Trace trace;
  Evidence evidence = {.trace = &trace};
  if (const auto ruling = judge.Rule(test_case, evidence); !ruling.ok()) return ruling.status();
  return trace;
}

}  // namespace

Worker::Service JudgeService(JudgeOptions options,
                             std::string (*perform)(Judge& judge, std::string_view request)) {
  return [options = std::move(options), perform,
          judge = std::shared_ptr<Judge>()](std::string_view request) mutable {
    if (judge == nullptr) {
      absl::StatusOr<std::unique_ptr<Judge>> opened = Judge::Open(options);
      if (!opened.ok()) return PackResult<Verdict>(opened.status());
      judge = *std::move(opened);
    }
    return perform(*judge, request);
  };
}

std::string SafeJudge::Perform(Judge& judge, std::string_view request) {
  WireReader reader(request);
  const auto task = reader.Read<Task>();
  const auto earlier = reader.Read<std::vector<Case>>();
  if (absl::Status played = PlayEarlier(judge, earlier); !played.ok())
    return PackResult<Verdict>(played);
  if (task == Task::kRule)
    return PackResult(VerdictOn(judge, reader.Read<Case>(), earlier.empty()));
  if (task == Task::kWaivers) return PackResult(WaiversOn(judge, reader.Read<Case>()));
  if (task == Task::kEnd) return PackResult(EndState(reader.Read<Case>(), judge.subject()));
  if (task == Task::kTrace) return PackResult(TraceOn(judge, reader.Read<Case>()));
  if (task == Task::kOnce) {
    const auto test_case = reader.Read<Case>();
    return PackResult(judge.Once(test_case, reader.Read<int>()));
  }
  if (task == Task::kMeets) {
    Seed seed;
    reader(seed.test_case, seed.expectations);
    return PackResult(judge.Meets(seed));
  }
  auto failure = reader.Read<Failure>();
  return PackResult(ShrinkFailure(
      std::move(failure), judge.spec().blames_step,
      [&](const Case& candidate) { return VerdictOn(judge, candidate); },
      reader.Read<ShrinkBudget>()));
}

absl::StatusOr<std::unique_ptr<SafeJudge>> SafeJudge::Open(const JudgeOptions& options) {
  ASSIGN_OR_RETURN(auto judge, Judge::Open(options));
  return std::unique_ptr<SafeJudge>(new SafeJudge(std::move(judge), options));
}

absl::StatusOr<std::variant<std::string, Death>> SafeJudge::Ask(Task task,
                                                                std::string_view arguments,
                                                                int patience_ms,
                                                                const std::vector<Case>& earlier) {
  const std::string request = Cat(Pack(task, earlier), arguments);
  if (!earlier.empty()) worker_.Stop();
  if (!judge_->in_process()) return Perform(*judge_, request);
  RETURN_IF_ERROR(worker_.Send(request, patience_ms));
  return worker_.Receive();
}

absl::StatusOr<Verdict> SafeJudge::AskVerdict(Task task, std::string_view arguments,
                                              int patience_ms, const std::vector<Case>& earlier) {
  ASSIGN_OR_RETURN(const auto answer, Ask(task, arguments, patience_ms, earlier));
  if (const auto* death = std::get_if<Death>(&answer)) return VerdictOf(death->breakdown);
  return UnpackResult<Verdict>(std::get<std::string>(answer));
}

absl::StatusOr<Verdict> SafeJudge::Rule(const Case& test_case) {
  return AskVerdict(Task::kRule, Pack(test_case), kPatienceMs);
}

absl::StatusOr<Verdict> SafeJudge::Once(const Case& test_case, int settled) {
  return AskVerdict(Task::kOnce, Pack(test_case, settled), kPatienceMs);
}

absl::StatusOr<Verdict> SafeJudge::Confirm(const Case& test_case,
                                           const std::vector<Case>& earlier) {
  worker_.Stop();
  if (earlier.empty()) RETURN_IF_ERROR(judge_->Restart());
  return AskVerdict(Task::kRule, Pack(test_case), kPatienceMs, earlier);
}

absl::StatusOr<std::optional<State>> SafeJudge::EndStateOf(const Case& test_case) {
  ASSIGN_OR_RETURN(const auto answer, Ask(Task::kEnd, Pack(test_case), kPatienceMs));
  const auto* reply = std::get_if<std::string>(&answer);
  if (reply == nullptr) return std::nullopt;
  absl::StatusOr<State> state = UnpackResult<State>(*reply);
  if (absl::IsAborted(state.status())) return std::nullopt;
  RETURN_IF_ERROR(state.status());
  return *std::move(state);
}

absl::StatusOr<std::vector<int>> SafeJudge::WaiversUsedBy(const Case& test_case) {
  ASSIGN_OR_RETURN(const auto answer, Ask(Task::kWaivers, Pack(test_case), kPatienceMs));
  const auto* reply = std::get_if<std::string>(&answer);
  return reply != nullptr ? UnpackResult<std::vector<int>>(*reply) : std::vector<int>();
}

absl::StatusOr<Verdict> SafeJudge::Replay(const Seed& seed) {
  judge_->AdmitSize(seed.test_case.config.size);
  ASSIGN_OR_RETURN(Verdict verdict,
                   AskVerdict(Task::kRule, Pack(seed.test_case), kPatienceMs, seed.earlier));
  if (verdict.outcome != Outcome::kHeld || seed.expectations.empty()) return verdict;
  if (judge_->SkippedExpectations(seed).size() == seed.expectations.size()) {
    return Verdict::Declined(
        "the property held, but none of the seed's `expect` lines could be checked");
  }
  return AskVerdict(Task::kMeets, Pack(seed.test_case, seed.expectations), kPatienceMs,
                    seed.earlier);
}

absl::StatusOr<Failure> SafeJudge::ShrinkUnconfirmed(const Failure& failure) {
  const auto short_wait = ShortWaitForHangs(*judge_, failure.witness);
  if (!failure.witness.IsBreakdown()) {
    const ShrinkBudget budget = judge_->in_process()  ? ShrinkBudget()
                                : judge_->info().live ? kLiveBudget
                                                      : kPipeBudget;
    ASSIGN_OR_RETURN(const auto answer, Ask(Task::kShrink, Pack(failure, budget), kPatienceMs));
    if (const auto* reply = std::get_if<std::string>(&answer)) {
      return UnpackResult<Failure>(*reply);
    }
  }
  // The subject breaks down on this case or on ones near it, so each is sent on its own.
  const bool hang = failure.witness.IsHang();
  int hangs_left = judge_->in_process() ? kHangBudget.evaluations : kMostHangs;
  const auto judge_alone = [&](const Case& candidate) -> absl::StatusOr<Verdict> {
    if (hang && (hangs_left == 0 || HasNewLargeCount(candidate, failure.test_case))) {
      return Verdict();
    }
    absl::StatusOr<Verdict> verdict = AskVerdict(Task::kRule, Pack(candidate), kShortPatienceMs);
    if (verdict.ok() && verdict->violated() && verdict->witness.IsHang()) --hangs_left;
    return verdict;
  };
  return ShrinkFailure(failure, judge_->spec().blames_step, judge_alone,
                       hang                  ? kHangBudget
                       : judge_->info().live ? kLiveBudget
                                             : kCrashBudget);
}

// In another process of an adapter, since one with a just-in-time compiler is slow for long after
// it starts, and the next failure is to be shrunk in this one.
absl::StatusOr<Verdict> SafeJudge::ConfirmAside(const Case& test_case) {
  if (judge_->in_process()) return Confirm(test_case);
  if (confirmer_ == nullptr) {
    ASSIGN_OR_RETURN(confirmer_, Open(options_));
  }
  return confirmer_->Confirm(test_case);
}

absl::StatusOr<Failure> SafeJudge::Shrink(const Failure& failure,
                                          const std::function<bool(const Failure&)>& is_known) {
  const absl::Status unsteady =
      absl::AbortedError("the subject failed, but does not fail on the same case every time");
  ASSIGN_OR_RETURN(Failure shrunk, ShrinkUnconfirmed(failure));
  if (is_known && is_known(shrunk)) return shrunk;
  ASSIGN_OR_RETURN(Verdict verdict, ConfirmAside(shrunk.test_case));
  if (verdict.violated()) return Failure{shrunk.test_case, verdict.witness};
  ASSIGN_OR_RETURN(verdict, Confirm(failure.test_case));
  if (!verdict.violated()) return unsteady;
  // Candidates failed on what earlier ones had left behind, so each gets a new process.
  ASSIGN_OR_RETURN(shrunk, ShrinkFailure(
                               failure, judge_->spec().blames_step,
                               [&](const Case& candidate) { return Confirm(candidate); },
                               judge_->in_process() ? kCrashBudget : kRestartBudget));
  ASSIGN_OR_RETURN(verdict, Confirm(shrunk.test_case));
  if (verdict.violated()) return shrunk;
  return unsteady;
}

absl::StatusOr<Trace> SafeJudge::TraceOf(Case test_case, const Verdict& verdict,
                                         const std::vector<Case>& earlier) {
  const Witness& witness = verdict.witness;
  const bool unmet = verdict.violated() && witness.differences[0].flaw == Flaw::kExpectation;
  if (unmet || (verdict.violated() && witness.IsBreakdown())) {
    test_case.steps.resize(std::clamp<int>(witness.step + (unmet ? 1 : 0), 0,
                                           static_cast<int>(test_case.steps.size())));
  }
  ASSIGN_OR_RETURN(const auto answer, Ask(Task::kTrace, Pack(test_case), kPatienceMs, earlier));
  const auto* reply = std::get_if<std::string>(&answer);
  if (reply == nullptr) return Trace();
  ASSIGN_OR_RETURN(Trace trace, UnpackResult<Trace>(*reply));
  // The property knows nothing of `expect` lines.
  if (unmet && !trace.frames.empty()) trace.frames.back().differences = witness.differences;
  return trace;
}

}  // namespace gridcheck
