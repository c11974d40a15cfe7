#include "impl/internal/control/modes.h"

#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {
namespace {

constexpr int kOriginMode = 6;
constexpr int kLeftRightMarginMode = 69;
constexpr int kSwitchScreen = 47;
constexpr int kSwitchScreenAndClear = 1047;
constexpr int kSaveCursor = 1048;
constexpr int kSaveCursorAndSwitchScreen = 1049;

bool IsMouseTracking(int number) { return number == 9 || (number >= 1000 && number <= 1003); }

bool IsMouseEncoding(int number) {
  return number == 1005 || number == 1006 || number == 1015 || number == 1016;
}

const FlagMode* FindFlagMode(bool dec, int number) {
  for (const FlagMode& mode : kFlagModes) {
    if (mode.dec == dec && mode.number == number) return &mode;
  }
  return nullptr;
}

// Resetting any tracking mode ends tracking, but an encoding is ended only by its own number.
void SetMouseMode(int number, bool on, Modes& modes) {
  const auto encoding = static_cast<MouseEncoding>(number);
  if (IsMouseTracking(number)) {
    modes.mouse_tracking = on ? static_cast<MouseTracking>(number) : MouseTracking::kOff;
  } else if (IsMouseEncoding(number) && (on || modes.mouse_encoding == encoding)) {
    modes.mouse_encoding = on ? encoding : MouseEncoding::kDefault;
  }
}

// The DEC modes that are more than a flag.
void SetActingMode(int number, bool on, Emulator& emulator) {
  const Screen screen = on ? Screen::kAlternate : Screen::kMain;
  switch (number) {
    case kOriginMode:
      return emulator.SetOriginMode(on);
    case kLeftRightMarginMode:
      return emulator.SetLeftRightMarginMode(on);
    case kSwitchScreen:
      return emulator.ShowScreen(screen);
    case kSwitchScreenAndClear:
      if (!on && emulator.state().screen != screen) emulator.EraseInDisplay(Extent::kAll);
      return emulator.ShowScreen(screen);
    case kSaveCursor:
      return on ? emulator.SaveCursor() : emulator.RestoreCursor();
    case kSaveCursorAndSwitchScreen:
      if (on) emulator.SaveCursor();
      emulator.ShowScreen(screen);
      return on ? emulator.EraseInDisplay(Extent::kAll) : emulator.RestoreCursor();
    default:
      return SetMouseMode(number, on, emulator.state().modes);
  }
}

}  // namespace

void SetModes(const Sequence& csi, bool on, Emulator& emulator) {
  const bool dec = csi.prefix == '?';
  for (int index = 0; index < csi.count; ++index) {
    const int number = csi.Value(index);
    if (const FlagMode* mode = FindFlagMode(dec, number)) emulator.state().modes.*mode->flag = on;
    if (dec) SetActingMode(number, on, emulator);
  }
}

std::optional<bool> GetMode(bool dec, int number, const State& state) {
  if (const FlagMode* mode = FindFlagMode(dec, number)) return state.modes.*mode->flag;
  if (!dec) return std::nullopt;
  if (IsMouseTracking(number)) return static_cast<int>(state.modes.mouse_tracking) == number;
  if (IsMouseEncoding(number)) return static_cast<int>(state.modes.mouse_encoding) == number;
  switch (number) {
    case kOriginMode:
      return state.cursor.origin_mode;
    case kSaveCursor:
      return state.saved_cursor(state.screen).has_value();
    case kSwitchScreen:
    case kSwitchScreenAndClear:
    case kSaveCursorAndSwitchScreen:
      return state.screen == Screen::kAlternate;
    default:
      return std::nullopt;
  }
}

}  // namespace gridcheck::core::internal
