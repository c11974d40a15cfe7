// Reading the cells of a row without allocating.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridcheck/core/style.h"

namespace gridcheck::core {

// Whether a row's line goes on in the next row.
enum class Wrap : uint8_t {
  kNone,
  kPlain,
  kPadded,  // A wide character skipped the last column.
};

// The text of a cell in four bytes: one code point, or the place of a longer cluster, which
// RowView resolves. The default is a blank.
class Glyph {
 public:
  constexpr Glyph() = default;
  static constexpr Glyph Narrow(char32_t code_point) { return Glyph(code_point); }
  static constexpr Glyph Wide(char32_t code_point) { return Glyph(code_point | kWide); }
  static constexpr Glyph RightHalf() { return Glyph(kRightHalf); }
  static constexpr Glyph Cluster(uint32_t place, bool wide) {
    return Glyph(place | kCluster | (wide ? kWide : 0));
  }

  constexpr bool is_wide() const { return (bits_ & kWide) != 0; }
  constexpr bool is_right_half() const { return (bits_ & kRightHalf) != 0; }
  constexpr bool is_cluster() const { return (bits_ & kCluster) != 0; }
  // 1, 2, or 0 for the right half of a wide character.
  constexpr int width() const { return 1 + int{is_wide()} - int{is_right_half()}; }
  // The code point (0 in a right half), or the place of the cluster.
  constexpr uint32_t value() const { return bits_ & (kRightHalf - 1); }
  // The value and the flags. For a narrow glyph that is not a cluster, this is its code point.
  constexpr uint32_t bits() const { return bits_; }

  friend constexpr bool operator==(Glyph, Glyph) = default;

 private:
  static constexpr uint32_t kRightHalf = 1U << 29;
  static constexpr uint32_t kWide = 1U << 30;
  static constexpr uint32_t kCluster = 1U << 31;

  explicit constexpr Glyph(uint32_t bits) : bits_(bits) {}

  uint32_t bits_ = ' ';
};

struct Cell {
  char32_t code_point = ' ';  // The first of the cluster; 0 in a right half.
  std::u32string_view rest;   // The cluster's other code points.
  int width = 1;              // 0 in a right half, which has the style of its left half.
  Style style;
};

// A row, valid until its terminal or its RowBuffer changes.
struct RowView {
  std::span<const Glyph> glyphs;       // One for each column.
  std::span<const Style> styles;       // One for each column.
  const char32_t* clusters = nullptr;  // At a cluster's place: its length, then its code points.
  Wrap wrap = Wrap::kNone;

  int size() const { return static_cast<int>(glyphs.size()); }

  // All the code points of a glyph of this row for which is_cluster() holds.
  std::u32string_view cluster(Glyph glyph) const {
    return {clusters + glyph.value() + 1, clusters[glyph.value()]};
  }

  Cell operator[](int col) const {
    const Glyph glyph = glyphs[col];
    if (!glyph.is_cluster()) return {glyph.value(), {}, glyph.width(), styles[col]};
    const std::u32string_view text = cluster(glyph);
    return {text.front(), text.substr(1), glyph.width(), styles[col]};
  }

  // Appends the UTF-8 text of the columns from `begin` up to `end`.
  void AppendText(int begin, int end, std::string& out) const;
  // The column after the last cell that holds more than a space.
  int TextEnd() const;
  // The UTF-8 text without the spaces that end it.
  std::string Text() const;
};

// A place in the history or on the screen, by a row number that stays put as rows scroll: see
// Terminal::first_row_number(). A column past the last is the end of the row.
//
// A place that a terminal has given out is tracked: `row` and `col` say where it was then, and
// Terminal::Locate() where its text is now. One that you write or change is only a position.
struct Place {
  int64_t row = 0;
  int col = 0;
  uint32_t id = 0;  // What the terminal tracks it by.

  friend bool operator==(const Place& a, const Place& b) {
    return a.row == b.row && a.col == b.col;
  }
};

// Room for one unpacked history row, which is read through its RowView. Reuse it, and reading does
// not allocate.
struct RowBuffer {
  std::vector<Glyph> glyphs;
  std::vector<Style> styles;
  std::vector<char32_t> clusters;
};

}  // namespace gridcheck::core
