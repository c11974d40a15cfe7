// Copies of the core with a fault planted in them, which the build leaves in `faults/` beside
// `bin/`.

#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "properties/internal/subject/subject.h"
#include "seeds/internal/fault.h"

namespace gridcheck {

// Before a fault's name, makes it the name of a subject.
inline constexpr std::string_view kFaultPrefix = "fault:";

// By name. An error if there are none.
absl::StatusOr<std::vector<Fault>> PlantedFaults();

absl::StatusOr<std::unique_ptr<Subject>> OpenPlantedFault(std::string_view name);

}  // namespace gridcheck
