#include "impl/internal/unicode/rules.h"

#include <utf8proc.h>

namespace gridcheck::core::internal {
namespace {

constexpr char32_t kSoftHyphen = 0xAD;
constexpr char32_t kEmojiPresentation = 0xFE0F;  // VS16

const utf8proc_property_t& PropertiesOf(char32_t code_point) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(code_point));
}

bool Within(char32_t code_point, char32_t first, char32_t last) {
  return code_point >= first && code_point <= last;
}

bool HasEmojiForm(char32_t code_point) {
  return code_point == '#' || code_point == '*' || Within(code_point, '0', '9') ||
         PropertiesOf(code_point).boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

}  // namespace

int Width(char32_t code_point) {
  if (Within(code_point, 0x1160, 0x11FF) || Within(code_point, 0xD7B0, 0xD7FF)) return 0;
  if (Within(code_point, 0x20000, 0x2FFFD) || Within(code_point, 0x30000, 0x3FFFD)) return 2;
  if (Within(code_point, 0x302E, 0x302F) || Within(code_point, 0x16FF0, 0x16FF1)) return 2;
  const utf8proc_property_t& properties = PropertiesOf(code_point);
  if (properties.category == UTF8PROC_CATEGORY_MC || code_point == kSoftHyphen) return 1;
  return properties.charwidth;
}

bool ContinuesCluster(std::u32string_view cluster, char32_t next) {
  // Flags and ZWJ sequences depend on more than the last code point, so walk the whole cluster.
  utf8proc_int32_t state = 0;
  const auto breaks = [&state](char32_t before, char32_t after) {
    return utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(before),
                                            static_cast<utf8proc_int32_t>(after), &state);
  };
  for (size_t i = 1; i < cluster.size(); ++i) breaks(cluster[i - 1], cluster[i]);
  return !breaks(cluster.back(), next);
}

bool WidensCluster(std::u32string_view cluster, char32_t next) {
  if (next == kEmojiPresentation) return cluster.size() == 1 && HasEmojiForm(cluster.front());
  return Width(next) == 2 ||
         PropertiesOf(next).boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
}

}  // namespace gridcheck::core::internal
