// What to send to a program for a key, a paste, the mouse or a change of focus. The bytes depend on
// the modes that the program has set, and are empty if it is to hear nothing.
//
//   Send(EncodeKey(terminal.state(), *ParseKey("ctrl+c")));

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gridcheck/core/state.h"

namespace gridcheck::core {

// The bits of an event's modifiers, as in the kitty keyboard protocol.
enum Modifier : uint8_t {
  kShift = 1 << 0,
  kAlt = 1 << 1,
  kCtrl = 1 << 2,
  kSuper = 1 << 3,
  kHyper = 1 << 4,
  kMeta = 1 << 5,
  kCapsLock = 1 << 6,
  kNumLock = 1 << 7,
};

enum class KeyAction : uint8_t { kPress, kRepeat, kRelease };

struct KeyEvent {
  // The character on the key, without shift; or what KeyNamed() gives; or 0 for text alone.
  char32_t key = 0;
  uint8_t modifiers = 0;
  KeyAction action = KeyAction::kPress;
  // The rest is for a host that knows the keyboard's layout. By default it is the US layout.
  char32_t shifted = 0;      // The key's character with shift.
  char32_t base_layout = 0;  // The character of the key in the same place on a US keyboard.
  std::string_view text;     // What the key types, in UTF-8.
};

// A key that types no text, by its name in the kitty keyboard protocol, in any letter case:
// "enter", "page_up", "f5", "kp_add", "left_shift" and so on. The underscores may be left out, and
// "esc", "return", "del", "ins", "pgup" and "pgdn" are known too.
std::optional<char32_t> KeyNamed(std::string_view name);

// A press, such as "a", "A", "space", "shift+tab" or "ctrl+alt+é". Modifiers are named as above,
// with "caps_lock" and "num_lock". A character that needs shift on a US keyboard implies it.
std::optional<KeyEvent> ParseKey(std::string_view chord);

// As kitty does while State::keyboard_flags() are set, and otherwise as xterm does, with
// modifyOtherKeys. Alt always sends ESC, and never sets the eighth bit; meta sends ESC under mode
// 1036. While KAM locks the keyboard, nothing is sent.
std::string EncodeKey(const State& state, const KeyEvent& event);

// In brackets if the program has asked for them. Line ends become CR. Other controls but the tab
// are left out and invalid UTF-8 is replaced, so the text cannot end its bracket or send a signal.
std::string EncodePaste(const State& state, std::string_view text);

std::string EncodeFocus(const State& state, bool focused);

// For when the host changes its theme. A program asks to hear of that with mode 2031.
std::string EncodeColorScheme(const State& state, bool dark);

enum class MouseAction : uint8_t { kPress, kRelease, kMove };

// A turn of the wheel is a press.
enum class MouseButton : uint8_t {
  kNone,
  kLeft,
  kMiddle,
  kRight,
  kWheelUp,
  kWheelDown,
  kWheelLeft,
  kWheelRight,
  kBack,
  kForward,
};

struct MouseEvent {
  MouseAction action = MouseAction::kPress;
  MouseButton button = MouseButton::kLeft;  // For a move, the one that is held.
  int row = 0;                              // From 0. Off the screen is taken as its edge.
  int col = 0;
  uint8_t modifiers = 0;
  int x = 0;  // In pixels from 0, for mode 1016.
  int y = 0;
};

// By the modes 9, 1000, 1002 and 1003, encoded by 1005, 1006, 1015 or 1016; 1001 counts as 1000.
// Without tracking, under mode 1007 on the alternate screen, a turn of the wheel is five arrow
// keys.
std::string EncodeMouse(const State& state, const MouseEvent& event);

}  // namespace gridcheck::core
