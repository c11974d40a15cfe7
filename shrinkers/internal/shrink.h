// Makes a failing case minimal. It knows nothing of properties or subjects.

#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "gridcheck/case.h"

namespace gridcheck {

// Whether a case fails in the way being chased. Every case that it accepts becomes the best so far.
using StillFails = absl::FunctionRef<bool(const Case&)>;

struct ShrinkBudget {
  int evaluations = 60'000;  // Calls to the predicate; one on a large case counts as several.
  int leaps = 8'000;         // Fruitless tries in a row at changing several things at once.
};

// `failing` must fail. The result depends only on the case and the predicate's answers.
Case Shrink(Case failing, StillFails still_fails, ShrinkBudget budget = {});

// The simpler cases one move away, in the order that Shrink() tries them: for rapidcheck's loop.
std::vector<Case> Simplifications(const Case& test_case);

// The order that shrinking descends: fewer steps, a smaller grid, less text, then plainer ops.
bool Simpler(const Case& one, const Case& other);

}  // namespace gridcheck
