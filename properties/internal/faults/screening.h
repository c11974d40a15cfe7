// The quickest way to learn whether generated cases notice a fault: nothing is confirmed or shrunk.

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "properties/internal/catalog/catalog.h"

namespace gridcheck {

struct FirstFailure {
  std::string_view property;
  uint64_t index = 0;
};

// Judges up to 3,000 `grid` cases and 1,000 of each other property, all properties taking turns.
absl::StatusOr<std::optional<FirstFailure>> ScreenFault(const SubjectOpener& subject,
                                                        uint64_t seed);

}  // namespace gridcheck
