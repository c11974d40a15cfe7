// Judges a range of cases on several workers, and hands back its tallies in order.

#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "properties/internal/campaign/tally.h"
#include "properties/internal/process/worker.h"

namespace gridcheck {

class Pool {
 public:
  // `judge` is only asked to generate the cases on which a worker died.
  Pool(const JudgeOptions& options, const Judge& judge, Range range, int jobs);

  bool done() const { return delivered_ == end_; }

  // Sends no new block. Those that have begun still come, so that no failure that was seen is lost.
  void EndEarly() { end_ = dispatched_; }

  // The tally that follows the last one, or nothing if it is not ready within a moment.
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
  Tally& Bury(const Range& block, const Death& death);

  const Judge& judge_;
  uint64_t seed_;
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
