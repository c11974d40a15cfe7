// The keys that type no text, and the US layout of those that do.

#pragma once

#include <string>
#include <string_view>

#include "gridcheck/core/input.h"

namespace gridcheck::core::internal {

// Keys are numbered as in the kitty keyboard protocol, or else just below its numbers.
inline constexpr char32_t kTabKey = 9;
inline constexpr char32_t kEnterKey = 13;
inline constexpr char32_t kEscapeKey = 27;
inline constexpr char32_t kBackspaceKey = 127;
inline constexpr char32_t kUpKey = 57352;
inline constexpr char32_t kDownKey = 57353;
inline constexpr char32_t kF3Key = 57366;
inline constexpr char32_t kFirstNamedKey = 57348;
inline constexpr char32_t kFirstKeypadKey = 57399;
inline constexpr char32_t kFirstModifierKey = 57441;

inline constexpr uint8_t kLockModifiers = kCapsLock | kNumLock;

struct NamedKey {
  std::string_view name;
  // xterm sends CSI NUMBER FINAL for it, without a number that is 1. With no final byte, nothing.
  int number = 0;
  char final = 0;
  // Of the keypad: the key that it stands for, and what follows SS3 for it under DECKPAM.
  char32_t same_as = 0;
  char application = 0;
};

// Null for a key that types text, and for the four that are controls.
const NamedKey* FindNamedKey(char32_t key);

constexpr bool IsControlKey(char32_t key) {
  return key == kTabKey || key == kEnterKey || key == kEscapeKey || key == kBackspaceKey;
}

// The character of a text key with shift; and with the event's own shift and caps lock.
char32_t ShiftedCharacter(const KeyEvent& event);
char32_t TypedCharacter(const KeyEvent& event);

// What the key types if no modifier but shift is held; empty for one that types nothing.
std::string TypedText(const KeyEvent& event);

// xterm_keys.cc and kitty_keys.cc
std::string EncodeAsXterm(const Modes& modes, KeyEvent event);
std::string EncodeAsKitty(int flags, const Modes& modes, KeyEvent event);

}  // namespace gridcheck::core::internal
