#include "impl/internal/screen/invariants.h"

#include "impl/internal/unicode/utf8.h"
#include "impl/internal/unicode/width_table.h"

namespace gridcheck::core::internal {
namespace {

// Each of these names what is wrong, or gives null.

const char* CursorFault(const Cursor& cursor, const Emulator& emulator) {
  const State& state = emulator.state();
  if (cursor.row < 0 || cursor.row >= state.rows || cursor.col < 0 || cursor.col >= state.cols) {
    return "a cursor is off the screen";
  }
  const LinkId link = cursor.pen.link;
  return link == kNoLink || emulator.links().Contains(link) ? nullptr : "a pen's link is gone";
}

bool MarginsFit(int first, int last, int size) {
  return first >= 0 && last < size && (first < last || (size == 1 && first == last));
}

const char* StateFault(const Emulator& emulator) {
  const State& state = emulator.state();
  if (const char* fault = CursorFault(state.cursor, emulator)) return fault;
  for (const std::optional<Cursor>& saved : state.saved_cursors) {
    if (const char* fault = saved ? CursorFault(*saved, emulator) : nullptr) return fault;
  }
  const auto [top, bottom, left, right] = state.margins;
  if (!MarginsFit(top, bottom, state.rows) || !MarginsFit(left, right, state.cols)) {
    return "the margins are out of order or off the screen";
  }
  if (!state.modes.left_right_margins && right - left + 1 != state.cols) {
    return "left and right margins are set without DECLRMM";
  }
  if (std::ssize(state.tab_stops) != state.cols) return "the tab stops have the wrong width";
  if (emulator.history().size() > emulator.history().limit()) return "the history is too long";
  if (!state.mark_target) {
    return state.open_code_point == 0 ? nullptr : "an open cluster has no cell";
  }
  const auto [row, col] = *state.mark_target;
  if (row != state.cursor.row || col < 0 || col >= state.cols ||
      emulator.grid(state.screen)[row].glyphs[col].is_right_half()) {
    return "the mark target is no character of the cursor's row";
  }
  return nullptr;
}

const char* GlyphFault(Glyph glyph, std::span<const char32_t> clusters, const Options& options) {
  if (glyph.is_right_half()) return glyph == Glyph::RightHalf() ? nullptr : "a right half has text";
  if (!glyph.is_cluster()) {
    const char32_t value = glyph.value();
    const bool valid = value < kCodePointCount && TableWidth(value) == glyph.width();
    return valid ? nullptr : "a character has the wrong width";
  }
  const size_t place = glyph.value();
  if (place >= clusters.size() || clusters[place] >= clusters.size() - place) {
    return "a cluster lies outside its store";
  }
  const auto length = static_cast<int>(clusters[place]);
  return length < 2 || length > options.cluster_code_points ? "a cluster has a bad length"
                                                            : nullptr;
}

const char* RowFault(const Row& row, const Emulator& emulator) {
  const int cols = emulator.state().cols;
  if (row.used < 0 || row.used > cols) return "the used part is wider than the row";
  if (row.glyphs[0].is_right_half()) return "a right half starts the row";
  if (row.glyphs[cols] != Glyph()) return "a glyph lies beyond the last column";
  for (int col = 0; col < cols; ++col) {
    const Glyph glyph = row.glyphs[col];
    const Style& style = row.styles[col];
    if (col >= row.used && glyph != Glyph()) return "text lies beyond the used part";
    if ((col >= row.used || !row.styled) && !IsDefault(style)) return "a style is unaccounted for";
    if (style.link != kNoLink && !emulator.links().Contains(style.link)) return "a link is gone";
    if (cols > 1 && glyph.is_wide() != row.glyphs[col + 1].is_right_half()) {
      return "half of a wide character stands alone";
    }
    if (IsPrintableAscii(glyph.bits())) continue;
    if (cols > 1 && glyph.is_wide() && !SameStyle(style, row.styles[col + 1])) {
      return "the halves of a wide character differ in style";
    }
    if (const char* fault = GlyphFault(glyph, row.clusters->words(), emulator.options())) {
      return fault;
    }
  }
  return nullptr;
}

std::string InRow(const char* part, int index, const char* fault) {
  return std::string(part) + "[" + std::to_string(index) + "]: " + fault;
}

std::string FindBrokenHistoryRow(const Emulator& emulator) {
  const History& history = emulator.history();
  if (history.size() == 0) return {};
  // Kept between calls, since a checker calls this for every case.
  thread_local Grid unpacked;
  for (int index = 0; index < history.size(); ++index) {
    unpacked.Reset(emulator.state().cols, 1);
    UnpackRow(history[index], unpacked.Edit(0), unpacked[0].clusters->words());
    if (const char* fault = RowFault(unpacked[0], emulator)) {
      return InRow("history", index, fault);
    }
  }
  return {};
}

}  // namespace

const char* LinksFault(const Links& links) {
  size_t bytes = 0;
  size_t unused = 0;
  for (size_t id = 1; id <= links.keys_.size(); ++id) {
    const std::string& key = links.keys_[id - 1];
    if (!key.empty() && links.Find(key) != id) return "a link is not found by its text";
    bytes += key.size();
    unused += key.empty() ? 1 : 0;
  }
  if (unused != links.free_ids_.size()) return "a link's id is neither used nor free";
  return bytes == links.bytes_ ? nullptr : "the links' bytes do not add up";
}

std::string FindBrokenInvariant(const Emulator& emulator) {
  const State& state = emulator.state();
  for (const Screen screen : {Screen::kMain, Screen::kAlternate}) {
    const Grid& grid = emulator.grid(screen);
    if (grid.cols() != state.cols || grid.height() != state.rows) {
      return "a screen has the wrong size";
    }
    for (int index = 0; index < state.rows; ++index) {
      if (const char* fault = RowFault(grid[index], emulator)) {
        return InRow(screen == Screen::kMain ? "main" : "alternate", index, fault);
      }
    }
  }
  if (const char* fault = StateFault(emulator)) return fault;
  if (const char* fault = LinksFault(emulator.links())) return fault;
  return FindBrokenHistoryRow(emulator);
}

}  // namespace gridcheck::core::internal
