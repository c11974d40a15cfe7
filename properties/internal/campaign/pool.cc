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

Worker::Service RangeService(JudgeOptions options, bool isolated) {
  return [options = std::move(options), isolated,
          judges = std::shared_ptr<JudgeSet>()](std::string_view request) mutable {
    if (judges == nullptr) {
      absl::StatusOr<JudgeSet> opened = JudgeSet::Open(options, isolated);
      if (!opened.ok()) return PackResult<Tally>(opened.status());
      judges = std::make_shared<JudgeSet>(*std::move(opened));
    }
    return PackResult(JudgeRange(*judges, WireReader(request).Read<Range>()));
  };
}

}  // namespace

// A gate goes on past a crash in the middle of a case, so there the subject is isolated once more.
Pool::Pool(const JudgeSet& judges, Range range, int jobs, std::function<bool()> out_of_time)
    : judges_(judges),
      range_(range),
      watched_(judges.subjects().info().in_process && !judges.is_gate()),
      delivered_(range.start),
      dispatched_(range.start),
      end_(range.start + range.cases) {
  JudgeOptions options = judges.subjects().options();
  options.out_of_time = std::move(out_of_time);
  for (int i = 0; i < jobs; ++i)
    slots_.push_back({std::make_unique<Worker>(RangeService(options, !watched_))});
}

bool Pool::done() const {
  return delivered_ >= end_ && ready_.empty() &&
         std::ranges::none_of(slots_, [](const Slot& slot) { return slot.block.has_value(); });
}

absl::StatusOr<std::optional<Tally>> Pool::Next() {
  const auto is_ready = [&] {
    return delivered_ < end_ ? ready_.contains(delivered_) : !ready_.empty();
  };
  if (!is_ready()) {
    RETURN_IF_ERROR(Dispatch());
    RETURN_IF_ERROR(AwaitWorkers());
    RETURN_IF_ERROR(Dispatch());
  }
  if (!is_ready()) return std::nullopt;
  Tally next = std::move(ready_.extract(ready_.begin()).mapped());
  if (delivered_ >= end_) {
    next = {.counts = {.unreached = judges_.ReachablePairs()},
            .sightings = std::move(next.sightings)};
  }
  delivered_ += next.counts.cases;
  return next;
}

std::optional<Range> Pool::NextBlock() {
  if (!retries_.empty()) {
    const auto retry = retries_.extract(retries_.begin());
    return Range{range_.seed, retry.key(), retry.mapped(), range_.job};
  }
  if (dispatched_ >= end_ || ready_.size() >= kMostWaiting) return std::nullopt;
  // Towards the end blocks get smaller, so that the workers finish together.
  const uint64_t share = (end_ - dispatched_ - 1) / slots_.size() + 1;
  const Range block = {range_.seed, dispatched_, std::min(block_cases_, share), range_.job};
  dispatched_ += block.cases;
  return block;
}

absl::Status Pool::Dispatch() {
  for (Slot& slot : slots_) {
    if (slot.block) continue;
    slot.block = NextBlock();
    if (!slot.block) break;
    slot.sent = std::chrono::steady_clock::now();
    RETURN_IF_ERROR(slot.worker->Send(Pack(*slot.block), watched_ ? patience_ms_ : kUnwatched));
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
    if (!watched_) return absl::InternalError("a worker ended: " + death->breakdown.message);
    const uint64_t index =
        std::clamp(death->case_index, block.start, block.start + block.cases - 1);
    ASSIGN_OR_RETURN(ready_[index], Bury(block, *death, index));
    add_histories(ready_[index]);
    slot.history.clear();
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(Tally tally, UnpackResult<Tally>(std::get<std::string>(answer)));
  add_histories(tally);
  if (tally.counts.cases < block.cases) end_ = std::min(end_, block.start + tally.counts.cases);
  ready_.emplace(block.start, std::move(tally));

  const auto took = std::chrono::steady_clock::now() - slot.sent;
  if (took < kBlockTime && block.cases == block_cases_) {
    block_cases_ = std::min(2 * block_cases_, kLargestBlock);
  } else if (took > 3 * kBlockTime) {
    block_cases_ = (block_cases_ + 1) / 2;
  }
  return absl::OkStatus();
}

// The case that ended the worker is judged here, in isolation, and those around it by workers.
absl::StatusOr<Tally> Pool::Bury(const Range& block, const Death& death, uint64_t index) {
  const uint64_t last = block.start + block.cases - 1;
  if (index > block.start) retries_.emplace(block.start, index - block.start);
  if (index < last) retries_.emplace(index + 1, last - index);
  if (death.breakdown.hang) patience_ms_ = kShortPatienceMs;

  SafeJudge& judge = judges_.at(0);
  const auto waiting = Waiting(judge.judge(), Wait::kHangKnown);
  ASSIGN_OR_RETURN(Tally tally, JudgeRange(judges_, {range_.seed, index, 1, range_.job}));
  const auto broke_down = [](const Sighting& one) { return one.failure.witness.IsBreakdown(); };
  if (std::ranges::any_of(tally.sightings, broke_down)) return tally;
  // It needs what earlier cases left behind, and then any step may be the one.
  Failure failure = {.witness = VerdictOf(death.breakdown).witness};
  judges_.source().Generate(range_.seed, index, failure.test_case);
  tally.sightings.push_back(Sighting::Of(index, 0, failure, judge.judge().spec().blames_step));
  tally.sightings.back().failure = failure;
  return tally;
}

}  // namespace gridcheck
