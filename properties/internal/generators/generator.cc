#include "properties/internal/generators/generator.h"

#include <rapidcheck/Random.h>

#include <algorithm>
#include <array>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/bookkeeping/unicode_versions.h"
#include "properties/internal/generators/marks.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

struct Source {
  std::string_view name;
  void (*generate)(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case);
};

template <auto kSource>
void InAnyTurn(Rng& rng, const Abilities& abilities, uint64_t /*turn*/, Case& test_case) {
  kSource(rng, abilities, test_case);
}

constexpr std::array kSources = {
    Source{"mixed", InAnyTurn<MixedSource>},
    Source{"reflow", InAnyTurn<ReflowSource>},
    Source{"bytes", InAnyTurn<BytesSource>},
    Source{"runs", InAnyTurn<RunsSource>},
    Source{"tui", InAnyTurn<TuiSource>},
    Source{"polled", InAnyTurn<PolledSource>},
    Source{"churn", InAnyTurn<ChurnSource>},
    Source{"queries", InAnyTurn<QueriesSource>},
    Source{"host", InAnyTurn<HostSource>},
    Source{"scrolls", InAnyTurn<ScrollsSource>},
    Source{"places", InAnyTurn<PlacesSource>},
    Source{"marks", InAnyTurn<MarksSource>},
    Source{"cycle", InAnyTurn<CycleSource>},
    Source{"pairs", PairsSource},
    Source{"large", LargeSource},
    Source{"bulk", BulkSource},
    Source{"limits", LimitsSource},
    Source{"sweep", SweepSource},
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

bool Recipe::Draws(std::string_view source) const {
  return std::ranges::count(sources, source, &Share::source) > 0;
}

void LeaveOutDisputedText(const Abilities& abilities, Case& test_case) {
  if (abilities.unicode == 0) return;
  bool clusters = false;
  for (Op& op : test_case.steps) {
    clusters |= op.kind == OpKind::kGraphemes;
    if (op.kind != OpKind::kPrint) continue;
    std::u32string text = ToCodePoints(op.text);
    std::erase_if(text, [&](char32_t one) { return IsDisputed(one, abilities.unicode, clusters); });
    op.text = text.empty() ? "?" : ToUtf8(text);
  }
}

void AddMarks(const Recipe& recipe, Rng& rng, Case& test_case) {
  if (recipe.cuts) AddCuts(rng, test_case);
  if (recipe.looks) AddLooks(rng, test_case);
  if (recipe.hiding != Hiding::kNowhere) {
    AddSnapshots(rng, /*inside_ops=*/recipe.hiding == Hiding::kAtAnyByte, test_case);
  }
}

absl::StatusOr<Recipe> WithOnlySource(Recipe recipe, std::string_view source) {
  if (source.empty()) return recipe;
  if (const Source* found = FindSource(source)) {
    recipe.rotas.clear();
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

bool GenerateCase(const Recipe& recipe, const Abilities& abilities, uint64_t index, Rng& rng,
                  Case& test_case) {
  test_case.config = {};
  test_case.steps.clear();
  const auto rota = std::ranges::find_if(
      recipe.rotas, [&](const Rota& one) { return index % one.period == one.phase; });
  if (rota == recipe.rotas.end()) {
    DrawSource(recipe, rng).generate(rng, abilities, index, test_case);
  } else {
    FindSource(rota->source)->generate(rng, abilities, index / rota->period, test_case);
  }
  LeaveOutDisputedText(abilities, test_case);
  if (!abilities.reflow) AddClearsAfterResizes(rng, abilities, test_case);
  if (!abilities.sizes.empty()) test_case.config.size = abilities.sizes[0];
  const bool odd = recipe.oddities && AddOddities(rng, abilities, test_case);
  std::vector<Op>& steps = test_case.steps;
  steps.resize(std::min(steps.size(), 1 + steps.size() * recipe.length_percent / 100));
  if (recipe.brief && rng.OneIn(2)) {
    constexpr size_t kBriefCase = 16;
    test_case.steps.resize(1 + rng.Below(std::min(test_case.steps.size(), kBriefCase)));
  }
  if (recipe.resizes) AddResizes(rng, abilities, test_case);
  AddMarks(recipe, rng, test_case);
  return odd;
}

}  // namespace gridcheck
