#include "tools/internal/recording_check/recording_check.h"

#include <algorithm>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "reports/internal/phrases.h"
#include "reports/internal/verdict_rule.h"
#include "shrinkers/internal/long_case.h"
#include "tools/internal/version.h"

namespace gridcheck {
namespace {

// The cells that one property may read in all: some seconds' work in this process and through a
// pipe, and some hundred megabytes for the properties that keep each state.
constexpr size_t kCellsInProcess = 2'000'000'000;
constexpr size_t kCellsThroughPipe = 40'000'000;
constexpr size_t kCellsKept = 8'000'000;
constexpr size_t kMostSnapshots = 128;

// The most cells that one state of the recording can have, roughly.
size_t CellsInState(const Case& recording) {
  Size size = recording.config.size;
  size_t lines = 0;
  for (const Op& event : recording.steps) {
    if (event.kind == OpKind::kResize) {
      size = {std::max<int>(size.cols, event.args[0]), std::max<int>(size.rows, event.args[1])};
    }
    lines += std::ranges::count(event.text, '\n') + event.text.size() / size.cols;
  }
  return size.cols * (2 * size.rows + std::min<size_t>(lines, recording.config.history_limit));
}

struct CheckPlan {
  Case test_case;
  size_t bundle = SIZE_MAX;
};

size_t BundleFor(const Case& test_case, size_t reads) {
  return test_case.steps.size() / std::max<size_t>(reads, 1) + 1;
}

size_t CountSteps(const Case& test_case, OpKind kind) {
  return std::ranges::count(test_case.steps, kind, &Op::kind);
}

CheckPlan PlanCheck(const Judge& judge, const Case& recording, bool every_op,
                    RecordingCheck& check) {
  const size_t cells = CellsInState(recording);
  const PropertySpec& spec = judge.spec();
  if (spec.oracle == Oracle::kModel) {
    KnownPart known = KnownOps(recording, judge.abilities());
    const size_t budget = judge.in_process() ? kCellsInProcess : kCellsThroughPipe;
    const size_t bundle = every_op ? 1 : BundleFor(known.test_case, budget / cells);
    check.unknown = std::move(known.unknown);
    check.unsupported = std::move(known.unsupported);
    check.extent = Cat(CountOf(known.test_case.steps.size(), "op"), ", compared after every ",
                       bundle == 1 ? "one" : Cat(bundle, " (see --every-op)"));
    return {std::move(known.test_case), bundle};
  }
  if (spec.oracle == Oracle::kOneWrite) {
    Case exact = ExactSteps(recording, judge.abilities(), /*cuts=*/true);
    check.extent = Cat("whole, byte by byte, and as recorded in ",
                       CountOf(CountSteps(recording, OpKind::kBytes), "write"));
    return {std::move(exact)};
  }
  const bool reveal = spec.recipe.hiding == Hiding::kAtAnyByte;
  const size_t reads = std::max<size_t>(kCellsKept / cells, 4);
  Case hidden = WithSnapshots(ExactSteps(recording, judge.abilities(), /*cuts=*/false),
                              std::min(kMostSnapshots, reads / 4), reveal);
  check.extent = Cat("restored at ", CountOf(CountSteps(hidden, OpKind::kSnapshot), "point"));
  const size_t bundle = reveal ? BundleFor(hidden, reads / 2) : SIZE_MAX;
  return {std::move(hidden), bundle};
}

// `as_judged` is `failing` in the bundles that it was seen to fail in.
absl::StatusOr<Failure> Reduce(SafeJudge& judge, Case failing, Failure as_judged) {
  const bool blames_step = judge.judge().spec().blames_step;
  absl::Status health;
  const Case reduced = ReduceLongCase(std::move(failing), [&](const Case& candidate) {
    Case bundled = Bundle(candidate, candidate.steps.size() - 1, 1).test_case;
    absl::StatusOr<Verdict> verdict = health.ok() ? judge.Rule(bundled) : health;
    health = verdict.status();
    return verdict.ok() &&
           AdoptIfAlike(as_judged, std::move(bundled), *std::move(verdict), blames_step);
  });
  if (!health.ok()) return health;
  // A subject that minds where writes end may fail only on the bundles.
  constexpr size_t kLongestUnbundled = 500;
  if (reduced.steps.size() > kLongestUnbundled) return as_judged;
  ASSIGN_OR_RETURN(const Verdict verdict, judge.Confirm(reduced));
  return verdict.violated() ? Failure{reduced, verdict.witness} : as_judged;
}

struct LongVerdict {
  Verdict verdict;  // If violated, its witness is of `shrunk`.
  Case shrunk;
  size_t steps_judged = 0;
};

// Compares after every `bundle` steps. A failure is traced to its step and then shrunk.
absl::StatusOr<LongVerdict> JudgeLongCase(SafeJudge& judge, Case test_case, size_t bundle) {
  std::optional<Failure> failure;
  // Each round looks more closely at the bundle that failed in the round before.
  for (size_t from = 0;;) {
    Bundled bundled = Bundle(test_case, from, bundle);
    ASSIGN_OR_RETURN(Verdict verdict, judge.Confirm(bundled.test_case));
    if (!verdict.violated()) {
      if (failure) break;
      const bool held = verdict.outcome == Outcome::kHeld;
      return LongVerdict{std::move(verdict), {}, held ? test_case.steps.size() : 0};
    }
    const int step = std::max(0, verdict.witness.step);
    test_case.steps.resize(bundled.ends[step]);
    failure = {std::move(bundled.test_case), std::move(verdict.witness)};
    if (bundle == 1) break;
    from = step == 0 ? 0 : bundled.ends[step - 1];
    constexpr size_t kFinerBy = 32;
    bundle = std::max<size_t>(1, std::min(bundle, test_case.steps.size()) / kFinerBy);
    if (!judge.judge().spec().blames_step) break;
  }
  const size_t steps_judged = test_case.steps.size();
  absl::StatusOr<Failure> shrunk = Reduce(judge, std::move(test_case), *std::move(failure));
  if (shrunk.ok()) shrunk = judge.Shrink(*shrunk);
  if (!shrunk.ok()) return shrunk.status();
  return LongVerdict{{Outcome::kViolated, shrunk->witness}, shrunk->test_case, steps_judged};
}

}  // namespace

absl::StatusOr<RecordingCheck> CheckRecording(SafeJudge& judge, Case recording, bool every_op) {
  const Judge& facts = judge.judge();
  const std::vector<std::string_view> scope = NamesOf(facts.scope());
  RecordingCheck check = {{.property = std::string(facts.spec().name),
                           .subject = {facts.info().name, facts.info().version},
                           .against = facts.against_name(),
                           .generator = std::string(kRecordingSource),

                           .commit = BuildCommit(),
                           .unicode = std::string(UnicodeVersion()),
                           .scope = {scope.begin(), scope.end()}}};
  RunRecord& run = check.run;
  // A subject that keeps history in its own way is comparable only while none overflows.
  if (!facts.abilities().history_limit) recording.config.history_limit = kDefaultHistory;
  CheckPlan plan = PlanCheck(facts, recording, every_op, check);
  run.ops = plan.test_case.steps.size();

  absl::StatusOr<LongVerdict> result =
      run.ops == 0 ? LongVerdict{Verdict::Declined("the recording has no op that the model knows")}
                   : JudgeLongCase(judge, std::move(plan.test_case), plan.bundle);
  if (!result.ok()) return result.status();
  const Verdict& verdict = result->verdict;
  run.ops_judged = result->steps_judged;
  ConcludeCase(verdict, run);
  if (verdict.outcome == Outcome::kDeclined) check.extent = verdict.reason;
  if (!verdict.violated()) return check;

  ASSIGN_OR_RETURN(Trace trace, judge.TraceOf(result->shrunk, verdict));
  const std::string signature =
      FailureKey(result->shrunk, verdict.witness, facts.spec().blames_step).Name();
  run.findings[0] = {
      .seed = {.property = run.property, .test_case = result->shrunk, .finding = signature},
      .witness = verdict.witness,
      .original_steps = static_cast<int>(run.ops),
      .trace = std::move(trace)};
  return check;
}

}  // namespace gridcheck
