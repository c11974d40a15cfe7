#include "model/grid/graphemes.h"

#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include "model/internal/text.h"

namespace gridcheck {
namespace {

bool HasBoundClass(char32_t code_point, utf8proc_boundclass_t bound_class) {
  return code_point < TextPool::kFirst &&
         utf8proc_get_property(static_cast<int32_t>(code_point))->boundclass == bound_class;
}

}  // namespace

char32_t Joined(char32_t text, char32_t code_point, int limit, TextPool& pool) {
  std::string cluster = pool.Cluster(text);
  const auto starts_code_point = [](uint8_t byte) { return (byte & 0xC0U) != 0x80; };
  if (std::ranges::count_if(cluster, starts_code_point) >= limit) return text;
  AppendUtf8(code_point, cluster);
  return pool.Intern(cluster);
}

bool ContinuesCluster(std::string_view cluster, char32_t next) {
  int32_t state = 0;
  auto before = static_cast<int32_t>(PopCodePoint(cluster));
  while (!cluster.empty()) {
    const auto after = static_cast<int32_t>(PopCodePoint(cluster));
    utf8proc_grapheme_break_stateful(std::exchange(before, after), after, &state);
  }
  return !utf8proc_grapheme_break_stateful(before, static_cast<int32_t>(next), &state);
}

bool Widens(char32_t text, char32_t next) {
  const bool has_emoji_form = HasBoundClass(text, UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC) ||
                              text == '#' || text == '*' || (text >= '0' && text <= '9');
  return WidthOf(next) == 2 || HasBoundClass(next, UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR) ||
         (next == U'\uFE0F' && has_emoji_form);
}

}  // namespace gridcheck
