#include <iostream>
#include <memory>

#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/terminal_flags.h"
#include "tools/internal/playback/playback.h"

namespace gridcheck {
namespace {

struct LogArguments {
  RecordingRequest recording;
};

absl::StatusOr<int> PrintLog(const LogArguments& args) {
  if (absl::Status status = PlayIntoLog(args.recording, std::cout); !status.ok()) return status;
  return kExitClean;
}

}  // namespace

Command LogCommand() {
  const auto args = std::make_shared<LogArguments>();
  return {"log", "Turn a recording into plain text in which each line stands once",
          "gridcheck log build.cast > build.log", RecordingFlags(args->recording),
          [args] { return PrintLog(*args); }};
}

}  // namespace gridcheck
