// A row of a screen, and the edits within it.

#ifndef GRIDCHECK_IMPL_INTERNAL_STORE_ROW_H_
#define GRIDCHECK_IMPL_INTERNAL_STORE_ROW_H_

#include <algorithm>
#include <cstring>

#include "gridcheck/core/row.h"
#include "gridcheck/core/style.h"

namespace gridcheck::core::internal {

// Style's operator== in two words, not six fields.
inline bool SameStyle(const Style& a, const Style& b) {
  static_assert(sizeof(Style) == 16);
  return std::memcmp(&a, &b, sizeof(Style)) == 0;
}

inline bool IsDefault(const Style& style) { return SameStyle(style, Style{}); }

// A handle to cells that a Grid owns, so scrolling moves handles and no cells. Blank glyphs follow
// the last column. Ranges of columns exclude their end.
//
// `used` and `styled` let most work skip most memory: unstyled text never touches `styles`.
struct Row {
  Glyph* glyphs = nullptr;
  Style* styles = nullptr;
  int used = 0;         // Cells from here on are default blanks.
  bool styled = false;  // If false, all styles are the default.
  Wrap wrap = Wrap::kNone;
  bool changed = true;

  // Gives a style to cells whose glyphs were just written.
  void Paint(int begin, int end, const Style& style) {
    used = std::max(used, end);
    if (!styled && IsDefault(style)) return;
    styled = true;
    std::fill(styles + begin, styles + end, Style(style));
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

#endif  // GRIDCHECK_IMPL_INTERNAL_STORE_ROW_H_
