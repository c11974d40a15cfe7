#include "model/extensions/charsets.h"

#include <string_view>

namespace gridcheck {

char32_t InCharset(const Registers& registers, char32_t code_point) {
  constexpr std::u32string_view kGraphics = U" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";
  const Charsets& charsets = registers.cursor.charsets;
  switch (charsets.sets[registers.single_shift != 0 ? registers.single_shift : charsets.shift]) {
    case Charset::kGraphics:
      return code_point >= 0x5F && code_point <= 0x7E ? kGraphics[code_point - 0x5F] : code_point;
    case Charset::kUnitedKingdom:
      return code_point == '#' ? U'£' : code_point;
    case Charset::kAscii:
      break;
  }
  return code_point;
}

}  // namespace gridcheck
