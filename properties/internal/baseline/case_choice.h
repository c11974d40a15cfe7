// Chooses the cases of a record.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "properties/internal/checks/case_source.h"
#include "properties/internal/record/record.h"

namespace gridcheck {

// `count` short cases of the properties, by their shares.
absl::StatusOr<std::vector<Tape>> GeneratedCases(std::span<const PropertySpec* const> properties,
                                                 const Abilities& abilities, uint64_t seed,
                                                 uint64_t count);

// Adds cases of `grid` until each of `ops` has met each circumstance, and an absurd number.
absl::Status CoverOps(const OpSet& ops, const Abilities& abilities, const Policy& policy,
                      uint64_t seed, std::vector<Tape>& tapes);

}  // namespace gridcheck
