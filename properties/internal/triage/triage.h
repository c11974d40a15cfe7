// Turns failing cases into a few findings: one for each cause, shrunk, with a count.

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "properties/internal/triage/cause.h"
#include "properties/internal/triage/safe_judge.h"
#include "reports/internal/run_record.h"

namespace gridcheck {

// A failing case, as much of it as is needed to tell whether it is worth shrinking.
struct Sighting {
  uint64_t index = 0;
  std::string name;  // Of its key.
  bool hang = false;
  std::vector<std::string> topics;  // All that differs, where no step is at fault.
  // What its process had judged before, as first indices and counts. Its worker does not send this.
  std::vector<std::pair<uint64_t, uint64_t>> history;

  static Sighting Of(uint64_t index, const Failure& failure, bool blames_step) {
    std::set<std::string> topics;
    if (!blames_step && !failure.witness.IsBreakdown())
      topics = TopicsOf(failure.witness.differences);
    return {index,
            FailureKey(failure.test_case, failure.witness, blames_step).Name(),
            failure.witness.IsHang(),
            {topics.begin(), topics.end()}};
  }
  static void Members(auto& self, auto& visit) {
    visit(self.index, self.name, self.hang, self.topics);
  }
};

class Triage {
 public:
  // Called for each new finding, which it may complete, as with the path of its seed.
  using OnFinding = std::function<void(Finding&)>;

  // Adds to `run`, which may have findings already.
  Triage(SafeJudge& judge, RunRecord& run, OnFinding on_finding);

  // The outcome depends only on the order of the sightings.
  absl::Status Take(const Sighting& sighting);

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
  absl::StatusOr<size_t> File(const Failure& shrunk, uint64_t index, int original_steps,
                              const std::vector<Case>& earlier = {});

  SafeJudge& judge_;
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
