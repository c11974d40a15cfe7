#include "properties/internal/triage/safe_judge.h"

#include <algorithm>

namespace gridcheck {
namespace {

// An evaluation costs microseconds in process, a millisecond through a pipe, and a new process
// after each crash or hang.
constexpr int kPipeLeaps = 300;
constexpr ShrinkBudget kCrashBudget = {.evaluations = 3000, .leaps = 1000};
constexpr ShrinkBudget kRestartBudget = {.evaluations = 100, .leaps = 0};
constexpr ShrinkBudget kHangBudget = {.evaluations = 400, .leaps = 0};
// In shrinking one hang of an adapter, where each costs a wait and a new process.
constexpr int kMostHangs = 12;
constexpr int kSlowEvaluations = 300;  // For a property that is slow to judge.

// The least count that hangs would do so only on a machine as slow as this one.
bool HasNewLargeCount(const Case& candidate, const Case& original) {
  constexpr Arg kLargeCount = 256;
  return std::ranges::any_of(candidate.steps, [&](const Op& op) {
    const auto same_count = [&](const Op& other) { return other.args[0] == op.args[0]; };
    return op.args[0] > kLargeCount && std::ranges::none_of(original.steps, same_count);
  });
}

ShrinkBudget BudgetFor(const Witness& witness, const SubjectInfo& info) {
  if (witness.IsHang()) return kHangBudget;
  if (info.in_process) return witness.IsBreakdown() ? kCrashBudget : ShrinkBudget();
  const int evaluations = info.costs.shrink_evaluations;
  return {evaluations, evaluations > kPipeLeaps ? kPipeLeaps : 0};
}

}  // namespace

absl::StatusOr<std::unique_ptr<SafeJudge>> SafeJudge::Open(const JudgeOptions& options) {
  ASSIGN_OR_RETURN(const PropertySpec* spec, FindProperty(options.property));
  ASSIGN_OR_RETURN(auto subjects, TestedSubjects::Open(options, /*isolated=*/true));
  ASSIGN_OR_RETURN(auto judge, Judge::Open(std::move(subjects), *spec));
  return std::make_unique<SafeJudge>(std::move(judge));
}

absl::StatusOr<Verdict> SafeJudge::Rule(const Case& test_case) {
  Evidence evidence;
  ASSIGN_OR_RETURN(Ruling ruling, judge_->Rule(test_case, evidence));
  return std::move(ruling.verdict);
}

absl::StatusOr<Verdict> SafeJudge::Once(const Case& test_case, Shift sought) {
  Evidence evidence;
  return judge_->Once(test_case, evidence, sought);
}

// Their verdicts do not matter, only what they leave behind.
absl::Status SafeJudge::PlayEarlier(const std::vector<Case>& earlier) {
  RETURN_IF_ERROR(judge_->subjects().Restart(/*keep=*/!earlier.empty()));
  for (const Case& test_case : earlier) RETURN_IF_ERROR(Once(test_case).status());
  return absl::OkStatus();
}

absl::StatusOr<Verdict> SafeJudge::Confirm(const Case& test_case,
                                           const std::vector<Case>& earlier) {
  RETURN_IF_ERROR(PlayEarlier(earlier));
  return Rule(test_case);
}

absl::StatusOr<std::optional<State>> SafeJudge::EndStateOf(const Case& test_case) {
  return judge_->subjects().EndStateOf(test_case, *judge_->subjects().tested().subject);
}

absl::StatusOr<Verdict> SafeJudge::Replay(const Seed& seed) {
  judge_->AdmitSize(seed.test_case.config.size);
  if (!seed.earlier.empty()) RETURN_IF_ERROR(PlayEarlier(seed.earlier));
  ASSIGN_OR_RETURN(Verdict verdict, Rule(seed.test_case));
  if (verdict.outcome != Outcome::kHeld || seed.expectations.empty()) return verdict;
  if (judge_->SkippedExpectations(seed).size() == seed.expectations.size()) {
    return Verdict::Declined(
        "the property held, but none of the seed's `expect` lines could be checked");
  }
  if (!seed.earlier.empty()) RETURN_IF_ERROR(PlayEarlier(seed.earlier));
  return judge_->Meets(seed);
}

absl::StatusOr<Failure> SafeJudge::ShrinkBy(const Failure& failure, JudgeCase judge,
                                            int evaluations, const Enough& enough) {
  const auto short_wait = ShortWaitForHangs(*judge_, failure.witness);
  ShrinkBudget budget = BudgetFor(failure.witness, judge_->info());
  if (evaluations == 0 && judge_->spec().slow) evaluations = kSlowEvaluations;
  if (evaluations > 0) budget = {std::min(evaluations, budget.evaluations), 0};
  const bool hang = failure.witness.IsHang();
  const int most_hangs = judge_->info().in_process ? kHangBudget.evaluations : kMostHangs;
  int hangs = 0;
  const auto rationed = [&](const Case& candidate) -> absl::StatusOr<Verdict> {
    if (judge_->subjects().out_of_time() || (hang && hangs == most_hangs) ||
        ((hang || hangs > 0) && HasNewLargeCount(candidate, failure.test_case))) {
      return Verdict();
    }
    absl::StatusOr<Verdict> verdict = judge(candidate);
    if (verdict.ok() && verdict->violated() && verdict->witness.IsHang()) ++hangs;
    return verdict;
  };
  return ShrinkFailure(failure, judge_->spec().blames_step, rationed, budget, enough);
}

// In another process of an adapter, since one with a just-in-time compiler is slow for long after
// it starts, and the next failure is to be shrunk in this one.
absl::StatusOr<Verdict> SafeJudge::ConfirmAside(const Case& test_case) {
  if (judge_->info().in_process) return Confirm(test_case);
  if (confirmer_ == nullptr) {
    JudgeOptions options = judge_->subjects().options();
    options.property = judge_->spec().name;
    ASSIGN_OR_RETURN(confirmer_, Open(options));
  }
  return confirmer_->Confirm(test_case);
}

absl::StatusOr<Failure> SafeJudge::Shrink(const Failure& failure, const Enough& is_known) {
  const absl::Status unsteady =
      absl::AbortedError("the subject failed, but does not fail on the same case every time");
  ASSIGN_OR_RETURN(Failure shrunk,
                   ShrinkBy(
                       failure, [&](const Case& one) { return Rule(one); }, 0, is_known));
  if (is_known && is_known(shrunk)) return shrunk;
  ASSIGN_OR_RETURN(Verdict verdict, ConfirmAside(shrunk.test_case));
  if (verdict.violated()) return Failure{shrunk.test_case, verdict.witness};
  ASSIGN_OR_RETURN(verdict, Confirm(failure.test_case));
  if (!verdict.violated()) return unsteady;
  // Candidates failed on what earlier ones had left behind, so each gets a new process.
  ASSIGN_OR_RETURN(shrunk, ShrinkFailure(
                               failure, judge_->spec().blames_step,
                               [&](const Case& candidate) { return Confirm(candidate); },
                               judge_->info().in_process ? kCrashBudget : kRestartBudget));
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
  if (!earlier.empty()) RETURN_IF_ERROR(PlayEarlier(earlier));
  Trace trace;
  Evidence evidence = {.trace = &trace};
  // In a gate, a waiver hides nothing.
  const Course course = {.waivers = witness.shift == Shift::kNone ? judge_->waivers()
                                                                  : std::span<const Waiver>()};
  RETURN_IF_ERROR(judge_->Rule(test_case, evidence, course).status());
  // The property knows nothing of `expect` lines.
  if (unmet && !trace.frames.empty()) trace.frames.back().differences = witness.differences;
  return trace;
}

Case AsItWasSent(const Failure& failure) {
  Case sent = {failure.test_case.config};
  for (int step = 0; const Op& op : failure.test_case.steps) {
    if (step++ >= failure.settled || SpecOf(op.kind).Is(kUnsent)) {
      sent.steps.push_back(op);
      continue;
    }
    if (sent.steps.empty() || sent.steps.back().kind != OpKind::kBytes)
      sent.steps.push_back(Op::Of(OpKind::kBytes));
    AppendBytes(op, sent.steps.back().text);
  }
  return sent;
}

}  // namespace gridcheck
