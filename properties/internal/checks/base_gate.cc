#include "properties/internal/checks/base_gate.h"

#include <algorithm>
#include <utility>

#include "properties/internal/checks/lockstep.h"
#include "properties/internal/record/classify.h"

namespace gridcheck {
namespace {

// Returns how many steps it blanked.
int SpareAbsurd(OpSet kinds, Case& test_case) {
  int spared = 0;
  for (Op& op : test_case.steps) {
    if (!kinds.Has(op.kind) || !IsAbsurd(op)) continue;
    op = Op::Of(OpKind::kCut);
    ++spared;
  }
  return spared;
}

// The builds may part only where a known fault has already led both away from the model.
bool IsShownAmong(const Failure& parted, std::span<const Failure> shifts) {
  return std::ranges::any_of(shifts, [&](const Failure& one) {
    return !parted.witness.harms || (one.witness.IsBreakdown() && one.witness.shift != Shift::kFix);
  });
}

}  // namespace

BaseGate::BaseGate(TestedSubjects& subjects, const PropertySpec& spec)
    : subjects_(subjects),
      spec_(spec),
      parting_(*subjects.tested().subject, *subjects.other(), subjects.scope()) {}

absl::StatusOr<std::unique_ptr<BaseGate>> BaseGate::Open(TestedSubjects& subjects,
                                                         const PropertySpec& spec,
                                                         Property& alone) {
  std::unique_ptr<BaseGate> gate(new BaseGate(subjects, spec));
  const auto own = [&](std::unique_ptr<Property> property) {
    return gate->owned_.emplace_back(std::move(property)).get();
  };
  const Pairing after = {subjects.tested().subject.get(), subjects.policy(), subjects.scope()};
  const Pairing before = {subjects.other(), subjects.policy(), subjects.scope()};
  ASSIGN_OR_RETURN(auto of_base, spec.make(before));
  gate->own_ = {&alone, own(std::move(of_base))};
  gate->grid_ = {own(std::make_unique<Lockstep>(after)), own(std::make_unique<Lockstep>(before))};
  return gate;
}

absl::StatusOr<Verdict> BaseGate::OfBase(const Case& test_case) {
  Evidence evidence;
  return subjects_.Ask(*own_.base, test_case, evidence);
}

// Violated at the first failure of either build, which has no shift if both fail alike.
absl::StatusOr<Verdict> BaseGate::Refereed(Pair pair, const Case& test_case, Evidence& evidence,
                                           bool only_regression) {
  Evidence of_base = {.settled = evidence.settled};
  ASSIGN_OR_RETURN(const Verdict after, subjects_.Ask(*pair.subject, test_case, evidence));
  if (after.outcome == Outcome::kDeclined || (only_regression && !after.violated())) return after;
  // What follows the subject's failure is of no account, and might hang the base.
  const bool cut = after.violated() && spec_.blames_step;
  ASSIGN_OR_RETURN(
      const Verdict before,
      subjects_.Ask(*pair.base, cut ? EndingAt(test_case, after.witness).test_case : test_case,
                    of_base));
  if (before.outcome == Outcome::kDeclined || (!before.violated() && !after.violated()))
    return before;
  return Verdict{Outcome::kViolated,
                 FirstShift(before.witness, DepartureOf(before.witness), after.witness)};
}

absl::StatusOr<Verdict> BaseGate::ShiftOf(const Case& test_case, Evidence& evidence, Shift sought) {
  Evidence untraced;
  Verdict refereed;
  if (subjects_.has_base()) {
    ASSIGN_OR_RETURN(refereed, Refereed(own_, test_case, spec_.blames_step ? untraced : evidence,
                                        sought == Shift::kRegression));
  }
  const Shift shift = refereed.witness.shift;
  if (refereed.violated() && shift == Shift::kNone) refereed = {};
  const bool proved = shift == Shift::kRegression || shift == Shift::kFix;
  const bool enough = proved || (sought != Shift::kNone && sought != Shift::kChange);
  if (!spec_.blames_step || (enough && evidence.trace == nullptr)) return refereed;

  ASSIGN_OR_RETURN(Verdict parted, subjects_.Ask(parting_, test_case, evidence));
  if (shift == Shift::kChange && parted.violated() &&
      parted.witness.step == refereed.witness.step && !parted.witness.IsBreakdown()) {
    refereed.witness.differences = std::move(parted.witness.differences);
  }
  if (shift != Shift::kNone) return refereed;
  if (!parted.violated()) return parted;
  if (subjects_.has_base()) return parted.witness.shift == Shift::kNone ? Verdict() : parted;
  if (std::exchange(parted.witness.shift, Shift::kNone) == Shift::kChange) return parted;
  return Verdict::Declined(subjects_.other()->info().name + " gave no state to compare with");
}

absl::StatusOr<Verdict> BaseGate::Walk(const Case& test_case, Evidence& evidence,
                                       std::vector<Failure>& shifts) {
  Case spared = test_case;
  int unjudged = SpareAbsurd(hang_when_absurd_, spared);
  LeaveOutLoop loop(spared, {}, subjects_.policy());
  const auto parting = [&](const Case& rest, int settled) {
    Evidence its = {.settled = settled};
    return subjects_.Ask(parting_, rest, its);
  };
  const auto shared_breakdown = [&](const Witness& witness) {
    const bool refereed = subjects_.has_base();
    if (witness.shift == Shift::kChange || (refereed && witness.shift == Shift::kFix)) return false;
    unjudged += witness.step < 0 ? static_cast<int>(spared.steps.size()) : 1;
    if (witness.step >= 0 && witness.IsHang() && IsAbsurd(loop.rest().steps[witness.step]))
      hang_when_absurd_.Set(loop.rest().steps[witness.step].kind);
    if (refereed) shifts.push_back(loop.FailureOf(witness));
    return true;
  };
  Verdict verdict;
  if (spec_.blames_step) {
    ASSIGN_OR_RETURN(verdict, loop.Run({Oracle::kModel, parting, shared_breakdown}));
    if (verdict.violated() && verdict.witness.step < 0 && unjudged > 0) verdict = {};
  } else {
    ASSIGN_OR_RETURN(verdict, Refereed(own_, spared, evidence));
    if (verdict.violated() && verdict.witness.shift == Shift::kNone) {
      if (verdict.witness.IsBreakdown()) shared_breakdown({-1, verdict.witness.differences});
      verdict = {};
    }
  }
  evidence.ops_judged = std::max(0, static_cast<int>(spared.steps.size()) - unjudged);
  if (!verdict.violated()) return verdict;

  Failure parted = loop.FailureOf(verdict.witness);
  const size_t shared = shifts.size();
  if (!subjects_.has_base()) {
    parted.witness.shift = Shift::kNone;
    evidence.ops_judged = parted.witness.step + 1;
  } else {
    ASSIGN_OR_RETURN(verdict, WalkRefereed(loop, shifts));
    if (!spec_.blames_step || verdict.outcome == Outcome::kDeclined) return verdict;
  }
  if (!IsShownAmong(parted, std::span(shifts).subspan(shared))) shifts.push_back(std::move(parted));
  return Verdict();
}

absl::StatusOr<Verdict> BaseGate::WalkRefereed(LeaveOutLoop& loop, std::vector<Failure>& shifts) {
  const auto by = [this](Pair pair) {
    return [this, pair](const Case& rest, int settled) {
      Evidence its = {.settled = settled};
      return Refereed(pair, rest, its);
    };
  };
  const auto note = [&](const Witness& witness) {
    if (witness.shift != Shift::kNone) shifts.push_back(loop.FailureOf(witness));
    return spec_.blames_step && !subjects_.out_of_time();
  };
  // What `grid` has to say of a step is no news to a property that holds each build to itself.
  ASSIGN_OR_RETURN(const Verdict verdict,
                   loop.Run({spec_.oracle, by(own_), note}, by(grid_), /*keeps_to_model=*/true));
  return verdict.violated() ? Verdict() : verdict;
}

}  // namespace gridcheck
