#include "tools/internal/bench/measure.h"

#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <iostream>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "gridcheck/core/options.h"
#include "model/base/cat.h"

namespace gridcheck {
namespace {

constexpr size_t kSmallWriteSize = 64;
constexpr Size kReflowSize = {60, 24};

std::string DescribeMachine() {
  std::string processor = "an unknown processor";
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (!line.starts_with("model name")) continue;
    processor = std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
    break;
  }
  return Cat(processor, " (", std::thread::hardware_concurrency(), " cores, ",
             core::Engines().front(), ")");
}

// A clock can be too coarse to see a very short run.
double AtLeastATick(double seconds) { return std::max(seconds, 1e-6); }

double MegabytesPerSecond(const FeedJob& job, const Timing& timing) {
  return static_cast<double>(job.bytes.size()) / 1e6 / AtLeastATick(timing.cpu_seconds);
}

// Repeating such a run would take longer than all the other subjects together.
bool TookTooLong(const FeedJob& job, const BenchEntry& entry) {
  constexpr double kLongRunSeconds = 10;
  const double megabytes = static_cast<double>(job.bytes.size()) / 1e6;
  return !entry.mb_per_s.empty() && megabytes / entry.mb_per_s.Highest() > kLongRunSeconds;
}

std::string DescribeDifference(const std::vector<std::string>& ours,
                               const std::vector<std::string>& theirs) {
  const auto [row, their_row] = std::ranges::mismatch(ours, theirs);
  if (row == ours.end() && their_row == theirs.end()) return {};
  return Cat("first in row ", row - ours.begin() + 1);
}

// The first line of an adapter's error, from after the request, whose paths differ in each run.
std::string CauseIn(const std::string& message) {
  const std::string line = message.substr(0, message.find('\n'));
  const size_t request_end = line.find("}: ");
  return request_end == std::string::npos ? line : line.substr(request_end + 3);
}

class WorkloadRace {
 public:
  WorkloadRace(const Workload& workload, const FeedJob& job)
      : job_(job), with_history_(workload.synthetic && workload.name == "ascii") {}

  bool with_history() const { return with_history_; }

  absl::Status RunOnce(Contender& contender, bool is_core, BenchEntry& entry) {
    const bool first_run = entry.mb_per_s.empty();
    if (first_run && with_history_) {
      RETURN_IF_ERROR(contender.Restart());
    }
    ASSIGN_OR_RETURN(const Timing timing, contender.Feed(job_));
    entry.mb_per_s.values.push_back(MegabytesPerSecond(job_, timing));
    if (first_run) {
      ASSIGN_OR_RETURN(const std::vector<std::string> screen, contender.ScreenText());
      if (is_core) core_screen_ = screen;
      entry.screen_difference = DescribeDifference(core_screen_, screen);
    }
    if (with_history_) MeasureHistory(contender, timing, entry);
    return is_core ? MeasureSmallWrites(contender, entry) : absl::OkStatus();
  }

 private:
  void MeasureHistory(Contender& contender, const Timing& feed, BenchEntry& entry) const {
    if (!entry.history_bytes_per_cell) {
      entry.history_bytes_per_cell =
          static_cast<double>(feed.resident_bytes) / kBenchHistoryRows / job_.config.size.cols;
    }
    if (const auto seconds = contender.TimeSnapshot()) {
      entry.snapshot_ms.values.push_back(*seconds * 1e3);
    }
    if (const auto seconds = contender.TimeReflow(kReflowSize)) {
      entry.reflow_ms.values.push_back(*seconds * 1e3);
    }
  }

  absl::Status MeasureSmallWrites(Contender& contender, BenchEntry& entry) const {
    FeedJob job = job_;
    job.write_size = kSmallWriteSize;
    const absl::StatusOr<Timing> timing = contender.Feed(job);
    if (timing.ok()) entry.small_write_mb_per_s.values.push_back(MegabytesPerSecond(job, *timing));
    return timing.status();
  }

