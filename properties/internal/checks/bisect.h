// The one search for the first wrong step of a long case.

#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "model/base/status.h"

namespace gridcheck {

// A step that fails while the one before it holds, between `held` and `failed`, which are known to
// do as they are called. The last call of `fails` that says yes is about that step, if any does.
inline absl::StatusOr<int> FirstFailing(int held, int failed,
                                        absl::FunctionRef<absl::StatusOr<bool>(int)> fails) {
  // Most often it is the very step that showed it.
  for (int step = failed - 1; step > held; step = held + (failed - held) / 2) {
    ASSIGN_OR_RETURN(const bool failing, fails(step));
    (failing ? failed : held) = step;
  }
  return failed;
}

}  // namespace gridcheck
