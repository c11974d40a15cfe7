#include "properties/internal/bookkeeping/unicode_versions.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>
#include <vector>

#include "model/base/text.h"
#include "model/base/unicode.h"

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
#include "properties/internal/bookkeeping/unicode_changes.inc"
  };
  return kChanges;
}

}  // namespace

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
