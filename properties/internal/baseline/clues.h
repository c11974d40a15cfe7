// The yes-or-no questions that learned conditions are made of, and their answers at a case's steps.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "model/grid/policy.h"
#include "model/ops/op_table.h"

namespace gridcheck {

// A clue about a step, or a precedent: that an earlier step was a certain op, with a certain clue.
using Clue = uint16_t;

struct Literal {
  Clue clue = 0;
  bool holds = true;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang 14 misreads a defaulted comparison.
  auto operator<=>(const Literal&) const = default;
};

// One op, or one code point of text.
struct Scene {
  int step = 0;
  OpKind kind = {};
  std::vector<Clue> clues;  // Those that hold, and the precedents.
};

// The scenes of those of the first `steps` steps that are wanted. Like a waiver, it takes any op
// in the middle of a sequence for raw bytes.
std::vector<Scene> ScenesOf(const Case& test_case, const Policy& policy, int steps,
                            absl::FunctionRef<bool(int step)> wanted);

Clue ClueCount();
bool IsPrecedent(Clue clue);
// From 0 to 1. Of two clues that fit the evidence alike, the plainer is the likelier cause.
double PlainnessOf(Clue clue);

// An argument that no screen has a use for.
Clue HugeCountClue();
// The precedents that are about raw bytes, the narrowest first.
std::vector<Clue> RawBytesPrecedents();

// The earlier step that a precedent speaks of.
struct Precedent {
  OpKind kind;
  std::vector<Literal> literals;
};
Precedent PrecedentOf(Clue clue);

// Such as `not pending_wrap`, and "no wrap is pending".
std::string ConditionText(Literal literal);
std::string InWords(Literal literal);

}  // namespace gridcheck
