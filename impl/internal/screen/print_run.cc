// Printing as much of a row as possible in one step. Whatever is unusual is left to print.cc, which
// is also the plain twin.

#include "impl/internal/screen/emulator.h"
#include "impl/internal/unicode/utf8.h"
#include "impl/internal/unicode/width_table.h"

namespace gridcheck::core::internal {
namespace {

struct Decoded {
  char32_t code_point = 0;
  int bytes = 0;  // 0 for a control or for anything ill-formed.
};

// Requires four readable bytes.
Decoded DecodePrintable(const uint8_t* in) {
  const char32_t lead = in[0];
  if (lead < 0x80) return {lead, IsPrintableAscii(lead) ? 1 : 0};
  // A continuation byte becomes its six bits, and any other something larger.
  const char32_t second = in[1] ^ 0x80U;
  if (lead < 0xE0) {
    const char32_t value = (lead & 0x1F) << 6 | second;
    return {value, lead >= 0xC0 && second < 0x40 && value >= 0xA0 ? 2 : 0};
  }
  const char32_t third = in[2] ^ 0x80U;
  if (lead < 0xF0) {
    const char32_t value = (lead & 0x0F) << 12 | second << 6 | third;
    const bool surrogate = (value & 0xF800) == 0xD800;
    return {value, (second | third) < 0x40 && value >= 0x800 && !surrogate ? 3 : 0};
  }
  const char32_t fourth = in[3] ^ 0x80U;
  const char32_t value = (lead & 0x0F) << 18 | second << 12 | third << 6 | fourth;
  const bool in_range = value >= 0x10000 && value < kCodePointCount;
  return {value, (second | third | fourth) < 0x40 && in_range ? 4 : 0};
}

}  // namespace

// Glyphs that were written from the cursor on.
struct Emulator::Run {
  size_t bytes = 0;
  int last = 0;  // The column of the last character.
  int end = 0;
  char32_t last_code_point = 0;
};

size_t Emulator::PrintRun(std::string_view text) {
  const Cursor& cursor = state_.cursor;
  const Modes& modes = state_.modes;
  const bool ascii = IsPrintableAscii(text.front());
  if (modes.insert || cursor.charsets[cursor.shifted ? 1 : 0] != Charset::kAscii) return 0;
  // Under mode 2027 a break is certain only between ASCII characters: a Prepend takes any base.
  if (modes.grapheme_clusters) {
    const std::optional<Position>& last = state_.mark_target;
    if (!ascii || (last && !IsPrintableAscii(grid()[last->row].glyphs[last->col].bits()))) return 0;
  }
  if (cursor.pending_wrap) {
    if (!ascii) return 0;
    MakeRoom(1);
  }

  Row& row = CursorRow();
  const int begin = cursor.col;
  const int limit = RightLimit(begin);
  if (row.glyphs[begin].is_right_half()) return 0;
  Run run;
  if (ascii) {
    const int count = engine_->copy_ascii(text, limit + 1 - begin, row.glyphs + begin);
    run = {static_cast<size_t>(count), begin + count - 1, begin + count,
           static_cast<char32_t>(text[count - 1])};
  } else {
    run = CopyUnicode(text, row, limit);
    if (run.bytes == 0) return 0;
  }
  if (row.glyphs[run.end].is_right_half()) row.Blank(run.end, run.end + 1, background());
  row.Paint(begin, run.end, cursor.pen);
  AdvancePast(run.last, run.end);
  state_.open_code_point = run.last_code_point;
  return run.bytes;
}

Emulator::Run Emulator::CopyUnicode(std::string_view text, Row& row, int limit) {
  CollectClusters();
  const auto* const in = reinterpret_cast<const uint8_t*>(text.data());
  Glyph* const glyphs = row.glyphs;
  Run run = {.end = state_.cursor.col};
  while (text.size() - run.bytes >= 4) {
    const auto [code_point, bytes] = DecodePrintable(in + run.bytes);
    if (bytes == 0) break;
    const int width = TableWidth(code_point);
    if (width == 0) {
      if (run.bytes == 0) break;
      Glyph& base = glyphs[run.last];
      if (clusters_.Length(base) < options_.cluster_code_points) {
        base = clusters_.Append(base, code_point);
      }
    } else {
      if (run.end + width - 1 > limit) break;
      glyphs[run.end + width - 1] = Glyph::RightHalf();
      glyphs[run.end] = width == 2 ? Glyph::Wide(code_point) : Glyph::Narrow(code_point);
      run.last = run.end;
      run.end += width;
      run.last_code_point = code_point;
    }
    run.bytes += bytes;
  }
  return run;
}

// REP
void Emulator::Repeat(int count) {
  const char32_t code_point = state_.open_code_point;
  if (code_point == 0) return;
  const int width = TableWidth(code_point);
  const Glyph glyph = width == 2 ? Glyph::Wide(code_point) : Glyph::Narrow(code_point);
  const bool fast = engine_->has_fast_paths();
  if (fast) count = SkipSteadyRepeats(count, std::min(width, state_.cols));
  while (count > 0) {
    PrintCharacter(code_point, width);
    --count;
    if (fast) count -= FillRow(glyph, count);
  }
}

// Once the character has filled all that it can reach, further rows of it change nothing.
int Emulator::SkipSteadyRepeats(int count, int cells) {
  if (!state_.modes.autowrap) return std::min(count, state_.cols + 2);
  const bool saves = state_.screen == Screen::kMain && state_.margins.top == 0 && FullWidth();
  if (saves && callbacks_.row_left) return count;
  const int64_t per_row = (state_.margins.right - state_.margins.left + 1) / cells;
  const int64_t rows = 2 * state_.rows + 2 + (saves ? options_.history_rows : 0);
  const int64_t enough = state_.cols + rows * per_row;
  return count > enough ? static_cast<int>(enough + (count - enough) % per_row) : count;
}

// Prints up to `count` glyphs, as many as fit in the row, and returns how many.
int Emulator::FillRow(Glyph glyph, int count) {
  const int begin = state_.cursor.col;
  const int width = glyph.width();
  if (state_.cursor.pending_wrap || (state_.modes.insert && !InLeftRightMargins())) return 0;
  count = std::min(count, (RightLimit(begin) + 1 - begin) / width);
  if (count == 0) return 0;
  const int end = begin + count * width;
  if (state_.modes.insert) ShiftRight(end - begin);
  Row& row = CursorRow();
  row.Split(end, background());
  for (int col = begin; col < end; col += width) {
    row.glyphs[col + width - 1] = Glyph::RightHalf();
    row.glyphs[col] = glyph;
  }
  row.Paint(begin, end, state_.cursor.pen);
  AdvancePast(end - width, end);
  return count;
}

}  // namespace gridcheck::core::internal
