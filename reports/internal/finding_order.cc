#include "reports/internal/finding_order.h"

#include <algorithm>
#include <array>
#include <utility>

namespace gridcheck {
namespace {

struct Harm {
  std::string_view name_ending;  // Of the name that triage gave the finding.
  int rank;
  std::string_view words;
};

// The last row takes any name.
constexpr auto kHarms = std::to_array<Harm>({
    {"crash", 0, "crash"},
    {"hang", 0, "hang"},
    {"invariant", 1, "broken invariant"},
    {"resize-graphemes", 1, "lost text"},
    {"snapshot_log.lost", 1, "lost text"},
    {"", 2, ""},
});

const Harm& HarmRowOf(const Finding& finding) {
  return *std::ranges::find_if(
      kHarms, [&](const Harm& harm) { return finding.seed.finding.ends_with(harm.name_ending); });
}

}  // namespace

bool IsWorse(const Finding& one, const Finding& other) {
  return std::pair(HarmRowOf(one).rank, other.count) < std::pair(HarmRowOf(other).rank, one.count);
}

std::vector<const Finding*> WorstFirst(std::span<const Finding> findings) {
  std::vector<const Finding*> sorted;
  for (const Finding& finding : findings) sorted.push_back(&finding);
  std::ranges::stable_sort(sorted, [](auto* one, auto* other) { return IsWorse(*one, *other); });
  return sorted;
}

std::string_view HarmOf(const Finding& finding) { return HarmRowOf(finding).words; }

}  // namespace gridcheck
