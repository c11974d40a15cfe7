// The generators of gridcheck/gen.h: a campaign's sources and shrink steps, as rapidcheck's.

#include <cstdlib>
#include <ostream>

#include "model/base/cat.h"
#include "properties/internal/api/target.h"
#include "properties/internal/checks/lockstep.h"
#include "properties/internal/generators/op_maker.h"

namespace gridcheck {
namespace {

// Sources choose their own grids, so a small size draws again until one is small enough.
Case DrawCase(Recipe recipe, const Abilities& abilities, Rng rng, int size) {
  constexpr int kTries = 50;
  recipe.rotas.clear();  // They go by the index of a case, which rapidcheck does not give.
  recipe.length_percent = std::min(size, rc::kNominalSize);
  const int most_cells = size < rc::kNominalSize ? 4 + size * size / 4 : kMaxCols * kMaxRows;
  Case test_case;
  for (int tries = 0; tries < kTries; ++tries) {
    GenerateCase(recipe, abilities, /*index=*/Scramble(Rng(rng).Next()), rng, test_case);
    if (test_case.config.size.cols * test_case.config.size.rows <= most_cells) break;
  }
  return test_case;
}

rc::Shrinkable<Case> WithShrinks(Case test_case, const Target& target,
                                 const std::string& property) {
  return rc::shrinkable::shrinkRecur(std::move(test_case), [target, property](const Case& failing) {
    const Judge& judge = target.judges().For(property).judge();
    std::vector<Case> simpler = Simplifications(failing);
    std::erase_if(simpler, [&](const Case& candidate) { return !judge.Lack(candidate).empty(); });
    return rc::seq::fromContainer(std::move(simpler));
  });
}

}  // namespace

rc::Gen<Case> gen::Case(const Target& target, const std::string& property) {
  if (const char* path = std::getenv("GRIDCHECK_REPLAY"); path != nullptr && *path != '\0') {
    const absl::StatusOr<Seed> seed = ReadSeed(path);
    if (!seed.ok()) RC_FAIL(std::string(seed.status().message()));
    return rc::gen::just(seed->test_case);
  }
  return [target, property](rc::Random random, int size) {
    const Judge& judge = target.judges().For(property).judge();
    return WithShrinks(DrawCase(judge.spec().recipe, judge.abilities(), Rng(random.next()), size),
                       target, property);
  };
}

rc::Gen<Op> gen::Op(const Target& target, Size size) {
  return [target, size](rc::Random random, int scale) {
    const std::string property = JudgeOptions().property;
    Rng rng(random.next());
    gridcheck::Case one = {{size}};
    OpMaker maker(rng, target.judges().For(property).judge().abilities(), one);
    // The table goes from plain ops to rare ones, so a small size keeps to its start.
    const size_t kinds =
        1 + (kOpKindCount - 1) * std::min(scale, rc::kNominalSize) / rc::kNominalSize;
    while (one.steps.empty()) {
      if (const OpSpec& spec = AllOps()[rng.Below(kinds)]; !spec.Is(kNotAControl))
        maker.Add(spec.kind);
    }
    one.steps = {one.steps.back()};
    const auto only_op_shrank = [config = one.config](const gridcheck::Case& simpler) {
      return simpler.steps.size() == 1 && simpler.config == config;
    };
    return rc::shrinkable::map(
        *rc::shrinkable::filter(WithShrinks(one, target, property), only_op_shrank),
        [](const gridcheck::Case& of) { return of.steps[0]; });
  };
}

// Of two values for a key, rapidcheck takes the later.
bool gen::DefaultParams(const std::string& params) {
  const char* given = std::getenv("RC_PARAMS");
  return setenv("RC_PARAMS", Cat(params, " ", given != nullptr ? given : "").c_str(), 1) == 0;
}

std::vector<std::string> SituationsOf(const Case& test_case) {
  Reference reference;
  Situations seen;
  NoteSituations(test_case, {}, reference, seen);
  std::vector<std::string> names;
  for (size_t i = 0; i < kSituationCount; ++i) {
    if (seen.counts[i] > 0) names.emplace_back(kSituationNames[i]);
  }
  return names;
}

std::ostream& operator<<(std::ostream& out, const Op& op) { return out << ToText(op); }

std::ostream& operator<<(std::ostream& out, const Case& test_case) {
  return out << FormatSeed({.test_case = test_case});
}

}  // namespace gridcheck
