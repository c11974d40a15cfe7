#include "impl/internal/snapshot/writer.h"

#include "impl/internal/concat.h"
#include "impl/internal/control/placement.h"
#include "impl/internal/control/sgr.h"
#include "impl/internal/screen/charsets.h"
#include "impl/internal/store/row.h"
#include "impl/internal/unicode/utf8.h"
#include "impl/internal/unicode/width_table.h"

namespace gridcheck::core::internal {
namespace {

// How many code points of a cluster only mode 2027 puts together: up to the last that has a width,
// or the VS16 that made it wide. The rest may have joined with the mode off, and widened nothing.
size_t GraphemeModeLength(std::u32string_view text, bool wide) {
  size_t length = text.size();
  while (length > 1 && TableWidth(text[length - 1]) == 0) --length;
  if (length > 1) return length;
  return wide && TableWidth(text.front()) == 1 ? 2 : 0;
}

}  // namespace

void SnapshotWriter::Csi(std::initializer_list<int> parameters, std::string_view final) {
  out_ += "\x1b[";
  const char* separator = "";
  for (const int parameter : parameters) {
    out_.append(std::exchange(separator, ";")).append(std::to_string(parameter));
  }
  out_ += final;
}

void SnapshotWriter::SetMode(bool dec, int number, bool on) {
  out_.append(dec ? "\x1b[?" : "\x1b[").append(std::to_string(number)).append(on ? "h" : "l");
}

void SnapshotWriter::PrivateString(std::string_view fields) {
  Osc(Concat(kPlacementOsc, ";", kPlacementName, ";", fields));
}

void SnapshotWriter::SetPen(const Style& pen) {
  if (pen.link != pen_.link) {
    const auto [id, uri] = terminal_.link(pen.link);
    out_.append(id.empty() ? "\x1b]8;" : "\x1b]8;id=").append(id).append(";").append(uri);
    out_ += "\x1b\\";
    pen_.link = pen.link;
  }
  if (pen.is_protected() != pen_.is_protected()) {
    Csi({int{pen.is_protected()}}, "\"q");
    pen_.set_protected(pen.is_protected());
    wrote_decsca_ = true;
  }
  if (SameStyle(pen, pen_)) return;
  out_ += "\x1b[";
  AppendSgrParameters(pen, out_);
  out_ += 'm';
  pen_ = pen;
}

void SnapshotWriter::SetProtection(Protection protection) {
  switch (protection) {
    case Protection::kNone:
      if (wrote_decsca_) PrivateString(kUnprotect);
      return;
    case Protection::kDec:
      return Csi({int{pen_.is_protected()}}, "\"q");
    case Protection::kIso:
      return Write(pen_.is_protected() ? "\x1bV" : "\x1bV\x1bW");
  }
}

void SnapshotWriter::SetCharsets(const Cursor& from, const Cursor& to) {
  constexpr std::string_view kLockingShifts[] = {"\x0F", "\x0E", "\x1bn", "\x1bo"};
  for (int set = 0; set < 4; ++set) {
    if (from.charset(set) == to.charset(set)) continue;
    out_ += {'\x1b', kCharsetIntermediates[set], FinalOf(to.charset(set))};
  }
  if (from.locking_shift() != to.locking_shift()) out_ += kLockingShifts[to.locking_shift()];
}

void SnapshotWriter::LeaveCursor(const Cursor& cursor) {
  SetCharsets(cursor, {});
  if (cursor.origin_mode) SetDecMode(6, false);
}

void SnapshotWriter::PrintCells(const RowView& row, int begin, int end) {
  for (int col = begin; col < end;) {
    SetPen(row.styles[col]);
    const Glyph glyph = row.glyphs[col];
    if (glyph.is_cluster()) {
      PrintCluster(row.cluster(glyph), glyph.is_wide());
      ++col;
      continue;
    }
    const int first = col++;
    while (col < end && !row.glyphs[col].is_cluster() && SameStyle(row.styles[col], pen_)) ++col;
    row.AppendText(first, col, out_);
  }
}

void SnapshotWriter::PrintCluster(std::u32string_view text, bool wide) {
  const size_t joined = GraphemeModeLength(text, wide);
  if (joined > 0) SetDecMode(2027, true);
  for (size_t index = 0; index < text.size(); ++index) {
    AppendUtf8(text[index], out_);
    if (index + 1 == joined) SetDecMode(2027, false);
  }
}

}  // namespace gridcheck::core::internal
