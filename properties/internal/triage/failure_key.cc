#include "properties/internal/triage/failure_key.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/triage/oddities.h"
#include "properties/internal/triage/syntax.h"
#include "reports/internal/gate_rule.h"

namespace gridcheck {
namespace {

std::string TopicOf(const Difference& difference) {
  if (difference.flaw == Flaw::kInvariant) return "invariant";
  if (difference.field == Field::kWidth) return "text";
  if (difference.row >= 0) return std::string(difference.Label());
  return difference.field == Field::kCursor ? "cursor" : difference.Path();
}

bool SetsRules(const OpSpec& spec, bool blames_step) {
  const bool stages = (spec.traits & (kMoves | kEdits | kScrolls | kNotAControl)) != 0 ||
                      OpSet{OpKind::kPrint, OpKind::kRep, OpKind::kDecaln}.Has(spec.kind);
  return spec.Is(kSetsRules) || (blames_step && (!stages || spec.Is(kExtended)));
}

// Whether a fault of `other` would be one of `op` too: they have one rule, or `op` is built on it.
bool IsDoneBy(OpKind op, OpKind other) {
  using enum OpKind;
  constexpr std::pair<OpKind, OpKind> kParts[] = {{kRep, kPrint}, {kNel, kLf},  {kNel, kInd},
                                                  {kCnl, kCud},   {kCpl, kCuu}, {kAlt1049, kDecrc}};
  return SpecOf(op).rule == SpecOf(other).rule ||
         std::ranges::count(kParts, std::pair(op, other)) > 0;
}

bool HasRawSequence(const Op& op) {
  return op.kind == OpKind::kBytes && absl::StrContains(op.text, '\x1b');
}

unsigned TellingOddities(const Difference& first, bool blames_step) {
  return kAbsurd | kMalformed | (first.IsBreakdown() ? unsigned{kOneColumn} : 0U) |
         (blames_step ? unsigned{kWideText | kMarkedText} : 0U);
}

// Text that completes a sequence is no printing.
Op OpAtFault(const std::vector<Op>& steps, int step) {
  const Op& op = steps[step];
  if (op.kind != OpKind::kPrint || step == 0) return op;
  const Op& before = steps[step - 1];
  const bool completes = before.kind == OpKind::kBytes && IsUnfinished(before);
  return completes ? Op::WithText(OpKind::kBytes, before.text + op.text) : op;
}

// The right character in the wrong number of cells, which is a fault of a core's tables. A gate
// tells shifts apart by its base instead.
bool IsWrongWidth(const std::optional<Op>& op, const Difference& first, Shift shift) {
  return shift == Shift::kNone && op && op->kind == OpKind::kPrint &&
         first.field == Field::kWidth && first.flaw == Flaw::kWrongValue;
}

}  // namespace

std::set<std::string> TopicsOf(const std::vector<Difference>& differences) {
  std::set<std::string> topics;
  for (const Difference& difference : differences) topics.insert(TopicOf(difference));
  return topics;
}

FailureKey::FailureKey(const Case& test_case, const Witness& witness, bool blames_step)
    : oddities_(witness.shift == Shift::kNone ? OdditiesOf(test_case) : 0),
      shift_(witness.shift),
      harms_(witness.harms),
      blames_step_(blames_step),
      in_first_twin_(witness.in_first_twin && !blames_step),
      sent_(KindsSent(test_case)),
      differences_(witness.differences) {
  for (int step = 0; const Op& op : test_case.steps) {
    const OpSpec& spec = SpecOf(op.kind);
    if (SetsRules(spec, blames_step)) rules_.Set(op.kind);
    if (!blames_step) work_ |= spec.traits & (kEdits | kScrolls);
    if (HasRawSequence(op)) syntax_ = "raw";
    if (op.kind == OpKind::kUnknown && step + 1 >= witness.step) syntax_ = SyntaxOf(op);
    if (op.kind == OpKind::kSnapshot && step <= witness.step) after_restore_ = step < witness.step;
    if (step++ == witness.step) last_op_ = OpAtFault(test_case.steps, witness.step);
  }

  const Difference& first = differences_.front();
  needs_ = oddities_ & TellingOddities(first, blames_step);
  const bool dropped = first.flaw == Flaw::kDropped;
  const bool blamed = blames_step && last_op_ && !dropped;
  std::string cause = blamed ? Cat(NameOf(last_op_->kind), "-") : after_restore_ ? "later-" : "";
  if (shift_ != Shift::kNone) cause = Cat(NameIn(kShiftNames, shift_), "-", cause);
  name_ = cause + TopicOf(first);
  if (dropped) name_ += "-" + first.actual.substr(first.actual.rfind(' ') + 1);
  // An op that misplaces a style does so whatever the style. SGR and a serializer have code for
  // each.
  const bool any_style = first.IsStyle() && first.field != Field::kLinks &&
                         (blamed ? last_op_->kind != OpKind::kSgr : after_restore_);
  family_ = any_style ? Cat(cause, first.row >= 0 ? "style" : "pen") : name_;
  if (blamed && IsWrongWidth(last_op_, first, shift_)) family_ += "-width";
}

bool FailureKey::Overlaps(const FailureKey& other) const {
  const std::set<std::string> topics = TopicsOf(differences_);
  return std::ranges::any_of(other.differences_, [&](const Difference& difference) {
    return topics.contains(TopicOf(difference));
  });
}

// Another op that spoils the same hidden state is another bug.
bool FailureKey::HasKinOf(OpSet rules) const {
  rules = rules.Without(sent_);
  return rules == OpSet() || std::ranges::all_of(AllOps(), [&](const OpSpec& spec) {
           return !rules.Has(spec.kind) || std::ranges::any_of(AllOps(), [&](const OpSpec& old) {
             return sent_.Has(old.kind) && IsDoneBy(old.kind, spec.kind);
           });
         });
}

bool FailureKey::MayAdmit(const Case& smaller) const {
  if (shift_ != Shift::kNone) return true;
  if ((OdditiesOf(smaller) & ~oddities_) != 0) return false;
  if (!blames_step_) return true;
  OpSet rules;
  bool has_culprit =
      !last_op_ || last_op_->kind == OpKind::kBytes || differences_.front().IsBreakdown();
  for (const Op& op : smaller.steps) {
    if (SetsRules(SpecOf(op.kind), blames_step_)) rules.Set(op.kind);
    has_culprit = has_culprit || IsDoneBy(last_op_->kind, op.kind);
  }
  return (has_culprit || smaller.steps.empty()) && HasKinOf(rules);
}

bool FailureKey::Admits(const FailureKey& smaller) const {
  if (shift_ != smaller.shift_ || (harms_ && !smaller.harms_)) return false;
  if (differences_.front().flaw == Flaw::kDropped) return differences_ == smaller.differences_;
  if ((smaller.oddities_ & ~oddities_) != 0 || in_first_twin_ != smaller.in_first_twin_)
    return false;
  const bool breakdown = differences_.front().IsBreakdown();
  const bool identical = differences_ == smaller.differences_;
  if (!blames_step_) {
    // With no op at fault, overlapping differences alone say little.
    const bool unrelated =
        (after_restore_ && !smaller.after_restore_) || !sent_.HasAll(smaller.rules_);
    return unrelated && !breakdown ? identical : Overlaps(smaller);
  }
  // A gate tells by the base whether it is the same shift, and weighs the smallest case of it.
  const bool gated = shift_ != Shift::kNone;
  if (!gated && !HasKinOf(smaller.rules_)) return false;
  if (IsWrongWidth(last_op_, differences_.front(), shift_) &&
      !IsWrongWidth(smaller.last_op_, smaller.differences_.front(), shift_))
    return false;
  if (!last_op_ || !smaller.last_op_)
    return last_op_ || smaller.last_op_ ? identical : Overlaps(smaller);
  if (last_op_->kind == smaller.last_op_->kind) return Overlaps(smaller);
  if (!breakdown && last_op_->kind == OpKind::kBytes) return Overlaps(smaller);
  if (!breakdown) return identical && (gated || IsDoneBy(last_op_->kind, smaller.last_op_->kind));
  // All crashes look alike, so only the bytes can tell that it is the same one.
  const std::string bytes = WireBytes(*last_op_);
  const std::string new_bytes = WireBytes(*smaller.last_op_);
  return Overlaps(smaller) && !bytes.empty() && !new_bytes.empty() &&
         (absl::StrContains(bytes, new_bytes) || absl::StrContains(new_bytes, bytes));
}

bool AdoptIfAlike(Failure& failure, Case candidate, Verdict verdict, bool blames_step) {
  if (!verdict.violated() || !FailureKey(failure.test_case, failure.witness, blames_step)
                                  .Admits({candidate, verdict.witness, blames_step})) {
    return false;
  }
  failure = {std::move(candidate), std::move(verdict.witness)};
  return true;
}

absl::StatusOr<Failure> ShrinkFailure(Failure failure, bool blames_step, JudgeCase judge,
                                      ShrinkBudget budget, const Enough& enough) {
  absl::Status health;
  bool done = enough && enough(failure);
  const std::optional<OpSet> ops =
      failure.keeps_its_ops ? std::optional(KindsSent(failure.test_case)) : std::nullopt;
  FailureKey key(failure.test_case, failure.witness, blames_step);
  const auto still_fails = [&](const Case& candidate) {
    if (done || !health.ok() || !key.MayAdmit(candidate) ||
        (ops && !ops->HasAll(KindsSent(candidate))))
      return false;
    absl::StatusOr<Verdict> verdict = judge(candidate);
    health = verdict.status();
    if (!verdict.ok() || !AdoptIfAlike(failure, candidate, *std::move(verdict), blames_step))
      return false;
    key = {failure.test_case, failure.witness, blames_step};
    done = enough && enough(failure);
    return true;
  };
  Case up_to_witness = failure.test_case;
  if (std::cmp_less(failure.witness.step + 1, up_to_witness.steps.size())) {
    up_to_witness.steps.resize(failure.witness.step + 1);
    still_fails(up_to_witness);
  }
  const auto made_plainer = [&] {
    return failure.witness.shift == Shift::kNone &&
           std::ranges::any_of(PlainerForms(failure.test_case), still_fails);
  };
  // Shrinking may undo a plainer form while another step is as odd.
  constexpr int kMostRounds = 3;
  constexpr size_t kFewSteps = 8;
  for (int round = 0; round < kMostRounds && !done; ++round) {
    Shrink(failure.test_case, still_fails, budget);
    // The key has changed on the way, and may now admit a case that it refused.
    if (failure.test_case.steps.size() <= kFewSteps)
      Shrink(failure.test_case, still_fails, {budget.evaluations / 10, 0});
    if (!made_plainer()) break;
    while (made_plainer()) {
    }
  }
  // On the smallest grid any text leaves a wrap pending, which the failure may not need.
  if (const std::optional<Case> form = WithNoWrapPending(failure.test_case);
      form && blames_step && failure.witness.shift == Shift::kNone)
    still_fails(*form);
  if (!health.ok()) return health;
  return failure;
}

}  // namespace gridcheck
