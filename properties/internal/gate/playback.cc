#include "properties/internal/gate/playback.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "model/reference/reference.h"
#include "properties/internal/triage/safe_judge.h"

namespace gridcheck {
namespace {

// A tape says nothing from where the model, under another policy, goes another way than it did.
int StepsComparable(const Tape& tape, std::optional<Policy> then, const Policy& now) {
  const std::vector<Op>& steps = tape.test_case.steps;
  if (then) then->lacking = now.lacking;
  if (!then || then == now) return static_cast<int>(steps.size());
  Reference old_model;
  Reference new_model;
  old_model.Reset(tape.test_case.config, *then);
  new_model.Reset(tape.test_case.config, now);
  for (int step = 0; step < std::ssize(steps); ++step) {
    std::pair models = {old_model, new_model};
    models.first.Apply(steps[step]);
    models.second.Apply(steps[step]);
    if (!Same(models.first.state(), models.second.state(), Scope::All())) return step;
    if (!tape.departures.contains(step)) std::tie(old_model, new_model) = std::move(models);
  }
  return static_cast<int>(steps.size());
}

}  // namespace

absl::StatusOr<std::optional<Tape>> RecordTape(Judge& judge, Tape tape,
                                               std::vector<Failure>& failures) {
  std::vector<Op>& steps = tape.test_case.steps;
  const bool for_hangs = std::ranges::any_of(steps, IsAbsurd) ||
                         std::ranges::any_of(tape.departures, [](const auto& departure) {
                           return departure.second.Has(Flaw::kHang);
                         });
  const auto waiting = Waiting(judge, for_hangs ? Wait::kHangLikely : Wait::kShort);
  judge.AdmitSize(tape.test_case.config.size);
  Evidence evidence;
  ASSIGN_OR_RETURN(Ruling ruling,
                   judge.Rule(tape.test_case, evidence,
                              {SIZE_MAX, /*keeps_to_model=*/true, std::span<Waiver>()}));
  if (!ruling.verdict.reason.empty()) return std::nullopt;
  const bool blames_step = judge.spec().blames_step;
  std::vector<int> gone = blames_step ? std::vector<int>() : ruling.left_out;
  tape.departures.clear();
  for (Failure& failure : ruling.failures) {
    const int step = OriginOf(failure.witness.step, failure.left_out);
    if (for_hangs || !failure.witness.IsHang()) {
      const auto earlier = std::ranges::count_if(gone, [&](int one) { return one < step; });
      tape.departures[step - static_cast<int>(earlier)] = DepartureOf(failure.witness);
    } else if (blames_step && step >= 0) {
      gone.push_back(step);
    } else {
      failures.push_back(std::move(failure));
      return std::nullopt;
    }
    failures.push_back(std::move(failure));
  }
  for (auto step = gone.rbegin(); step != gone.rend(); ++step) steps.erase(steps.begin() + *step);
  return tape;
}

absl::StatusOr<int> PlayTape(Judge& judge, const Tape& tape, std::vector<Failure>& shifts) {
  if (const std::optional<Verdict> loss = judge.Loss(tape.test_case)) {
    shifts.push_back({tape.test_case, loss->witness});
    return 0;
  }
  const bool blames_step = judge.spec().blames_step;
  const int steps =
      StepsComparable(tape, judge.subjects().options().record->policy, judge.policy());
  const bool whole = steps == std::ssize(tape.test_case.steps);
  if (!judge.Lack(tape.test_case).empty() || (!whole && (!blames_step || steps == 0))) return 0;
  const Case test_case = EndingAt(tape.test_case, {steps - 1}).test_case;
  LeaveOutLoop loop(test_case, {}, judge.policy());
  auto next = tape.departures.begin();
  const auto end = tape.departures.lower_bound(steps);
  const auto due = [&] { return next->first - static_cast<int>(loop.left_out().size()); };
  const auto against_tape = [&](const Case& rest, int settled) -> absl::StatusOr<Verdict> {
    const Departure departed = next != end ? next->second : Departure();
    const Witness before = {next != end ? due() : 0, DifferencesOf(departed)};
    const Wait usual = judge.subjects().SetWait(Wait::kHangKnown);
    if (!departed.Has(Flaw::kHang)) judge.subjects().SetWait(usual);
    const bool cut = next != end && blames_step;
    absl::StatusOr<Verdict> after =
        judge.Alone(cut ? EndingAt(rest, before).test_case : rest, settled);
    judge.subjects().SetWait(usual);
    if (!after.ok() || after->outcome == Outcome::kDeclined || (next == end && !after->violated()))
      return after;
    return Verdict{Outcome::kViolated, FirstShift(before, departed, after->witness)};
  };
  // The tape goes on without a step that was wrong then, whatever that step does now.
  const auto was_left_out = [&](const Witness& witness) {
    if (witness.shift != Shift::kNone) shifts.push_back(loop.FailureOf(witness));
    if (!blames_step || next == end || witness.step != due()) return false;
    ++next;
    return true;
  };
  ASSIGN_OR_RETURN(const Verdict verdict,
                   loop.Run({judge.spec().oracle, against_tape, was_left_out}));
  if (verdict.outcome == Outcome::kHeld || !blames_step) return steps;
  return OriginOf(verdict.witness.step, loop.left_out()) + 1;
}

}  // namespace gridcheck
