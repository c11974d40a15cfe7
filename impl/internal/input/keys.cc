#include "impl/internal/input/keys.h"

#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include "impl/internal/unicode/utf8.h"
#include "impl/internal/unicode/width_table.h"

namespace gridcheck::core {
namespace internal {
namespace {

constexpr NamedKey Keypad(std::string_view name, char32_t same_as, char application = 0) {
  return {.name = name, .same_as = same_as, .application = application};
}

// In the order of their numbers, from kFirstNamedKey.
// clang-format off
constexpr NamedKey kNamedKeys[] = {
    {"insert", 2, '~'}, {"delete", 3, '~'}, {"left", 1, 'D'}, {"right", 1, 'C'}, {"up", 1, 'A'},
    {"down", 1, 'B'}, {"page_up", 5, '~'}, {"page_down", 6, '~'}, {"home", 1, 'H'}, {"end", 1, 'F'},
    {"caps_lock"}, {"scroll_lock"}, {"num_lock"}, {"print_screen"}, {"pause"}, {"menu", 29, '~'},
    {"f1", 1, 'P'}, {"f2", 1, 'Q'}, {"f3", 1, 'R'}, {"f4", 1, 'S'}, {"f5", 15, '~'},
    {"f6", 17, '~'}, {"f7", 18, '~'}, {"f8", 19, '~'}, {"f9", 20, '~'}, {"f10", 21, '~'},
    {"f11", 23, '~'}, {"f12", 24, '~'}, {"f13", 25, '~'}, {"f14", 26, '~'}, {"f15", 28, '~'},
    {"f16", 29, '~'}, {"f17", 31, '~'}, {"f18", 32, '~'}, {"f19", 33, '~'}, {"f20", 34, '~'},
    {"f21", 42, '~'}, {"f22", 43, '~'}, {"f23", 44, '~'}, {"f24", 45, '~'}, {"f25", 46, '~'},
    {"f26", 47, '~'}, {"f27", 48, '~'}, {"f28", 49, '~'}, {"f29", 50, '~'}, {"f30", 51, '~'},
    {"f31", 52, '~'}, {"f32", 53, '~'}, {"f33", 54, '~'}, {"f34", 55, '~'}, {"f35", 56, '~'},
    Keypad("kp_0", '0', 'p'), Keypad("kp_1", '1', 'q'), Keypad("kp_2", '2', 'r'),
    Keypad("kp_3", '3', 's'), Keypad("kp_4", '4', 't'), Keypad("kp_5", '5', 'u'),
    Keypad("kp_6", '6', 'v'), Keypad("kp_7", '7', 'w'), Keypad("kp_8", '8', 'x'),
    Keypad("kp_9", '9', 'y'), Keypad("kp_decimal", '.', 'n'), Keypad("kp_divide", '/', 'o'),
    Keypad("kp_multiply", '*', 'j'), Keypad("kp_subtract", '-', 'm'), Keypad("kp_add", '+', 'k'),
    Keypad("kp_enter", kEnterKey, 'M'), Keypad("kp_equal", '=', 'X'),
    Keypad("kp_separator", ',', 'l'), Keypad("kp_left", 57350), Keypad("kp_right", 57351),
    Keypad("kp_up", 57352), Keypad("kp_down", 57353), Keypad("kp_page_up", 57354),
    Keypad("kp_page_down", 57355), Keypad("kp_home", 57356), Keypad("kp_end", 57357),
    Keypad("kp_insert", 57348), Keypad("kp_delete", 57349), {"kp_begin", 1, 'E'}, {"media_play"},
    {"media_pause"}, {"media_play_pause"}, {"media_reverse"}, {"media_stop"},
    {"media_fast_forward"}, {"media_rewind"}, {"media_track_next"}, {"media_track_previous"},
    {"media_record"}, {"lower_volume"}, {"raise_volume"}, {"mute_volume"}, {"left_shift"},
    {"left_control"}, {"left_alt"}, {"left_super"}, {"left_hyper"}, {"left_meta"}, {"right_shift"},
    {"right_control"}, {"right_alt"}, {"right_super"}, {"right_hyper"}, {"right_meta"},
    {"iso_level3_shift"}, {"iso_level5_shift"},
};
// clang-format on
static_assert(kNamedKeys[kFirstKeypadKey - kFirstNamedKey].name == "kp_0");
static_assert(kNamedKeys[kFirstModifierKey - kFirstNamedKey].name == "left_shift");

// The keys that are characters, and other names in common use.
constexpr std::pair<std::string_view, char32_t> kOtherKeyNames[] = {
    {"tab", kTabKey},       {"enter", kEnterKey}, {"return", kEnterKey},
    {"escape", kEscapeKey}, {"esc", kEscapeKey},  {"backspace", kBackspaceKey},
    {"space", ' '},         {"ins", 57348},       {"del", 57349},
    {"pgup", 57354},        {"pgdn", 57355},      {"pgdown", 57355}};

// In the order of their bits.
constexpr std::string_view kModifierNames[] = {"shift", "alt",  "ctrl",      "super",
                                               "hyper", "meta", "caps_lock", "num_lock"};

constexpr std::string_view kUnshiftedSigns = "`1234567890-=[]\\;',./";
constexpr std::string_view kShiftedSigns = "~!@#$%^&*()_+{}|:\"<>?";

char32_t OtherSign(char32_t sign, std::string_view from, std::string_view to) {
  const size_t index = sign < 0x80 ? from.find(static_cast<char>(sign)) : std::string_view::npos;
  return index == std::string_view::npos ? sign : to[index];
}

char32_t UpperCase(char32_t letter) { return utf8proc_toupper(static_cast<int32_t>(letter)); }

bool SameName(std::string_view given, std::string_view lower) {
  for (const char letter : lower) {
    const char next = given.empty() ? '\0' : given.front();
    if ((next >= 'A' && next <= 'Z' ? next - 'A' + 'a' : next) == letter) {
      given.remove_prefix(1);
    } else if (letter != '_') {
      return false;
    }
  }
  return given.empty();
}

bool IsPrintable(char32_t code_point) {
  return code_point < kCodePointCount && TableWidth(code_point) != kUnprintable;
}

// A press of the key that types this one character.
std::optional<KeyEvent> PressFor(std::string_view character) {
  utf8proc_int32_t typed = 0;
  const auto* const bytes = reinterpret_cast<const uint8_t*>(character.data());
  if (utf8proc_iterate(bytes, std::ssize(character), &typed) != std::ssize(character) ||
      !IsPrintable(typed)) {
    return std::nullopt;
  }
  const char32_t key = OtherSign(utf8proc_tolower(typed), kShiftedSigns, kUnshiftedSigns);
  if (key == static_cast<char32_t>(typed)) return KeyEvent{key};
  return KeyEvent{.key = key, .modifiers = kShift, .shifted = static_cast<char32_t>(typed)};
}

}  // namespace

const NamedKey* FindNamedKey(char32_t key) {
  const size_t index = key - kFirstNamedKey;
  return index < std::size(kNamedKeys) ? &kNamedKeys[index] : nullptr;
}

char32_t ShiftedCharacter(const KeyEvent& event) {
  if (event.shifted != 0) return event.shifted;
  return OtherSign(UpperCase(event.key), kUnshiftedSigns, kShiftedSigns);
}

char32_t TypedCharacter(const KeyEvent& event) {
  const bool locked = (event.modifiers & kCapsLock) != 0 && UpperCase(event.key) != event.key;
  return locked != ((event.modifiers & kShift) != 0) ? ShiftedCharacter(event) : event.key;
}

std::string TypedText(const KeyEvent& event) {
  std::string text = CleanUtf8(event.text);
  std::erase_if(text, [](uint8_t byte) { return byte < ' '; });
  const NamedKey* const named = FindNamedKey(event.key);
  const char32_t character = named != nullptr ? named->same_as : TypedCharacter(event);
  if (text.empty() && IsPrintable(character) && FindNamedKey(character) == nullptr) {
    AppendUtf8(character, text);
  }
  return text;
}

}  // namespace internal

std::optional<char32_t> KeyNamed(std::string_view name) {
  for (const auto& [known, key] : internal::kOtherKeyNames) {
    if (internal::SameName(name, known)) return key;
  }
  for (char32_t key = internal::kFirstNamedKey; internal::FindNamedKey(key) != nullptr; ++key) {
    if (internal::SameName(name, internal::FindNamedKey(key)->name)) return key;
  }
  return std::nullopt;
}

std::optional<KeyEvent> ParseKey(std::string_view chord) {
  uint8_t modifiers = 0;
  // A plus sign that comes first is the key.
  for (size_t plus = 0; (plus = chord.find('+', 1)) != std::string_view::npos;) {
    const auto* const name = std::ranges::find_if(internal::kModifierNames, [&](auto known) {
      return internal::SameName(chord.substr(0, plus), known);
    });
    if (name == std::end(internal::kModifierNames)) return std::nullopt;
    modifiers |= 1U << (name - internal::kModifierNames);
    chord.remove_prefix(plus + 1);
  }
  const std::optional<char32_t> named = KeyNamed(chord);
  std::optional<KeyEvent> event = named ? KeyEvent{*named} : internal::PressFor(chord);
  if (event) event->modifiers |= modifiers;
  return event;
}

std::string EncodeKey(const State& state, const KeyEvent& event) {
  if (state.modes.keyboard_locked) return {};
  const bool is_key = internal::IsPrintable(event.key) || internal::IsControlKey(event.key);
  if (!is_key && event.key != 0) return {};
  if (event.shifted != 0 && !internal::IsPrintable(event.shifted)) return {};
  const int flags = state.keyboard_flags();
  return flags != 0 ? internal::EncodeAsKitty(flags, state.modes, event)
                    : internal::EncodeAsXterm(state.modes, event);
}

}  // namespace gridcheck::core
