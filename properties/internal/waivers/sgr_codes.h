// What a condition can ask of an SGR's parameters. All are false for any other op.

#pragma once

#include <cstdint>

#include "model/ops/op_table.h"

namespace gridcheck {

// The values of a colour are not codes.
bool HasSgrCode(const Op& op, int64_t code);
// 90 to 97, or 100 to 107.
bool HasBrightSgrCode(const Op& op);
bool HasEmptySgrCode(const Op& op);

// Whether a colour has too few, too many, empty or too large values or an unknown selector, or
// there are sub-parameters other than those of a colour and 4:0 to 4:5.
bool IsMalformedSgr(const Op& op);

}  // namespace gridcheck
