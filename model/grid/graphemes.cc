#include "model/grid/graphemes.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "model/internal/case.h"
#include "model/internal/text.h"

namespace gridcheck {
namespace {

bool HasBoundClass(char32_t code_point, utf8proc_boundclass_t bound_class) {
  return code_point < TextPool::kFirst &&
         utf8proc_get_property(static_cast<int32_t>(code_point))->boundclass == bound_class;
}

}  // namespace

char32_t Joined(char32_t text, char32_t code_point, int limit, TextPool& pool) {
  const std::u32string_view before = pool.CodePoints(text);
  if (std::ssize(before) >= std::min(limit, kMaxClusterLength)) return text;
  std::array<char32_t, kMaxClusterLength> after = {};
  *std::ranges::copy(before, after.begin()).out = code_point;
  return pool.InternCluster({after.data(), before.size() + 1});
}

bool ContinuesCluster(std::u32string_view cluster, char32_t next) {
  int32_t state = 0;
  const auto breaks = [&](char32_t before, char32_t after) {
    return utf8proc_grapheme_break_stateful(static_cast<int32_t>(before),
                                            static_cast<int32_t>(after), &state);
  };
  for (size_t i = 1; i < cluster.size(); ++i) breaks(cluster[i - 1], cluster[i]);
  return !breaks(cluster.back(), next);
}

bool Widens(char32_t text, char32_t next) {
  const bool has_emoji_form = HasBoundClass(text, UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC) ||
                              text == '#' || text == '*' || (text >= '0' && text <= '9');
  return WidthOf(next) == 2 || HasBoundClass(next, UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR) ||
         (next == U'\uFE0F' && has_emoji_form);
}

}  // namespace gridcheck
