// Classes of code points.

#pragma once

namespace gridcheck {

// One of utf8proc's classes for the rules of grapheme breaks.
int BreakClassOf(char32_t code_point);
bool IsPictographic(char32_t code_point);
bool IsVacant(char32_t code_point);  // Unassigned, or for private use.

}  // namespace gridcheck
