// Known differences of a subject, which a campaign counts and looks past.
// See docs/subject-files.md.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "gridcheck/case.h"
#include "model/grid/policy.h"
#include "model/state/verdict.h"
#include "properties/internal/waivers/condition.h"

namespace gridcheck {

struct Waiver {
  std::string name;
  std::string reason;
  double max_share = 0;               // Of a campaign's cases.
  std::vector<Condition> conditions;  // It applies at a step where any of them holds.
  std::vector<std::string> paths;     // What may differ, with all that lies below each.
  bool latent = false;                // The difference may show at a later step.
  std::string seed_path;
  bool learned = false;  // By `baseline`. The record holds its seed, so a fix is no failure.
  // From the pinned seed.
  std::string property;
  Case pinned;
  Oracle oracle = Oracle::kOther;  // Of that property.
};

bool NamesFlaw(const Waiver& waiver, Flaw flaw);

struct Ruling {
  Verdict verdict;  // Its witness counts steps in the case as it was given.
  int ops_waived = 0;
  std::vector<int> waivers_used;  // Indices, each at most once.
};

// One property on one subject, with no waivers. The first `settled` steps were found to hold in the
// last call, so they need not be compared again, and may be sent in one write.
using JudgeOnce = absl::FunctionRef<absl::StatusOr<Verdict>(const Case&, int settled)>;

// Judges `test_case`. A step whose differences are covered is left out and the rest judged afresh,
// so the ops that count as judged are those of the last call to `judge`.
//
// Conditions speak of the model. So for a property that holds the subject against itself,
// `beside_model`, the grid property, first takes out the steps where the two are known to part.
absl::StatusOr<Ruling> JudgeWithWaivers(const Case& test_case, Oracle oracle,
                                        std::span<const Waiver> waivers, const Policy& policy,
                                        JudgeOnce judge, JudgeOnce beside_model);

// Whether the waivers of the model's oracle would have a step left out for this witness.
bool Covers(std::span<const Waiver> waivers, const Policy& policy, const Case& test_case,
            const Witness& witness);

// A sentence for each waiver of `property` whose pinned seed passes, or fails in another way.
absl::StatusOr<std::vector<std::string>> CheckPinnedSeeds(std::string_view property,
                                                          std::span<const Waiver> waivers,
                                                          const Policy& policy, JudgeOnce judge);

}  // namespace gridcheck
