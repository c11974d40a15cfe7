#include "properties/internal/subjects/core_matcher.h"

#include <memory>
#include <utility>

#include "properties/internal/subjects/cell_bits.h"
#include "properties/internal/subjects/core_terms.h"

namespace gridcheck {
namespace {

// Compilers take the end of a long chain of && for rare, and then do not inline there; here it is
// the usual path. Hence the attributes.
class CoreMatcher {
 public:
  CoreMatcher(const core::Terminal& terminal, const State& expected, core::RowBuffer& buffer)
      : terminal_(terminal), actual_(terminal.state()), expected_(expected), buffer_(buffer) {}

  [[gnu::noinline, gnu::flatten]] bool SameOutline() {
    return Size{actual_.cols, actual_.rows} == expected_.size &&
           std::ssize(expected_.screen) == actual_.rows &&
           std::ssize(expected_.hidden_screen) == actual_.rows &&
           std::ssize(expected_.history) == terminal_.history_size() &&
           SameCursor(actual_.cursor, expected_.cursor) && SameSavedCursor(0) &&
           SameSavedCursor(1) && MarginsOf(actual_.margins) == expected_.margins &&
           ModesOf(actual_) == expected_.modes && actual_.tab_stops == expected_.tab_stops &&
           MarkTargetOf(actual_) == expected_.mark_target &&
           actual_.open_code_point == expected_.repeatable;
  }

  // Requires SameOutline().
  [[gnu::noinline, gnu::flatten]] bool SameRows() {
    const core::Screen hidden = HiddenScreenOf(actual_);
    for (int row = 0; row < actual_.rows; ++row) {
      if (!SameRow(terminal_.row(actual_.screen, row), expected_.screen[row]) ||
          !SameRow(terminal_.row(hidden, row), expected_.hidden_screen[row])) {
        return false;
      }
    }
    int index = 0;
    for (const Row& row : expected_.history) {
      if (!SameRow(terminal_.history_row(index++, buffer_), row)) return false;
    }
    return true;
  }

 private:
  bool SameRow(const core::RowView& view, const Row& row) {
    if (view.glyphs.size() != cols_ || row.cells.size() != cols_ ||
        static_cast<Wrap>(view.wrap) != row.wrap) {
      return false;
    }
    const Cell* const cells = std::assume_aligned<alignof(Cell)>(row.cells.data());
    CellBits bits;
    const auto add = [&](size_t col) { bits.Add(view.glyphs[col], view.styles[col], cells[col]); };
    // Two at a time from the end, which leaves the first cell of an odd width.
    add(0);
    for (size_t end = cols_; end >= 2; end -= 2) {
      add(end - 1);
      add(end - 2);
    }
    if (bits.none()) return true;
    const bool links = bits.in_links();
    return !bits.in_looks() && (!bits.in_glyphs() || SameGlyphs(view, row)) &&
           (!links || SameLinks(view, row));
  }

  [[gnu::noinline]] bool SameGlyphs(const core::RowView& view, const Row& row) const {
    const core::Glyph* next = view.glyphs.data();
    uint32_t torn = 0;
    uint32_t half_due = 0;
    for (const Cell& cell : row.cells) {
      const core::Glyph glyph = *next++;
      if (GlyphBits(glyph, cell) != 0 && !SameCluster(view, glyph, cell)) return false;
      torn |= half_due ^ FlagsOf(glyph);
      half_due = FlagsOf(glyph) >> 1U;
    }
    // On a grid of one column a wide character has no right half.
    return ((torn | (cols_ > 1 ? half_due : 0)) & 1U) == 0;
  }

  bool SameCluster(const core::RowView& view, core::Glyph glyph, const Cell& cell) const {
    return glyph.is_cluster() && glyph.width() == cell.width && cell.text >= TextPool::kFirst &&
           view.cluster(glyph) == expected_.pool.CodePoints(cell.text);
  }

  [[gnu::noinline]] bool SameLinks(const core::RowView& view, const Row& row) {
    const core::Style* next = view.styles.data();
    for (const Cell& cell : row.cells) {
      if (!SameLink(next++->link, cell.style.link)) return false;
    }
    return true;
  }

  bool SameLink(core::LinkId actual, uint64_t expected) {
    if (actual == core::kNoLink || expected == 0) return actual == expected;
    const std::pair links(actual, expected);
    return std::exchange(last_links_, links) == links || SameLinkText(actual, expected);
  }

  [[gnu::noinline]] bool SameLinkText(core::LinkId actual, uint64_t expected) const {
    const core::Link link = terminal_.link(actual);
    const std::string_view text = expected_.pool.Link(expected);
    return text.size() == link.id.size() + 1 + link.uri.size() && text.starts_with(link.id) &&
           text[link.id.size()] == ';' && text.ends_with(link.uri);
  }

  bool SameCursor(const core::Cursor& actual, const Cursor& expected) {
    const Cursor plain = PlainCursorOf(actual);
    // Field by field, since == on Charsets calls memcmp().
    const auto [graphics, shift] = expected.charsets;
    CellBits pens;
    pens.Add(actual.pen, expected.pen);
    return plain.at == expected.at && plain.pending_wrap == expected.pending_wrap &&
           plain.origin_mode == expected.origin_mode && plain.charsets.shift == shift &&
           plain.charsets.graphics[0] == graphics[0] && plain.charsets.graphics[1] == graphics[1] &&
           (pens.none() || (!pens.in_looks() && SameLink(actual.pen.link, expected.pen.link)));
  }

  bool SameSavedCursor(size_t screen) {
    const std::optional<core::Cursor>& actual = actual_.saved_cursors[screen];
    const std::optional<Cursor>& expected = expected_.saved[screen];
    return actual && expected ? SameCursor(*actual, *expected) : !actual && !expected;
  }

  const core::Terminal& terminal_;
  const core::State& actual_;
  const State& expected_;
  core::RowBuffer& buffer_;
  const size_t cols_ = actual_.cols;
  // The last pair whose texts were compared. Had they differed, the match would have ended.
  std::pair<core::LinkId, uint64_t> last_links_;
};

}  // namespace

bool CoreMatches(const core::Terminal& terminal, const State& expected, core::RowBuffer& buffer) {
  CoreMatcher matcher(terminal, expected, buffer);
  return matcher.SameOutline() && matcher.SameRows();
}

}  // namespace gridcheck
