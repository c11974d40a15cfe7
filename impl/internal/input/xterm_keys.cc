// Keys as xterm sends them with metaSendsEscape. testdata/xterm.tsv has its own answers.

#include <optional>

#include "impl/internal/concat.h"
#include "impl/internal/input/keys.h"

namespace gridcheck::core::internal {
namespace {

// The control that ctrl makes of a character.
std::optional<char> ControlFor(char32_t character) {
  if ((character >= '@' && character <= '~') || character == ' ') return character & 0x1F;
  if (character >= '3' && character <= '7') return character - '3' + 0x1B;
  if (character == '2') return 0;
  if (character == '/') return 0x1F;
  if (character == '8' || character == '?') return 0x7F;
  return std::nullopt;
}

// At level 1, modifyOtherKeys takes only what would otherwise be sent as if it had no modifier.
bool IsModifiedAtLevel1(char32_t character, int modifiers) {
  const bool ctrl = (modifiers & kCtrl) != 0;
  const bool alt = (modifiers & kAlt) != 0;
  // clang-format off
  switch (character) {
    case kEnterKey:     return (modifiers & (kShift | kCtrl)) != 0 && !(ctrl && alt);
    case kTabKey:       return modifiers == kCtrl;
    case kEscapeKey:    return alt && modifiers != kAlt;
    case kBackspaceKey: return false;
    default:            return ctrl && (!ControlFor(character) || character == '?');
  }
  // clang-format on
}

bool IsModifiedAtLevel2(char32_t character, int modifiers) {
  if (modifiers == kCtrl) return character != kBackspaceKey;
  if (modifiers != kShift) return modifiers != 0;
  return character != kTabKey && (character <= ' ' || (character >= '@' && character <= 0x7F));
}

std::string EncodeNamedKey(const NamedKey& key, int modifiers, const Modes& modes) {
  if (key.final == 0) return {};
  if (modifiers != 0) return Concat("\x1b[", key.number, ";", modifiers + 1, key.final);
  if (key.number != 1) return Concat("\x1b[", key.number, key.final);
  return Concat(key.final >= 'P' || modes.application_cursor_keys ? "\x1bO" : "\x1b[", key.final);
}

std::string EncodeCharacterKey(const KeyEvent& event, int modifiers, const Modes& modes) {
  const bool ctrl = (modifiers & kCtrl) != 0;
  const char32_t character = IsControlKey(event.key) ? event.key : TypedCharacter(event);
  const char erase = ctrl != modes.backarrow_is_backspace ? '\b' : '\x7F';
  const uint32_t code = character == kBackspaceKey ? erase : character;
  if (modes.modify_other_keys == 1 && IsModifiedAtLevel1(character, modifiers)) {
    return Concat("\x1b[27;", (modifiers & ~kAlt) + 1, ";", code, "~");
  }
  if (modes.modify_other_keys >= 2 && IsModifiedAtLevel2(character, modifiers)) {
    return Concat("\x1b[27;", modifiers + 1, ";", code, "~");
  }
  if (character == kTabKey && (modifiers & kShift) != 0) return "\x1b[Z";

  const bool meta = modes.meta_sends_escape && (event.modifiers & kMeta) != 0;
  const std::string_view prefix = (modifiers & kAlt) != 0 || meta ? "\x1b" : "";
  if (character == kEnterKey && modes.newline) return Concat(prefix, "\r\n");
  if (IsControlKey(character)) return Concat(prefix, static_cast<char>(code));
  // So that ctrl+c works with any alphabet.
  const bool foreign = character > 0x7F && event.base_layout != 0;
  const std::optional<char> control = ControlFor(foreign ? event.base_layout : character);
  return ctrl && control ? Concat(prefix, *control) : Concat(prefix, TypedText(event));
}

}  // namespace

std::string EncodeAsXterm(const Modes& modes, KeyEvent event) {
  if (event.action == KeyAction::kRelease) return {};
  if (event.key == 0) return TypedText(event);
  // xterm's fourth modifier is meta.
  const int modifiers = (event.modifiers & (kShift | kAlt | kCtrl)) |
                        ((event.modifiers & (kSuper | kMeta)) != 0 ? kSuper : 0);
  const NamedKey* named = FindNamedKey(event.key);
  if (named != nullptr && named->same_as != 0) {
    if (modes.application_keypad && named->application != 0 && (event.modifiers & kNumLock) == 0) {
      return Concat("\x1bO", modifiers != 0 ? Concat(modifiers + 1) : "", named->application);
    }
    event.key = event.shifted = named->same_as;
    named = FindNamedKey(event.key);
    // No modifier changes a character of the keypad.
    if (named == nullptr) return EncodeCharacterKey(event, 0, {.newline = modes.newline});
  }
  return named != nullptr ? EncodeNamedKey(*named, modifiers, modes)
                          : EncodeCharacterKey(event, modifiers, modes);
}

}  // namespace gridcheck::core::internal
