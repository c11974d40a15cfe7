#include "reports/internal/finding_order.h"

#include <algorithm>
#include <utility>

namespace gridcheck {
namespace {

struct Harm {
  int rank;
  std::string_view words;
};

Harm Classify(const Finding& finding) {
  const std::vector<Difference>& differences = finding.witness.differences;
  if (differences.empty()) return {2, ""};
  if (differences.front().path == kCrashPath) return {0, "crash"};
  if (differences.front().path == kHangPath) return {0, "hang"};
  // A finding is named for its first difference, and a broken invariant may be a later one.
  const std::string& name = finding.seed.finding;
  const Trace& trace = finding.trace;
  if (name.ends_with("invariant") ||
      (!trace.frames.empty() && Verify(trace.frames.back().actual, trace.scope))) {
    return {1, "broken invariant"};
  }
  if (name == "resize-graphemes" || name == "snapshot_log.lost") return {1, "lost text"};
  return {2, ""};
}

}  // namespace

bool IsWorse(const Finding& one, const Finding& other) {
  return std::pair(Classify(one).rank, other.count) < std::pair(Classify(other).rank, one.count);
}

std::vector<const Finding*> WorstFirst(std::span<const Finding> findings) {
  std::vector<const Finding*> sorted;
  sorted.reserve(findings.size());
  for (const Finding& finding : findings) sorted.push_back(&finding);
  std::ranges::stable_sort(sorted, [](auto* one, auto* other) { return IsWorse(*one, *other); });
  return sorted;
}

std::string_view HarmOf(const Finding& finding) { return Classify(finding).words; }

}  // namespace gridcheck
