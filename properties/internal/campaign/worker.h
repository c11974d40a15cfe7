// A forked process with a Judge of its own. When an in-process subject crashes, corrupts the heap
// or hangs, only the worker is lost, and its parent learns at which case and step.

#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <string>
#include <variant>

#include "properties/internal/checks/judge.h"
#include "properties/internal/subjects/watch.h"

namespace gridcheck {

// What follows each in a request, and what the packed result holds.
enum class Task : uint8_t {
  kRange,   // Range: Tally
  kRule,    // Case: Verdict
  kMeets,   // Case, expectations: Verdict
  kTrace,   // Case: Trace
  kShrink,  // Failure, ShrinkBudget: Failure
};

// The CPU time that a subject may take over one step.
inline constexpr int kPatienceMs = 3000;
// Enough for a generated case, once the subject is known to hang.
inline constexpr int kShortPatienceMs = 100;

struct Death {
  uint64_t case_index = 0;  // In a range.
  Breakdown breakdown;
};

class Worker {
 public:
  explicit Worker(JudgeOptions options) : options_(std::move(options)) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Starts the process if there is none. `arguments` are packed.
  absl::Status Send(Task task, std::string_view arguments, int patience_ms = kPatienceMs);
  // Readable when Receive() will not wait.
  int fd() const { return fd_; }
  // The packed result, or how the subject ended the process. An error if something else did.
  absl::StatusOr<std::variant<std::string, Death>> Receive();

  // Ends the process; the next request starts another.
  void Stop();

 private:
  absl::Status Start();
  int Reap();

  JudgeOptions options_;
  pid_t pid_ = -1;
  int fd_ = -1;
  bool busy_ = false;
  Progress* progress_ = nullptr;  // Shared with the process.
};

// Does a task in this process.
std::string Perform(Judge& judge, Task task, std::string_view arguments);

}  // namespace gridcheck
