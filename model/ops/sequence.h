// What one whole control function means as ops.

#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <algorithm>
#include "model/ops/op_table.h"

namespace gridcheck {

// What a link that is too long comes to.
inline constexpr std::string_view kLinkEnd = "\x1b]8;;\a";

inline constexpr Arg kMaxParameter = 65'535;
inline constexpr size_t kMaxParameters = 32;
inline constexpr size_t kMaxStringLength = 4096;

// An argument as a terminal reads it. A missing one is 0, and as a count or a position 0 is 1.
inline int NumberAt(const Op& op, size_t index) {
  return static_cast<int>(std::clamp<Arg>(op.args[index], 0, kMaxParameter));
}
inline int CountAt(const Op& op, size_t index) { return std::max(NumberAt(op, index), 1); }

// `sequence` is a control, or runs from ESC to a final byte or a string's terminator. Appends at
// least one op, which is kUnknown if the model has no rule for it, or if its op is a newer one
// among `lacking`.
void AppendOpsOf(std::string_view sequence, const OpSet& lacking, std::vector<Op>& ops);

}  // namespace gridcheck
