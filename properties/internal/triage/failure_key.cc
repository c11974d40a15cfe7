#include "properties/internal/triage/failure_key.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/gate_rule.h"

namespace gridcheck {
namespace {

std::string TopicOf(const Difference& difference) {
  if (difference.flaw == Flaw::kInvariant) return "invariant";
  if (difference.field == Field::kWidth) return "text";
  if (difference.row >= 0) return std::string(difference.Label());
  return difference.field == Field::kCursor ? "cursor" : difference.Path();
}

}  // namespace

std::set<std::string> TopicsOf(const std::vector<Difference>& differences) {
  std::set<std::string> topics;
  for (const Difference& difference : differences) topics.insert(TopicOf(difference));
  return topics;
}

FailureKey::FailureKey(const Case& test_case, const Witness& witness, bool blames_step)
    : shift_(witness.shift),
      harms_(witness.harms),
      blames_step_(blames_step),
      differences_(witness.differences) {
  for (int step = 0; const Op& op : test_case.steps) {
    const OpSpec& spec = SpecOf(op.kind);
    if (spec.Is(kSetsRules)) rules_.Set(op.kind);
    if (!blames_step) work_ |= spec.traits & (kEdits | kScrolls);
    raw_sequence_ |= op.kind == OpKind::kBytes && absl::StrContains(op.text, '\x1b');
    if (op.kind == OpKind::kSnapshot && step <= witness.step) after_restore_ = step < witness.step;
    if (step++ == witness.step) last_op_ = op;
  }
  if (!blames_step) sent_ = KindsSent(test_case);

  const Difference& first = differences_.front();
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
}

bool FailureKey::Overlaps(const FailureKey& other) const {
  const std::set<std::string> topics = TopicsOf(differences_);
  return std::ranges::any_of(other.differences_, [&](const Difference& difference) {
    return topics.contains(TopicOf(difference));
  });
}

bool FailureKey::Admits(const FailureKey& smaller) const {
  if (shift_ != smaller.shift_ || (harms_ && !smaller.harms_)) return false;
  if (differences_.front().flaw == Flaw::kDropped) return differences_ == smaller.differences_;
  const bool breakdown = differences_.front().IsBreakdown();
  const bool identical = differences_ == smaller.differences_;
  if (!blames_step_) {
    // With no op at fault, overlapping differences alone say little.
    const bool unrelated =
        (after_restore_ && !smaller.after_restore_) || !sent_.HasAll(smaller.rules_);
    return unrelated && !breakdown ? identical : Overlaps(smaller);
  }
  if (!last_op_ || !smaller.last_op_)
    return last_op_ || smaller.last_op_ ? identical : Overlaps(smaller);
  if (last_op_->kind == smaller.last_op_->kind) return Overlaps(smaller);
  if (!breakdown) return last_op_->kind == OpKind::kBytes ? Overlaps(smaller) : identical;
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
                                      ShrinkBudget budget) {
  absl::Status health;
  const std::optional<OpSet> ops =
      failure.keeps_its_ops ? std::optional(KindsSent(failure.test_case)) : std::nullopt;
  const auto still_fails = [&](const Case& candidate) {
    if (!health.ok() || (ops && !ops->HasAll(KindsSent(candidate)))) return false;
    absl::StatusOr<Verdict> verdict = judge(candidate);
    health = verdict.status();
    return verdict.ok() && AdoptIfAlike(failure, candidate, *std::move(verdict), blames_step);
  };
  Case up_to_witness = failure.test_case;
  if (std::cmp_less(failure.witness.step + 1, up_to_witness.steps.size())) {
    up_to_witness.steps.resize(failure.witness.step + 1);
    still_fails(up_to_witness);
  }
  Shrink(failure.test_case, still_fails, budget);
  if (!health.ok()) return health;
  return failure;
}

}  // namespace gridcheck
