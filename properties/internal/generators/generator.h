// Makes cases. A source gives the ops; a property's recipe mixes sources and adds its own marks.

#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/case.h"
#include "model/base/rng.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

// Where snapshot marks go.
enum class Hiding : uint8_t { kNowhere, kBetweenOps, kAtAnyByte };

struct Share {
  std::string_view source;  // A name from the table in generator.cc.
  int weight = 1;
};

// A source that gets every case whose index leaves `phase` when divided by `period`.
struct Rota {
  std::string_view source;
  uint64_t period = 1;
  uint64_t phase = 0;
};

struct Recipe {
  std::vector<Rota> rotas;  // The first that is due has the case; if none is, one of `sources`.
  std::vector<Share> sources;
  bool brief = false;     // Half the cases end early, before later ops can cover a difference up.
  bool oddities = false;  // See AddOddities().
  bool resizes = false;   // Every case has some.
  bool cuts = false;      // Write boundaries, at any byte.
  bool looks = false;     // Cuts between ops, where the screen is looked at.
  Hiding hiding = Hiding::kNowhere;
  int length_percent = 100;  // How many of a source's steps are kept; at least one.

  bool Draws(std::string_view source) const;
};

// `recipe` with `source` as its only source; unchanged if that is empty.
absl::StatusOr<Recipe> WithOnlySource(Recipe recipe, std::string_view source);

// The random numbers of one case, as rapidcheck derives them from a base seed and an index.
Rng RngFor(uint64_t seed, uint64_t index);

// Overwrites `test_case`, using only what `abilities` allow. Returns whether it has oddities.
bool GenerateCase(const Recipe& recipe, const Abilities& abilities, uint64_t index, Rng& rng,
                  Case& test_case);

// Two of the last stages of that, for a case that was changed afterwards.
// What another version of Unicode treats otherwise is no fault of the subject.
void LeaveOutDisputedText(const Abilities& abilities, Case& test_case);
// The recipe's cuts and snapshots.
void AddMarks(const Recipe& recipe, Rng& rng, Case& test_case);

}  // namespace gridcheck
