#include "model/state/style_text.h"

#include <array>

#include "model/base/cat.h"

namespace gridcheck {

std::string ColorText(Color color) {
  constexpr std::array kNames = {"black", "red",     "green", "yellow",
                                 "blue",  "magenta", "cyan",  "white"};
  switch (color.kind()) {
    case Color::Kind::kNamed:
      return Cat(color.value() < 8 ? "" : "bright-", kNames[color.value() % 8]);
    case Color::Kind::kPalette:
      return Cat(color.value());
    case Color::Kind::kRgb:
      return Cat("#", absl::Hex(color.value(), absl::kZeroPad6));
    default:
      return "default";
  }
}

std::string_view UnderlineText(Underline underline) {
  constexpr std::array kNames = {"none", "single", "double", "curly", "dotted", "dashed"};
  const auto index = static_cast<size_t>(underline);
  return index < kNames.size() ? kNames[index] : "invalid";
}

}  // namespace gridcheck
