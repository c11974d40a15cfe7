// How a cell looks: colours, attributes and a link, as plain values.

#pragma once

#include <cstdint>
#include <string_view>

namespace gridcheck::core {

// A colour as the stream chose it, so SGR 31 and SGR 38;5;1 differ.
class Color {
 public:
  enum class Kind : uint8_t { kDefault, kNamed, kPalette, kRgb };

  constexpr Color() = default;
  // 0-7 are SGR 30-37, and 8-15 are SGR 90-97.
  static constexpr Color Named(uint32_t index) { return {Kind::kNamed, index}; }
  static constexpr Color Palette(uint32_t index) { return {Kind::kPalette, index}; }
  static constexpr Color Rgb(uint32_t red, uint32_t green, uint32_t blue) {
    return {Kind::kRgb, red << 16 | green << 8 | blue};
  }

  constexpr Kind kind() const { return static_cast<Kind>(bits() >> 24); }
  // The index, or 0xRRGGBB; 0 for the default.
  constexpr uint32_t value() const { return bits_ & 0xFFFFFF; }
  // The kind in the top byte and the value below it.
  constexpr uint32_t bits() const { return bits_ & ~kSpareBit; }

  friend constexpr bool operator==(Color a, Color b) { return a.bits() == b.bits(); }

 private:
  friend struct Style;
  // No part of the colour. A Style has no other room for its protection.
  static constexpr uint32_t kSpareBit = 1U << 31;

  constexpr Color(Kind kind, uint32_t value) : bits_(static_cast<uint32_t>(kind) << 24 | value) {}

  uint32_t bits_ = 0;
};

// The bits of Style::attributes.
enum Attribute : uint8_t {
  kBold = 1 << 0,
  kDim = 1 << 1,
  kItalic = 1 << 2,
  kBlink = 1 << 3,
  kInverse = 1 << 4,
  kInvisible = 1 << 5,
  kStrike = 1 << 6,
  kOverline = 1 << 7,
};

// Numbered as in SGR 4:0 to 4:5.
enum class Underline : uint8_t { kNone, kSingle, kDouble, kCurly, kDotted, kDashed };

// Names a link within one terminal, where equal links have equal ids. Terminal::link() resolves it.
using LinkId = uint16_t;
inline constexpr LinkId kNoLink = 0;

// An OSC 8 hyperlink, in UTF-8.
struct Link {
  std::string_view id;
  std::string_view uri;

  friend bool operator==(const Link&, const Link&) = default;
};

// 16 bytes without padding. The default style is all zeros.
struct Style {
  Color foreground;
  Color background;
  Color underline_color;
  uint8_t attributes = 0;
  Underline underline = Underline::kNone;
  LinkId link = kNoLink;

  constexpr bool has(Attribute attribute) const { return (attributes & attribute) != 0; }

  // Written under DECSCA 1 or SPA; see State::protection. Assigning underline_color replaces it.
  constexpr bool is_protected() const { return (underline_color.bits_ & Color::kSpareBit) != 0; }
  constexpr void set_protected(bool on) {
    underline_color.bits_ = underline_color.bits() | (on ? Color::kSpareBit : 0);
  }

  friend constexpr bool operator==(const Style& a, const Style& b) {
    return a.foreground == b.foreground && a.background == b.background &&
           a.underline_color == b.underline_color && a.attributes == b.attributes &&
           a.underline == b.underline && a.link == b.link && a.is_protected() == b.is_protected();
  }
};

}  // namespace gridcheck::core
