#include <nlohmann/json.hpp>

#include "tools/internal/bench/formats.h"

namespace gridcheck {
namespace {

nlohmann::ordered_json BenchObject(const std::string& workload, const BenchEntry& entry) {
  nlohmann::ordered_json object = {
      {"workload", workload},
      {"subject", entry.subject},
      {"version", entry.version},
      {"mb_per_s", entry.mb_per_s.Median()},
      {"lowest_mb_per_s", entry.mb_per_s.Lowest()},
      {"highest_mb_per_s", entry.mb_per_s.Highest()},
      {"runs", entry.mb_per_s.values.size()},
      {"screen_agrees", entry.screen_difference.empty()},
  };
  const auto add_median = [&object](const char* name, const Samples& samples) {
    if (!samples.empty()) object[name] = samples.Median();
  };
  add_median("small_write_mb_per_s", entry.small_write_mb_per_s);
  add_median("reflow_ms", entry.reflow_ms);
  add_median("snapshot_ms", entry.snapshot_ms);
  if (entry.history_bytes_per_cell) {
    object["history_bytes_per_cell"] = *entry.history_bytes_per_cell;
  }
  return object;
}

}  // namespace

std::string BenchJson(const BenchResults& results) {
  auto list = nlohmann::ordered_json::array();
  for (const WorkloadResults& workload : results.workloads) {
    for (const BenchEntry& entry : workload.entries) {
      if (!entry.failure.empty()) continue;
      list.push_back(BenchObject(workload.name, entry));
      for (const CheckerResults& checker : results.checker) {
        if (checker.subject != entry.subject || !checker.failure.empty()) continue;
        list.back()["ops_judged_per_cpu_second"] = checker.ops_per_cpu_second.Median();
        list.back()["adapter_share"] = checker.adapter_share.Median();
      }
      if (&entry != &workload.entries.front() || !entry.history_bytes_per_cell) continue;
      for (const Scaling& scaling : results.scalings) {
        list.back()["tenfold"][scaling.tenfold] = {{"time", scaling.time.Median()},
                                                   {"memory", scaling.memory}};
      }
    }
  }
  return list.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace gridcheck
