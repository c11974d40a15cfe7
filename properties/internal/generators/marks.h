// Adds to a finished case the steps that a property is about.

#pragma once

#include "gridcheck/case.h"
#include "model/base/rng.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

// A size to go to from `size`: near it, half or twice it, one column, or back to `first`.
Op DrawResize(Rng& rng, const Abilities& abilities, Size size, Size first);
void AddResizes(Rng& rng, const Abilities& abilities, Case& test_case);
// Soon after each resize, the ops that bring a terminal without reflow back in step with the model.
void AddClearsAfterResizes(Rng& rng, const Abilities& abilities, Case& test_case);

// In one case of a few: parameters that an op does not take, blanks for those of a link, private
// modes before a query, and text on rows that nothing has touched. Returns whether this is one.
bool AddOddities(Rng rng, const Abilities& abilities, Case& test_case);

// Cuts at random bytes or, in a long stream, where a pseudo-terminal's buffer would fill. An op
// that is cut becomes raw bytes.
void AddCuts(Rng& rng, Case& test_case);

// Cuts between ops, with a few ops from one to the next.
void AddLooks(Rng& rng, Case& test_case);

void AddSnapshots(Rng& rng, bool inside_ops, Case& test_case);

}  // namespace gridcheck
