// Keys under the kitty keyboard protocol. testdata/kitty.tsv has kitty's own answers.

#include <utf8proc.h>

#include "impl/internal/concat.h"
#include "impl/internal/input/keys.h"

namespace gridcheck::core::internal {
namespace {

enum KeyboardFlag : uint8_t {
  kDisambiguate = 1,
  kReportActions = 2,
  kReportAlternates = 4,
  kReportAllKeys = 8,
  kReportText = 16,
};

bool IsModifierKey(const NamedKey* named, char32_t key) {
  return named != nullptr && (key >= kFirstModifierKey || named->name.ends_with("_lock"));
}

// ":SHIFTED:BASE", as far as they are wanted and say anything.
std::string AlternateKeys(int flags, const KeyEvent& event) {
  if ((flags & kReportAlternates) == 0 || FindNamedKey(event.key) != nullptr) return {};
  const uint32_t shifted = (event.modifiers & kShift) != 0 ? ShiftedCharacter(event) : event.key;
  std::string field = shifted != event.key ? Concat(":", shifted) : "";
  if (event.base_layout == 0 || event.base_layout == event.key) return field;
  return Concat(field.empty() ? ":" : field, ":", uint32_t{event.base_layout});
}

// `text` is valid UTF-8.
std::string CodePointList(std::string_view text) {
  std::string list;
  while (!text.empty()) {
    utf8proc_int32_t code_point = 0;
    const auto* const bytes = reinterpret_cast<const uint8_t*>(text.data());
    text.remove_prefix(utf8proc_iterate(bytes, std::ssize(text), &code_point));
    list += Concat(list.empty() ? "" : ":", code_point);
  }
  return list;
}

// CSI KEY:ALTERNATES ; MODIFIERS:ACTION ; TEXT u, or one of xterm's forms with the same second
// field.
std::string KeyReport(int flags, const KeyEvent& event, std::string_view text) {
  uint32_t number = event.key;
  char final = 'u';
  const NamedKey* const named = FindNamedKey(event.key);
  if (named != nullptr && named->final != 0 && named->number <= 24) {
    // CSI R would look like a cursor report.
    number = event.key == kF3Key ? 13 : named->number;
    final = event.key == kF3Key ? '~' : named->final;
  }
  std::string fields;
  const bool has_action = event.action != KeyAction::kPress;
  if (event.modifiers != 0 || has_action) fields = Concat(";", event.modifiers + 1);
  if (has_action) fields += Concat(":", static_cast<int>(event.action) + 1);
  if ((flags & kReportText) != 0 && !text.empty()) {
    fields += Concat(fields.empty() ? ";;" : ";", CodePointList(text));
  }
  if (number == 1 && fields.empty()) return Concat("\x1b[", final);
  return Concat("\x1b[", number, AlternateKeys(flags, event), fields, final);
}

// Whether a key that types no text is sent as it would be without the protocol.
bool KeepsOldForm(int flags, const KeyEvent& event) {
  if ((flags & kReportAllKeys) != 0) return false;
  const int modifiers = event.modifiers & ~kLockModifiers;
  const bool disambiguates = (flags & kDisambiguate) != 0;
  // These stay, so that `reset` can be typed after a program has left the flags set.
  if (IsControlKey(event.key) && event.key != kEscapeKey && modifiers == 0) return true;
  if (disambiguates) return false;
  if (event.key == kEscapeKey && modifiers == 0) return event.action == KeyAction::kPress;
  if (IsControlKey(event.key) || FindNamedKey(event.key) != nullptr) {
    return (flags & kReportActions) == 0;
  }
  const bool has_old_form =
      modifiers < kSuper &&
      ((modifiers & (kCtrl | kShift)) != (kCtrl | kShift) || event.key == ' ');
  return has_old_form && event.action == KeyAction::kPress && AlternateKeys(flags, event).empty();
}

}  // namespace

std::string EncodeAsKitty(int flags, const Modes& modes, KeyEvent event) {
  const bool released = event.action == KeyAction::kRelease;
  if ((flags & kReportActions) == 0) {
    if (released) return {};
    event.action = KeyAction::kPress;
  }
  const bool all_keys = (flags & kReportAllKeys) != 0;
  const NamedKey* const named = FindNamedKey(event.key);
  if (!all_keys && IsModifierKey(named, event.key)) return {};

  const bool types = !released && (event.modifiers & ~(kShift | kLockModifiers)) == 0;
  std::string text = types ? TypedText(event) : "";
  if (!all_keys && !text.empty()) return text;
  if (event.key == 0 && ((flags & kReportText) == 0 || text.empty())) return text;

  if (named != nullptr && named->same_as != 0 && (flags & (kDisambiguate | kReportAllKeys)) == 0) {
    event.key = event.shifted = named->same_as;
  }
  if (!KeepsOldForm(flags, event)) return KeyReport(flags, event, text);
  return EncodeAsXterm({.application_cursor_keys = modes.application_cursor_keys}, event);
}

}  // namespace gridcheck::core::internal
