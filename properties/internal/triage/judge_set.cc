#include "properties/internal/triage/judge_set.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/triage/ignored_ops.h"
#include "shrinkers/internal/case_hash.h"

namespace gridcheck {
namespace {

// Where a person keeps waivers, a basic op that has no effect is a finding, as it is in a gate.
absl::StatusOr<OpSet> UnclaimedAndIgnored(TestedSubjects& subjects) {
  OpSet doubtful = subjects.info().abilities.unclaimed;
  if (subjects.other() != nullptr) {
    const OpSet others = subjects.other()->info().abilities.unclaimed;
    ASSIGN_OR_RETURN(const OpSet by_other, FindIgnoredOps(subjects, *subjects.other(), others));
    if (subjects.has_base()) return FindIgnoredOps(subjects, *subjects.tested().subject, by_other);
    ASSIGN_OR_RETURN(const OpSet own,
                     FindIgnoredOps(subjects, *subjects.tested().subject, doubtful));
    return OpSet::Where([&](OpKind kind) { return own.Has(kind) || by_other.Has(kind); });
  }
  for (const Waiver& waiver : subjects.tested().waivers) {
    doubtful = (doubtful & KindsThat(kExtended)).Without(KindsOf(waiver.pinned.steps));
  }
  return FindIgnoredOps(subjects, *subjects.tested().subject, doubtful);
}

}  // namespace

absl::StatusOr<JudgeSet> JudgeSet::Open(JudgeOptions options, bool isolated) {
  if (!options.property.empty() && options.property != kAllProperties) {
    RETURN_IF_ERROR(FindProperty(options.property).status());
  }
  JudgeSet set;
  ASSIGN_OR_RETURN(set.subjects_, TestedSubjects::Open(options, isolated));
  TestedSubjects& subjects = *set.subjects_;
  const std::string& path = subjects.tested().record;
  if (!options.record && !path.empty() && options.waivers && subjects.other() == nullptr) {
    ASSIGN_OR_RETURN(Record record, ReadRecord(path));
    options.record = std::make_shared<const Record>(std::move(record));
  }
  const bool gate = options.base || options.record;
  if (options.allow_changes && !gate) return BadInput("--allow-changes needs --base or a record");
  if (options.property.empty()) options.property = gate ? kAllProperties : "grid";
  if (!options.ignored) {
    ASSIGN_OR_RETURN(options.ignored, options.record ? OpSet() : UnclaimedAndIgnored(subjects));
  }
  subjects.Narrow(options);
  RETURN_IF_ERROR(set.OpenJudges());
  return set;
}

absl::Status JudgeSet::OpenJudges() {
  const JudgeOptions& options = subjects_->options();
  const bool all = options.property == kAllProperties;
  std::vector<const PropertySpec*> specs;
  for (const PropertySpec& spec : AllProperties()) {
    if (!all && spec.name != options.property) continue;
    absl::StatusOr<std::unique_ptr<Judge>> judge = Judge::Open(subjects_, spec);
    if (!judge.ok() && (!all || !absl::IsFailedPrecondition(judge.status()))) return judge.status();
    const bool recorded =
        options.record && std::ranges::count(options.record->tapes, spec.name, &Tape::property) > 0;
    if (judge.ok()) {
      specs.push_back(&spec);
      judges_.push_back(std::make_unique<SafeJudge>(*std::move(judge)));
      spared_.push_back(std::make_unique<SparedOps>(*judges_.back()));
    } else if (recorded || (options.base && spec.make({subjects_->other()}).ok())) {
      subjects_->lost = Cat("no longer takes the property ", spec.name);
    } else {
      unfit_.emplace_back(spec.name);
    }
  }
  const bool gate = options.base || options.record;
  ASSIGN_OR_RETURN(source_, CaseSource::Of(specs, subjects_->abilities(), options.generator,
                                           gate ? Scope::All() : subjects_->scope()));
  return absl::OkStatus();
}

std::optional<size_t> JudgeSet::PlaceOf(std::string_view property) const {
  const auto found = std::ranges::find(judges_, property,
                                       [](const auto& one) { return one->judge().spec().name; });
  return found == judges_.end() ? std::nullopt : std::optional<size_t>(found - judges_.begin());
}

SafeJudge* JudgeSet::For(std::string_view property) const {
  const std::optional<size_t> place = PlaceOf(property);
  return place ? &at(*place) : nullptr;
}

Pairs JudgeSet::ReachablePairs() const {
  const Abilities& can = subjects_->abilities();
  const bool counted = at(0).judge().spec().counts_pairs && subjects_->other() == nullptr;
  return counted ? Pairs::Reachable(can.ops, can.wide) : Pairs();
}

uint64_t JudgeSet::Setup() const {
  const Abilities& can = subjects_->abilities();
  std::string text = Cat(can.wide, can.combining, can.reflow, can.history_limit, " ", can.unicode,
                         subjects_->options().allow_changes);
  for (const Size size : can.sizes) text += Cat(" ", size.cols, "x", size.rows);
  for (const Size size : {can.min_size, can.max_size}) text += Cat(" ", size.cols, "x", size.rows);
  for (const OpSpec& spec : AllOps()) text += can.ops.Has(spec.kind) ? '+' : '-';
  for (const PolicySpec& spec : AllPolicies()) text += subjects_->policy().*spec.member ? '+' : '-';
  for (const Waiver& waiver : subjects_->tested().waivers) {
    text +=
        Cat(waiver.name, " ", waiver.max_share, waiver.latent, absl::StrJoin(waiver.paths, " "));
    for (const Condition& condition : waiver.conditions) text += condition.text();
  }
  return HashOf({{}, {Op::Print(text)}});
}

}  // namespace gridcheck
