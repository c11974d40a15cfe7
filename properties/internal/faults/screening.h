// The quickest way to learn whether the smoke tests notice a fault: nothing is confirmed or shrunk.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "properties/internal/baseline/corpus.h"
#include "properties/internal/catalog/catalog.h"

namespace gridcheck {

// Judges `corpus`, and then the smoke budget, all properties taking turns. Unless `grid_cases` is
// 0, each property has the share of its budget that those are. Returns the first failure in words.
absl::StatusOr<std::optional<std::string>> ScreenFault(const SubjectOpener& subject,
                                                       std::span<const SeedFile> corpus,
                                                       uint64_t seed, uint64_t grid_cases);

}  // namespace gridcheck
