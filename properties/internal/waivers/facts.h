// The numbers that a waiver's condition can ask of the model and the op at hand.
// docs/formats.md lists them.

#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "model/ops/op_table.h"
#include "model/reference/situations.h"
#include "model/state/state.h"

namespace gridcheck {

// One op, or one code point of text, and the model just before or just after it.
struct Moment {
  const Op& op;
  const State& state;
  const Situations& situations;  // Of the case so far.
  bool inside_sequence = false;
  bool inside_character = false;
};

struct Fact {
  std::string_view name;
  int64_t (*value)(const Moment& moment);
};

std::span<const Fact> AllFacts();

}  // namespace gridcheck
