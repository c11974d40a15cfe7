// Turns failing cases into a few findings: one for each cause, shrunk, with a count.

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "properties/internal/checks/case_source.h"
#include "properties/internal/triage/cause.h"
#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// A failure in one of a run's cases.
struct Sighting {
  uint64_t index = 0;
  size_t property = 0;  // Its place among the run's.
  std::string name;     // Of its key.
  Failure failure;
  int original_steps = 0;
  // What its process had judged before, as first indices and counts. Its worker does not send this.
  std::vector<std::pair<uint64_t, uint64_t>> history;

  static Sighting Of(uint64_t index, size_t property, Failure failure, bool blames_step) {
    const auto steps = static_cast<int>(failure.test_case.steps.size() + failure.left_out.size());
    if (blames_step) failure.test_case.steps.resize(failure.witness.step + 1);
    std::string name = FailureKey(failure.test_case, failure.witness, blames_step).Name();
    return {index, property, std::move(name), std::move(failure), steps};
  }
  static void Members(auto& self, auto& visit) {
    visit(self.index, self.property, self.name, self.failure, self.original_steps);
  }
};

class Triage {
 public:
  // Called for each new finding, which it may complete, as with the path of its seed, and
  // again if a more ordinary seed turns up.
  using OnFinding = std::function<void(Finding&)>;

  // Adds to `run`, which may have findings already.
  Triage(SafeJudge& judge, const CaseSource& source, RunRecord& run, OnFinding on_finding);

  // The outcome depends only on the order of the sightings.
  absl::Status Take(const Sighting& sighting);

  // Counts a shrunk failure towards its finding, which may be a new one, and returns that's place.
  absl::StatusOr<size_t> File(const Failure& shrunk, uint64_t index, int original_steps);

 private:
  // What the sightings that look alike came to, if they had these ops.
  struct Lead {
    OpSet ops;
    std::optional<size_t> finding;  // None if they did not fail again,
    bool lacked = false;            // or only by an op that the core lacks.
    uint64_t sightings = 1;
  };

  std::string LooksOf(const Failure& failure) const;
  std::optional<size_t> KnownAs(const Failure& failure) const;
  void Count(const Lead& lead, const Sighting& sighting);
  absl::StatusOr<size_t> Place(const Failure& shrunk, uint64_t index, int original_steps,
                               const std::vector<Case>& earlier = {});
  FailureKey KeyOf(const Case& test_case, const Witness& witness) const;
  std::optional<std::string> TopicToPursue(const Sighting& sighting);
  absl::StatusOr<Failure> Narrow(Failure failure, const std::string& topic);
  absl::StatusOr<Lead> Investigate(const Sighting& sighting,
                                   const std::optional<std::string>& topic);
  absl::StatusOr<Lead> InvestigateLate(const Sighting& sighting);
  std::vector<Case> HistoryOf(const Sighting& sighting) const;

  SafeJudge& judge_;
  const CaseSource& source_;
  RunRecord& run_;
  OnFinding on_finding_;
  std::map<std::string, std::vector<Lead>> leads_;  // By looks.
  std::map<size_t, uint64_t> last_cases_;           // The one that each finding counted last.
  std::map<FailureKey, size_t> findings_;
  std::map<std::string, uint64_t> unexplained_;  // Sightings of each topic while no finding had it.
  std::optional<size_t> late_finding_;           // The latest that needs earlier cases.
  int late_searches_ = 0;
};

}  // namespace gridcheck
