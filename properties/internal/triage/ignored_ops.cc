#include "properties/internal/triage/ignored_ops.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "model/base/status.h"
#include "model/reference/reference.h"

namespace gridcheck {
namespace {

constexpr int kTrialsOfAnOp = 24;
constexpr int kLeastTrialsOfAnOp = 6;
constexpr uint64_t kCasesToLookThrough = 2500;

enum class Effect : uint8_t { kNone, kSome, kUnknown };

// A huge count may hang the subject, and raw bytes may swallow the op.
bool IsRisky(const Op& op) {
  return op.kind == OpKind::kBytes || op.kind == OpKind::kUnknown ||
         std::ranges::any_of(op.args, [](Arg arg) { return arg > 9999; });
}

// The case up to where the model first shows the effect of `kind`.
std::optional<Case> UpToEffect(const Case& test_case, OpKind kind, const Policy& policy,
                               Scope scope) {
  Reference with;
  Reference without;
  with.Reset(test_case.config, policy);
  without.Reset(test_case.config, policy);
  Case start = {test_case.config};
  bool met = false;
  for (const Op& op : test_case.steps) {
    start.steps.push_back(op);
    with.Apply(op);
    if (op.kind != kind) without.Apply(op);
    met |= op.kind == kind;
    if (met && !Same(with.state(), without.state(), scope)) return start;
  }
  return std::nullopt;
}

absl::StatusOr<Effect> EffectOn(SafeJudge& judge, Case test_case, OpKind kind) {
  ASSIGN_OR_RETURN(const std::optional<State> with, judge.EndStateOf(test_case));
  std::erase_if(test_case.steps, [&](const Op& op) { return op.kind == kind; });
  ASSIGN_OR_RETURN(const std::optional<State> without, judge.EndStateOf(test_case));
  if (!with || !without) return Effect::kUnknown;
  return Same(*with, *without, judge.judge().info().scope) ? Effect::kNone : Effect::kSome;
}

// A subject may lack an op's first effect and have its others: DECSTBM homes, and bounds scrolling.
absl::StatusOr<Effect> AnyEffectOn(SafeJudge& judge, const Case& start, const Case& whole,
                                   OpKind kind) {
  ASSIGN_OR_RETURN(const Effect first, EffectOn(judge, start, kind));
  if (first != Effect::kNone || whole == start) return first;
  ASSIGN_OR_RETURN(const Effect later, EffectOn(judge, whole, kind));
  return later == Effect::kSome ? later : first;
}

}  // namespace

absl::StatusOr<OpSet> FindIgnoredOps(SafeJudge& safe_judge, OpSet among) {
  const Judge& judge = safe_judge.judge();
  OpSet undecided = (judge.abilities().ops & among)
                        .Without(KindsThat(kBesideGrid))
                        .Without(KindsThat(kNotAControl))
                        .Without({OpKind::kPrint});
  // Where no text shows, an edit has only side effects, and these prove nothing.
  if (!judge.scope().Has(Field::kText)) undecided = undecided.Without(KindsThat(kEdits));
  std::vector<int> idle(kOpKindCount);  // The trials in which each op had no effect; -1 if it had.
  Case test_case;
  for (uint64_t index = 0; index < kCasesToLookThrough && undecided != OpSet(); ++index) {
    judge.Generate(/*seed=*/0, index, test_case);
    std::erase_if(test_case.steps, IsRisky);
    const OpSet kinds = KindsOf(test_case.steps) & undecided;
    for (const OpSpec& spec : AllOps()) {
      if (!kinds.Has(spec.kind)) continue;
      const std::optional<Case> trial =
          UpToEffect(test_case, spec.kind, judge.policy(), judge.scope());
      if (!trial) continue;
      ASSIGN_OR_RETURN(const Effect effect, AnyEffectOn(safe_judge, *trial, test_case, spec.kind));
      int& trials = idle[static_cast<size_t>(spec.kind)];
      if (effect != Effect::kUnknown) trials = effect == Effect::kSome ? -1 : trials + 1;
      if (trials < 0 || trials == kTrialsOfAnOp) undecided.Set(spec.kind, false);
    }
  }
  return OpSet::Where(
      [&](OpKind kind) { return idle[static_cast<size_t>(kind)] >= kLeastTrialsOfAnOp; });
}

}  // namespace gridcheck
