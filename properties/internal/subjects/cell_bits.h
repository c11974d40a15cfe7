// The bits in which the core's cells differ from expected ones. Every cell comes through here after
// every op, so nothing here branches.

#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "gridcheck/core/row.h"
#include "model/internal/cell.h"
#include "model/internal/text_pool.h"

namespace gridcheck {

// A Cell is two vectors: its text, width and link, and then the core's Style with zeros for a link.
inline constexpr size_t kLookInStyle = offsetof(Style, foreground);
static_assert(offsetof(Cell, text) == 0 && offsetof(Cell, width) == sizeof(uint32_t) &&
              offsetof(Cell, style) + kLookInStyle == sizeof(core::Style));
static_assert(offsetof(Style, attributes) == kLookInStyle + offsetof(core::Style, attributes) &&
              offsetof(Style, underline) == kLookInStyle + offsetof(core::Style, underline) &&
              offsetof(Style, unused) == kLookInStyle + offsetof(core::Style, link));
// No glyph is both wide and a right half, so none has the bits of a cluster's number.
static_assert(TextPool::kFirst == (core::Glyph::Wide(0).bits() | core::Glyph::RightHalf().bits()));

// Gathers the bits of any number of cells. It takes each glyph for one narrow code point and each
// style for one without a link, so any other cell leaves bits even where the two sides agree.
class CellBits {
 public:
  void Add(core::Glyph glyph, const core::Style& style, const Cell& expected) {
    heads_ |= std::bit_cast<Lanes>(Words{glyph.bits()} ^ Words{0, 1}) ^ Load(&expected);
    looks_ |= Load(&style) ^ LookOf(expected.style);
  }
  void Add(const core::Style& style, const Style& expected) {
    heads_ |= Lanes{0, expected.link};
    looks_ |= Load(&style) ^ LookOf(expected);
  }

  bool none() const { return IsZero(heads_ | looks_); }
  bool in_glyphs() const { return heads_[0] != 0; }
  bool in_links() const { return (heads_[1] | looks_[1]) != 0; }  // Given !in_looks().
  bool in_looks() const {
    static constexpr core::Style kLink = {.link = 0xFFFF};
    return !IsZero(looks_ & ~Load(&kLink));
  }

 private:
  using Words = uint32_t __attribute__((vector_size(16)));
  using Lanes = uint64_t __attribute__((vector_size(16)));

  static Lanes Load(const void* from) {
    Lanes lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
  }
  static Lanes LookOf(const Style& style) {
    return Load(reinterpret_cast<const char*>(&style) + kLookInStyle);
  }
  static bool IsZero(Lanes lanes) { return (lanes[0] | lanes[1]) == 0; }

  Lanes heads_ = {};
  Lanes looks_ = {};
};

// A glyph's flags as a number from 0 to 7, in which a right half is 1 and a wide glyph 2.
constexpr uint32_t FlagsOf(core::Glyph glyph) { return glyph.bits() >> 29U; }
static_assert(FlagsOf(core::Glyph::RightHalf()) == 1 && FlagsOf(core::Glyph::Wide(0)) == 2);

constexpr uint64_t TextAndWidth(uint32_t text, uint32_t width) {
  return text | uint64_t{width} << 32U;
}

// 0 if the glyph is one code point or a right half, and the cell is the same.
inline uint64_t GlyphBits(core::Glyph glyph, const Cell& cell) {
  static constexpr uint64_t kNever = TextAndWidth(0, ~0U);
  // XOR with these trades a glyph's flags for its width.
  static constexpr std::array<uint64_t, 8> kByFlags = {
      TextAndWidth(0, 1),
      TextAndWidth(core::Glyph::RightHalf().bits(), 0),
      TextAndWidth(core::Glyph::Wide(0).bits(), 2),
      kNever,
      kNever,
      kNever,
      kNever,
      kNever};
  return glyph.bits() ^ kByFlags[FlagsOf(glyph)] ^ TextAndWidth(cell.text, cell.width);
}

}  // namespace gridcheck
