#include "impl/internal/control/modes.h"

#include "impl/internal/control/events.h"
#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {
namespace {

void SetFlag(const Mode& mode, bool on, Emulator& emulator) {
  bool& flag = emulator.state().modes.*mode.flag;
  switch (mode.family == Mode::kDec ? mode.number : 0) {
    case kColumnMode:
      return emulator.SetColumnMode(on);
    case kLeftRightMarginMode:
      return emulator.SetLeftRightMarginMode(on);
    case kSizeReportMode:
      flag = on;
      return emulator.ReportSizeIfAsked();
    case kReverseVideoMode:
      if (flag != on) emulator.grid().MarkAllChanged();
      [[fallthrough]];
    default:
      flag = on;
  }
}

void SwitchScreen(int number, bool on, Emulator& emulator) {
  const Screen screen = on ? Screen::kAlternate : Screen::kMain;
  switch (number) {
    case kSwitchScreenAndClear:
      if (!on && emulator.state().screen != screen) emulator.EraseInDisplay(Extent::kAll);
      return emulator.ShowScreen(screen);
    case kSaveCursorAndSwitchScreen:
      if (on) emulator.SaveCursor();
      emulator.ShowScreen(screen);
      return on ? emulator.EraseInDisplay(Extent::kAll) : emulator.RestoreCursor();
    default:
      return emulator.ShowScreen(screen);
  }
}

void SetMode(const Mode& mode, bool on, Emulator& emulator) {
  Modes& modes = emulator.state().modes;
  switch (mode.kind) {
    case Mode::kFlag:
      return SetFlag(mode, on, emulator);
    case Mode::kMouseTracking:
      modes.mouse_tracking = static_cast<MouseTracking>(on ? mode.number : 0);
      return;
    case Mode::kMouseEncoding:
      // Resetting any tracking mode ends tracking, but an encoding is ended only by its own number.
      if (!on && !IsSet(mode, emulator.state())) return;
      modes.mouse_encoding = static_cast<MouseEncoding>(on ? mode.number : 0);
      return;
    case Mode::kOrigin:
      return emulator.SetOriginMode(on);
    case Mode::kScreen:
      return SwitchScreen(mode.number, on, emulator);
    case Mode::kSavedCursor:
      return on ? emulator.SaveCursor() : emulator.RestoreCursor();
    default:
      return;
  }
}

// Modes that exclude or stand for each other are saved under one number.
int SavedUnder(const Mode& mode) {
  if (mode.kind == Mode::kScreen) return kSwitchScreen;
  if (mode.kind == Mode::kMouseEncoding) return static_cast<int>(MouseEncoding::kSgr);
  const bool modern_tracking =
      mode.kind == Mode::kMouseTracking && mode.number != static_cast<int>(MouseTracking::kPresses);
  return modern_tracking ? static_cast<int>(MouseTracking::kClicks) : mode.number;
}

// The mode that is set among those saved along with this one, or 0.
int ValueToSave(const Mode& mode, const State& state) {
  if (mode.kind == Mode::kMouseTracking) return static_cast<int>(state.modes.mouse_tracking);
  if (mode.kind == Mode::kMouseEncoding) return static_cast<int>(state.modes.mouse_encoding);
  return mode.kind != Mode::kAlwaysSet && IsSet(mode, state) ? SavedUnder(mode) : 0;
}

void SaveMode(const Mode& mode, Emulator& emulator) {
  State& state = emulator.state();
  if (mode.kind == Mode::kSavedCursor) return emulator.SaveCursor();
  if (mode.number == kColumnMode && !state.modes.allow_column_mode) return;
  if (const int value = ValueToSave(mode, state); value != 0) {
    state.saved_modes[SavedUnder(mode)] = value;
  } else {
    state.saved_modes.erase(SavedUnder(mode));
  }
}

void RestoreMode(const Mode& mode, Emulator& emulator) {
  State& state = emulator.state();
  const auto saved = state.saved_modes.find(SavedUnder(mode));
  const int value = saved == state.saved_modes.end() ? 0 : saved->second;
  switch (mode.kind) {
    case Mode::kMouseTracking:
      state.modes.mouse_tracking = static_cast<MouseTracking>(value);
      return;
    case Mode::kMouseEncoding:
      state.modes.mouse_encoding = static_cast<MouseEncoding>(value);
      return;
    case Mode::kScreen:
      return SwitchScreen(kSwitchScreen, value != 0, emulator);
    default:
      return SetMode(mode, value != 0, emulator);
  }
}

// The host hears of each mode that the core does not know or cannot change.
void ForEachMode(const Sequence& csi, Emulator& emulator, const auto& act) {
  for (int index = 0; index < csi.count; ++index) {
    const Mode* const mode = ModeAt(csi, index, emulator.state());
    if (mode != nullptr && mode->kind < Mode::kAlwaysSet) {
      act(*mode);
    } else if (emulator.callbacks().unknown) {
      AnnounceUnknownCsi(
          {.prefix = csi.prefix, .final = csi.final, .count = 1, .values = {csi.values[index]}},
          emulator);
    }
  }
}

}  // namespace

const Mode* ModeAt(const Sequence& csi, int index, const State& state) {
  return FindMode(csi.prefix == '?' ? Mode::kDec : Mode::kAnsi, csi.Value(index),
                  state.conformance_level);
}

void SetModes(const Sequence& csi, bool on, Emulator& emulator) {
  ForEachMode(csi, emulator, [&](const Mode& mode) { SetMode(mode, on, emulator); });
}

void SaveModes(const Sequence& csi, Emulator& emulator) {
  ForEachMode(csi, emulator, [&](const Mode& mode) { SaveMode(mode, emulator); });
}

void RestoreModes(const Sequence& csi, Emulator& emulator) {
  ForEachMode(csi, emulator, [&](const Mode& mode) { RestoreMode(mode, emulator); });
}

bool IsSet(const Mode& mode, const State& state) {
  switch (mode.kind) {
    case Mode::kFlag:
      return state.modes.*mode.flag;
    case Mode::kMouseTracking:
      return static_cast<int>(state.modes.mouse_tracking) == mode.number;
    case Mode::kMouseEncoding:
      return static_cast<int>(state.modes.mouse_encoding) == mode.number;
    case Mode::kOrigin:
      return state.cursor.origin_mode;
    case Mode::kScreen:
      return state.screen == Screen::kAlternate;
    case Mode::kSavedCursor:
      return state.saved_cursor(state.screen).has_value();
    default:
      return mode.kind == Mode::kAlwaysSet;
  }
}

}  // namespace gridcheck::core::internal
