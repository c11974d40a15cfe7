#include "impl/internal/control/colors.h"

#include <strings.h>

#include <optional>

#include "impl/internal/concat.h"
#include "impl/internal/control/fields.h"
#include "impl/internal/control/replies.h"
#include "impl/internal/screen/emulator.h"

namespace gridcheck::core::internal {
namespace {

constexpr int kPaletteOsc = 4;
constexpr int kForegroundOsc = 10;
constexpr int kCursorOsc = 12;
constexpr int kResetOffset = 100;

uint32_t ThemeColor(int number, const Theme& theme) {
  constexpr int kCubeStart = 16;
  constexpr int kGraysStart = 232;
  if (number == kForegroundColor) return theme.foreground;
  if (number == kBackgroundColor) return theme.background;
  if (number == kCursorColor) return theme.cursor;
  if (number < kCubeStart) return theme.named[number];
  if (number >= kGraysStart) return (8 + 10 * (number - kGraysStart)) * 0x010101;
  uint32_t rgb = 0;
  for (const int stride : {36, 6, 1}) {
    const int step = (number - kCubeStart) / stride % 6;
    rgb = rgb << 8 | (step == 0 ? 0 : 55 + 40 * step);
  }
  return rgb;
}

// X's "rgb:R/G/B" and "#RGB", with one to four hex digits a channel. The first is scaled, so that
// "f" is full; the second gives the leading digits.
std::optional<uint32_t> ReadColorName(std::string_view name) {
  const bool scaled = name.size() >= 4 && strncasecmp(name.data(), "rgb:", 4) == 0;
  if (scaled ? std::ranges::count(name, '/') != 2
             : !name.starts_with('#') || name.size() % 3 != 1) {
    return std::nullopt;
  }
  name.remove_prefix(scaled ? 4 : 1);
  const size_t third = name.size() / 3;
  uint32_t rgb = 0;
  for (size_t channel = 0; channel < 3; ++channel) {
    const std::string_view digits =
        scaled ? TakeField(name, '/') : name.substr(channel * third, third);
    const std::optional<uint32_t> value = ReadNumber(digits, 16);
    if (!value || digits.size() > 4) return std::nullopt;
    const size_t bits = 4 * digits.size();
    rgb = rgb << 8 | (scaled ? *value * 0xFFFF / ((1U << bits) - 1) : *value << (16 - bits)) >> 8;
  }
  return rgb;
}

// False if `name` is neither a colour nor a question.
bool SetOrReportColor(int number, std::string_view name, std::string_view terminator,
                      Emulator& emulator) {
  if (name == "?") {
    Reply(ColorCommand(number, ColorOf(number, emulator)).append(terminator), emulator);
    return true;
  }
  const std::optional<uint32_t> rgb = ReadColorName(name);
  if (!rgb) return false;
  emulator.state().colors[number] = *rgb;
  emulator.grid().MarkAllChanged();
  return true;
}

void ResetColor(int number, Emulator& emulator) {
  if (emulator.state().colors.erase(number) > 0) emulator.grid().MarkAllChanged();
}

std::optional<int> TakePaletteIndex(std::string_view& fields) {
  const std::optional<int> index = TakeNumber(fields);
  return index && *index < kForegroundColor ? index : std::nullopt;
}

}  // namespace

uint32_t ColorOf(int number, const Emulator& emulator) {
  const auto& changed = emulator.state().colors;
  const auto found = changed.find(number);
  return found != changed.end() ? found->second : ThemeColor(number, emulator.options().theme);
}

std::string ColorCommand(int number, uint32_t rgb) {
  const std::string which = number < kForegroundColor
                                ? Concat(kPaletteOsc, ";", number)
                                : Concat(kForegroundOsc + number - kForegroundColor);
  const auto channel = [rgb](int shift) { return FourHexDigits((rgb >> shift & 0xFF) * 0x101); };
  return Concat("\x1b]", which, ";rgb:", channel(16), "/", channel(8), "/", channel(0));
}

bool DispatchColorOsc(int command, std::string_view fields, std::string_view terminator,
                      Emulator& emulator) {
  const int resets = command - kResetOffset;
  bool known = true;
  if (command == kPaletteOsc) {
    do {
      const std::optional<int> index = TakePaletteIndex(fields);
      known = index && SetOrReportColor(*index, TakeField(fields, ';'), terminator, emulator);
    } while (known && !fields.empty());
  } else if (resets == kPaletteOsc) {
    for (int index = 0; fields.empty() && index < kForegroundColor; ++index) {
      ResetColor(index, emulator);
    }
    while (known && !fields.empty()) {
      const std::optional<int> index = TakePaletteIndex(fields);
      if (index) ResetColor(*index, emulator);
      known = index.has_value();
    }
  } else if (resets >= kForegroundOsc && resets <= kCursorOsc) {
    ResetColor(kForegroundColor + resets - kForegroundOsc, emulator);
  } else if (command < kForegroundOsc || command > kCursorOsc) {
    return false;
  }
  // Each further field is for the next of the three.
  for (; command >= kForegroundOsc && command <= kCursorOsc; ++command) {
    const std::string_view name = TakeField(fields, ';');
    const int number = kForegroundColor + command - kForegroundOsc;
    known &= name.empty() || SetOrReportColor(number, name, terminator, emulator);
  }
  return known && fields.empty();
}

}  // namespace gridcheck::core::internal
