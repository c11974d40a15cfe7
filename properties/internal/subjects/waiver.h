// Known differences of a subject, which a campaign counts and looks past.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "model/internal/case.h"
#include "model/internal/policy.h"
#include "model/internal/verdict.h"

namespace gridcheck {

struct Waiver {
  std::string name;
  std::string reason;
  double max_share = 0;  // Of a campaign's cases.
};

struct Ruling {
  Verdict verdict;  // Its witness counts steps in the case as it was given.
  int ops_waived = 0;
  std::vector<int> waivers_used;  // Indices, each at most once.
};

// One property on one subject, with no waivers.
using JudgeOnce = absl::FunctionRef<absl::StatusOr<Verdict>(const Case&)>;

// Judges `test_case`, looking past the differences that `waivers` cover. The ops that count as
// judged are those of the last call to `judge`.
absl::StatusOr<Ruling> JudgeWithWaivers(const Case& test_case, std::string_view property,
                                        std::span<const Waiver> waivers, const Policy& policy,
                                        JudgeOnce judge);

// A sentence for each waiver of `property` whose pinned seed passes, or fails in another way.
absl::StatusOr<std::vector<std::string>> CheckPinnedSeeds(std::string_view property,
                                                          std::span<const Waiver> waivers,
                                                          const Policy& policy, JudgeOnce judge);

}  // namespace gridcheck
