#include "properties/internal/checks/lockstep.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "properties/internal/checks/bisect.h"
#include "properties/internal/checks/drift.h"
#include "properties/internal/checks/frames.h"
#include "properties/internal/process/long_work.h"
#include "properties/internal/process/progress.h"

namespace gridcheck {
namespace {

// In a case of more steps, comparing all of the history after each would cost its square.
constexpr int kLongCaseSteps = 512;

constexpr int kFewestStepsJoined = 4;

// One step of this many bytes can make as much history as a long case.
constexpr size_t kBulkBytes = 4096;

bool IsLong(const Case& test_case) {
  return test_case.steps.size() > kLongCaseSteps ||
         std::ranges::any_of(test_case.steps,
                             [](const Op& op) { return op.text.size() >= kBulkBytes; });
}

// Our own core is compared in place, so there it pays to compare only a part of such a case. On
// smaller grids that would miss the faults that the next few ops wipe out.
bool IsLarge(const Case& test_case) {
  constexpr int kMostSmallCells = 400;
  const Size size = test_case.config.size;
  return size.cols * size.rows > kMostSmallCells && test_case.steps.size() > kRecentRows;
}

// Whether the rules let the op that led to `after` change a row other than the cursor's. A line
// feed or a wrap that scrolls leaves the cursor on the bottom margin.
bool ReachesOtherRows(const Op& op, int row_before, const State& after) {
  using enum OpKind;
  const OpSpec& spec = SpecOf(op.kind);
  if (spec.Is(kQuery) || spec.Is(kBesideGrid)) return false;
  if (spec.Is(kScrolls) || spec.Is(kExtended) || spec.Is(kNotAControl)) return true;
  const bool may_scroll = after.cursor.at.row == after.margins.bottom;
  if (op.kind == kPrint || op.kind == kRep) return may_scroll || after.cursor.at.row != row_before;
  return (may_scroll && spec.Is(kMoves)) ||
         OpSet{kEd, kDecaln, kRis, kAlt1047, kAlt1049}.Has(op.kind);
}

// Says when enough has been written to pay for another look at all that is off the screen.
class HistoryRation {
 public:
  explicit HistoryRation(size_t limit) : limit_(limit) {}

  bool AllowsAfter(const Op& op) {
    const size_t work = 1 + op.text.size() / kRecentRows;
    total_ += work;
    since_ += work;
    const size_t due = std::max(std::min(total_, limit_) / kRecentRows, kRecentRows);
    if (op.kind != OpKind::kResize && since_ < due) return false;
    since_ = 0;
    return true;
  }

