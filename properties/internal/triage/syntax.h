// How an op is spelt. A parser has a path for each form, so one bug there hits all ops of it.

#pragma once

#include <string_view>

#include "gridcheck/case.h"

namespace gridcheck {

// The op that raw bytes spell, if that is just one and the model knows it; otherwise `op` itself.
Op Spelled(const Op& op);

// Whether its bytes end inside a sequence.
bool IsUnfinished(const Op& op);

// In words, such as "a CSI sequence".
std::string_view FormOf(const Op& op);
// The same, but with what a parser has to know besides, such as "a CSI sequence with a colon".
std::string_view SyntaxOf(const Op& op);

}  // namespace gridcheck
