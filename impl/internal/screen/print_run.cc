// Printing as much of a row as possible in one step. Whatever is unusual is left to print.cc, which
// is also the plain twin.

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "impl/internal/screen/charsets.h"
#include "impl/internal/screen/emulator.h"
#include "impl/internal/unicode/utf8.h"
#include "impl/internal/unicode/width_table.h"

namespace gridcheck::core::internal {
namespace {

// A run has at most this many cells, so an unprintable character never fits.
constexpr int kRunCells = kUnprintable - 1;

// How many of the first kShortRun bytes are printable ASCII. A carry spoils only later bytes.
inline int CountShortRun(const char* text) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  static_assert(kShortRun == sizeof kOnes);
  uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  if constexpr (std::endian::native == std::endian::big) word = __builtin_bswap64(word);
  return std::countr_zero(((word - ' ' * kOnes) | (word + kOnes) | word) & 0x80 * kOnes) / 8;
}

// As Engine::copy_ascii, for any length. A short run takes eight stores, as in FillStyles().
[[gnu::always_inline]] inline int CopyRun(const Engine& engine, std::string_view text, int room,
                                          Glyph* out) {
  const int count = std::min(CountShortRun(text.data()), room);
  if (count == kShortRun) return engine.copy_ascii(text, room, out);
  const size_t last = count - 1;
#pragma GCC unroll 4
  for (size_t i = 0; i < kShortRun / 2; ++i) {
    const size_t step = std::min(i, last);
    out[step] = Glyph::Narrow(static_cast<uint8_t>(text[step]));
    out[last - step] = Glyph::Narrow(static_cast<uint8_t>(text[last - step]));
  }
  return count;
}

// Characters laid out in cells, apart from the row, since storing them without a branch on their
// width writes past their end. Scripts alternate too often for such a branch to be predicted.
struct Layout {
  std::array<uint32_t, kRunCells + 2> glyph_bits;
  std::array<Clusters::Mark, kDecodeBytes + 1> marks;
  int cells = 0;
  int mark_count = 0;

  Glyph glyph(int cell) const { return std::bit_cast<Glyph>(glyph_bits[cell]); }
};

// Takes characters while they fit in `room` cells, and returns the first that is left.
const Decoded* LayOut(const Decoded* next, WidthTable widths, int room, Layout& layout) {
  uint32_t cells = 0;
  size_t marks = 0;
  for (;; ++next) {
    const char32_t code_point = next->code_point();
    const uint32_t width = widths(code_point);
    if (std::cmp_greater(cells + width, room)) break;
    layout.glyph_bits[cells] = Glyph::Narrow(code_point).bits() | width / 2 * Glyph::Wide(0).bits();
    layout.glyph_bits[cells + size_t{1}] = Glyph::RightHalf().bits();
    layout.marks[marks] = {code_point, cells};
    marks += size_t{width == 0};
    cells += width;
  }
  layout.cells = static_cast<int>(cells);
  layout.mark_count = static_cast<int>(marks);
  return next;
}

}  // namespace

// Under mode 2027 a break is certain only between lone characters: a Prepend takes any base.
inline bool Emulator::TakesRuns() const {
  if (state_.single_shift != 0) return false;
  const std::optional<Position>& last = state_.mark_target;
  if (!state_.modes.grapheme_clusters || state_.open_code_point == 0 || !last) return true;
  const Glyph glyph = grid(state_.screen)[last->row].glyphs[last->col];
  return !glyph.is_cluster() && kLoneWidths(glyph.value()) != kUnprintable;
}

inline bool Emulator::PrintsPlainly() const {
  const Cursor& cursor = state_.cursor;
  return !state_.modes.insert && cursor.upper_shift == 0 &&
         cursor.charsets[cursor.shifted ? 1 : 0] == Charset::kAscii;
}

// Completes glyphs that were written from the cursor up to `end`, the last one at `last`.
[[gnu::always_inline]] inline void Emulator::FinishRun(Row& row, int last, int end) {
  if (row.glyphs[end].is_right_half()) row.Blank(end, end + 1, background());
  const int begin = state_.cursor.col;
  AdvancePast(last, end);
  row.Paint(begin, end, state_.cursor.pen);
}

size_t Emulator::PrintAsciiRun(std::string_view text) {
  if (!TakesRuns()) return 0;
  since_text_ = 0;
  if (state_.cursor.pending_wrap) MakeRoom(1);

  Row& row = CursorRow();
  const int begin = state_.cursor.col;
  const int room = RightLimit(begin) + 1 - begin;
  if (row.glyphs[begin].is_right_half()) return 0;
  if (!PrintsPlainly()) return PrintAlteredRun(text, room);
  const int count = CopyRun(*engine_, text, room, row.glyphs + begin);
  state_.open_code_point = text[count - 1];
  FinishRun(row, begin + count - 1, begin + count);
  return count;
}

// ASCII in insert mode or in another character set, all of whose characters are narrow.
size_t Emulator::PrintAlteredRun(std::string_view text, int room) {
  if (state_.modes.insert && !InLeftRightMargins()) return 0;
  std::string_view run = text.substr(0, room);
  run = {run.begin(), std::ranges::find_if_not(run, IsPrintableAscii)};
  if (state_.modes.insert) ShiftRight(static_cast<int>(run.size()));
  Row& row = CursorRow();
  const Charset charset = state_.cursor.charset(state_.cursor.locking_shift());
  int end = state_.cursor.col;
  for (const char byte : run) row.glyphs[end++] = Glyph::Narrow(Translate(charset, byte));
  state_.open_code_point = row.glyphs[end - 1].value();
  FinishRun(row, end - 1, end);
  return run.size();
}

size_t Emulator::PrintUnicodeRun(std::string_view text) {
  if (!TakesRuns() || !PrintsPlainly() || state_.cursor.pending_wrap) return 0;
  Row& row = CursorRow();
  const int begin = state_.cursor.col;
  const int room = std::min(RightLimit(begin) + 1 - begin, kRunCells);
  if (room < 2 || row.glyphs[begin].is_right_half()) return 0;

  std::array<Decoded, kDecodeBytes + kBlockCells> characters;
  engine_->decode_utf8(text, characters.data());
  const WidthTable widths = state_.modes.grapheme_clusters ? kLoneWidths : kWidths;
  const Decoded* first = characters.data();
  // Leading marks belong to what was printed before.
  for (; widths(first->code_point()) == 0; ++first) JoinMark(first->code_point());
  Layout layout;
  const Decoded* const rest = LayOut(first, widths, room, layout);
  if (rest == characters.data()) return 0;
  since_text_ = 0;
  if (layout.cells == 0) return rest[-1].end();

  Glyph* const glyphs = row.glyphs + begin;
  const int last = layout.cells - 1 - int{layout.glyph(layout.cells - 1).is_right_half()};
  state_.open_code_point = layout.glyph(last).value();
  // g++ would make a memcpy of bounded size a `rep movs`, which is slow to start.
  std::memmove(static_cast<void*>(glyphs), layout.glyph_bits.data(), layout.cells * sizeof(Glyph));
  if (layout.mark_count > 0) {
    row.CollectClusters();
    row.clusters->AppendAll(glyphs, std::span(layout.marks).first(layout.mark_count),
                            options_.cluster_code_points);
  }
  FinishRun(row, begin + last, begin + layout.cells);
  return rest[-1].end();
}

}  // namespace gridcheck::core::internal
