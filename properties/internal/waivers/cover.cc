#include "properties/internal/waivers/cover.h"

#include <algorithm>
#include <climits>
#include <iterator>
#include <utility>

namespace gridcheck {

void Cover::ForgetFrom(int step) {
  for (int* steps : {&unchanged_, &screened_, &looked_back_}) *steps = std::min(*steps, step);
}

std::vector<Match> Cover::Find(const Case& test_case, int last_step, Matcher::Wanted wanted) {
  return matcher_.Find(test_case, last_step, wanted, std::exchange(unchanged_, INT_MAX));
}

std::optional<Match> Cover::NextBreakdown(const Case& test_case, Oracle oracle, size_t first) {
  const auto wanted = [&](const Waiver& waiver) -> std::optional<int> {
    const bool applies = (waiver.oracle == oracle || waiver.oracle == Oracle::kModel) &&
                         &waiver >= &waivers_[first] && waiver.NamesBreakdown();
    return applies ? std::optional(screened_) : std::nullopt;
  };
  const int steps = static_cast<int>(test_case.steps.size());
  const std::optional<Match> match =
      matcher_.FindFirst(test_case, steps - 1, wanted, std::exchange(unchanged_, INT_MAX));
  screened_ = match ? match->step : steps;
  return match;
}

std::vector<Match> Cover::Explain(const Case& test_case, Oracle oracle, const Witness& witness) {
  const std::vector<Op>& steps = test_case.steps;
  const bool restored_last = oracle == Oracle::kNeverRestored &&
                             witness.step + 1 == std::ssize(steps) &&
                             (steps.empty() || steps.back().kind != OpKind::kSnapshot);
  const int last_step = witness.step + (restored_last ? 1 : 0);
  std::vector<Match> matches = Find(test_case, last_step, [&](const Waiver& waiver) {
    return waiver.oracle == oracle ? std::optional(witness.step) : std::nullopt;
  });
  std::vector<Match> needed;
  auto difference = witness.differences.begin();
  // Looking back plays the case again, and is seldom needed.
  for (const bool look_back : {false, true}) {
    if (look_back) {
      std::ranges::copy(LatentMatches(test_case, oracle, last_step), std::back_inserter(matches));
    }
    std::ranges::sort(matches, {},
                      [](Match match) { return std::pair(-match.step, match.waiver); });
    for (; difference != witness.differences.end(); ++difference) {
      const Spellings spellings(*difference);
      const auto match = std::ranges::find_if(
          matches, [&](Match found) { return spellings.AreAllowedBy(waivers_[found.waiver]); });
      if (match == matches.end()) break;
      needed.push_back(*match);
    }
    if (difference != witness.differences.end()) continue;
    const int culprit = std::ranges::min(needed, {}, &Match::step).step;
    std::erase_if(needed, [&](Match match) { return match.step != culprit; });
    return needed;
  }
  return {};
}

const std::vector<Match>& Cover::LatentMatches(const Case& test_case, Oracle oracle,
                                               int last_step) {
  looked_back_ = std::min(looked_back_, last_step + 1);
  std::erase_if(latent_, [&](Match match) { return match.step >= looked_back_; });
  const auto wanted = [&](const Waiver& waiver) {
    return waiver.oracle == oracle && waiver.latent ? std::optional(looked_back_) : std::nullopt;
  };
  for (const Match& match : Find(test_case, last_step, wanted)) latent_.push_back(match);
  looked_back_ = last_step + 1;
  return latent_;
}

}  // namespace gridcheck
