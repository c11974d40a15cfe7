#include "impl/internal/snapshot/settings.h"

#include <string>

#include "impl/internal/control/colors.h"
#include "impl/internal/screen/mode_table.h"

namespace gridcheck::core::internal {
namespace {

// A reader that obeys DECCOLM is then told the size again.
void WriteColumnMode(SnapshotWriter& writer) {
  const State& state = writer.state();
  const bool saved = state.saved_modes.contains(kColumnMode);
  if (!saved && !state.modes.columns_132) return;
  writer.SetDecMode(kAllowColumnMode, true);
  writer.SetDecMode(kColumnMode, true);
  if (saved) writer.Write("\x1b[?3s");
  if (!state.modes.columns_132) writer.SetDecMode(kColumnMode, false);
  writer.SetDecMode(kAllowColumnMode, false);
  writer.Csi({8, state.rows, state.cols}, "t");
}

void WriteSavedModes(SnapshotWriter& writer) {
  for (const auto& [saved_under, number] : writer.state().saved_modes) {
    if (number == kColumnMode) continue;
    const Mode& mode = *FindMode(Mode::kDec, number, State().conformance_level);
    const bool by_default = mode.kind == Mode::kFlag && Modes{}.*mode.flag;
    if (!by_default) writer.SetDecMode(number, true);
    writer.Write("\x1b[?" + std::to_string(saved_under) + "s");
    if (!by_default) writer.SetDecMode(number, false);
  }
}

void WriteModes(SnapshotWriter& writer) {
  const State& state = writer.state();
  const Modes& modes = state.modes;
  Modes reached = {.columns_132 = modes.columns_132};
  if (state.cursor_shape != CursorShape::kDefault) {
    const int shape = static_cast<int>(state.cursor_shape);
    writer.Csi({shape}, " q");
    reached.cursor_blink = shape % 2 == 1;
  }
  if (modes.application_keypad) {
    writer.Write("\x1b=");  // More terminals know DECKPAM than DECNKM.
    reached.application_keypad = true;
  }
  for (const Mode& mode : kModes) {
    if (mode.kind != Mode::kFlag || modes.*mode.flag == reached.*mode.flag) continue;
    writer.SetMode(mode.family == Mode::kDec, mode.number, modes.*mode.flag);
  }
  for (const int number :
       {static_cast<int>(modes.mouse_tracking), static_cast<int>(modes.mouse_encoding)}) {
    if (number != 0) writer.SetDecMode(number, true);
  }
  if (modes.modify_other_keys != 0) {
    writer.Write("\x1b[>4;" + std::to_string(modes.modify_other_keys) + "m");
  }
}

}  // namespace

void WriteReset(SnapshotWriter& writer) {
  writer.Write("\x18");  // CAN ends a sequence that the reader is in the middle of.
  writer.Csi({60 + State().conformance_level, 1}, "\"p");
  // Some terminals stay on the alternate screen through RIS, and with mode 40 it may resize.
  writer.SetDecMode(kSaveCursorAndSwitchScreen, false);
  writer.SetDecMode(kAllowColumnMode, false);
  writer.Write("\033c\x1b[3J");
  for (const Mode& mode : kModes) {
    if (mode.family != Mode::kDec || mode.kind >= Mode::kSavedCursor) continue;
    // To save a mode while it is reset is to forget what was saved. DECCOLM needs leave for that.
    const bool by_default = mode.kind == Mode::kFlag && Modes{}.*mode.flag;
    if (by_default || mode.reset == Mode::kNever) writer.SetDecMode(mode.number, false);
    if (mode.number == kColumnMode) writer.SetDecMode(kAllowColumnMode, true);
    writer.Write("\x1b[?" + std::to_string(mode.number) + "s");
    if (by_default) writer.SetDecMode(mode.number, true);
  }
  for (int title = 0; title < kMaxSavedTitles; ++title) writer.Csi({23, 0}, "t");
  for (const char* color : {"110", "111", "112"}) writer.Osc(color);
}

void WriteEarlySettings(SnapshotWriter& writer) {
  WriteColumnMode(writer);
  WriteSavedModes(writer);
  if (writer.state().rectangular_extent) writer.Csi({2}, "*x");
  for (const std::string& title : writer.state().title_stack) {
    writer.Osc("2;" + title);
    writer.Csi({22, 0}, "t");
  }
  // Even an empty one, since RIS leaves the reader its old title.
  writer.Osc("2;" + writer.state().title);
}

void WriteKeyboardStack(Screen screen, SnapshotWriter& writer) {
  for (const int flags : writer.state().keyboard_stacks[static_cast<int>(screen)]) {
    writer.Write("\x1b[>" + std::to_string(flags) + "u");
  }
}

void WriteConformanceLevel(SnapshotWriter& writer) {
  const State& state = writer.state();
  if (state.conformance_level == State().conformance_level) return;
  writer.SetPen({});
  writer.Csi({}, "H");  // With a wrap pending, the reset would save a cursor.
  writer.Csi({60 + state.conformance_level, 1}, "\"p");
  // It has also emptied the keyboard stack of the other screen.
  const bool on_main = state.screen == Screen::kMain;
  const Screen hidden = on_main ? Screen::kAlternate : Screen::kMain;
  if (state.keyboard_stacks[static_cast<int>(hidden)].empty()) return;
  writer.SetDecMode(kSwitchScreen, on_main);
  WriteKeyboardStack(hidden, writer);
  writer.SetDecMode(kSwitchScreen, !on_main);
}

void WriteLateSettings(SnapshotWriter& writer) {
  const State& state = writer.state();
  WriteModes(writer);
  for (const auto& [number, rgb] : state.colors) writer.Write(ColorCommand(number, rgb) + "\x1b\\");
  writer.SetPen(state.cursor.pen);
  writer.SetProtection(state.protection);
  writer.SetCharsets({}, state.cursor);
  if (state.single_shift != 0) WriteSingleShift(state.single_shift, writer);
}

void WriteSingleShift(int set, SnapshotWriter& writer) {
  writer.Write(set == 2 ? "\x1bN" : "\x1bO");
}

}  // namespace gridcheck::core::internal
