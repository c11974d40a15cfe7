// Judges a range of cases on several workers, and hands back its tallies in order.

#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "properties/internal/campaign/tally.h"
#include "properties/internal/process/worker.h"

namespace gridcheck {

// Says whether so many seconds have passed since `begun`; null if there is no limit.
inline std::function<bool()> Deadline(std::chrono::steady_clock::time_point begun, double seconds) {
  if (seconds <= 0) return nullptr;
  return [=] {
    return std::chrono::steady_clock::now() - begun >= std::chrono::duration<double>(seconds);
  };
}

class Pool {
 public:
  // Each worker opens a set like `judges`, and stops at `out_of_time`. `judges` are isolated, and
  // are given the cases on which a worker died.
  Pool(const JudgeSet& judges, Range range, int jobs, std::function<bool()> out_of_time = nullptr);

  bool done() const;

  // The tally that follows the last one, or nothing if it is not ready within a moment.
  // Time can leave a gap in the range, and a tally from beyond that has only its sightings.
  absl::StatusOr<std::optional<Tally>> Next();

 private:
  struct Slot {
    std::unique_ptr<Worker> worker;
    std::optional<Range> block;
    std::chrono::steady_clock::time_point sent;
    std::vector<std::pair<uint64_t, uint64_t>> history;  // As in a Sighting.
  };

  std::optional<Range> NextBlock();
  absl::Status Dispatch();
  absl::Status AwaitWorkers();
  absl::Status Collect(Slot& slot);
  absl::StatusOr<Tally> Bury(const Range& block, const Death& death, uint64_t index);

  const JudgeSet& judges_;
  Range range_;
  bool watched_;  // The subject runs in the workers themselves.
  uint64_t delivered_;
  uint64_t dispatched_;
  uint64_t end_;
  uint64_t block_cases_ = 4;
  int patience_ms_ = kPatienceMs;
  std::vector<Slot> slots_;
  std::map<uint64_t, uint64_t> retries_;  // Start and length of what dead workers left.
  std::map<uint64_t, Tally> ready_;       // By start.
};

}  // namespace gridcheck
