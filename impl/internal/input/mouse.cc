// The mouse as xterm reports it.

#include <algorithm>

#include "gridcheck/core/options.h"
#include "impl/internal/concat.h"
#include "impl/internal/input/keys.h"
#include "impl/internal/unicode/utf8.h"

namespace gridcheck::core {
namespace {

constexpr int kNoButtonCode = 3;
constexpr int kMouseByteOffset = 32;

bool IsVerticalWheel(MouseButton button) {
  return button == MouseButton::kWheelUp || button == MouseButton::kWheelDown;
}

bool IsTracked(MouseTracking tracking, const MouseEvent& event) {
  const bool has_button = event.button != MouseButton::kNone;
  if (event.action == MouseAction::kMove) {
    return tracking == MouseTracking::kAllMotion ||
           (tracking == MouseTracking::kDrags && has_button);
  }
  const bool press = event.action == MouseAction::kPress;
  if (tracking == MouseTracking::kPresses) {
    return press && has_button && event.button <= MouseButton::kRight;
  }
  return has_button && (press || !IsVerticalWheel(event.button));
}

int ButtonCode(MouseButton button) {
  const int number = static_cast<int>(button);
  if (button == MouseButton::kNone) return kNoButtonCode;
  return button <= MouseButton::kRight ? number - 1 : number / 4 * 64 + number % 4;
}

std::string WheelAsArrows(const State& state, const MouseEvent& event) {
  constexpr int kRowsATurn = 5;
  if (!state.modes.alternate_scroll || state.screen != Screen::kAlternate ||
      event.action != MouseAction::kPress || !IsVerticalWheel(event.button)) {
    return {};
  }
  const char32_t key =
      event.button == MouseButton::kWheelUp ? internal::kUpKey : internal::kDownKey;
  std::string keys;
  for (int row = 0; row < kRowsATurn; ++row) keys += EncodeKey(state, {key});
  return keys;
}

// The two old encodings. A report of the wrong cell would be worse than none.
std::string InCharacters(bool utf8, std::initializer_list<int> values) {
  std::string report = "\x1b[M";
  for (const int value : values) {
    if (value + kMouseByteOffset > (utf8 ? 0x7FF : 0xFF)) return {};
    if (utf8) {
      internal::AppendUtf8(value + kMouseByteOffset, report);
    } else {
      report += static_cast<char>(value + kMouseByteOffset);
    }
  }
  return report;
}

}  // namespace

std::string EncodeMouse(const State& state, const MouseEvent& event) {
  using internal::Concat;
  const MouseTracking tracking = state.modes.mouse_tracking;
  const MouseEncoding encoding = state.modes.mouse_encoding;
  if (tracking == MouseTracking::kOff) return WheelAsArrows(state, event);
  if (!IsTracked(tracking, event)) return {};

  const bool sgr = encoding == MouseEncoding::kSgr || encoding == MouseEncoding::kSgrPixels;
  const bool released = event.action == MouseAction::kRelease;
  int code = released && !sgr ? kNoButtonCode : ButtonCode(event.button);
  if (tracking != MouseTracking::kPresses) code += (event.modifiers & (kShift | kAlt | kCtrl)) * 4;
  if (event.action == MouseAction::kMove) code += 32;

  const bool pixels = encoding == MouseEncoding::kSgrPixels;
  const int x = 1 + (pixels ? std::clamp(event.x, 0, kMaxParameterValue - 1)
                            : std::clamp(event.col, 0, state.cols - 1));
  const int y = 1 + (pixels ? std::clamp(event.y, 0, kMaxParameterValue - 1)
                            : std::clamp(event.row, 0, state.rows - 1));
  if (sgr) return Concat("\x1b[<", code, ";", x, ";", y, released ? "m" : "M");
  if (encoding == MouseEncoding::kUrxvt) {
    return Concat("\x1b[", code + kMouseByteOffset, ";", x, ";", y, "M");
  }
  return InCharacters(encoding == MouseEncoding::kUtf8, {code, x, y});
}

}  // namespace gridcheck::core