  const FeedJob& job_;
  bool with_history_;
  std::vector<std::string> core_screen_;
};

absl::StatusOr<std::vector<Scaling>> MeasureScaling(Contender& core, FeedJob usual, int runs) {
  // Enough to fill the longer history many times over, so that its first page faults hardly count.
  constexpr size_t kLeastBytes = size_t{64} << 20;
  usual.passes = static_cast<int>((kLeastBytes + usual.bytes.size() - 1) / usual.bytes.size());
  std::vector<FeedJob> jobs(4, usual);
  jobs[1].passes *= 10;
  jobs[2].config.history_limit *= 10;
  jobs[3].config.size.cols *= 10;
  std::vector<Scaling> scalings = {{"input"}, {"history"}, {"width"}};
  for (int run = 0; run < runs; ++run) {
    std::vector<Timing> timings;
    for (const FeedJob& job : jobs) {
      core.Restart().IgnoreError();
      ASSIGN_OR_RETURN(const Timing timing, core.Feed(job));
      timings.push_back(timing);
    }
    for (size_t index = 0; index < scalings.size(); ++index) {
      const Timing& tenfold = timings[index + 1];
      scalings[index].time.values.push_back(tenfold.cpu_seconds /
                                            AtLeastATick(timings[0].cpu_seconds));
      scalings[index].memory = static_cast<double>(tenfold.resident_bytes) /
                               static_cast<double>(std::max<int64_t>(timings[0].resident_bytes, 1));
    }
  }
  return scalings;
}

absl::Status MeasureWorkload(const Workload& workload,
                             std::span<const std::unique_ptr<Contender>> contenders,
                             BenchResults& results) {
  const std::string bytes = workload.make(static_cast<size_t>(results.mib) << 20);
  // The file has no name, so it cannot be left behind; other processes open it through this one.
  std::FILE* const file = std::tmpfile();
  if (file == nullptr) return absl::ErrnoToStatus(errno, "cannot make a temporary file");
  const absl::Cleanup close_file = [file] { std::fclose(file); };
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0) {
    return absl::ErrnoToStatus(errno, "cannot write the workload to a temporary file");
  }
  const FeedJob job = {
      bytes, Cat("/proc/", getpid(), "/fd/", fileno(file)), {workload.size, kBenchHistoryRows}};

  WorkloadResults& measured =
      results.workloads.emplace_back(WorkloadResults{workload.name, workload.synthetic});
  for (const auto& contender : contenders) {
    measured.entries.push_back({contender->info().name, contender->info().version});
  }
  WorkloadRace race(workload, job);
  for (int run = 0; run < results.runs; ++run) {
    for (size_t index = 0; index < contenders.size(); ++index) {
      BenchEntry& entry = measured.entries[index];
      if (!entry.failure.empty() || (index > 0 && TookTooLong(job, entry))) continue;
      absl::Status status = race.RunOnce(*contenders[index], index == 0, entry);
      if (status.ok()) continue;
      if (index == 0) return status;
      entry.failure = CauseIn(Cat(status.message()));
    }
  }
  if (!race.with_history()) return absl::OkStatus();
  absl::StatusOr<std::vector<Scaling>> scalings = MeasureScaling(*contenders[0], job, results.runs);
  if (scalings.ok()) results.scalings = *scalings;
  return scalings.status();
}

}  // namespace

absl::StatusOr<BenchResults> Measure(std::span<const Workload> workloads,
                                     std::span<const std::unique_ptr<Contender>> contenders,
                                     int mib, int runs) {
  BenchResults results = {mib, runs, DescribeMachine()};
  for (const Workload& workload : workloads) {
    if (isatty(STDERR_FILENO) != 0) std::cerr << "Measuring " << workload.name << "\n";
    RETURN_IF_ERROR(MeasureWorkload(workload, contenders, results));
  }
  return results;
}

}  // namespace gridcheck
