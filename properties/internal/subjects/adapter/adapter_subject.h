// A subject in a child process that speaks the adapter protocol.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "properties/internal/process/child_process.h"
#include "properties/internal/subject/subject.h"
#include "properties/internal/subjects/adapter/protocol.h"

namespace gridcheck {

// How to start an adapter.
struct Launch {
  std::vector<std::string> command;  // Not empty.
  std::string folder;
  double hang_seconds = 2;  // The CPU time that one request may take.
  double start_seconds = 20;

  bool operator==(const Launch&) const = default;
};

class AdapterSubject final : public Subject {
 public:
  // For this many scripts after a breakdown, no requests are sent ahead. It is mostly followed by
  // its shrinking, which would otherwise pay for each one twice. Unparsed scripts do not shrink.
  static constexpr int kLockstepRunsAfterLoss = 16;

  // Fails, with the adapter's standard error, unless it greets and gets through one tiny case.
  static absl::StatusOr<std::unique_ptr<AdapterSubject>> Open(Launch launch);

  const SubjectInfo& info() const override { return greeting_.info; }
  RunResult Run(const Script& script, OnRead on_read) override;
  absl::Status Restart() override;

  // Of the adapters that run now.
  double CpuSeconds() const;

  // For benchmarks. Each acts on the terminal that the last Run() or Time call left, and is timed
  // inside the adapter. A crash or a hang is an error.
  bool has_timing() const { return greeting_.timing; }
  absl::StatusOr<Timing> TimeFeed(const std::string& absolute_path, size_t write_size);
  absl::StatusOr<Timing> TimeResize(Size size);
  absl::StatusOr<Timing> TimeSnapshot();
  absl::StatusOr<State> ReadState();

 private:
  class Conversation;

  explicit AdapterSubject(Launch launch) : launch_(std::move(launch)) {}

  RunResult Converse(const Script& script, OnRead on_read);
  absl::Status EnsureStarted();
  // One request, which must succeed.
  absl::StatusOr<Reply> Demand(const std::string& request, double seconds);
  absl::StatusOr<Timing> Time(const std::string& request);
  // Makes `state_` what the reply to a read says.
  absl::StatusOr<Reply> TakeState(std::string_view line, bool recent);
  absl::StatusOr<Reply> TakeAnswer(std::string_view line, Request request);
  // Each ends the child.
  absl::Status Broken(std::string_view what);
  Breakdown Lost(ChildProcess::Event event, int step);

  Launch launch_;
  Greeting greeting_;
  std::unique_ptr<ChildProcess> child_;
  // Takes the scripts that are likely to hang, because a core under a JIT is slow after a restart.
  std::unique_ptr<ChildProcess> expendable_;
  Size size_;
  State state_;
  HostView host_;
  std::optional<std::string> state_line_;  // The reply that gave all of it.
  int lockstep_runs_ = 0;                  // How many more scripts go one request at a time.
  bool has_hung_ = false;
  std::string hung_on_;  // The final bytes of the sequences that it has hung on.
};

}  // namespace gridcheck
