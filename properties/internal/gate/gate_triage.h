// Turns the shifts that a gate has seen into findings. It waits until it has seen them all, since
// whether a shift fails the gate depends on the fixes beside it.

#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "properties/internal/gate/intentions.h"
#include "properties/internal/gate/known_faults.h"
#include "properties/internal/triage/sighting_groups.h"

namespace gridcheck {

class GateTriage {
 public:
  GateTriage(const JudgeSet& judges, std::vector<Waiver> intended, RunRecord& run);

  // One with no shift is a failure in a fresh case, beside a record.
  void Take(Sighting sighting);
  // Whether the regressions so far are too many for any fix to excuse.
  bool IsLost() const;

  // Adds to the run's findings, and to those that it lists.
  absl::Status Finish(const Triage::OnFinding& on_finding, const Triage::OnFinding& on_listed);

 private:
  absl::Status TakeGroups();
  absl::Status TakeGroup(const SightingGroup& group, bool meant);
  // The place of its finding in `sorted_`; nothing if it has none.
  absl::StatusOr<std::optional<size_t>> Investigate(const Sighting& sighting, bool meant,
                                                    bool keeps_fix);
  bool HasFixedOp(const Sighting& sighting, const Case& test_case) const;
  absl::StatusOr<Verdict> AsSeen(SafeJudge& judge, const Failure& seen, const Case& candidate);
  absl::StatusOr<bool> Repeats(SafeJudge& judge, const Failure& failure);
  absl::StatusOr<bool> IsNearOldFault(Judge& judge, const Failure& failure);
  void CountUnrepeated(const SightingGroup& group);

  const JudgeSet& judges_;
  const Record* record_;
  std::vector<Waiver> intended_;
  RunRecord& run_;
  KnownFaults recorded_;
  KnownFaults unmended_;
  std::map<Shift, SightingGroups> groups_;
  std::map<Shift, uint64_t> seen_;
  RunRecord sorted_;  // Has all findings, whether they fail or not.
  std::vector<Triage> triages_;
  std::deque<SightingGroup> taken_;
  std::vector<const Sighting*> failing_;  // Of those.
};

}  // namespace gridcheck
