#include "properties/internal/generators/generator.h"

#include <rapidcheck/Random.h>

#include <algorithm>
#include <array>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/generators/marks.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

struct Source {
  std::string_view name;
  void (*generate)(Rng& rng, const Abilities& abilities, Case& test_case);
};

constexpr std::array kSources = {
    Source{"mixed", MixedSource}, Source{"reflow", ReflowSource},   Source{"bytes", BytesSource},
    Source{"runs", RunsSource},   Source{"tui", TuiSource},         Source{"polled", PolledSource},
    Source{"churn", ChurnSource}, Source{"queries", QueriesSource},
};

const Source* FindSource(std::string_view name) {
  const auto* source = std::ranges::find(kSources, name, &Source::name);
  return source == kSources.end() ? nullptr : source;
}

const Source& DrawSource(const Recipe& recipe, Rng& rng) {
  int total = 0;
  for (const Share& share : recipe.sources) total += share.weight;
  int roll = rng.Below(total);
  auto share = recipe.sources.begin();
  for (; roll >= share->weight; ++share) roll -= share->weight;
  return *FindSource(share->source);
}

}  // namespace

absl::StatusOr<Recipe> WithOnlySource(Recipe recipe, std::string_view source) {
  if (source.empty()) return recipe;
  if (const Source* found = FindSource(source)) {
    recipe.sources = {{found->name}};
    return recipe;
  }
  std::string names;
  for (const Source& known : kSources) names += Cat(names.empty() ? "" : ", ", known.name);
  return BadInput("unknown generator ", Quote(source), "; there are ", names);
}

Rng RngFor(uint64_t seed, uint64_t index) {
  return Rng(rc::Random(rc::Random::Key{seed, index, 0, 0}).next());
}

void GenerateCase(const Recipe& recipe, const Abilities& abilities, Rng& rng, Case& test_case) {
  test_case.config = {};
  test_case.steps.clear();
  DrawSource(recipe, rng).generate(rng, abilities, test_case);
  std::vector<Op>& steps = test_case.steps;
  steps.resize(std::min(steps.size(), 1 + steps.size() * recipe.length_percent / 100));
  if (recipe.brief && rng.OneIn(2)) {
    constexpr size_t kBriefCase = 16;
    test_case.steps.resize(1 + rng.Below(std::min(test_case.steps.size(), kBriefCase)));
  }
  if (recipe.resizes) AddResizes(rng, abilities, test_case);
  if (recipe.cuts) AddCuts(rng, test_case);
  if (recipe.hiding != Hiding::kNowhere) {
    AddSnapshots(rng, /*inside_ops=*/recipe.hiding == Hiding::kAtAnyByte, test_case);
  }
}

}  // namespace gridcheck
