#include "properties/internal/baseline/sample.h"

#include <algorithm>
#include <utility>

#include "properties/internal/baseline/learner.h"

namespace gridcheck {
namespace {

constexpr int kCandidatesForAPlace = 5;
constexpr size_t kLongestSample = 80;

}  // namespace

Sampler::Sampler(const Judge& judge, std::span<const Waiver> waivers, uint64_t seed)
    : judge_(judge), waivers_(waivers), seed_(seed), taken_(kOpKindCount * ClueCount()) {
  waived_ = OpSet::Where([&](OpKind kind) {
    return std::ranges::any_of(waivers, [&](const Waiver& waiver) {
      return std::ranges::any_of(waiver.conditions,
                                 [&](const Condition& when) { return when.IsAbout(kind); });
    });
  });
}

std::vector<size_t> Sampler::MarksOf(const Case& test_case) const {
  std::vector<size_t> marks;
  for (const Scene& scene :
       ScenesOf(test_case, judge_.policy(), static_cast<int>(test_case.steps.size()),
                [&](int step) { return waived_.Has(test_case.steps[step].kind); })) {
    for (const Clue clue : scene.clues) {
      marks.push_back(static_cast<size_t>(scene.kind) * ClueCount() + clue);
    }
  }
  std::ranges::sort(marks);
  marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
  return marks;
}

Case Sampler::Next() {
  Case best;
  std::vector<size_t> best_marks;
  double best_worth = -1;
  for (int i = 0; i < kCandidatesForAPlace; ++i) {
    Case candidate;
    judge_.Generate(seed_, index_++, candidate);
    candidate.steps.resize(std::min(candidate.steps.size(), kLongestSample));
    std::vector<size_t> marks = MarksOf(candidate);
    double worth = 0;
    for (const size_t mark : marks) {
      const double weight = IsPrecedent(static_cast<Clue>(mark % ClueCount())) ? 0.2 : 1;
      worth += weight / (1 + taken_[mark]);
    }
    // Each cell is read after each step.
    const Size size = candidate.config.size;
    worth /= static_cast<double>(candidate.steps.size() + 10) * (1 + size.cols * size.rows / 200.0);
    if (worth <= best_worth) continue;
    best = std::move(candidate);
    best_marks = std::move(marks);
    best_worth = worth;
  }
  for (const size_t mark : best_marks) ++taken_[mark];
  return Spared(best, waivers_, judge_.policy());
}

}  // namespace gridcheck
