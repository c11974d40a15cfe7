// From the flags of `run` to the run that they ask for.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "reports/internal/output_folder.h"
#include "reports/internal/run_record.h"
#include "tools/internal/commands/judging.h"

namespace gridcheck {

struct RunFlags {
  SubjectFlags subjects;
  std::string property;  // Empty for grid, or for that of the run to resume.
  std::string generator;
  std::optional<uint64_t> seed;
  std::optional<uint64_t> start;
  std::optional<uint64_t> cases;
  std::string shard;
  std::string duration;
  std::string min_judged;
  std::optional<int> jobs;
  std::string out;
  bool no_waivers = false;
  bool save = false;
  bool resume = false;
  bool require_coverage = false;
  bool fail_fast = false;
  bool compare = false;
};

struct RunPlan {
  RunRecord run;
  std::unique_ptr<OutputFolder> folder;  // Locked, and with no earlier verdict in it.
  double seconds = 0;                    // 0 for no limit.
};

absl::StatusOr<RunPlan> PlanRun(const RunFlags& flags);

// The value of --for; 0 if it is empty.
absl::StatusOr<double> ParseSeconds(const std::string& text);

}  // namespace gridcheck
