// Cases that are too long to be compared after every step, such as recordings. Reading a subject's
// state costs far more than feeding it, so their steps are sent in bundles.
#pragma once

#include <cstddef>
#include <vector>

#include "shrinkers/internal/shrink.h"

namespace gridcheck {

// A case that sends the same bytes in fewer steps, and so is compared at fewer points.
struct Bundled {
  Case test_case;
  std::vector<size_t> ends;  // For each step, how many of the original steps are done after it.
};

// Makes `before` the bytes of both, if both are sent as bytes.
bool JoinStep(const Op& op, Op& before);

// Joins the steps before `from` as far as possible, and the later ones `size` at a time.
Bundled Bundle(const Case& test_case, size_t from, size_t size);

// Takes a long failing case down to a length that Shrink() can afford. The last step always stays.
// The predicate is asked about `failing` first; if it says no, nothing is tried.
Case ReduceLongCase(Case failing, StillFails still_fails);

}  // namespace gridcheck
