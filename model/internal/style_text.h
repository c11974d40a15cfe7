// The parts of a style in words, as differences and `expect style` lines give them.

#pragma once

#include <string>
#include <string_view>

#include "model/internal/cell.h"
#include "model/internal/scope.h"

namespace gridcheck {

inline constexpr int kAttributeCount = 8;

// The aspect of the attribute `1 << bit`. Its name is the attribute's.
constexpr Aspect AttributeAspect(int bit) {
  return static_cast<Aspect>(static_cast<int>(Aspect::kBold) + bit);
}

// "default", a name such as "bright-red", a palette index, or "#rrggbb".
std::string ColorText(Color color);
// "none", "single", "double", "curly", "dotted" or "dashed".
std::string_view UnderlineText(Underline underline);

}  // namespace gridcheck
