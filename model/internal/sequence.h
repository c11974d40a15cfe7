// What one whole control function means as ops.

#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "model/internal/op.h"

namespace gridcheck {

inline constexpr Arg kMaxParameter = 65'535;
inline constexpr size_t kMaxParameters = 32;
inline constexpr size_t kMaxStringLength = 4096;

// `sequence` is a control, or runs from ESC to a final byte or a string's terminator. Appends at
// least one op, which is kUnknown if the model has no rule for it.
void AppendOpsOf(std::string_view sequence, std::vector<Op>& ops);

}  // namespace gridcheck
