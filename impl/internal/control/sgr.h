// SGR, in both directions.

#pragma once

#include <string>

#include "gridcheck/core/style.h"
#include "impl/internal/control/sequence.h"

namespace gridcheck::core::internal {

// False if a code is unknown. The others are applied all the same.
bool ApplySgr(const Sequence& csi, Style& pen);

// A parameter that stands alone.
bool ApplySgrCode(int code, Style& pen);

// Appends the parameters that give any pen this style, but for link and protection: "0;1;31".
void AppendSgrParameters(const Style& style, std::string& out);

}  // namespace gridcheck::core::internal
