// G0 to G3, and the shifts between them.
#pragma once

#include "model/state/state.h"

namespace gridcheck {

// What a code point stands for in the set that a single shift or else the locking shift selects.
char32_t InCharset(const Registers& registers, char32_t code_point);

}  // namespace gridcheck
