#include "tools/internal/recording_check/recording_check.h"

#include <algorithm>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "properties/internal/process/long_work.h"
#include "properties/internal/triage/diagnosis.h"
#include "reports/internal/phrases.h"
#include "reports/internal/verdict_rule.h"
#include "tools/internal/recording_check/long_case.h"
#include "tools/internal/version.h"

namespace gridcheck {
namespace {

// The cells that a property which holds a subject against itself may read: some seconds' work.
constexpr size_t kCellsOfTwins = 8'000'000;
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
  Packed steps;
  size_t bundle = SIZE_MAX;
};

size_t CountSteps(const Case& test_case, OpKind kind) {
  return std::ranges::count(test_case.steps, kind, &Op::kind);
}

CheckPlan PlanCheck(const Judge& judge, const Case& recording, RecordingCheck& check) {
  const PropertySpec& spec = judge.spec();
  const size_t pack_size = PackSizeFor(recording);
  if (spec.oracle == Oracle::kModel) {
    KnownPart known = KnownOps(recording, judge.abilities(), pack_size);
    check.unknown = std::move(known.unknown);
    check.unsupported = std::move(known.unsupported);
    check.extent = Cat(CountOf(known.ops, "op"), ", compared after every one");
    return {{std::move(known.test_case), known.size, known.ops}, kEveryOp};
  }
  const bool cuts = spec.oracle == Oracle::kOneWrite;
  Packed exact = ExactSteps(recording, judge.abilities(), cuts, pack_size);
  if (cuts) {
    check.extent = Cat("whole, byte by byte, and as recorded in ",
                       CountOf(CountSteps(recording, OpKind::kBytes), "write"));
    return {std::move(exact)};
  }
  const bool reveal = spec.recipe.hiding == Hiding::kAtAnyByte;
  const size_t reads = std::max<size_t>(kCellsOfTwins / CellsInState(recording), 4);
  Case& hidden = exact.test_case;
  const size_t steps_before = hidden.steps.size();
  hidden = WithSnapshots(hidden, std::min(kMostSnapshots, reads / 4), reveal);
  exact.ops += hidden.steps.size() - steps_before;
  check.extent = Cat("restored at ", CountOf(CountSteps(hidden, OpKind::kSnapshot), "point"));
  const size_t bundle = reveal ? hidden.steps.size() / (reads / 2) + 1 : SIZE_MAX;
  return {std::move(exact), bundle};
}

}  // namespace

absl::StatusOr<RecordingCheck> CheckRecording(SafeJudge& judge, Case recording) {
  const LongWork long_work(std::string(judge.judge().spec().name));
  const Judge& facts = judge.judge();
  const std::vector<std::string_view> scope = NamesOf(facts.scope());
  RecordingCheck check = {
      {.property = std::string(facts.spec().name),
       .subject = {facts.info().name, facts.info().version},
       .against = facts.gate() != nullptr ? facts.subjects().other()->info().name : "model",
       .generator = std::string(kRecordingSource),
       .commit = BuildCommit(),
       .unicode = std::string(UnicodeVersion()),
       .scope = {scope.begin(), scope.end()}}};
  RunRecord& run = check.run;
  // A subject that keeps history in its own way is comparable only while none overflows.
  if (!facts.abilities().history_limit) recording.config.history_limit = kDefaultHistory;
  CheckPlan plan = PlanCheck(facts, recording, check);
  run.ops = plan.steps.ops;

  absl::StatusOr<LongVerdict> result =
      run.ops == 0 ? LongVerdict{Verdict::Declined("the recording has no op that the model knows")}
                   : JudgeLongCase(judge, std::move(plan.steps), plan.bundle);
  if (!result.ok()) return result.status();
  const Verdict& verdict = result->verdict;
  run.ops_judged = result->ops_judged;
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
  ASSIGN_OR_RETURN(const auto cause, FindCause(judge, EndingAt(result->shrunk, verdict.witness)));
  Diagnose(run.findings[0], facts, cause);
  return check;
}

}  // namespace gridcheck
