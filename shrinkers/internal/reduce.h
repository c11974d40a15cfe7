// A quick and partial way to make a failing case smaller, which keeps its size and its ops.

#pragma once

#include "shrinkers/internal/shrink.h"

namespace gridcheck {

// Takes out the steps that a failure at the last step does not need. If that step is text, it is
// cut short, and its last code point becomes a step of its own. `failing` is not empty.
Case Reduced(Case failing, StillFails still_fails);

}  // namespace gridcheck
