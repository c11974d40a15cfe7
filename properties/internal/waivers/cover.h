// Which steps of a case the waivers speak for.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "properties/internal/waivers/matcher.h"

namespace gridcheck {

// It is asked about one case again and again, and remembers what it has seen of the first steps.
class Cover {
 public:
  Cover(std::span<const Waiver> waivers, const Policy& policy)
      : waivers_(waivers), matcher_(waivers, policy) {}

  // The case has changed from this step on.
  void ForgetFrom(int step);

  // The next step that is known to crash or hang the subject, by a waiver from `first` on.
  std::optional<Match> NextBreakdown(const Case& test_case, Oracle oracle, size_t first);

  // If waivers cover every difference: those that blame the earliest step, which is the one to
  // leave out. Each difference goes to the latest step that can account for it, and there to the
  // first such waiver in the file.
  std::vector<Match> Explain(const Case& test_case, Oracle oracle, const Witness& witness);

 private:
  std::vector<Match> Find(const Case& test_case, int last_step, Matcher::Wanted wanted);
  const std::vector<Match>& LatentMatches(const Case& test_case, Oracle oracle, int last_step);

  std::span<const Waiver> waivers_;
  Matcher matcher_;
  int unchanged_ = 0;          // So many first steps are as the matcher last saw them.
  int screened_ = 0;           // So many are known not to break the subject down.
  std::vector<Match> latent_;  // All the latent waivers' matches in the first `looked_back_`.
  int looked_back_ = 0;
};

}  // namespace gridcheck
