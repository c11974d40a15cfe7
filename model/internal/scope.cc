#include "model/internal/scope.h"

#include <algorithm>
#include <array>

namespace gridcheck {
namespace {

// clang-format off
constexpr auto kAspectNames = std::to_array<std::string_view>({
    "text", "width", "cursor", "pending_wrap", "soft_wrap", "wrap_padding",
    "history", "hidden_screen", "margins", "tab_stops", "saved_cursor", "charsets", "pen",
    "mark_target", "repeatable", "cursor_report",
    "origin_mode", "autowrap", "left_right_mode", "insert_mode", "newline_mode", "reverse_wrap",
    "grapheme_mode", "alternate_screen",
    "foreground", "background", "underline_color", "color_form",
    "bold", "dim", "italic", "blink", "inverse", "invisible", "strike", "overline",
    "underline", "underline_style", "links",
    "title", "cursor_shape", "cursor_visible", "keypad", "private_modes",
});
// clang-format on
static_assert(kAspectNames.size() == kAspectCount);

}  // namespace

std::string_view NameOf(Aspect aspect) { return kAspectNames[static_cast<size_t>(aspect)]; }

std::optional<Aspect> FindAspect(std::string_view name) {
  const auto* const found = std::ranges::find(kAspectNames, name);
  if (found == kAspectNames.end()) return std::nullopt;
  return static_cast<Aspect>(found - kAspectNames.begin());
}

std::vector<std::string_view> Scope::Names() const {
  std::vector<std::string_view> names;
  for (int i = 0; i < kAspectCount; ++i) {
    if (Has(static_cast<Aspect>(i))) names.push_back(kAspectNames[i]);
  }
  return names;
}

}  // namespace gridcheck
