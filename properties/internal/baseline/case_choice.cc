#include "properties/internal/baseline/case_choice.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/base/status.h"

namespace gridcheck {
namespace {

// These keep a record of 3,000 cases near a megabyte, and quick to play: each cell is read after
// each step, and each step that is left out has its case played again.
constexpr size_t kMostRecordedSteps = 20;
constexpr size_t kMostRecordedBytes = 900;
constexpr int kCellsOfALargeGrid = 200;
constexpr uint64_t kOneLargeGridIn = 4;

void CutShort(Case& test_case) {
  size_t bytes = 0;
  auto end = test_case.steps.begin();
  for (size_t kept = 0; kept < kMostRecordedSteps && end != test_case.steps.end(); ++kept, ++end) {
    if ((bytes += end->text.size()) > kMostRecordedBytes) break;
  }
  test_case.steps.erase(end, test_case.steps.end());
}

// Strikes what the case reaches off `unreached`, and returns how many of its steps that takes.
size_t StepsThatReach(const Case& test_case, const Policy& policy, Pairs& unreached) {
  Reference model;
  model.Reset(test_case.config, policy);
  size_t needed = 0;
  for (size_t step = 0; step < test_case.steps.size(); ++step) {
    if (unreached.ApplyAndStrike(test_case.steps, step, model)) needed = step + 1;
  }
  return needed;
}

}  // namespace

absl::StatusOr<std::vector<Tape>> GeneratedCases(std::span<const PropertySpec* const> properties,
                                                 const Abilities& abilities, uint64_t seed,
                                                 uint64_t count) {
  ASSIGN_OR_RETURN(const CaseSource source, CaseSource::Of(properties, abilities));
  std::vector<Tape> tapes;
  for (uint64_t index = 0, large = 0; tapes.size() < count && index < 4 * count; ++index) {
    Tape tape;
    tape.property = properties[source.Generate(seed, index, tape.test_case).property]->name;
    std::erase_if(tape.test_case.steps, IsAbsurd);
    CutShort(tape.test_case);
    const auto [cols, rows] = tape.test_case.config.size;
    const bool costly = abilities.sizes.empty() && cols * rows > kCellsOfALargeGrid;
    if (!tape.test_case.steps.empty() && (!costly || large++ % kOneLargeGridIn == 0))
      tapes.push_back(std::move(tape));
  }
  return tapes;
}

absl::Status CoverOps(const OpSet& ops, const Abilities& abilities, const Policy& policy,
                      uint64_t seed, std::vector<Tape>& tapes) {
  constexpr uint64_t kMostCandidates = 5000;
  ASSIGN_OR_RETURN(const PropertySpec* grid, FindProperty("grid"));
  ASSIGN_OR_RETURN(const CaseSource source, CaseSource::Of(std::array{grid}, abilities, "pairs"));
  Pairs unreached = Pairs::Reachable(abilities.ops, abilities.wide).Of(ops);
  for (const Tape& tape : tapes) {
    if (tape.property == grid->name) StepsThatReach(tape.test_case, policy, unreached);
  }
  Case test_case;
  for (uint64_t index = 0; index < kMostCandidates && unreached != Pairs(); ++index) {
    source.Generate(~seed, index, test_case);
    std::erase_if(test_case.steps, IsAbsurd);
    test_case.steps.resize(StepsThatReach(test_case, policy, unreached));
    if (!test_case.steps.empty()) tapes.push_back({std::string(grid->name), test_case});
  }
  const Size size = abilities.sizes.empty() ? abilities.Nearest({4, 3}) : abilities.sizes[0];
  for (const OpSpec& spec : AllOps()) {
    Op op = Op::Of(spec.kind);
    for (size_t i = 0; i < spec.args.size() && i < 2; ++i) {
      if (ExtentOf(spec.args[i], size) > 0) op.args.Set(i, INT32_MAX);
    }
    if (ops.Has(spec.kind) && IsAbsurd(op))
      tapes.push_back({std::string(grid->name), {{size}, {Op::Print("ab"), op}}});
  }
  return absl::OkStatus();
}

}  // namespace gridcheck