 private:
  size_t limit_;
  size_t total_ = 0;
  size_t since_ = 0;
};

// Of `seen`, only the place of the cursor has been read.
std::vector<Difference> CursorDiff(const State& expected, const State& seen) {
  State moved = expected;
  moved.cursor.at = seen.cursor.at;
  return Diff(expected, moved, {Field::kCursor}, SIZE_MAX);
}

// The latest step before `step` after which the same screen shows as after it; -1 if there is none.
int LastShown(const Case& test_case, int step, const Policy& policy) {
  Reference model;
  model.Reset({.size = test_case.config.size, .history_limit = 0}, policy);
  std::array<int, 2> latest = {-1, -1};
  int last = -1;
  for (int i = 0; i <= step; ++i) {
    model.Apply(test_case.steps[i]);
    last = std::exchange(latest[model.state().modes.alternate_screen ? 1 : 0], i);
  }
  return last;
}

}  // namespace

absl::StatusOr<Verdict> Lockstep::Judge(const Case& test_case, Evidence& evidence) {
  const int steps = static_cast<int>(test_case.steps.size());
  const Stretch all = {evidence.trace != nullptr || steps == 0 ? -1 : evidence.settled, steps};
  BeginTrace(evidence.trace, scope_, "model", pairing_.subject->info().name);
  Subject& subject = *pairing_.subject;
  const bool costly = IsLong(test_case) || (subject.extras() != nullptr && IsLarge(test_case)) ||
                      (subject.info().costs.whole_reads_replay && steps > 0);
  absl::StatusOr<Verdict> verdict =
      costly ? JudgeLong(test_case, evidence) : JudgeStretch(test_case, all, evidence);
  if (verdict.ok()) evidence.ops_judged = StepsJudged(*verdict, test_case);
  return verdict;
}

void Lockstep::WriteScript(const Case& test_case, Stretch stretch) {
  script_.Begin(test_case.config);
  whole_.clear();
  const auto read = [&](int step, bool whole) {
    script_.Read(step, !whole);
    whole_.push_back(whole);
  };
  if (stretch.first < 0) read(-1, true);
  HistoryRation ration(test_case.config.history_limit);
  for (int step = 0; step < stretch.end; ++step) {
    const Op& op = test_case.steps[step];
    if (stretch.joined && step <= stretch.first) {
      script_.Extend(op, step);
    } else {
      script_.Add(op, step);
    }
    const bool whole =
        !stretch.sparing || step == stretch.end - 1 ||
        (!pairing_.subject->info().costs.whole_reads_replay && ration.AllowsAfter(op));
    if (step >= stretch.first) read(step, whole);
  }
}

// Settled steps go in one write, and one read shows whether the subject minded that.
absl::StatusOr<Verdict> Lockstep::JudgeStretch(const Case& test_case, Stretch stretch,
                                               Evidence& evidence) {
  if (stretch.first >= kFewestStepsJoined) {
    Stretch joined = stretch;
    joined.first -= 1;
    joined.joined = true;
    ASSIGN_OR_RETURN(Verdict verdict, BesideModel(test_case, joined, evidence));
    // What only a recent read has seen is traced back step by step, so it must be seen that way.
    const bool stands =
        verdict.witness.step >= stretch.first && !verdict.witness.differences.empty();
    if (!verdict.violated() || stands) return verdict;
  }
  return BesideModel(test_case, stretch, evidence);
}

// Bisects between the last step at which all agreed and that of `verdict`.
absl::StatusOr<Verdict> Lockstep::TraceBack(const Case& test_case, Verdict verdict,
                                            Evidence& evidence) {
  const int sound = last_whole_;
  const auto fails_at = [&](int step) -> absl::StatusOr<bool> {
    ASSIGN_OR_RETURN(Verdict earlier, BesideModel(test_case, {step, step + 1}, evidence));
    if (!earlier.violated()) return false;
    verdict = std::move(earlier);
    return true;
  };
  for (bool again = true; again;) {
    RETURN_IF_ERROR(FirstFailing(sound, verdict.witness.step, fails_at).status());
    if (scope_.Has(Field::kHiddenScreen)) break;
    // A change of screen may only have brought back a difference that was out of sight.
    const int shown = LastShown(test_case, verdict.witness.step, pairing_.policy);
    if (shown <= sound || shown == verdict.witness.step - 1) break;
    ASSIGN_OR_RETURN(again, fails_at(shown));
  }
  return verdict;
}

// A first pass compares what a recent read shows after every step. If that fails, the step at fault
// lies after the last one at which all of the state agreed.
absl::StatusOr<Verdict> Lockstep::JudgeLong(const Case& test_case, Evidence& evidence) {
  Trace* const trace = std::exchange(evidence.trace, nullptr);
  const absl::Cleanup restore = [&] { evidence.trace = trace; };
  int end = static_cast<int>(test_case.steps.size());
  ASSIGN_OR_RETURN(
      Verdict verdict,
      JudgeStretch(test_case, {evidence.settled, end, /*sparing=*/!pairing_.counts}, evidence));
  if (verdict.violated()) {
    ASSIGN_OR_RETURN(verdict, TraceBack(test_case, std::move(verdict), evidence));
    end = verdict.witness.step + 1;
  }
  if (verdict.violated() && verdict.witness.differences.empty()) {
    // Of a read that left out old history, only the failure is known.
    ASSIGN_OR_RETURN(verdict, BesideModel(test_case, {end - 1, end}, evidence));
    if (!verdict.violated() && !glimpsed_.empty()) {
      verdict = Verdict::Declined(Cat(
          "after step ", end, ", its cursor differed from the model, but not when asked again"));
      verdict.witness = {end - 1, glimpsed_};
      return verdict;
    }
    if (!verdict.violated()) {
      return absl::FailedPreconditionError(Cat(
          "after step ", end, ", the subject differed from the model, but not when asked again"));
    }
  }
  if (trace == nullptr) return verdict;
  evidence.trace = trace;
  RETURN_IF_ERROR(
      BesideModel(test_case, {std::max(end - FramesKept(test_case.config), -1), end}, evidence)
          .status());
  return verdict;
}

// Puts the model where it is after the first `settled` steps.
void Lockstep::Rewind(const Case& test_case, int settled) {
  if (settled == 0) return reference_.Reset(test_case.config, pairing_.policy);
  std::vector<Op>& played = bookmarked_.steps;
  if (played.empty() || std::ssize(played) > settled || bookmarked_.config != test_case.config ||
      !std::equal(played.begin(), played.end(), test_case.steps.begin())) {
    bookmarked_ = {test_case.config};
    bookmark_.Reset(test_case.config, pairing_.policy);
  }
  while (std::ssize(played) < settled)
    bookmark_.Apply(played.emplace_back(test_case.steps[played.size()]));
  reference_ = bookmark_;
}

absl::StatusOr<Verdict> Lockstep::BesideModel(const Case& test_case, Stretch stretch,
                                              Evidence& evidence) {
  WriteScript(test_case, stretch);
  int applied = std::clamp(stretch.first, 0, evidence.settled);
  Rewind(test_case, applied);
  last_whole_ = stretch.first - 1;
  size_t reads = 0;
  std::vector<Drift> drifts;
  if (!pairing_.subject->info().abilities.reflow) drifts = Drift::After(test_case, pairing_.policy);
  absl::StatusOr<Verdict> verdict =
      Play(*pairing_.subject, script_, [&](int step, Reading& reading) -> std::optional<Witness> {
        const State& expected = reference_.state();
        const auto rows_moved = [&] {
          return std::tuple(reference_.rows_scrolled_off(), expected.size,
                            expected.modes.alternate_screen);
        };
        const auto before = rows_moved();
        const int cursor_row = expected.cursor.at.row;
        const bool one_step = applied == step;
        for (; applied <= step; ++applied) {
          if (evidence.unreached != nullptr) {
            evidence.unreached->ApplyAndStrike(test_case.steps, applied, reference_);
          } else {
            reference_.Apply(test_case.steps[applied]);
          }
          ReportStep(step);  // The model's time is no hang of the subject.
        }
        const bool whole = whole_[reads++];
        if (step >= 0 && !drifts.empty() && drifts[step].any()) {
          return drifts[step].Compare(step, expected, reading.state(), scope_, whole,
                                      evidence.trace);
        }
        if (whole) return CompareWhole(step, reading, evidence.trace);
        // Rows get off the screen only by those moves, and were compared while they were on it.
        const bool still = one_step && rows_moved() == before;
        const Scope scope = still ? scope_.Without({Field::kHiddenScreen}) : scope_;
        const bool near = still && !ReachesOtherRows(test_case.steps[step], cursor_row, expected);
        if (near ? reading.MatchesNearCursor(expected, scope)
                 : reading.Matches(expected, scope, still ? 1 : kRecentRows)) {
          return std::nullopt;
        }
        glimpsed_.clear();
        if (!reading.scope().Has(Field::kText)) glimpsed_ = CursorDiff(expected, reading.state());
        return Witness{step};
      });
  // The play ends at the first difference, so no subject is blamed beside an unsound model.
  if (const auto broken = Verify(reference_.state(), Scope::All())) {
    return absl::InternalError(
        Cat("the model broke ", broken->Path(), " by step ", applied, ": ", broken->actual));
  }
  evidence.situations = reference_.situations();
  return verdict;
}

std::optional<Witness> Lockstep::CompareWhole(int step, Reading& reading, Trace* trace) {
  const State& expected = reference_.state();
  std::optional<Witness> witness = Compare(step, expected, reading, scope_, trace);
  if (witness && pairing_.counts) {
    witness->differences = Diff(expected, reading.state(), scope_, SIZE_MAX);
    std::erase_if(witness->differences, std::not_fn(pairing_.counts));
    if (witness->differences.empty()) witness.reset();
  }
  if (!witness) last_whole_ = step;
  return witness;
}

void NoteSituations(const Case& test_case, const Policy& policy, Reference& reference,
                    Situations& situations) {
  reference.Reset(test_case.config, policy);
  std::string written;
  const int last_step = static_cast<int>(test_case.steps.size()) - 1;
  for (int step = 0; const Op& op : test_case.steps) {
    ReportStep(last_step);
    LongWork::Note(step++, last_step);
    const bool inside_sequence = reference.InsideSequence();
    const bool inside_character = reference.InsideCharacter();
    if (op.kind == OpKind::kCut && inside_sequence) situations.Note(Situation::kCutInsideSequence);
    if (op.kind == OpKind::kCut && inside_character) {
      situations.Note(Situation::kCutInsideCharacter);
    }
    if (op.kind == OpKind::kSnapshot && (inside_sequence || inside_character)) {
      situations.Note(Situation::kSnapshotInsideSequence);
    }
    AppendBytes(op, written);
    reference.Apply(op);
  }
  if (!IsValidUtf8(written)) situations.Note(Situation::kInvalidUtf8);
  situations.Add(reference.situations());
}

}  // namespace gridcheck
