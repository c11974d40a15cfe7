// Puts the shards of campaigns together again.

#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

struct Shard {
  std::string folder;  // For messages.
  RunRecord run;
};

// Equal for the shards of one campaign.
inline auto CampaignOf(const RunRecord& run) {
  return std::tie(run.subject.name, run.property, run.against, run.base.name, run.generator,
                  run.seed);
}

using HaveOneCause = bool (*)(const Finding&, const Finding&);

// One record for each campaign, that is, each property, subject, generator and base seed. Findings
// with one cause become one. Refuses mixed commits, and a campaign with a gap or an overlap in its
// cases. The result does not depend on the order of `shards`.
absl::StatusOr<std::vector<RunRecord>> MergeShards(std::vector<Shard> shards,
                                                   HaveOneCause same_cause);

}  // namespace gridcheck
