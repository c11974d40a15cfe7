// What a run found: the contents of its manifest, and the input of every report.

#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "model/state/verdict.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

enum class RunStatus : uint8_t {
  kClean,
  kViolated,
  kNoVerdict,    // The harness broke, or nothing was judged; `problems` says which.
  kInterrupted,  // Stopped by a signal, with no violation so far.
  kRunning,      // A checkpoint: what a killed run leaves.
};

struct Finding {
  Seed seed;  // Shrunk.
  Witness witness;
  uint64_t count = 1;      // Failing cases put down to it.
  int original_steps = 0;  // Before shrinking.
  std::string seed_path;   // Empty if the seed could not be written.
  std::string replay_command;
  Trace trace;
  Oracle oracle = Oracle::kModel;  // Of its property.
};

struct WaiverUse {
  std::string name;
  std::string reason;
  uint64_t cases = 0;
  double max_share = 0;
};

struct Software {
  std::string name;
  std::string version;
};

// Stands for the generator of a run whose one case is a recording.
inline constexpr std::string_view kRecordingSource = "recording";

struct RunRecord {
  std::string property;
  Software subject;
  std::string against = "model";
  std::string generator;  // Empty for the property's own mix.
  uint64_t seed = 0;
  // This run's own range. Its first `finished` cases are done, and all counts are of those.
  uint64_t start = 0;
  uint64_t cases = 0;
  uint64_t finished = 0;
  // With --shard K/N: K (from 1), N, and the range that the shards divide.
  int shard = 1;
  int shards = 1;
  uint64_t whole_start = 0;
  uint64_t whole_cases = 0;
  std::string commit;
  std::string unicode;
  std::vector<std::string> scope;

  RunStatus status = RunStatus::kRunning;
  std::vector<std::string> problems;  // Why the run fails, other than by findings.
  std::vector<std::string> notes;     // What is worth knowing, and fails nothing.
  uint64_t judged = 0;                // Cases.
  uint64_t declined = 0;
  uint64_t ops = 0;  // Generated. Those not judged or waived were declined or follow a failure.
  uint64_t ops_judged = 0;
  uint64_t ops_waived = 0;
  std::vector<std::pair<std::string, uint64_t>> coverage;  // The property's situations.
  std::vector<WaiverUse> waived;
  std::vector<Finding> findings;
  // The sum, modulo 2^64, of a hash of each finished case and its index, so ranges add up.
  uint64_t digest = 0;
  double seconds = 0;
  double cpu_seconds = 0;
};

// 0, 1 or 2, as the command exits.
inline int ExitStatus(RunStatus status) {
  if (status == RunStatus::kViolated) return 2;
  return status == RunStatus::kClean ? 0 : 1;
}

}  // namespace gridcheck
