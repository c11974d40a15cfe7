#include "impl/internal/control/replies.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "impl/internal/control/modes.h"
#include "impl/internal/control/sgr.h"
#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {
namespace {

void Reply(const std::string& bytes, Emulator& emulator) {
  if (emulator.callbacks().reply) emulator.callbacks().reply(bytes);
}

// The sequence that would make a setting what it is; empty for an unknown name.
std::string DescribeSetting(std::string_view name, const State& state) {
  const Margins& margins = state.margins;
  if (name == "r") return absl::StrCat(margins.top + 1, ";", margins.bottom + 1, "r");
  if (name == "s") return absl::StrCat(margins.left + 1, ";", margins.right + 1, "s");
  if (name == " q") return absl::StrCat(static_cast<int>(state.cursor_shape), " q");
  if (name == "\"p") return "64;1\"p";
  if (name != "m") return {};
  std::string sgr;
  AppendSgrParameters(state.cursor.pen, sgr);
  return sgr + "m";
}

// What a cell adds to a checksum: the low byte of its character, and the VT100's attributes.
uint32_t ChecksumOf(const Cell& cell) {
  uint32_t sum = cell.width == 0 ? 0xFF : cell.code_point & 0xFF;
  if (cell.style.has(kInvisible)) sum = ' ';
  if (cell.style.underline != Underline::kNone) sum += 0x10;
  if (cell.style.has(kInverse)) sum += 0x20;
  if (cell.style.has(kBlink)) sum += 0x40;
  if (cell.style.has(kBold)) sum += 0x80;
  return sum;
}

// The rectangle of DECRQCRA, which counts from the margins and stays within them under DECOM.
Margins ChecksumArea(const Sequence& csi, const State& state) {
  const Margins bounds =
      state.cursor.origin_mode ? state.margins : Margins{0, state.rows - 1, 0, state.cols - 1};
  const auto edge = [&csi](int index, int first, int last, int fallback) {
    return csi.Value(index) == 0 ? fallback : std::min(first + csi.Value(index) - 1, last);
  };
  return {.top = edge(2, bounds.top, bounds.bottom, bounds.top),
          .bottom = edge(4, bounds.top, bounds.bottom, bounds.bottom),
          .left = edge(3, bounds.left, bounds.right, bounds.left),
          .right = edge(5, bounds.left, bounds.right, bounds.right)};
}

}  // namespace

// A VT420 with colour.
void ReportPrimaryAttributes(const Sequence& csi, Emulator& emulator) {
  if (csi.Value(0) == 0) Reply("\x1b[?64;22c", emulator);
}

// A VT420, at the version of the xterm whose rules these are.
void ReportSecondaryAttributes(const Sequence& csi, Emulator& emulator) {
  if (csi.Value(0) == 0) Reply("\x1b[>41;379;0c", emulator);
}

void ReportStatus(const Sequence& csi, Emulator& emulator) {
  const bool dec = csi.prefix == '?';
  if (csi.Value(0) == 5 && !dec) Reply("\x1b[0n", emulator);
  if (csi.Value(0) != 6) return;
  const auto [row, col] = emulator.RelativeCursor();
  Reply(absl::StrCat("\x1b[", dec ? "?" : "", row + 1, ";", col + 1, dec ? ";1R" : "R"), emulator);
}

void ReportMode(const Sequence& csi, Emulator& emulator) {
  const bool dec = csi.prefix == '?';
  int answer = 0;
  if (const std::optional<bool> on = GetMode(dec, csi.Value(0), emulator.state())) {
    answer = *on ? 1 : 2;
  }
  Reply(absl::StrCat("\x1b[", dec ? "?" : "", csi.Value(0), ";", answer, "$y"), emulator);
}

void ReportChecksum(const Sequence& csi, Emulator& emulator) {
  if (!emulator.options().allow_checksums) return;
  const Margins area = ChecksumArea(csi, emulator.state());
  uint32_t sum = 0;
  for (int index = area.top; index <= area.bottom; ++index) {
    const RowView row = emulator.grid()[index].View();
    // xterm skips the cells that were never written, but for the first of the rectangle.
    const int written =
        std::max(emulator.grid()[index].ContentEnd(), index == area.top ? area.left + 1 : 0);
    for (int col = area.left; col <= area.right && col < written; ++col) {
      sum += ChecksumOf(row[col]);
    }
  }
  Reply(absl::StrFormat("\x1bP%d!~%04X\x1b\\", csi.Value(0), -sum & 0xFFFF), emulator);
}

void OperateWindow(const Sequence& csi, Emulator& emulator) {
  const State& state = emulator.state();
  if (csi.Value(0) == 18) {
    Reply(absl::StrCat("\x1b[8;", state.rows, ";", state.cols, "t"), emulator);
  }
  if (csi.Value(0) != 8 || !emulator.options().allow_resize) return;
  const int rows = csi.Value(1) == 0 ? state.rows : csi.Value(1);
  const int cols = csi.Value(2) == 0 ? state.cols : csi.Value(2);
  if (rows > kMaxRows || cols > kMaxCols) return;
  emulator.Resize(cols, rows);
  if (emulator.callbacks().resized) emulator.callbacks().resized(cols, rows);
}

void DispatchDcs(std::string_view bytes, Emulator& emulator) {
  if (!bytes.starts_with("$q")) return;
  const std::string setting = DescribeSetting(bytes.substr(2), emulator.state());
  Reply(absl::StrCat("\x1bP", setting.empty() ? "0" : "1", "$r", setting, "\x1b\\"), emulator);
}

}  // namespace gridcheck::core::internal
