#include "properties/internal/triage/spared_ops.h"

#include <utility>

#include "absl/strings/match.h"
#include "properties/internal/triage/cause.h"

namespace gridcheck {
namespace {

constexpr Arg kHugeCount = INT32_MAX;

// A parser goes by the syntax, so one op stands for those that differ from it only in numbers.
Op SampleOf(const Op& op) {
  if (op.kind == OpKind::kSgr)
    return Op::WithText(op.kind, absl::StrContains(op.text, ':') ? "4:0" : "0");
  if (op.kind == OpKind::kTitle) return Op::WithText(op.kind, "a");
  if (op.kind == OpKind::kLink) return Op::WithText(op.kind, ";x:a");
  const OpSpec& spec = SpecOf(op.kind);
  const bool needed = spec.TakesOnly(ArgType::kSwitch) || spec.TakesOnly(ArgType::kMode);
  return spec.has_text || needed ? op : Op::Of(op.kind);
}

}  // namespace

SparedOps::SparedOps(SafeJudge& judge)
    : judge_(judge),
      applies_(judge.judge().gate() == nullptr && judge.judge().spec().blames_step &&
               judge.judge().spec().oracle == Oracle::kModel),
      config_{judge.judge().abilities().Nearest({2, 2})} {}

// Only a short wait is spent. If a sixteenth of the count outlasts it, all of it outlasts the full
// one.
absl::StatusOr<SparedOps::HugeCount> SparedOps::TryHugeCount(OpKind kind) {
  const auto waiting = Waiting(judge_.judge(), Wait::kHangKnown);
  Case trial = {config_, {Op::Of(kind, kHugeCount)}};
  if (kind == OpKind::kRep) trial.steps.insert(trial.steps.begin(), Op::Print("a"));
  ASSIGN_OR_RETURN(const Verdict whole, judge_.Rule(trial));
  if (!whole.violated() || !whole.witness.IsBreakdown()) return HugeCount();
  const HugeCount convicted = {true, Failure{trial, whole.witness}};
  if (!whole.witness.IsHang()) return convicted;
  trial.steps.back().args.Set(0, kHugeCount / 16);
  ASSIGN_OR_RETURN(const Verdict part, judge_.Rule(trial));
  return part.violated() && part.witness.IsHang() ? convicted : HugeCount{true};
}

absl::Status SparedOps::SpareHugeCounts(Case& test_case, std::vector<Failure>& failures) {
  if (!applies_ || judge_.judge().info().in_process) return absl::OkStatus();
  for (Op& op : std::exchange(test_case.steps, {})) {
    const OpSpec& spec = SpecOf(op.kind);
    if (IsAbsurd(op) &&
        (spec.TakesOnly(ArgType::kRowCount) || spec.TakesOnly(ArgType::kColCount))) {
      if (!huge_counts_.contains(op.kind)) {
        ASSIGN_OR_RETURN(huge_counts_[op.kind], TryHugeCount(op.kind));
      }
      const HugeCount& known = huge_counts_[op.kind];
      if (known.failure && op.args[0] >= kHugeCount) failures.push_back(*known.failure);
      if (known.spared) continue;
    }
    test_case.steps.push_back(std::move(op));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Failure>> SparedOps::TryReading(const Op& op) {
  ASSIGN_OR_RETURN(const Misreading misreading, MisreadingOf(judge_, config_, op));
  if (misreading == Misreading::kNone) return std::nullopt;
  const Case trial = {config_, {op, Op::Print("a")}};
  ASSIGN_OR_RETURN(const Verdict verdict, judge_.Rule(trial));
  if (!verdict.violated()) return std::nullopt;
  return Failure{trial, verdict.witness};
}

absl::Status SparedOps::SpareMisread(Case& test_case, std::vector<Failure>& failures) {
  for (Op& op : std::exchange(test_case.steps, {})) {
    if (op.kind != OpKind::kPrint && !SpecOf(op.kind).Is(kNotAControl)) {
      const Op sample = SampleOf(op);
      const auto [known, is_new] = misread_.try_emplace(WireBytes(sample));
      if (is_new) {
        ASSIGN_OR_RETURN(known->second, TryReading(sample));
      }
      if (const std::optional<Failure>& failure = known->second) {
        failures.push_back(*failure);
        continue;
      }
    }
    test_case.steps.push_back(std::move(op));
  }
  return absl::OkStatus();
}

}  // namespace gridcheck
