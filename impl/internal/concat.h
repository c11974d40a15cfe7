// Putting text together. The shared library links no Abseil, so the core cannot use StrCat.

#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace gridcheck::core::internal {

inline void AppendPiece(std::string_view text, std::string& out) { out += text; }
inline void AppendPiece(char character, std::string& out) { out += character; }
void AppendPiece(std::integral auto number, std::string& out) { out += std::to_string(number); }

// Texts and characters as they are, and other numbers in decimal.
template <typename... Pieces>
std::string Concat(const Pieces&... pieces) {
  std::string text;
  (AppendPiece(pieces, text), ...);
  return text;
}

// The low 16 bits as four of these 16 digits.
inline std::string FourHexDigits(uint32_t value, std::string_view digits = "0123456789abcdef") {
  return {digits[value >> 12 & 15], digits[value >> 8 & 15], digits[value >> 4 & 15],
          digits[value & 15]};
}

}  // namespace gridcheck::core::internal
