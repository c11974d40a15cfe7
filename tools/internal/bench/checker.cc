#include "tools/internal/bench/checker.h"

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <ctime>

#include "model/base/status.h"
#include "properties/internal/campaign/tally.h"
#include "properties/internal/subjects/adapter/adapter_subject.h"

namespace gridcheck {
namespace {

// With that of the adapters before it, which have been reaped.
double AdapterSeconds(const AdapterSubject* adapter) {
  if (adapter == nullptr) return 0;
  rusage reaped = {};
  getrusage(RUSAGE_CHILDREN, &reaped);
  double seconds = adapter->CpuSeconds();
  for (const timeval time : {reaped.ru_utime, reaped.ru_stime}) {
    seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

absl::Status JudgeInRuns(const std::string& subject, double seconds, int runs,
                         CheckerResults& results) {
  const AdapterSubject* adapter = nullptr;
  const auto open = [&]() -> absl::StatusOr<OpenedSubject> {
    ASSIGN_OR_RETURN(OpenedSubject opened, OpenSubject(subject));
    adapter = dynamic_cast<const AdapterSubject*>(opened.subject.get());
    return opened;
  };
  ASSIGN_OR_RETURN(const JudgeSet judges, JudgeSet::Open({.subject = open}, /*isolated=*/false));
  constexpr uint64_t kCasesAtOnce = 10;
  Range range = {.seed = 1, .start = 0, .cases = kCasesAtOnce};
  for (int run = 0; run < runs; ++run) {
    const double adapter_before = AdapterSeconds(adapter);
    const std::clock_t own_before = std::clock();
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    uint64_t ops = 0;
    do {
      ASSIGN_OR_RETURN(const Tally tally, JudgeRange(judges, range));
      ops += tally.counts.ops_judged;
      range.start += range.cases;
    } while (std::chrono::steady_clock::now() < end);
    const double own = static_cast<double>(std::clock() - own_before + 1) / CLOCKS_PER_SEC;
    const double in_adapter = std::max(0.0, AdapterSeconds(adapter) - adapter_before);
    results.ops_per_cpu_second.values.push_back(static_cast<double>(ops) / (own + in_adapter));
    results.adapter_share.values.push_back(in_adapter / (own + in_adapter));
  }
  return absl::OkStatus();
}

}  // namespace

CheckerResults MeasureChecker(const std::string& subject, double seconds, int runs) {
  CheckerResults results;
  results.failure = std::string(JudgeInRuns(subject, seconds, runs, results).message());
  return results;
}

}  // namespace gridcheck
