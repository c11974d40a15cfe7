// Width() as two-stage tables, which width_table_main.cc generates at build time.

#pragma once

#include <cstdint>

namespace gridcheck::core::internal {

inline constexpr char32_t kCodePointCount = 0x110000;
inline constexpr char32_t kWidthPageSize = 256;

// For each page of code points, which of the distinct pages in kWidthPages it has.
extern const uint8_t kWidthPageIndex[kCodePointCount / kWidthPageSize];
extern const uint8_t kWidthPages[][kWidthPageSize];
extern const uint8_t kLoneWidthPageIndex[kCodePointCount / kWidthPageSize];
extern const uint8_t kLoneWidthPages[][kWidthPageSize];

// The table's width for controls and surrogates, which are never printed.
inline constexpr int kUnprintable = 255;

struct WidthTable {
  const uint8_t* page_index;
  const uint8_t (*pages)[kWidthPageSize];

  int operator()(char32_t code_point) const {
    return pages[page_index[code_point / kWidthPageSize]][code_point % kWidthPageSize];
  }
};

inline constexpr WidthTable kWidths = {kWidthPageIndex, kWidthPages};
// Only of characters no two of which ever make one cluster. It calls the others unprintable.
inline constexpr WidthTable kLoneWidths = {kLoneWidthPageIndex, kLoneWidthPages};

inline int TableWidth(char32_t code_point) { return kWidths(code_point); }

}  // namespace gridcheck::core::internal
