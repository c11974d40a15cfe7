#include "properties/internal/subjects/core/core_input.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "gridcheck/core/input.h"
#include "model/base/cat.h"
#include "model/base/rng.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

constexpr std::string_view kNoEvent = "nothing";
constexpr std::string_view kUnreadable = "no event";

// Each key, with the number and the final byte of its sequence.
struct KeyForm {
  std::string_view name;
  int number;
  char final;
};
constexpr auto kKeyForms = std::to_array<KeyForm>(
    {{"up", 1, 'A'},      {"down", 1, 'B'},      {"right", 1, 'C'},      {"left", 1, 'D'},
     {"end", 1, 'F'},     {"home", 1, 'H'},      {"insert", 2, '~'},     {"delete", 3, '~'},
     {"page_up", 5, '~'}, {"page_down", 6, '~'}, {"f1", 1, 'P'},         {"f2", 1, 'Q'},
     {"f3", 1, 'R'},      {"f3", 13, '~'},       {"f4", 1, 'S'},         {"f5", 15, '~'},
     {"f6", 17, '~'},     {"f7", 18, '~'},       {"f8", 19, '~'},        {"f9", 20, '~'},
     {"f10", 21, '~'},    {"f11", 23, '~'},      {"f12", 24, '~'},       {"tab", 9, 'u'},
     {"enter", 13, 'u'},  {"escape", 27, 'u'},   {"backspace", 127, 'u'}});

// The number at `part` of the field at `field`, of `text` such as "1;2:3".
int NumberAt(std::string_view text, size_t field, size_t part, int otherwise) {
  const std::vector<std::string> fields = absl::StrSplit(std::string(text), ';');
  if (field >= fields.size()) return otherwise;
  const std::vector<std::string> parts = absl::StrSplit(fields[field], ':');
  int number = 0;
  return part < parts.size() && absl::SimpleAtoi(parts[part], &number) ? number : otherwise;
}

std::string KeyInWords(std::string_view name, int modifiers, bool released) {
  return Cat(released ? "a release of " : "", name, " with modifiers ", modifiers);
}

std::string KeyOfForm(int number, char final, int modifiers, bool released = false) {
  for (const KeyForm& form : kKeyForms) {
    if (form.number == number && form.final == final)
      return KeyInWords(form.name, modifiers, released);
  }
  if (final != 'u' || number > 'z' || !absl::ascii_isalpha(number)) return std::string(kUnreadable);
  return KeyInWords(std::string(1, absl::ascii_tolower(number)),
                    modifiers | (absl::ascii_isupper(number) ? core::kShift : 0), released);
}

std::string ReadKey(std::string_view bytes, const core::State& state) {
  if (bytes.empty()) return std::string(kNoEvent);
  const char final = bytes.back();
  if (bytes.size() > 2) {
    const std::string_view fields = bytes.substr(2, bytes.size() - 3);
    const bool ss3 = fields.empty() && (final >= 'P' || state.modes.application_cursor_keys);
    // Kitty's own forms start with CSI under any mode.
    const bool by_kitty = state.keyboard_flags() != 0 && bytes.starts_with("\x1b[");
    if (!by_kitty && !bytes.starts_with(ss3 ? "\x1bO" : "\x1b[")) return std::string(kUnreadable);
    const int number = NumberAt(fields, 0, 0, 1);
    const int modifiers = NumberAt(fields, 1, 0, 1) - 1;
    if (number == 27 && final == '~' && state.modes.modify_other_keys > 0)
      return KeyOfForm(NumberAt(fields, 2, 0, 0), 'u', modifiers);
    return KeyOfForm(number, final, modifiers, NumberAt(fields, 1, 1, 1) == 3);
  }
  const bool old = state.keyboard_flags() == 0;
  if (bytes == (old && state.modes.newline ? "\r\n" : "\r")) return KeyOfForm('\r', 'u', 0);
  if (bytes == (old && state.modes.backarrow_is_backspace ? "\b" : "\x7f"))
    return KeyOfForm(127, 'u', 0);
  if (bytes == "\t" || bytes == "\x1b") return KeyOfForm(final, 'u', 0);
  if (bytes.size() == 2 && bytes[0] != '\x1b') return std::string(kUnreadable);
  const int alt = bytes.size() == 2 ? core::kAlt : 0;
  if (final < ' ') return KeyOfForm(final + 'a' - 1, 'u', alt | core::kCtrl);
  return final == '\x7f' ? std::string(kUnreadable) : KeyOfForm(final, 'u', alt);
}

// An event, what was sent for it, what the program should make of that, and what it does.
struct RoundTrip {
  std::string bytes;
  std::string expected;
  std::string actual;
};

