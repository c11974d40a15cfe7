// Cells as plain values.
#pragma once

#include <cstdint>
#include <string>

namespace gridcheck {

struct Color {
  // kNamed is SGR 30-37 and 90-97, as 0 to 15; kPalette is `38;5;N`.
  enum class Kind : uint8_t { kDefault = 0, kNamed = 1, kPalette = 2, kRgb = 3 };

  static constexpr Color Of(Kind kind, uint32_t value) {
    return {static_cast<uint32_t>(kind) << 24U | value};
  }
  constexpr Kind kind() const { return static_cast<Kind>(bits >> 24U); }
  constexpr uint32_t value() const { return bits & 0xFFFFFFU; }  // An index, or 0xRRGGBB.
  bool operator==(const Color&) const = default;

  uint32_t bits = 0;
};

enum Attribute : uint16_t {
  kBold = 1U << 0U,
  kDim = 1U << 1U,
  kItalic = 1U << 2U,
  kBlink = 1U << 3U,
  kInverse = 1U << 4U,
  kInvisible = 1U << 5U,
  kStrike = 1U << 6U,
  kOverline = 1U << 7U,
  kProtected = 1U << 8U,  // By DECSCA or SPA. No SGR changes it.
};

// Numbered as in SGR 4:N.
enum class Underline : uint8_t {
  kNone = 0,
  kSingle = 1,
  kDouble = 2,
  kCurly = 3,
  kDotted = 4,
  kDashed = 5
};

struct Style {
  Color foreground;
  Color background;
  Color underline_color;
  uint16_t attributes = 0;
  Underline underline = Underline::kNone;
  std::string link;  // "ID;URI", or empty.
  bool operator==(const Style&) const = default;
};

inline bool IsProtected(const Style& style) { return (style.attributes & kProtected) != 0; }

struct Cell {
  std::u32string text = U" ";  // One cluster. Empty in the right half of a wide character.
  int width = 1;               // 2 for the left half of a wide character, 0 for its right half.
  Style style;                 // The same on both halves.
  bool operator==(const Cell&) const = default;
};

}  // namespace gridcheck
