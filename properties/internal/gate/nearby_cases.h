// Cases that are much like a given one, and so are likely to meet the same code.

#pragma once

#include <vector>

#include "gridcheck/case.h"
#include "model/grid/policy.h"

namespace gridcheck {

// Whether `other` is in no awkward spot that `original` is not in: at its last step, such as a
// pending wrap or an edge, and if `with_arguments` also by a missing, zero or large argument. A
// core that gets `original` right has then met, and passed, whatever old bug `other` could set off.
bool IsNoMoreAwkward(const Case& other, const Case& original, const Policy& policy,
                     bool with_arguments);

// Each differs from the case in one argument, one byte of text, one step, a row or a column.
std::vector<Case> NeighboursOf(const Case& test_case);

}  // namespace gridcheck
