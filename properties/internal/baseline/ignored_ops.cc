#include "properties/internal/baseline/ignored_ops.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/base/status.h"
#include "model/reference/reference.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/process/wire.h"
#include "properties/internal/process/worker.h"

namespace gridcheck {
namespace {

constexpr int kTrialsOfAnOp = 24;
constexpr int kLeastTrialsOfAnOp = 6;
constexpr uint64_t kCasesToLookThrough = 2500;

enum class Effect : uint8_t { kNone, kSome, kUnknown };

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
    // A huge count may hang the subject, and raw bytes may swallow the op.
    const bool risky = op.kind == OpKind::kBytes || op.kind == OpKind::kUnknown ||
                       std::ranges::any_of(op.args, [](Arg arg) { return arg > 9999; });
    if (risky) continue;
    start.steps.push_back(op);
    with.Apply(op);
    if (op.kind != kind) without.Apply(op);
    met |= op.kind == kind;
    if (met && !Same(with.state(), without.state(), scope)) return start;
  }
  return std::nullopt;
}

absl::StatusOr<Effect> EffectOn(Subject& subject, Case test_case, OpKind kind) {
  const absl::StatusOr<State> with = EndState(test_case, subject);
  std::erase_if(test_case.steps, [&](const Op& op) { return op.kind == kind; });
  const absl::StatusOr<State> without = EndState(test_case, subject);
  if (absl::IsAborted(with.status()) || absl::IsAborted(without.status())) return Effect::kUnknown;
  RETURN_IF_ERROR(with.status());
  RETURN_IF_ERROR(without.status());
  return Same(*with, *without, subject.info().scope) ? Effect::kNone : Effect::kSome;
}

// In a process of its own, which a linked core may take down.
Worker::Service EffectService(const SubjectOpener& open) {
  return [open, subject = std::shared_ptr<Subject>()](std::string_view request) mutable {
    if (subject == nullptr) {
      absl::StatusOr<OpenedSubject> opened = open();
      if (!opened.ok()) return PackResult<Effect>(opened.status());
      subject = std::move(opened->subject);
    }
    WireReader reader(request);
    const auto kind = reader.Read<OpKind>();
    return PackResult(EffectOn(*subject, reader.Read<Case>(), kind));
  };
}

}  // namespace

absl::StatusOr<OpSet> FindIgnoredOps(const Judge& judge, const SubjectOpener& open,
                                     const Policy& policy) {
  Worker worker(EffectService(open));
  OpSet undecided = judge.abilities()
                        .ops.Without(KindsThat(kBesideGrid))
                        .Without(KindsThat(kNotAControl))
                        .Without({OpKind::kPrint});
  std::vector<int> idle(kOpKindCount);  // The trials in which each op had no effect; -1 if it had.
  Case test_case;
  for (uint64_t index = 0; index < kCasesToLookThrough; ++index) {
    judge.Generate(/*seed=*/0, index, test_case);
    const OpSet kinds = KindsOf(test_case.steps) & undecided;
    for (const OpSpec& spec : AllOps()) {
      if (!kinds.Has(spec.kind)) continue;
      const std::optional<Case> trial = UpToEffect(test_case, spec.kind, policy, judge.scope());
      if (!trial) continue;
      RETURN_IF_ERROR(
          worker.Send(Pack(spec.kind, *trial), judge.in_process() ? kPatienceMs : kUnwatched));
      ASSIGN_OR_RETURN(const auto answer, worker.Receive());
      if (!std::holds_alternative<std::string>(answer)) continue;
      ASSIGN_OR_RETURN(const Effect effect, UnpackResult<Effect>(std::get<std::string>(answer)));
      int& trials = idle[static_cast<size_t>(spec.kind)];
      if (effect != Effect::kUnknown) trials = effect == Effect::kSome ? -1 : trials + 1;
      if (trials < 0 || trials == kTrialsOfAnOp) undecided.Set(spec.kind, false);
    }
  }
  return OpSet::Where(
      [&](OpKind kind) { return idle[static_cast<size_t>(kind)] >= kLeastTrialsOfAnOp; });
}

}  // namespace gridcheck
