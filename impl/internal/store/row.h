// A row of a screen, and the edits within it.

#pragma once

#include <algorithm>
#include <cstring>

#include "gridcheck/core/row.h"
#include "gridcheck/core/style.h"
#include "impl/internal/store/clusters.h"

namespace gridcheck::core::internal {

// Style's operator== in two words, not six fields.
inline bool SameStyle(const Style& a, const Style& b) {
  static_assert(sizeof(Style) == 16);
  return std::memcmp(&a, &b, sizeof(Style)) == 0;
}

inline bool IsDefault(const Style& style) { return SameStyle(style, Style{}); }

// Always eight stores at a time, of which some may repeat: the end of a short loop is mispredicted.
inline void FillStyles(Style* out, int count, const Style& style) {
  // As a vector, a style takes one store and not two.
  using Vector [[gnu::vector_size(sizeof(Style))]] = uint64_t;
  Vector bits;
  std::memcpy(&bits, &style, sizeof bits);
  const auto put = [&bits](Style* cell) {
    std::memcpy(static_cast<void*>(cell), &bits, sizeof bits);
  };
  const int last = count - 1;
  if (count <= 8) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const int step = std::min(i, last);
      put(out + step);
      put(out + last - step);
    }
    return;
  }
  for (int done = 0; done < count; done += 8) {
    Style* const block = out + std::min(done, count - 8);
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) put(block + i);
  }
}

// A handle to cells that a Grid owns, so scrolling moves handles and no cells. Blank glyphs follow
// the last column. Ranges of columns exclude their end.
//
// `used` and `styled` let most work skip most memory: unstyled text never touches `styles`.
struct Row {
  Glyph* glyphs = nullptr;
  Style* styles = nullptr;
  Clusters* clusters = nullptr;
  int cols = 0;
  int used = 0;         // Cells from here on are default blanks.
  bool styled = false;  // If false, all styles are the default.
  Wrap wrap = Wrap::kNone;
  bool changed = true;

  RowView View() const {
    const auto size = static_cast<size_t>(cols);
    return {{glyphs, size}, {styles, size}, clusters->words().data(), wrap};
  }

  // At least `used`, and the same for most rows of a screen. A loop of this length does more work
  // than it must, but its end is predicted, which is worth more.
  int SweepLength() const { return std::min(cols, (used + 127) & ~127); }

  // Call it before adding clusters, while all those in use are in the row.
  void CollectClusters() const { clusters->Collect({glyphs, static_cast<size_t>(cols)}); }

  // Gives a style to cells whose glyphs were just written. The range must not be empty.
  void Paint(int begin, int end, const Style& style) {
    used = std::max(used, end);
    if (!styled && IsDefault(style)) return;
    styled = true;
    FillStyles(styles + begin, end - begin, style);
  }

  // Erases a wide character that lies on both sides of the left edge of `col`.
  void Split(int col, Color background) {
    if (glyphs[col].is_right_half()) Blank(col - 1, col + 1, background);
  }

  // These two leave it to the caller to keep wide characters whole.
  void Blank(int begin, int end, Color background);
  void CopyFrom(const Row& source, int begin, int end, int to);

  // Default blanks and no wrap mark.
  void Clear();
  void Erase(int begin, int end, Color background);
  // Shift the cells of a range right or left by `count`, which must not exceed its size.
  void Insert(int begin, int end, int count, Color background);
  void Delete(int begin, int end, int count, Color background);

  // The column after the last cell that is not a default blank.
  int ContentEnd() const;
};

}  // namespace gridcheck::core::internal
