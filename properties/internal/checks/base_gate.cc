#include "properties/internal/checks/base_gate.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "model/base/cat.h"
#include "properties/internal/checks/lockstep.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/probes/tiny_case.h"
#include "shrinkers/internal/reduce.h"

namespace gridcheck {
namespace {

constexpr ShrinkBudget kRefereeBudget = {.evaluations = 300, .leaps = 0};

std::set<std::string> PlacesOf(const std::vector<Difference>& differences) {
  std::set<std::string> places;
  for (const Difference& difference : differences) places.insert(difference.Path());
  return places;
}

// Reads after each of the steps from `first` up to `end`. Step -1 is the fresh terminal.
Script ScriptReading(const Case& test_case, int first, int end) {
  Script script;
  script.Begin(test_case.config);
  for (int step = -1; step < end; ++step) {
    if (step >= 0) script.Add(test_case.steps[step], step);
    if (step >= first) script.Read(step);
  }
  return script;
}

Verdict Shifted(Verdict verdict, Shift shift) {
  verdict.witness.shift = shift;
  return verdict;
}

// Of two failures at one step.
Shift ShiftBetween(const Witness& before, const Witness& after) {
  if (before.IsBreakdown() && after.IsBreakdown()) {
    return before.IsHang() == after.IsHang() ? Shift::kNone : Shift::kChange;
  }
  if (after.IsBreakdown()) return Shift::kRegression;
  if (before.IsBreakdown()) return Shift::kFix;
  if (before.differences == after.differences) return Shift::kNone;
  const auto within = [](const Witness& fewer, const Witness& more) {
    return std::ranges::all_of(fewer.differences, [&](const Difference& difference) {
      return std::ranges::count(more.differences, difference) > 0;
    });
  };
  if (within(after, before)) return Shift::kFix;
  return within(before, after) ? Shift::kRegression : Shift::kChange;
}

// Whichever of the two failed first, and what that means.
Verdict ShiftBetween(const Verdict& before, const Verdict& after) {
  if (!before.violated()) return after.violated() ? Shifted(after, Shift::kRegression) : after;
  if (!after.violated() || before.witness.step < after.witness.step) {
    return Shifted(before, Shift::kFix);
  }
  if (after.witness.step < before.witness.step) return Shifted(after, Shift::kRegression);
  const Shift shift = ShiftBetween(before.witness, after.witness);
  return Shifted(shift == Shift::kFix ? before : after, shift);
}

// The model's end state, if it takes the last step with what `shown` has of a cursor.
State FromCursorOf(const State& shown, Scope scope, const Case& test_case, const Policy& policy) {
  Reference model;
  model.Reset(test_case.config, policy);
  for (const Op& op : std::span(test_case.steps).first(test_case.steps.size() - 1)) model.Apply(op);
  Cursor cursor = model.state().cursor;
  ForEachField<Cursor>([&](Field field, auto member) {
    if (scope.Has(field) && shown.size == model.state().size) cursor.*member = shown.cursor.*member;
  });
  model.AdoptCursor(cursor);
  model.Apply(test_case.steps.back());
  return model.state();
}

std::string ToleratedInWords(const Witness& witness, const Case& test_case) {
  const std::string_view what = witness.shift == Shift::kFix      ? "fixed"
                                : witness.shift == Shift::kChange ? "changed, as allowed"
                                                                  : "fails in the base too";
  return Cat(what, ": ", witness.differences.front().Shape(), " after ",
             witness.step < 0 ? "no op" : NameOf(test_case.steps[witness.step].kind));
}

}  // namespace

BaseGate::BaseGate(Build subject, Build base, Options options)
    : subject_(std::move(subject)),
      base_(std::move(base)),
      options_(options),
      shown_(ModelledScope(subject_.subject->info()) & ModelledScope(base_.subject->info())) {}

// A step that is tolerated is left out, so that the builds agree again and the rest is judged too.
absl::StatusOr<Verdict> BaseGate::Judge(const Case& test_case, Evidence& evidence) {
  compared_ = shown_;
  Case rest = test_case;
  std::vector<int> origins(rest.steps.size());
  std::iota(origins.begin(), origins.end(), 0);
  const auto origin = [&](int step) { return step < 0 ? step : origins[step]; };
  std::set<std::string> tolerated;
  Verdict verdict;
  for (int settled = -1;;) {
    ASSIGN_OR_RETURN(verdict, FirstShift(rest, settled, evidence.trace));
    const Witness& witness = verdict.witness;
    if (!verdict.violated() || witness.shift == Shift::kRegression ||
        (witness.shift == Shift::kChange && !options_.allow_changes)) {
      break;
    }
    tolerated.insert(ToleratedInWords(witness, rest));
    if (witness.step >= 0) {
      if (evidence.trace == nullptr) settled = witness.step;
      rest.steps.erase(rest.steps.begin() + witness.step);
      origins.erase(origins.begin() + witness.step);
      continue;
    }
    // No step is to blame for a fresh terminal, so what differs in it is left out instead.
    const Scope before = compared_;
    for (const Difference& difference : witness.differences) {
      if (difference.field) compared_ = compared_.Without({*difference.field});
    }
    if (compared_ == before) return Verdict::Declined("the base fails before the first step");
  }
  verdict.witness.step = origin(verdict.witness.step);
  verdict.tolerated.assign(tolerated.begin(), tolerated.end());
  if (evidence.trace != nullptr) {
    for (Frame& frame : evidence.trace->frames) frame.step = origin(frame.step);
  }
  Reference model;
  NoteSituations(test_case, options_.policy, model, evidence.situations);
  evidence.ops_judged = StepsJudged(verdict, test_case);
  return verdict;
}

absl::StatusOr<Verdict> BaseGate::FirstShift(const Case& test_case, int settled, Trace* trace) {
  if (options_.blames_step) return ShiftOfStates(test_case, settled, trace);
  ASSIGN_OR_RETURN(Verdict verdict, ShiftOfVerdicts(test_case, trace));
  const Shift shift = verdict.witness.shift;
  if (shift != Shift::kRegression && shift != Shift::kChange) return verdict;
  // A fix of the grid may have led the subject to an old fault that the base never reached.
  ASSIGN_OR_RETURN(Verdict of_grid, ShiftOfStates(test_case, -1, nullptr));
  const bool led_there = of_grid.witness.shift == Shift::kFix && of_grid.witness.step >= 0 &&
                         of_grid.witness.step <= verdict.witness.step;
  return led_there ? of_grid : verdict;
}

absl::StatusOr<Verdict> BaseGate::ShiftOfVerdicts(const Case& test_case, Trace* trace) {
  Evidence evidence;
  ASSIGN_OR_RETURN(Verdict before, base_.property->Judge(test_case, evidence));
  if (before.outcome == Outcome::kDeclined) return before;
  evidence = {.trace = trace};
  ASSIGN_OR_RETURN(Verdict after, subject_.property->Judge(test_case, evidence));
  return after.outcome == Outcome::kDeclined ? after : ShiftBetween(before, after);
}

absl::StatusOr<Verdict> BaseGate::ShiftOfStates(const Case& test_case, int settled, Trace* trace) {
  ASSIGN_OR_RETURN(Verdict verdict, Parting(test_case, settled, trace));
  if (!verdict.violated() || verdict.witness.IsBreakdown()) return verdict;
  Case up_to_parting = test_case;
  up_to_parting.steps.resize(verdict.witness.step + 1);
  ASSIGN_OR_RETURN(verdict.witness.shift, ShiftAtEnd(std::move(up_to_parting)));
  return verdict;
}

absl::StatusOr<Verdict> BaseGate::Parting(const Case& test_case, int settled, Trace* trace) {
  BeginTrace(trace, compared_, base_.subject->info().name, subject_.subject->info().name);
  Script script = ScriptReading(test_case, settled, static_cast<int>(test_case.steps.size()));
  ASSIGN_OR_RETURN(const Verdict broken, twins_.Record(*base_.subject, script));
  // The states are compared as far as the base gave any.
  if (broken.violated()) {
    script = ScriptReading(test_case, settled, broken.witness.step);
    ASSIGN_OR_RETURN(const Verdict again, twins_.Record(*base_.subject, script));
    if (again.violated() && broken.witness.step >= 0) {
      return Verdict::Declined("the base breaks down at another step each time");
    }
  }
  ASSIGN_OR_RETURN(Verdict parted, twins_.Match(*subject_.subject, script, compared_, trace));
  if (parted.violated()) return Shifted(parted, Shift::kRegression);
  if (!broken.violated()) return parted;
  const int step = broken.witness.step;
  ASSIGN_OR_RETURN(const Verdict after,
                   Play(*subject_.subject, ScriptReading(test_case, step, step + 1),
                        [](int /*step*/, Reading& /*any*/) { return std::optional<Witness>(); }));
  return ShiftBetween(broken, after);
}

// Only the places where the two builds differ from each other count.
absl::StatusOr<BaseGate::Referee> BaseGate::AskModel(const Case& test_case) {
  const int steps = static_cast<int>(test_case.steps.size());
  const Script script = ScriptReading(test_case, std::max(steps - 2, -1), steps);
  State shared;  // Before the last step.
  State before;
  State after;
  for (const auto& build : {std::pair(base_.subject, &before), {subject_.subject, &after}}) {
    const auto keep = [&](int step, Reading& reading) {
      (step == steps - 1 ? *build.second : shared) = reading.state();
      return std::optional<Witness>();
    };
    ASSIGN_OR_RETURN(const Verdict played, Play(*build.first, script, keep));
    if (played.violated()) return Referee{Shift::kChange, true};
  }
  const Referee referee = Weigh(before, after, EndState(test_case, options_.policy));
  if (referee.shift == Shift::kFix) return referee;
  // On a point where terminals rightly differ, a build may also be mended by its own lights.
  if (!base_policy_) {
    const absl::StatusOr<ProbeResult> probed = Probe(*base_.subject);
    base_policy_ = probed.ok() ? probed->policy : options_.policy;
  }
  Referee other = Weigh(before, after, EndState(test_case, *base_policy_));
  // An older fault may have left both cursors wrong, and the step may be right from there.
  if (other.shift != Shift::kFix && !other.plain && steps > 0 && !Verify(shared, compared_)) {
    other = Weigh(before, after, FromCursorOf(shared, compared_, test_case, *base_policy_));
  }
  return other.shift == Shift::kFix || (other.plain && !referee.plain) ? other : referee;
}

BaseGate::Referee BaseGate::Weigh(const State& before, const State& after,
                                  const State& model) const {
  const auto wrong_before = PlacesOf(Diff(model, before, compared_, SIZE_MAX));
  const auto wrong_after = PlacesOf(Diff(model, after, compared_, SIZE_MAX));
  if (wrong_before.empty()) return Referee{Shift::kRegression, true};
  if (wrong_after.empty()) return Referee{Shift::kFix, true};
  const auto parted = PlacesOf(Diff(before, after, compared_, SIZE_MAX));
  const auto right_where_parted = [&](const std::set<std::string>& wrong) {
    return std::ranges::none_of(parted, [&](const auto& place) { return wrong.contains(place); });
  };
  if (right_where_parted(wrong_before)) return Referee{Shift::kRegression, false};
  return Referee{right_where_parted(wrong_after) ? Shift::kFix : Shift::kChange, false};
}

// Once both builds have left the model, it is no fair referee. So the case is made smaller, which
// takes out the known faults that the parting does not need.
absl::StatusOr<Shift> BaseGate::ShiftAtEnd(Case test_case) {
  ASSIGN_OR_RETURN(Referee referee, AskModel(test_case));
  if (referee.plain || test_case.steps.empty()) return referee.shift;
  const OpKind last = test_case.steps.back().kind;
  absl::Status health;
  const auto still_parts = [&](const Case& candidate) {
    if (!health.ok() || candidate.steps.empty()) return false;
    if (last != OpKind::kBytes && candidate.steps.back().kind != last) return false;
    const absl::StatusOr<Verdict> verdict = Parting(candidate, -1, nullptr);
    health = verdict.status();
    return verdict.ok() && verdict->violated() && !verdict->witness.IsBreakdown() &&
           verdict->witness.step + 1 == std::ssize(candidate.steps);
  };
  test_case = Reduced(std::move(test_case), still_parts);
  RETURN_IF_ERROR(health);
  ASSIGN_OR_RETURN(referee, AskModel(test_case));
  // Changing the steps that are left could lead to another parting, so it is the last resort.
  if (referee.plain || referee.shift != Shift::kChange) return referee.shift;
  test_case = Shrink(std::move(test_case), still_parts, kRefereeBudget);
  RETURN_IF_ERROR(health);
  ASSIGN_OR_RETURN(referee, AskModel(test_case));
  return referee.shift;
}

}  // namespace gridcheck
