// The text of a row's cells that hold more than one code point.

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gridcheck/core/row.h"

namespace gridcheck::core::internal {

// Clusters end to end, each its length and then its code points. No two cells share one. Erasing a
// cell frees nothing, which keeps it cheap; Collect() drops the clusters that no cell has.
class Clusters {
 public:
  void Clear() {
    words_.clear();
    kept_ = 0;
  }

  const std::vector<char32_t>& words() const { return words_; }
  std::vector<char32_t>& words() { return words_; }

  int Length(Glyph glyph) const {
    return glyph.is_cluster() ? static_cast<int>(words_[glyph.value()]) : 1;
  }

  // The code points of a glyph that is a cluster.
  std::u32string_view Text(Glyph glyph) const {
    return RowView{.clusters = words_.data()}.cluster(glyph);
  }

  // `text` must not be stored here.
  Glyph Add(std::u32string_view text, bool wide);

  // Gives any glyph one more code point, unless it has `limit` of them.
  void Append(Glyph& glyph, char32_t code_point, int limit);

  // A code point for the character that ends just before a column.
  struct Mark {
    char32_t code_point;
    uint32_t end;
  };
  // The fast twin of Append(), for marks in order of column on glyphs that are not yet clusters.
  void AppendAll(Glyph* glyphs, std::span<const Mark> marks, int limit);

  // Collects if enough has been added to pay for it. `glyphs` must be the whole row.
  void Collect(std::span<Glyph> glyphs) {
    if (words_.size() > 2 * kept_ + glyphs.size()) Compact(glyphs);
  }

 private:
  void MoveToEnd(Glyph& glyph);
  void Compact(std::span<Glyph> glyphs);

  std::vector<char32_t> words_;
  size_t kept_ = 0;  // Words that the last collection left.
};

}  // namespace gridcheck::core::internal