// Only what the modes can tell apart is drawn.
RoundTrip KeyRoundTrip(const core::State& state, Rng& rng) {
  const int flags = state.keyboard_flags();
  const bool all_keys = (flags & 8) != 0;
  const bool unambiguous = all_keys || (flags & 1) != 0;
  // With ctrl, the other letters are keys of their own.
  const std::string letter(1, rng.Pick(std::string_view("abcdefgklnopqrstuvwxyz")));
  const KeyForm form = rng.OneIn(3) ? KeyForm{letter, 0, 0} : rng.Pick(kKeyForms);
  const bool is_control = form.final == 'u';
  core::KeyEvent event = core::ParseKey(form.name).value_or(core::KeyEvent());
  if (!rng.OneIn(3) && (unambiguous || !is_control))
    event.modifiers = rng.Below(unambiguous ? 64 : 8);
  event.action = static_cast<core::KeyAction>(rng.Below(3));

  int modifiers = event.modifiers;
  const bool old_control = form.final == 0 && flags == 0 && state.modes.modify_other_keys < 2;
  if (old_control && (modifiers & core::kCtrl) != 0) modifiers &= ~core::kShift;
  const bool released = event.action == core::KeyAction::kRelease;
  const bool stays_old = is_control && form.name != "escape" && modifiers == 0 && !all_keys;
  const bool silent = state.modes.keyboard_locked || (released && ((flags & 2) == 0 || stays_old));
  const std::string bytes = core::EncodeKey(state, event);
  return {bytes, silent ? std::string(kNoEvent) : KeyInWords(form.name, modifiers, released),
          ReadKey(bytes, state)};
}

std::string MouseInWords(core::MouseAction action, int button, int modifiers, int x, int y) {
  return Cat(std::array{"a press", "a release", "a move"}[static_cast<int>(action)], " of button ",
             button, " with modifiers ", modifiers, " at ", x, ",", y);
}

std::string ReadMouse(std::string_view bytes, core::MouseEncoding encoding) {
  using enum core::MouseEncoding;
  if (bytes.empty()) return std::string(kNoEvent);
  const bool sgr = encoding == kSgr || encoding == kSgrPixels;
  const std::string_view start = sgr ? "\x1b[<" : encoding == kUrxvt ? "\x1b[" : "\x1b[M";
  if (!bytes.starts_with(start)) return std::string(kUnreadable);
  bytes.remove_prefix(start.size());
  std::vector<int> values;
  if (sgr || encoding == kUrxvt) {
    for (size_t field = 0; field < 3; ++field)
      values.push_back(NumberAt(bytes.substr(0, bytes.size() - 1), field, 0, -1));
    if (!sgr) values[0] -= ' ';
    if (!bytes.ends_with('M') && !(sgr && bytes.ends_with('m'))) values.clear();
  } else if (encoding == kUtf8) {
    for (const char32_t one : ToCodePoints(bytes)) values.push_back(static_cast<int>(one) - ' ');
  } else {
    for (const char one : bytes) values.push_back(static_cast<uint8_t>(one) - ' ');
  }
  if (values.size() != 3) return std::string(kUnreadable);
  const int code = values[0];
  const int button = code >= 64 ? code / 64 * 4 + code % 4 : (code + 1) % 4;
  core::MouseAction action = core::MouseAction::kPress;
  if (sgr ? bytes.ends_with('m') : button == 0) action = core::MouseAction::kRelease;
  if ((code & 32) != 0) action = core::MouseAction::kMove;
  return MouseInWords(action, button, code / 4 % 8, values[1] - 1, values[2] - 1);
}

RoundTrip MouseRoundTrip(const core::State& state, Rng& rng) {
  using enum core::MouseAction;
  const int tracking = static_cast<int>(state.modes.mouse_tracking);
  const int encoding = static_cast<int>(state.modes.mouse_encoding);
  int button = rng.Below(10);
  const core::MouseEvent event = {.action = rng.OneOf({kPress, kRelease, kMove}),
                                  .button = static_cast<core::MouseButton>(button),
                                  .row = rng.Between(-1, state.rows),
                                  .col = rng.Between(-1, state.cols),
                                  .modifiers = static_cast<uint8_t>(rng.Below(8)),
                                  .x = rng.Below(5000),
                                  .y = rng.Below(5000)};
  const int x = encoding == 1016 ? event.x : std::clamp(event.col, 0, state.cols - 1);
  const int y = encoding == 1016 ? event.y : std::clamp(event.row, 0, state.rows - 1);
  bool sent = button != 0 && (event.action == kPress || (button != 4 && button != 5));
  if (event.action == kMove) sent = tracking == 1003 || (tracking == 1002 && button != 0);
  if (tracking == 9) sent &= event.action == kPress && button <= 3;
  if (encoding == 0 || encoding == 1005) sent &= std::max(x, y) < (encoding == 0 ? 223 : 2015);
  if (event.action == kRelease && encoding != 1006 && encoding != 1016) button = 0;
  const std::string bytes = core::EncodeMouse(state, event);
  return {bytes,
          sent ? MouseInWords(event.action, button, tracking == 9 ? 0 : event.modifiers, x, y)
               : std::string(kNoEvent),
          ReadMouse(bytes, state.modes.mouse_encoding)};
}

}  // namespace

std::vector<Difference> InputFaults(const core::State& state) {
  constexpr int kEvents = 24;
  Rng rng(Scramble(state.cols * kMaxRows + state.rows) + state.keyboard_flags());
  const bool tracks = state.modes.mouse_tracking != core::MouseTracking::kOff;
  for (int count = 0; count < kEvents; ++count) {
    const bool mouse = tracks && count % 2 == 1;
    const RoundTrip trip = (mouse ? MouseRoundTrip : KeyRoundTrip)(state, rng);
    if (trip.actual == trip.expected) continue;
    return {{.part = mouse ? "mouse" : "key",
             .expected = trip.expected,
             .actual = Cat(Quote(trip.bytes), ", which is ", trip.actual)}};
  }
  return {};
}

}  // namespace gridcheck
