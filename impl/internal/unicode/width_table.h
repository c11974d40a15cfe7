// Width() as a two-stage table, which width_table_main.cc generates at build time.

#pragma once

#include <cstdint>

namespace gridcheck::core::internal {

inline constexpr char32_t kCodePointCount = 0x110000;
inline constexpr char32_t kWidthPageSize = 256;

// For each page of code points, which of the distinct pages in kWidthPages it has.
extern const uint8_t kWidthPageIndex[kCodePointCount / kWidthPageSize];
extern const uint8_t kWidthPages[][kWidthPageSize];

// The table's width for controls and surrogates, which are never printed.
inline constexpr int kUnprintable = 255;

inline int TableWidth(char32_t code_point) {
  return kWidthPages[kWidthPageIndex[code_point / kWidthPageSize]][code_point % kWidthPageSize];
}

}  // namespace gridcheck::core::internal
