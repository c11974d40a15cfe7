// A private folder, and a display server in it that no other program can reach.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "properties/internal/process/kept_program.h"
#include "properties/internal/subjects/live/terminal_launch.h"

namespace gridcheck {

// A new folder that only this user can enter.
absl::StatusOr<std::string> MakePrivateFolder();

// Nothing of the user's display, configuration or sockets: all paths lead to `home`.
std::vector<std::string> PrivateEnvironment(const std::string& home);

// Waits until `ready`. Fails, with its output, if the program fails first or takes too long.
absl::Status AwaitStart(const std::string& name, KeptProgram& program,
                        absl::FunctionRef<bool()> ready);

struct PrivateDisplay {
  static absl::StatusOr<PrivateDisplay> Start(TerminalLaunch::Display kind);

  std::vector<std::string> environment;  // What its clients need.
  std::unique_ptr<KeptProgram> x_server;
  std::unique_ptr<KeptProgram> compositor;
};

}  // namespace gridcheck
