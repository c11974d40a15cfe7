// The generators and the shrinker as a rapidcheck generator, for properties written with rc::check.
// Campaigns draw the same cases without rapidcheck's loop, which shrinks towards any failure.

#pragma once

#include <rapidcheck.h>

#include <ostream>
#include <utility>

#include "properties/internal/generators/generator.h"
#include "seeds/internal/seed.h"
#include "shrinkers/internal/shrink.h"

namespace gridcheck {

inline rc::Gen<Case> CaseGen(Recipe recipe, Abilities abilities = {}) {
  return [recipe = std::move(recipe), abilities](const rc::Random& random, int /*size*/) {
    Rng rng(rc::Random(random).next());
    Case test_case;
    GenerateCase(recipe, abilities, rng, test_case);
    return rc::shrinkable::shrinkRecur(std::move(test_case), [](const Case& failing) {
      return rc::seq::fromContainer(Simplifications(failing));
    });
  };
}

// rapidcheck finds this by its name, and so shows a counterexample as a seed file.
// NOLINTNEXTLINE(readability-identifier-naming)
inline void showValue(const Case& test_case, std::ostream& out) {
  out << FormatSeed({.test_case = test_case});
}

}  // namespace gridcheck
