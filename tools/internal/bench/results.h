// What a benchmark run measured.

#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace gridcheck {

// One value for each run.
struct Samples {
  std::vector<double> values;

  bool empty() const { return values.empty(); }
  // These need a value.
  double Lowest() const { return std::ranges::min(values); }
  double Highest() const { return std::ranges::max(values); }
  double Median() const {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
  }
};

// One subject on one workload.
struct BenchEntry {
  std::string subject;
  std::string version;
  std::string failure;  // If not empty, nothing else counts.
  Samples mb_per_s;
  std::string screen_difference;  // From our core's final screen; empty if they agree.

  // Our core only.
  Samples small_write_mb_per_s;
  // On `ascii` only.
  std::optional<double> history_bytes_per_cell;
  Samples snapshot_ms;
  Samples reflow_ms;
};

struct WorkloadResults {
  std::string name;
  bool synthetic = false;
  std::vector<BenchEntry> entries;  // Our core's first.

  // Null if no peer finished.
  const BenchEntry* FastestPeer() const {
    const BenchEntry* fastest = nullptr;
    for (size_t index = 1; index < entries.size(); ++index) {
      const BenchEntry& entry = entries[index];
      if (!entry.failure.empty()) continue;
      if (fastest == nullptr || entry.mb_per_s.Median() > fastest->mb_per_s.Median()) {
        fastest = &entry;
      }
    }
    return fastest;
  }
};

// Our core on `ascii` with ten times as much of one thing, as multiples of the usual run.
struct Scaling {
  std::string tenfold;  // "input", "history" or "width".
  Samples time;
  double memory = 0;
};

// The `grid` campaign on one subject, with its waivers.
struct CheckerResults {
  std::string subject;
  std::string failure;         // If not empty, nothing else counts.
  Samples ops_per_cpu_second;  // Of all processes.
  Samples adapter_share;       // Of that CPU time, from 0 to 1.
};

struct BenchResults {
  int mib = 0;
  int runs = 0;
  std::string machine;
  std::vector<WorkloadResults> workloads;
  std::vector<Scaling> scalings;
  std::vector<CheckerResults> checker;
};

}  // namespace gridcheck
