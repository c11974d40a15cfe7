// The parts of a style in words, as differences and `expect style` lines give them.

#pragma once

#include <string>
#include <string_view>

#include "model/state/cell.h"
#include "model/state/fields.h"

namespace gridcheck {

// "default", a name such as "bright-red", a palette index, or "#rrggbb".
std::string ColorText(Color color);
// "none", "single", "double", "curly", "dotted" or "dashed".
std::string_view UnderlineText(Underline underline);

}  // namespace gridcheck
