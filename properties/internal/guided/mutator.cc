#include "properties/internal/guided/mutator.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "properties/internal/generators/marks.h"
#include "properties/internal/generators/op_maker.h"
#include "properties/internal/generators/payloads.h"
#include "properties/internal/generators/sources.h"
#include "properties/internal/waivers/pieces.h"

namespace gridcheck {
namespace {

constexpr size_t kFewMutantSteps = 4;

// A few steps that follow one another, or now and then many.
std::span<const Op> SomeSteps(const std::vector<Op>& steps, Rng& rng) {
  const std::span rest = std::span(steps).subspan(rng.Below(steps.size()));
  return rest.first(
      std::min<size_t>(rest.size(), 1 + rng.Below(rng.OneIn(4) ? rest.size() : size_t{3})));
}

void InsertSteps(std::span<const Op> more, std::vector<Op>& steps, Rng& rng) {
  const std::vector<Op> copy(more.begin(), more.end());
  const size_t place = rng.OneIn(4) ? steps.size() : rng.Below(steps.size() + 1);
  steps.insert(steps.begin() + static_cast<int>(place), copy.begin(), copy.end());
}

// Moves a position or a count by one.
void NudgeNumber(Op& op, Rng& rng) {
  const std::span<const ArgType> types = SpecOf(op.kind).args;
  if (types.empty()) return;
  const size_t index = rng.Below(types.size());
  if (ExtentOf(types[index], {}) == 0) return;
  op.args.Set(index, std::max<Arg>(1, op.args[index] + rng.OneOf({-1, 1})));
}

}  // namespace

Mutator::Mutator(const PropertySpec& spec, const Abilities& abilities, MutateBytes mutate_bytes)
    : spec_(spec), abilities_(abilities), mutate_bytes_(std::move(mutate_bytes)) {
  if (!spec.recipe.Draws("mixed")) return;
  for (const OpSpec& op : AllOps()) {
    const bool drawn = !op.Is(kNotAControl) || op.kind == OpKind::kResize ||
                       (op.kind == OpKind::kBytes && spec.recipe.Draws("bytes"));
    if (drawn && abilities.ops.Has(op.kind)) kinds_.push_back(op.kind);
  }
}

Case Mutator::Mutated(Case test_case, const Case* other, Rng& rng) const {
  test_case = Unmarked(std::move(test_case));
  std::vector<Op>& steps = test_case.steps;
  if (takes_any_ops() && !steps.empty() && rng.OneIn(3)) {
    // The state that made the case worth keeping may be one op short of more.
    if (rng.OneIn(2)) steps.resize(1 + rng.Below(steps.size()));
    std::ranges::move(NewOps(test_case, rng.Pick(kinds_), rng), std::back_inserter(steps));
  } else {
    // A short case is quick to judge, and a change to it is likely to fall where it matters.
    if (steps.size() > kFewMutantSteps && rng.OneIn(2)) {
      steps.erase(steps.begin(), steps.begin() + rng.Below(steps.size() - kFewMutantSteps + 1));
      steps.resize(1 + rng.Below(rng.OneIn(2) ? kFewMutantSteps : steps.size()));
    }
    if (other != nullptr) InsertSteps(SomeSteps(Unmarked(*other).steps, rng), steps, rng);
    for (int changes = rng.OneOf({1, 1, 2, 4}); changes > 0; --changes) ChangeOnce(test_case, rng);
  }
  LeaveOutDisputedText(abilities_, test_case);
  const bool marks_anew = !abilities_.ops.Has(OpKind::kBytes) || rng.OneIn(16);
  if (marks_anew) AddMarks(spec_.recipe, rng, test_case);
  return test_case;
}

Case Mutator::Adopted(Case test_case, Rng& rng) const {
  test_case = Unmarked(std::move(test_case));
  std::erase(test_case.steps, Op::Of(OpKind::kSnapshot));
  AddMarks(spec_.recipe, rng, test_case);
  return test_case;
}

// A subject that takes no broken sequences must not get one piece of an op without the others.
Case Mutator::Unmarked(Case test_case) const {
  if (abilities_.ops.Has(OpKind::kBytes)) return test_case;
  test_case = WithPiecesJoined(std::move(test_case), abilities_.lacking());
  std::erase(test_case.steps, Op::Of(OpKind::kCut));
  return test_case;
}

Case Mutator::Fresh(Rng& rng) const {
  Case fresh;
  // The cases that go by their index are too costly to take a few steps from.
  GenerateCase({.sources = spec_.recipe.sources}, abilities_, rng.Below(1000), rng, fresh);
  return fresh;
}

void Mutator::ChangeOnce(Case& test_case, Rng& rng) const {
  std::vector<Op>& steps = test_case.steps;
  const int roll = rng.Below(mutate_bytes_ ? 16 : 10);
  if (steps.empty() || roll == 0) return InsertSteps(SomeSteps(Fresh(rng).steps, rng), steps, rng);
  const std::span<const Op> some = SomeSteps(steps, rng);
  const auto first = steps.begin() + (some.data() - steps.data());
  if (roll < 3) {
    if (some.size() < steps.size()) steps.erase(first, first + std::ssize(some));
  } else if (roll == 3) {
    InsertSteps(some, steps, rng);
  } else if (roll == 4) {
    std::swap(*first, steps[rng.Below(steps.size())]);
  } else if (roll == 5) {
    NudgeNumber(*first, rng);
  } else if (roll == 6) {
    ChangeConfig(test_case.config, rng);
  } else if (roll < 10) {
    InsertSteps(NewOps(test_case, first->kind, rng), steps, rng);
  } else if (roll < 12) {
    steps.insert(first, Op::WithText(OpKind::kBytes, DrawAnySequence(rng)));
  } else if (std::string bytes = WireBytes(*first); !bytes.empty()) {
    mutate_bytes_(bytes);
    *first = Op::WithText(OpKind::kBytes, std::move(bytes));
  }
}

// An op with what it needs to have an effect: of any kind, or of the kind `like`.
std::vector<Op> Mutator::NewOps(const Case& test_case, OpKind like, Rng& rng) const {
  if (kinds_.empty()) return {};
  Case made = {test_case.config};
  OpMaker(rng, abilities_, made).Add(rng.OneIn(2) ? like : rng.Pick(kinds_));
  return std::move(made.steps);
}

void Mutator::ChangeConfig(Config& config, Rng& rng) const {
  Case changed = {config};
  Configure(rng, abilities_, SizeOf(DrawResize(rng, abilities_, config.size, config.size)),
            changed);
  if (rng.OneIn(4)) {
    config.history_limit = changed.config.history_limit;
  } else {
    config.size = changed.config.size;
  }
}

}  // namespace gridcheck
