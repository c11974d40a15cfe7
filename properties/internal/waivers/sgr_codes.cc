#include "properties/internal/waivers/sgr_codes.h"

#include <algorithm>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace gridcheck {
namespace {

// A code and its values, in whichever form they came. An empty or unreadable one is -1.
using SgrGroup = std::vector<int64_t>;

int64_t SgrValue(absl::string_view text) {
  int64_t value = 0;
  return absl::SimpleAtoi(text, &value) ? value : -1;
}

bool StartsColor(const SgrGroup& group) {
  return group[0] == 38 || group[0] == 48 || group[0] == 58;
}

size_t ColorLength(const SgrGroup& group) {
  if (group.size() < 2) return 2;
  if (group[1] == 5) return 3;
  return group[1] == 2 ? 5 : 2;
}

std::vector<SgrGroup> SgrGroups(const Op& op) {
  std::vector<SgrGroup> groups;
  if (op.kind != OpKind::kSgr) return groups;
  bool wants_values = false;
  for (const absl::string_view parameter : absl::StrSplit(op.text, ';')) {
    if (wants_values) {
      groups.back().push_back(SgrValue(parameter));
      wants_values = groups.back().size() < ColorLength(groups.back());
      continue;
    }
    SgrGroup& group = groups.emplace_back();
    for (const absl::string_view part : absl::StrSplit(parameter, ':')) {
      group.push_back(SgrValue(part));
    }
    wants_values = group.size() == 1 && StartsColor(group);
    const bool has_color_space = StartsColor(group) && group.size() == 6 && group[1] == 2;
    if (has_color_space) group.erase(group.begin() + 2);
  }
  return groups;
}

bool IsWellFormed(const SgrGroup& group) {
  if (!StartsColor(group)) {
    return group.size() == 1 ||
           (group.size() == 2 && group[0] == 4 && group[1] >= 0 && group[1] <= 5);
  }
  return group.size() > 2 && group.size() == ColorLength(group) &&
         std::ranges::all_of(group, [](int64_t value) { return value >= 0 && value <= 255; });
}

}  // namespace

bool HasSgrCode(const Op& op, int64_t code) {
  return std::ranges::any_of(
      SgrGroups(op), [&](const SgrGroup& group) { return std::max<int64_t>(group[0], 0) == code; });
}

bool HasBrightSgrCode(const Op& op) {
  return std::ranges::any_of(SgrGroups(op), [](const SgrGroup& group) {
    return group[0] >= 90 && group[0] <= 107 && group[0] % 10 < 8;
  });
}

bool HasEmptySgrCode(const Op& op) {
  return std::ranges::any_of(SgrGroups(op), [](const SgrGroup& group) { return group[0] < 0; });
}

bool IsMalformedSgr(const Op& op) { return !std::ranges::all_of(SgrGroups(op), IsWellFormed); }

}  // namespace gridcheck
