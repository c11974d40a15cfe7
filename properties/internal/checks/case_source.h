// The generated cases of a run.

#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "properties/internal/checks/property.h"
#include "properties/internal/checks/telltales.h"

namespace gridcheck {

class CaseSource {
 public:
  // The properties take turns, each by its share. `generator` is empty for their own mixes. The
  // cases of `grid` end in a telltale of something that is not `shown`.
  static absl::StatusOr<CaseSource> Of(std::span<const PropertySpec* const> properties,
                                       const Abilities& abilities, std::string_view generator = {},
                                       Scope shown = Scope::All());

  struct Drawn {
    size_t property;  // Its place.
    bool odd;         // See AddOddities().
    size_t telltale;  // The step at which that starts, or the number of steps.
  };
  // The case depends on nothing but the arguments and what Of() was given.
  Drawn Generate(uint64_t seed, uint64_t index, Case& test_case) const;

 private:
  struct Turn {
    size_t property;
    uint64_t share;
    uint64_t rank;  // Among that property's turns.
  };

  Abilities abilities_;
  std::vector<Recipe> recipes_;
  std::vector<std::vector<Telltale>> telltales_;  // For each property.
  std::vector<Turn> turns_;
};

}  // namespace gridcheck
