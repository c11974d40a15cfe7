// The reverse of shrinking a grid: the same failure on a screen of the size that people use.

#pragma once

#include <optional>

#include "shrinkers/internal/shrink.h"

namespace gridcheck {

// A case of that size that still fails, with no step that it does not need; nothing if none is
// found. The last case that the predicate accepts is the result.
std::optional<Case> MoveToSize(const Case& failing, Size size, StillFails still_fails);

}  // namespace gridcheck
