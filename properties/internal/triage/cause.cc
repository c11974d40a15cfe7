#include "properties/internal/triage/cause.h"

#include <algorithm>
#include <vector>

#include "model/reference/reference.h"
#include "properties/internal/checks/telltales.h"
#include "properties/internal/checks/twins.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/title.h"

namespace gridcheck {
namespace {

// A shrunk case that is longer still has a cause of another sort, such as a table that fills.
constexpr size_t kMostStepsTraced = 16;

// The subject has to follow the policy in that policy's own probe too, where it can be asked.
absl::StatusOr<const PolicySpec*> FindPolicy(SafeJudge& safe, const Case& test_case) {
  const Judge& judge = safe.judge();
  ASSIGN_OR_RETURN(const std::optional<State> actual, safe.EndStateOf(test_case));
  if (!actual || Same(EndState(test_case, judge.policy()), *actual, judge.scope())) return nullptr;
  for (const PolicySpec& spec : AllPolicies()) {
    Policy other = judge.policy();
    other.*spec.member = !(other.*spec.member);
    if (!Same(EndState(test_case, other), *actual, judge.scope())) continue;
    ASSIGN_OR_RETURN(const Case probe, TinyCase(spec.probe));
    if (Takes(judge.abilities(), probe)) {
      ASSIGN_OR_RETURN(const std::optional<State> probed, safe.EndStateOf(probe));
      if (!probed || !Same(EndState(probe, other), *probed, judge.scope())) continue;
    }
    return &spec;
  }
  return nullptr;
}

// The step since which the policy has made a difference, which may be one that does not show.
Cause CauseUnder(const PolicySpec& spec, const Failure& failure, const Policy& policy) {
  Policy other = policy;
  other.*spec.member = !(other.*spec.member);
  Reference with;
  Reference without;
  with.Reset(failure.test_case.config, other);
  without.Reset(failure.test_case.config, policy);
  for (int step = 0; step < failure.witness.step; ++step) {
    with.Apply(failure.test_case.steps[step]);
    without.Apply(failure.test_case.steps[step]);
    const std::vector<Difference> hidden = Diff(without.state(), with.state(), Scope::All(), 1);
    if (!hidden.empty()) return {step, hidden[0], &spec};
  }
  return {.step = failure.witness.step, .policy = &spec};
}

Case FirstSteps(Case test_case, int steps) {
  test_case.steps.resize(steps);
  return test_case;
}

// The telltale's thing, if that is wrong at the end of `start`.
absl::StatusOr<std::optional<Difference>> Tell(SafeJudge& judge, const Telltale& telltale,
                                               Case start) {
  const auto with = [](Case test_case, const std::vector<Op>& more) {
    test_case.steps.insert(test_case.steps.end(), more.begin(), more.end());
    return test_case;
  };
  start = with(start, telltale.setup);
  ASSIGN_OR_RETURN(const Verdict told, judge.Once(with(start, telltale.telling)));
  if (!told.violated() || told.witness.step < std::ssize(start.steps)) return std::nullopt;
  const std::vector<Difference>& differences = told.witness.differences;
  const auto sign = std::ranges::find_if(differences, [&](const Difference& one) {
    return one.field && telltale.sign.Has(*one.field);
  });
  // A margin that is off the screen takes the cursor there, or ends in a crash.
  const Difference& worst = WorstDifference(told.witness);
  if (worst.flaw == Flaw::kCrash || (worst.flaw == Flaw::kInvariant && worst.area == Area::kCursor))
    return telltale.thing.area == Area::kMargins ? std::optional(telltale.thing) : std::nullopt;
  if (sign == differences.end() || worst.flaw != Flaw::kWrongValue) return std::nullopt;
  // An op that ignores the thing agrees with the model by accident while that is as at first.
  const State meant = EndState(with(start, telltale.second), judge.judge().policy());
  const Case fresh = with({{meant.size}, telltale.setup}, telltale.second);
  if (!telltale.second.empty() &&
      meant.cursor.at != EndState(fresh, judge.judge().policy()).cursor.at) {
    ASSIGN_OR_RETURN(const Verdict again, judge.judge().Alone(with(start, telltale.second)));
    if (again.outcome == Outcome::kHeld) return std::nullopt;
  }
  Difference thing = telltale.thing;
  if (sign->IsStyle()) thing.field = sign->field;
  return thing;
}

// The step since which the telltale's thing has been wrong, up to the one that fails.
absl::StatusOr<std::optional<Cause>> FindSpoiler(SafeJudge& judge, const Telltale& telltale,
                                                 const Failure& failure) {
  const Case& test_case = failure.test_case;
  std::optional<Cause> cause;
  for (int steps = failure.witness.step; steps >= 0; --steps) {
    ASSIGN_OR_RETURN(auto thing, Tell(judge, telltale, FirstSteps(test_case, steps)));
    if (!thing) break;
    cause = {steps - 1, std::move(thing)};
  }
  // If it convicts a fresh terminal, or one of the ops that read the thing, then the fault is
  // theirs.
  if (!cause || cause->step < 0 || telltale.readers.Has(test_case.steps[cause->step].kind))
    return std::nullopt;
  // Text and moves change no mode; they only set the stage for a fault in the telltale's own ops.
  const Op& op = test_case.steps[cause->step];
  constexpr Scope kChangedInPassing = {Field::kPendingWrap, Field::kSavedCursor};
  if ((op.kind == OpKind::kPrint || SpecOf(op.kind).Is(kMoves)) &&
      !kChangedInPassing.Has(telltale.thing.field.value_or(Field::kText))) {
    return std::nullopt;
  }
  if (telltale.thing.field == Field::kPendingWrap) {
    const State before = EndState(FirstSteps(test_case, cause->step), judge.judge().policy());
    const State after = EndState(FirstSteps(test_case, cause->step + 1), judge.judge().policy());
    // A letter that lands on half of a wide character can go wrong by itself.
    const bool on_wide = after.screen[after.cursor.at.row].cells[after.cursor.at.col].width != 1;
    if (!after.cursor.pending_wrap && (on_wide || !before.cursor.pending_wrap)) return std::nullopt;
  }
  // A case that is not quite minimal may have a fault that this failure does not need.
  Case without = test_case;
  without.steps.erase(without.steps.begin() + cause->step);
  ASSIGN_OR_RETURN(const Verdict verdict, judge.Once(without));
  const bool same =
      verdict.violated() && verdict.witness.differences == failure.witness.differences;
  return same ? std::nullopt : cause;
}

absl::StatusOr<std::optional<Cause>> FindMisreading(SafeJudge& judge, const Failure& failure) {
  // Beside a base, the misreading may be older than the shift.
  if (failure.witness.shift != Shift::kNone || failure.witness.IsBreakdown()) return std::nullopt;
  const Case& test_case = failure.test_case;
  for (int step = 0; step <= failure.witness.step; ++step) {
    ASSIGN_OR_RETURN(const Misreading misreading,
                     MisreadingOf(judge, test_case.config, test_case.steps[step]));
    if (misreading == Misreading::kPrintsIt ||
        (misreading == Misreading::kSwallowsMore && step < failure.witness.step))
      return Cause{.step = step, .misreading = misreading};
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<Misreading> MisreadingOf(SafeJudge& judge, const Config& config, const Op& op) {
  const std::string bytes = WireBytes(op);
  if (!judge.judge().scope().Has(Field::kText) || op.kind == OpKind::kPrint ||
      (!bytes.starts_with('\x1b') && !bytes.starts_with('\xc2')))
    return Misreading::kNone;
  const auto has_text = [](const State& state) { return CharactersIn(state, {Field::kText}) > 0; };
  Case alone = {config, {op}};
  if (has_text(EndState(alone, judge.judge().policy()))) return Misreading::kNone;
  ASSIGN_OR_RETURN(const std::optional<State> before, judge.EndStateOf(alone));
  if (!before) return Misreading::kNone;
  if (has_text(*before)) return Misreading::kPrintsIt;
  alone.steps.push_back(Op::Print("X"));
  ASSIGN_OR_RETURN(const std::optional<State> after, judge.EndStateOf(alone));
  return after && !has_text(*after) && has_text(EndState(alone, judge.judge().policy()))
             ? Misreading::kSwallowsMore
             : Misreading::kNone;
}

absl::StatusOr<std::optional<Cause>> FindCause(SafeJudge& judge, const Failure& failure) {
  const Judge& facts = judge.judge();
  const Witness& witness = failure.witness;
  const std::vector<Op>& steps = failure.test_case.steps;
  if (!facts.spec().blames_step || facts.spec().oracle != Oracle::kModel || witness.IsHang() ||
      witness.step < 0 || witness.differences[0].flaw == Flaw::kDropped ||
      steps.size() > kMostStepsTraced) {
    return std::nullopt;
  }
  const auto short_wait = ShortWaitForHangs(facts, witness);
  ASSIGN_OR_RETURN(const PolicySpec* policy, FindPolicy(judge, failure.test_case));
  if (policy != nullptr) return CauseUnder(*policy, failure, facts.policy());
  ASSIGN_OR_RETURN(std::optional<Cause> earliest, FindMisreading(judge, failure));
  if (earliest || witness.step == 0) return earliest;
  for (const Telltale& telltale : TelltalesFor(facts.abilities(), facts.scope())) {
    // The pen accounts for a wrong style and for nothing else.
    if (telltale.thing.area == Area::kPen && !witness.differences[0].IsStyle()) continue;
    if (witness.IsBreakdown() && telltale.thing.area != Area::kMargins) continue;
    // Only text should depend on a pending wrap, but many cores keep it as a column too many.
    if (telltale.readers != OpSet() && !telltale.readers.Has(steps[witness.step].kind) &&
        telltale.thing.field != Field::kPendingWrap)
      continue;
    ASSIGN_OR_RETURN(const std::optional<Cause> cause, FindSpoiler(judge, telltale, failure));
    if (cause && (!earliest || cause->step < earliest->step)) earliest = cause;
  }
  return earliest;
}

}  // namespace gridcheck
