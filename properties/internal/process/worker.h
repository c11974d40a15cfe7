// A forked process that answers requests. When an in-process subject crashes, corrupts the heap or
// hangs, only the worker is lost, and its parent learns at which case and step.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/statusor.h"
#include "properties/internal/process/progress.h"

namespace gridcheck {

// The CPU time that a subject may take over one step.
inline constexpr int kPatienceMs = 3000;
// Enough for a generated case, once the subject is known to hang.
inline constexpr int kShortPatienceMs = 100;
// For a subject in another process, which has a watch of its own.
inline constexpr int kUnwatched = 0;

struct Death {
  uint64_t case_index = 0;  // In a range.
  Breakdown breakdown;
};

class Worker {
 public:
  using Service = std::function<std::string(std::string_view request)>;

  // Each new process works on its own copy of `service`, as that was when it was given.
  explicit Worker(Service service) : service_(std::move(service)) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Starts the process if there is none.
  absl::Status Send(std::string_view request, int patience_ms);
  // Readable when Receive() will not wait.
  int fd() const { return fd_; }
  // The answer, or how the subject ended the process. An error if something else did.
  absl::StatusOr<std::variant<std::string, Death>> Receive();
  // Ends the process; the next request starts another.
  void Stop();

 private:
  absl::Status Start();
  int Reap();

  Service service_;
  pid_t pid_ = -1;
  int fd_ = -1;
  bool busy_ = false;
  Progress* progress_ = nullptr;  // Shared with the process.
};

}  // namespace gridcheck
