// A program that may start daemons, such as a terminal or a display server. A keeper process stands
// between it and this one, and ends all that descends from it when this object or this process
// ends, even by SIGKILL.

#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/case.h"

namespace gridcheck {

struct ProgramPlan {
  std::vector<std::string> command;      // The program is looked for on this process's PATH.
  std::vector<std::string> environment;  // All of it, as NAME=VALUE.
  std::string folder;                    // Where it runs.
  std::string scratch;                   // If not empty, a folder to remove once all has ended.
  std::optional<Size> pty;               // Runs it on a controlling pty of this size.
};

class KeptProgram {
 public:
  struct Ending {
    std::string how;     // Such as "exited with status 3".
    std::string output;  // The last that it wrote.
    bool failed = false;
  };

  static absl::StatusOr<std::unique_ptr<KeptProgram>> Start(const ProgramPlan& plan);

  KeptProgram(const KeptProgram&) = delete;
  KeptProgram& operator=(const KeptProgram&) = delete;
  ~KeptProgram();

  pid_t keeper() const { return keeper_; }

  // Waits so long for the program itself to end. What it started may go on.
  const std::optional<Ending>& AwaitEnd(int milliseconds);

 private:
  KeptProgram(pid_t keeper, int lifeline) : keeper_(keeper), lifeline_(lifeline) {}

  pid_t keeper_;
  int lifeline_;
  std::optional<Ending> ending_;
};

}  // namespace gridcheck
