// The character sets that can be designated as G0 to G3.

#pragma once

#include <string_view>

#include "gridcheck/core/state.h"

namespace gridcheck::core::internal {

// The final byte that designates each Charset, and the intermediate for each of G0 to G3.
inline constexpr std::string_view kCharsetFinals = "B0A";
inline constexpr std::string_view kCharsetIntermediates = "()*+";

constexpr char FinalOf(Charset charset) { return kCharsetFinals[static_cast<size_t>(charset)]; }

constexpr char32_t Translate(Charset charset, char32_t code_point) {
  constexpr std::u32string_view kFromUnderscore = U" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";
  if (charset == Charset::kDecGraphics && code_point >= '_' && code_point <= '~') {
    return kFromUnderscore[code_point - '_'];
  }
  return charset == Charset::kUnitedKingdom && code_point == '#' ? U'£' : code_point;
}

}  // namespace gridcheck::core::internal
