// A terminal core as the benchmark drives it. All times are CPU time inside the core's process.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "properties/internal/subjects/adapter/protocol.h"

namespace gridcheck {

inline constexpr int kBenchHistoryRows = 10'000;
inline constexpr size_t kBenchWriteSize = size_t{64} << 10;

// A workload's bytes, both in memory and in a file for other processes.
struct FeedJob {
  std::string_view bytes;
  std::string path;
  Config config;
  size_t write_size = kBenchWriteSize;
  int passes = 1;  // Only our own core takes more than one.
};

class Contender {
 public:
  virtual ~Contender() = default;
  virtual const SubjectInfo& info() const = 0;

  // Gives back what earlier runs left, so that the next one shows its own memory.
  virtual absl::Status Restart() = 0;
  // Feeds a new terminal. The others act on that terminal.
  virtual absl::StatusOr<Timing> Feed(const FeedJob& job) = 0;
  virtual absl::StatusOr<std::vector<std::string>> ScreenText() = 0;
  // Each gives nothing if the core cannot do it.
  virtual std::optional<double> TimeSnapshot() = 0;
  virtual std::optional<double> TimeReflow(Size size) = 0;
};

// `core`, or any subject with an adapter that can be timed.
absl::StatusOr<std::unique_ptr<Contender>> OpenContender(const std::string& name);

}  // namespace gridcheck
