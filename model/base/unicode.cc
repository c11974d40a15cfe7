#include "model/base/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>
#include <vector>

#include "model/base/text.h"

namespace gridcheck {
namespace {

constexpr int kOldestUnicode = 600;

struct UnicodeChange {
  // A character that is new counts as a change of width.
  enum Kind : uint8_t { kWidth, kJoining };

  int version;
  Kind kind;
  std::vector<std::pair<char32_t, char32_t>> ranges;  // Inclusive, and ascending.

  bool Has(char32_t code_point) const {
    const auto range =
        std::ranges::lower_bound(ranges, code_point, {}, &std::pair<char32_t, char32_t>::second);
    return range != ranges.end() && range->first <= code_point;
  }
};

const std::vector<UnicodeChange>& UnicodeChanges() {
  using enum UnicodeChange::Kind;
  static const std::vector<UnicodeChange> kChanges = {
#include "model/base/unicode_changes.inc"
  };
  return kChanges;
}

}  // namespace

int BreakClassOf(char32_t code_point) {
  return utf8proc_get_property(static_cast<utf8proc_int32_t>(code_point))->boundclass;
}

bool IsPictographic(char32_t code_point) {
  return BreakClassOf(code_point) == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

bool IsVacant(char32_t code_point) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code_point));
  return category == UTF8PROC_CATEGORY_CN || category == UTF8PROC_CATEGORY_CO;
}

std::optional<int> ParseUnicodeVersion(std::string_view text) {
  uint8_t parts[3] = {};
  const char* at = text.data();
  const char* const end = at + text.size();
  for (uint8_t& part : parts) {
    const auto [next, error] = std::from_chars(at, end, part);
    if (error != std::errc() || part > 99) break;
    const int version = 100 * parts[0] + parts[1];
    if (next == end) return version >= kOldestUnicode ? std::optional(version) : std::nullopt;
    if (*next != '.') break;
    at = next + 1;
  }
  return std::nullopt;
}

bool IsDisputed(char32_t code_point, int version, bool in_clusters) {
  static const int kOurs = ParseUnicodeVersion(UnicodeVersion()).value_or(kOldestUnicode);
  const int older = std::min(version, kOurs);
  const int newer = std::max(version, kOurs);
  // A version that the table does not know yet may have assigned anything.
  if (newer > std::max(older, UnicodeChanges().back().version) && IsVacant(code_point)) return true;
  return std::ranges::any_of(UnicodeChanges(), [&](const UnicodeChange& change) {
    return change.version > older && change.version <= newer &&
           (in_clusters || change.kind == UnicodeChange::kWidth) && change.Has(code_point);
  });
}

}  // namespace gridcheck
