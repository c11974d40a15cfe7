#include "properties/internal/triage/earlier_cases.h"

#include <algorithm>
#include <utility>

#include "model/base/cat.h"

namespace gridcheck {
namespace {

// Each try starts a new process, so there are few.
class EarlierSearch {
 public:
  EarlierSearch(SafeJudge& judge, const Case& test_case)
      : judge_(judge),
        budget_{.evaluations = judge.judge().info().in_process ? 1000 : 60, .leaps = 0},
        test_case_(test_case) {}

  absl::StatusOr<std::optional<LateFailure>> Run(std::vector<Case> history) && {
    // With waivers the run made more terminals than it had cases, so the last try plays all twice.
    for (size_t count = 1; !found_ && count / 2 < history.size(); count *= 2) {
      Try({history.end() - static_cast<ptrdiff_t>(std::min(count, history.size())), history.end()});
    }
    if (std::vector<Case> twice = history; !found_) {
      twice.insert(twice.end(), history.begin(), history.end());
      Try(std::move(twice));
    }
    if (found_ && Repeats()) {
      if (!MakeAllAlike()) RemoveRuns();
      ShrinkLast();
      ShrinkEach();
    }
    const bool repeats = found_ && Repeats() && Repeats();
    RETURN_IF_ERROR(health_);
    return repeats ? std::move(found_) : std::nullopt;
  }

 private:
  bool Repeats() { return Try(found_->earlier); }

  bool Try(std::vector<Case> earlier) {
    const Case& test_case = found_ ? found_->failure.test_case : test_case_;
    absl::StatusOr<Verdict> verdict = health_.ok() ? judge_.Confirm(test_case, earlier) : health_;
    health_ = verdict.status();
    if (!verdict.ok() || !verdict->violated()) return false;
    if (!found_) found_ = {{}, {test_case, verdict->witness}};
    // With fewer earlier cases a leak shows at another step, so no op is held to be at fault.
    if (!AdoptIfAlike(found_->failure, found_->failure.test_case, *std::move(verdict),
                      /*blames_step=*/false))
      return false;
    found_->earlier = std::move(earlier);
    return true;
  }

  // Where only the number of terminals matters, finds the least number of empty ones.
  bool MakeAllAlike() {
    const Case empty = {{.size = judge_.judge().abilities().min_size}};
    if (!Try(std::vector(found_->earlier.size(), empty))) return false;
    for (size_t too_few = 0; too_few + 1 < found_->earlier.size();) {
      const size_t middle = (too_few + found_->earlier.size()) / 2;
      if (!Try(std::vector(middle, empty))) too_few = middle;
    }
    return true;
  }

  void RemoveRuns() {
    int tries = budget_.evaluations;
    for (size_t count = found_->earlier.size() / 2; count > 0;
         count = count == 1 ? 0 : (count + 1) / 2) {
      for (size_t first = 0; first < found_->earlier.size() && tries-- > 0;) {
        std::vector<Case> fewer = found_->earlier;
        const auto begin = fewer.begin() + static_cast<ptrdiff_t>(first);
        fewer.erase(begin, begin + static_cast<ptrdiff_t>(std::min(count, fewer.size() - first)));
        if (fewer.empty() || !Try(std::move(fewer))) first += count;
      }
    }
  }

  void ShrinkLast() {
    const auto after_earlier = [&](const Case& candidate) {
      return judge_.Confirm(candidate, found_->earlier);
    };
    absl::StatusOr<Failure> shrunk =
        ShrinkFailure(found_->failure, /*blames_step=*/false, after_earlier, budget_);
    health_.Update(shrunk.status());
    if (shrunk.ok()) found_->failure = *std::move(shrunk);
  }

  void ShrinkEach() {
    constexpr size_t kMostShrunk = 4;
    const size_t count = found_->earlier.size();
    for (size_t i = count - std::min(count, kMostShrunk); i < count; ++i) {
      if (found_->earlier[i].steps.empty()) continue;
      const auto still_fails = [&](const Case& candidate) {
        std::vector<Case> earlier = found_->earlier;
        earlier[i] = candidate;
        return Try(std::move(earlier));
      };
      Shrink(found_->earlier[i], still_fails, budget_);
    }
  }

  SafeJudge& judge_;
  ShrinkBudget budget_;
  const Case& test_case_;
  std::optional<LateFailure> found_;
  absl::Status health_;
};

}  // namespace

absl::StatusOr<std::optional<LateFailure>> ShrinkWithEarlier(SafeJudge& judge,
                                                             const Case& test_case,
                                                             std::vector<Case> history) {
  return EarlierSearch(judge, test_case).Run(std::move(history));
}

}  // namespace gridcheck
