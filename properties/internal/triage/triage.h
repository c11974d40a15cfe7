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
  // Called for each new finding, which it may complete, as with the path of its seed.
  using OnFinding = std::function<void(Finding&)>;

  // Adds to `run`, which may have findings already.
  Triage(SafeJudge& judge, const CaseSource& source, RunRecord& run, OnFinding on_finding);

  // The outcome depends only on the order of the sightings.
  absl::Status Take(const Sighting& sighting);

  // Counts a shrunk failure towards its finding, which may be a new one, and returns that's place.
  absl::StatusOr<size_t> File(const Failure& shrunk, uint64_t index, int original_steps,
                              const std::vector<Case>& earlier = {});

 private:
  struct Group {
    void Add(size_t finding);

    uint64_t sightings = 0;
    std::vector<size_t> findings;  // What its shrunk cases came to.
    bool unrepeated = false;       // Some of them came to nothing.
  };

  absl::StatusOr<std::optional<size_t>> Recognize(const Case& test_case);
  FailureKey KeyOf(const Case& test_case, const Witness& witness) const;
  std::optional<size_t> FindingOf(const Failure& failure) const;
  std::optional<std::string> TopicToPursue(const Sighting& sighting);
  absl::StatusOr<Failure> Narrow(Failure failure, const std::string& topic);
  absl::Status Investigate(const Sighting& sighting, const Case& test_case, Group& group,
                           const std::optional<std::string>& topic = std::nullopt);
  absl::Status InvestigateLate(const Sighting& sighting, const Case& test_case, Group& group);
  std::vector<Case> HistoryOf(const Sighting& sighting) const;
  void CountUnrepeated(const Sighting& sighting);

  SafeJudge& judge_;
  const CaseSource& source_;
  CauseFinder causes_;
  RunRecord& run_;
  OnFinding on_finding_;
  std::map<std::string, Group> groups_;  // By the name before shrinking.
  std::map<FailureKey, size_t> findings_;
  std::map<std::string, uint64_t> unexplained_;  // Sightings of each topic while no finding had it.
  std::optional<size_t> late_finding_;           // The latest that needs earlier cases.
  int late_searches_ = 0;
};

}  // namespace gridcheck
