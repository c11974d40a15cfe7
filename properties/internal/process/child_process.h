// A child process that is spoken to in lines. Nothing that it starts outlives this object, or this
// process, even if this process is killed.

#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace gridcheck {

inline constexpr size_t kMaxLineBytes = size_t{1} << 28U;

// How long a child may stay silent. Time spent waiting for a processor counts as neither.
struct Patience {
  double busy_seconds = 0;  // Of CPU time, its descendants' included.
  double idle_seconds = 0;  // With all of them asleep.
};

// Such as "exited with status 3", from what waitpid() gives.
std::string EndingInWords(int status);

class ChildProcess {
 public:
  enum class Event : uint8_t { kLine, kEnded, kBusy, kIdle, kLineTooLong };

  // Runs `command` in `folder` (here, if empty), looking for the program on PATH.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(
      const std::vector<std::string>& command, const std::string& folder);

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Bytes appended here are written while Await() waits, so neither side can block the other.
  std::string& outbox() { return outbox_; }

  // Waits for the next line of standard output, which stays valid until the next call.
  Event Await(Patience patience, std::string_view& line);

  // After kEnded: such as "exited with status 3".
  const std::string& ending() const { return ending_; }

  pid_t pid() const { return pid_; }

  // So far, with its descendants.
  double CpuSeconds() const;

  // The end of what it wrote to standard error.
  const std::string& errors();
  void ForgetErrors() { errors_.clear(); }

 private:
  ChildProcess() = default;

  bool TakeLine(std::string_view& line);
  bool Exchange();
  void Send();
  bool ReceiveErrors();
  bool HasEnded();

  pid_t pid_ = 0;
  pid_t guard_ = 0;  // Leads the process group, and kills it when the lifeline closes.
  std::vector<int> descriptors_;
  int input_ = -1;
  int output_ = -1;
  int error_output_ = -1;
  std::string outbox_;
  size_t sent_ = 0;
  std::string inbox_;
  size_t taken_ = 0;
  size_t searched_ = 0;
  std::string errors_;
  std::string ending_;
};

}  // namespace gridcheck
