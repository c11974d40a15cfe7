// When two violations are the same failure, and shrinking that keeps to one.

#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "model/internal/verdict.h"
#include "shrinkers/internal/shrink.h"

namespace gridcheck {

struct Failure {
  Case test_case;
  Witness witness;
};

bool IsHang(const Witness& witness);
// Whether the subject gave no state at all.
bool IsBreakdown(const Witness& witness);

// The op at fault, where the property blames one, and the kind of thing that differs: "cuf-cursor".
std::string SignatureOf(const Failure& failure, bool blames_step);

using JudgeCase = absl::FunctionRef<absl::StatusOr<Verdict>(const Case&)>;

// A candidate counts if the same kind of op goes wrong in an overlapping way, or another op goes
// wrong in exactly the same way; for a crash or a hang, that is on the same bytes. So shrinking
// does not slide from a rare bug to a common one.
absl::StatusOr<Failure> ShrinkFailure(Failure failure, bool blames_step, JudgeCase judge,
                                      ShrinkBudget budget);

}  // namespace gridcheck
