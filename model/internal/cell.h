// Cells as plain values. A cluster or a link is a number in the TextPool of the cell's state.

#pragma once

#include <cstdint>

namespace gridcheck {

struct Color {
  // kNamed is SGR 30-37 and 90-97, as 0 to 15; kPalette is `38;5;N`.
  enum class Kind : uint8_t { kDefault, kNamed, kPalette, kRgb };

  static constexpr Color Of(Kind kind, uint32_t value) {
    return {static_cast<uint32_t>(kind) << 24U | value};
  }
  constexpr Kind kind() const { return static_cast<Kind>(bits >> 24U); }
  constexpr uint32_t value() const { return bits & 0xFFFFFFU; }  // An index, or 0xRRGGBB.
  bool operator==(const Color&) const = default;

  uint32_t bits = 0;
};

enum Attribute : uint8_t {
  kBold = 1U << 0U,
  kDim = 1U << 1U,
  kItalic = 1U << 2U,
  kBlink = 1U << 3U,
  kInverse = 1U << 4U,
  kInvisible = 1U << 5U,
  kStrike = 1U << 6U,
  kOverline = 1U << 7U,
};

// Numbered as in SGR 4:N.
enum class Underline : uint8_t { kNone, kSingle, kDouble, kCurly, kDotted, kDashed };

struct Style {
  uint64_t link = 0;  // 0, or the pool's number for "ID;URI".
  Color foreground;
  Color background;
  Color underline_color;
  uint8_t attributes = 0;
  Underline underline = Underline::kNone;
  uint16_t unused = 0;  // In place of padding, so that styles compare as bytes.

  bool operator==(const Style&) const = default;
};

// Two aligned halves of 16 bytes, which is how a campaign compares it.
struct alignas(16) Cell {
  char32_t text = U' ';  // One code point, or the pool's number for a cluster. A right half has 0.
  int32_t width = 1;     // 2 for the left half of a wide character, 0 for its right half.
  Style style;           // The same on both halves.

  bool operator==(const Cell&) const = default;
};

}  // namespace gridcheck
