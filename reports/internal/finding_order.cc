#include "reports/internal/finding_order.h"

#include <algorithm>
#include <tuple>

namespace gridcheck {
namespace {

struct Harm {
  int rank;
  std::string_view words;
};

Harm Classify(const Finding& finding) {
  const std::vector<Difference>& differences = finding.witness.differences;

  const auto has = [&](Flaw flaw) {
    return std::ranges::count(differences, flaw, &Difference::flaw) > 0;
  };
  if (has(Flaw::kCrash)) return {0, "crash"};
  if (has(Flaw::kHang)) return {0, "hang"};
  if (has(Flaw::kInvariant)) return {1, "broken invariant"};
  if (!finding.diagnosis.contested.empty()) return {3, "terminals differ"};
  if (has(Flaw::kLostText) || finding.diagnosis.loses_text) return {1, "lost text"};
  return {2, finding.diagnosis.alone.empty() ? "wrong result" : "lone fault"};
}

}  // namespace

bool IsWorse(const Finding& one, const Finding& other) {
  const auto place = [](const Finding& of) {
    const int rank = Classify(of).rank;
    const Diagnosis& its = of.diagnosis;
    return std::tuple(its.far_fetched, rank > 0, !its.everyday, rank, ~of.count);
  };
  return place(one) < place(other);
}

std::vector<const Finding*> WorstFirst(std::span<const Finding> findings) {
  std::vector<const Finding*> sorted;
  sorted.reserve(findings.size());
  for (const Finding& finding : findings) sorted.push_back(&finding);
  std::ranges::stable_sort(sorted, [](auto* one, auto* other) { return IsWorse(*one, *other); });
  return sorted;
}

std::string_view ClassOf(const Finding& finding) { return Classify(finding).words; }

}  // namespace gridcheck
