#include "properties/internal/campaign/pool.h"

#include <poll.h>

#include <algorithm>

#include "model/base/status.h"
#include "properties/internal/process/wire.h"

namespace gridcheck {
namespace {

// Blocks are sized to take about this long, so that a run stops and reports promptly.
constexpr std::chrono::milliseconds kBlockTime(100);
constexpr uint64_t kLargestBlock = 1 << 14;
// Bounds the memory for tallies that wait behind a slow one.
constexpr size_t kMostWaiting = 256;

std::string PerformRange(Judge& judge, std::string_view request) {
  return PackResult(JudgeRange(judge, WireReader(request).Read<Range>()));
}

}  // namespace

Pool::Pool(const JudgeOptions& options, const Judge& judge, Range range, int jobs)
    : judge_(judge),
      seed_(range.seed),
      delivered_(range.start),
      dispatched_(range.start),
      end_(range.start + range.cases) {
  for (int i = 0; i < jobs; ++i)
    slots_.push_back({std::make_unique<Worker>(JudgeService(options, PerformRange))});
}

absl::StatusOr<std::optional<Tally>> Pool::Next() {
  if (!ready_.contains(delivered_)) {
    RETURN_IF_ERROR(Dispatch());
    RETURN_IF_ERROR(AwaitWorkers());
    RETURN_IF_ERROR(Dispatch());
  }
  auto next = ready_.extract(delivered_);
  if (next.empty()) return std::nullopt;
  delivered_ += next.mapped().counts.cases;
  return std::move(next.mapped());
}

std::optional<Range> Pool::NextBlock() {
  if (!retries_.empty()) {
    const auto retry = retries_.extract(retries_.begin());
    return Range{seed_, retry.key(), retry.mapped()};
  }
  if (dispatched_ == end_ || ready_.size() >= kMostWaiting) return std::nullopt;
  // Towards the end blocks get smaller, so that the workers finish together.
  const uint64_t share = (end_ - dispatched_ - 1) / slots_.size() + 1;
  const Range block = {seed_, dispatched_, std::min(block_cases_, share)};
  dispatched_ += block.cases;
  return block;
}

absl::Status Pool::Dispatch() {
  for (Slot& slot : slots_) {
    if (slot.block) continue;
    slot.block = NextBlock();
    if (!slot.block) break;
    slot.sent = std::chrono::steady_clock::now();
    RETURN_IF_ERROR(
        slot.worker->Send(Pack(*slot.block), judge_.in_process() ? patience_ms_ : kUnwatched));
  }
  return absl::OkStatus();
}

absl::Status Pool::AwaitWorkers() {
  std::vector<pollfd> waits;
  waits.reserve(slots_.size());
  for (const Slot& slot : slots_) waits.push_back({slot.block ? slot.worker->fd() : -1, POLLIN, 0});
  if (poll(waits.data(), waits.size(), 2 * kBlockTime.count()) <= 0) return absl::OkStatus();
  absl::Status status;
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (waits[i].revents != 0) status.Update(Collect(slots_[i]));
  }
  return status;
}

absl::Status Pool::Collect(Slot& slot) {
  const Range block = std::exchange(slot.block, std::nullopt).value_or(Range());
  ASSIGN_OR_RETURN(const auto answer, slot.worker->Receive());
  const auto add_histories = [&](Tally& tally) {
    constexpr size_t kMostBlocks = 64;
    if (slot.history.size() > kMostBlocks) slot.history.erase(slot.history.begin());
    for (Sighting& sighting : tally.sightings) {
      sighting.history = slot.history;
      sighting.history.emplace_back(block.start, sighting.index - block.start);
    }
    const bool follows = !slot.history.empty() &&
                         slot.history.back().first + slot.history.back().second == block.start;
    (follows ? slot.history.back() : slot.history.emplace_back(block.start, 0)).second +=
        block.cases;
  };
  if (const auto* death = std::get_if<Death>(&answer)) {
    if (!judge_.in_process()) {
      return absl::InternalError("a worker ended: " + death->breakdown.message);
    }
    add_histories(Bury(block, *death));
    slot.history.clear();
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(Tally tally, UnpackResult<Tally>(std::get<std::string>(answer)));
  add_histories(tally);
  ready_.emplace(block.start, std::move(tally));

  const auto took = std::chrono::steady_clock::now() - slot.sent;
  if (took < kBlockTime && block.cases == block_cases_) {
    block_cases_ = std::min(2 * block_cases_, kLargestBlock);
  } else if (took > 3 * kBlockTime) {
    block_cases_ = (block_cases_ + 1) / 2;
  }
  return absl::OkStatus();
}

// The case that ended the worker is a sighting; those around it are judged again.
Tally& Pool::Bury(const Range& block, const Death& death) {
  const uint64_t last = block.start + block.cases - 1;
  const uint64_t index = std::clamp(death.case_index, block.start, last);
  if (index > block.start) retries_.emplace(block.start, index - block.start);
  if (index < last) retries_.emplace(index + 1, last - index);
  if (death.breakdown.hang) patience_ms_ = kShortPatienceMs;

  Failure failure = {.witness = VerdictOf(death.breakdown).witness};
  judge_.Generate(seed_, index, failure.test_case);
  Tally& tally = ready_[index];
  tally.counts.AddCase(failure.test_case, index);
  tally.counts.unreached = judge_.ReachablePairs();
  tally.counts.ops_judged = death.breakdown.step + 1;
  tally.sightings.push_back(Sighting::Of(index, failure, judge_.spec().blames_step));
  return tally;
}

}  // namespace gridcheck
