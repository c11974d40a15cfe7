#include "impl/internal/control/replies.h"

#include <initializer_list>
#include <optional>
#include <string>

#include "impl/internal/concat.h"
#include "impl/internal/control/keyboard.h"
#include "impl/internal/control/modes.h"
#include "impl/internal/control/rectangles.h"
#include "impl/internal/control/sgr.h"
#include "impl/internal/screen/charsets.h"
#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {
namespace {

// DECSCUSR's number for the shape and the blinking together.
int CursorStyleOf(const State& state) {
  const int steady = std::max((static_cast<int>(state.cursor_shape) + 1) / 2 * 2, 2);
  return steady - int{state.modes.cursor_blink};
}

// The sequence that would make a setting what it is; empty for an unknown name.
std::string DescribeSetting(const std::string& name, const State& state) {
  const Margins& margins = state.margins;
  if (name == "r") return Concat(margins.top + 1, ";", margins.bottom + 1, "r");
  const int level = std::min<int>(state.conformance_level, 4);
  if (name == "s" && level == 4) return Concat(margins.left + 1, ";", margins.right + 1, "s");
  if (name == " q") return Concat(CursorStyleOf(state), name);
  if (name == "\"p") return Concat(60 + level, level > 1 ? ";1" : "", name);
  if (name == "\"q") {
    return Concat(int{state.protection == Protection::kDec && state.cursor.pen.is_protected()},
                  name);
  }
  if (name == "*x") return Concat(state.rectangular_extent ? 2 : 0, name);
  if (name == "t") return Concat(std::max(state.rows, 24), name);
  if (name == "*|") return Concat(state.rows, name);
  if (name == "$|") return Concat(state.modes.columns_132 ? 132 : 80, name);
  if (name == "$}" || name == "$~") return Concat(0, name);  // There is no status line.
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

uint32_t ChecksumOf(const Margins& area, const Grid& grid) {
  uint32_t sum = 0;
  for (int index = area.top; index <= area.bottom; ++index) {
    const RowView row = grid[index].View();
    // xterm skips the cells that were never written, but for the first of the rectangle.
    const int written = std::max(grid[index].ContentEnd(), index == area.top ? area.left + 1 : 0);
    for (int col = area.left; col <= area.right && col < written; ++col) {
      sum += ChecksumOf(row[col]);
    }
  }
  return sum;
}

// The DEC status reports that never change, for a terminal with no devices and no macros.
struct FixedStatus {
  int request;
  int level;
  const char* answer;
};
constexpr FixedStatus kFixedStatuses[] = {
    {5, 1, "?0n"},         {15, 2, "?13n"},  // No printer.
    {25, 2, "?20n"},                         // User-defined keys are unlocked.
    {26, 4, "?27;1;0;0n"},                   // A North American keyboard, ready, an LK201.
    {26, 3, "?27;1;0n"},   {26, 2, "?27;1n"}, {53, 3, "?53n"},    // No locator.
    {55, 3, "?53n"},       {56, 3, "?57;0n"}, {62, 4, "0000*{"},  // No room for macros.
    {75, 4, "?70n"},                                              // No errors on the line.
    {85, 4, "?83n"},                                              // One session.
};

// DECCIR packs flags into characters, the first of these in the lowest bit.
std::string Packed(std::initializer_list<bool> flags) {
  int bits = '@';
  for (int bit = 0; const bool flag : flags) bits |= int{flag} << bit++;
  return {static_cast<char>(bits)};
}

std::string CursorInformation(const State& state) {
  const Cursor& cursor = state.cursor;
  const Style& pen = cursor.pen;
  std::string report = Concat(cursor.row + 1, ";", cursor.col + 1, ";1;",
                              Packed({pen.has(kBold), pen.underline != Underline::kNone,
                                      pen.has(kBlink), pen.has(kInverse)}),
                              ";", Packed({state.protection == Protection::kDec}), ";",
                              Packed({cursor.origin_mode, state.single_shift == 2,
                                      state.single_shift == 3, cursor.pending_wrap}),
                              ";", cursor.locking_shift(), ";2;O;");
  for (int set = 0; set < 4; ++set) report += FinalOf(cursor.charset(set));
  return report;
}

std::string TabStopList(const State& state) {
  std::string list;
  for (int col = 0; col < state.cols; ++col) {
    if (state.tab_stops[col] != 0) list += Concat(list.empty() ? "" : "/", col + 1);
  }
  return list;
}

}  // namespace

bool Reply(std::string_view bytes, Emulator& emulator) {
  if (emulator.callbacks().reply) emulator.callbacks().reply(bytes);
  return true;
}

// A VT420 with selective erase, horizontal scrolling, colour, rectangles and perhaps 132 columns.
bool ReportPrimaryAttributes(int request, Emulator& emulator) {
  if (request != 0) return false;
  return Reply(Concat("\x1b[?64;", emulator.options().allow_resize ? "1;" : "", "6;21;22;28c"),
               emulator);
}

// A VT420, at the version of the xterm whose rules these are.
bool ReportSecondaryAttributes(int request, Emulator& emulator) {
  return request == 0 && Reply("\x1b[>41;379;0c", emulator);
}

bool ReportTertiaryAttributes(int request, Emulator& emulator) {
  return request == 0 && Reply("\x1bP!|00000000\x1b\\", emulator);
}

bool ReportVersion(int request, Emulator& emulator) {
  return request == 0 && Reply(Concat("\x1bP>|", emulator.options().version, "\x1b\\"), emulator);
}

bool ReportStatus(const Sequence& csi, Emulator& emulator) {
  const bool dec = csi.prefix == '?';
  const int request = csi.Value(0);
  const int level = emulator.state().conformance_level;
  if (request == 6) {
    const auto [row, col] = emulator.RelativeCursor();
    const char* const page = dec && level >= 3 ? ";1" : "";
    return Reply(Concat("\x1b[", dec ? "?" : "", row + 1, ";", col + 1, page, "R"), emulator);
  }
  if (!dec) return request == 5 && Reply("\x1b[0n", emulator);
  if (request == 63 && level >= 4) {  // The checksum of the macros.
    return Reply(Concat("\x1bP", csi.Value(1), "!~0000\x1b\\"), emulator);
  }
  for (const FixedStatus& status : kFixedStatuses) {
    if (status.request != request || status.level > level) continue;
    return Reply(Concat("\x1b[", status.answer), emulator);
  }
  return false;
}

void ReportMode(const Sequence& csi, Emulator& emulator) {
  int answer = 0;
  if (const Mode* mode = ModeAt(csi, 0, emulator.state())) {
    answer = IsSet(*mode, emulator.state()) ? 1 : 2;
    if (mode->kind == Mode::kPermanentlyReset) answer = 4;
  }
  Reply(Concat("\x1b[", csi.prefix == '?' ? "?" : "", csi.Value(0), ";", answer, "$y"), emulator);
}

bool ReportChecksum(const Sequence& csi, Emulator& emulator) {
  if (!emulator.options().allow_checksums) return false;
  const std::optional<Margins> area = ReadRectangle(csi, 2, emulator);
  const uint32_t sum = area ? ChecksumOf(*area, emulator.grid()) : 0;
  return Reply(
      Concat("\x1bP", csi.Value(0), "!~", FourHexDigits(-sum, "0123456789ABCDEF"), "\x1b\\"),
      emulator);
}

bool ReportPresentation(int request, Emulator& emulator) {
  if (request != 1 && request != 2) return false;
  const std::string report = (request == 1 ? CursorInformation : TabStopList)(emulator.state());
  return Reply(Concat("\x1bP", request, "$u", report, "\x1b\\"), emulator);
}

void ReportSize(Emulator& emulator) {
  Reply(Concat("\x1b[8;", emulator.state().rows, ";", emulator.state().cols, "t"), emulator);
}

bool ReportKeyModifiers(int resource, Emulator& emulator) {
  if (resource != kOtherKeys) return false;
  return Reply(Concat("\x1b[>4;", int{emulator.state().modes.modify_other_keys}, "m"), emulator);
}

bool ReportKeyboardFlags(Emulator& emulator) {
  if (!emulator.options().kitty_keyboard) return false;
  return Reply(Concat("\x1b[?", emulator.state().keyboard_flags(), "u"), emulator);
}

bool DispatchDcs(std::string_view bytes, Emulator& emulator) {
  // The core has no terminfo entry of its own, so it knows no capability.
  if (bytes.starts_with("+q")) return Reply("\x1bP0+r\x1b\\", emulator);
  if (!bytes.starts_with("$q")) return false;
  const std::string setting = DescribeSetting(std::string(bytes.substr(2)), emulator.state());
  Reply(Concat("\x1bP", setting.empty() ? "0" : "1", "$r", setting, "\x1b\\"), emulator);
  return true;
}

}  // namespace gridcheck::core::internal
