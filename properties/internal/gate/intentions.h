// How a maintainer says that a shift is meant: by a policy, or by a waiver with an `intended` line.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "properties/internal/triage/judge_set.h"
#include "properties/internal/triage/triage.h"

namespace gridcheck {

struct Intentions {
  // Those that are news to the base or the record. The others excuse nothing any more.
  std::vector<Waiver> new_ones;
  // Regressions: the subject does not do as a waiver or a new policy says that it is meant to.
  std::vector<Finding> broken;
};

absl::StatusOr<Intentions> CheckIntentions(const JudgeSet& judges);

bool IsCovered(const Failure& failure, Oracle oracle, std::span<const Waiver> waivers,
               const Policy& policy);

// A hash of what the subject makes of the case, as an `intended` line has it.
absl::StatusOr<std::string> ResultOn(SafeJudge& judge, const Case& test_case);

// The lines for the subject file under which `findings` pass, which `sightings` came to. Nobody
// means a crash, so there are none for that.
absl::StatusOr<std::string> LinesThatMeanIt(const JudgeSet& judges,
                                            std::span<const Finding> findings,
                                            std::vector<const Sighting*> sightings);

}  // namespace gridcheck
