#include "gridcheck/core/snapshot.h"

#include <iostream>
#include <memory>

#include "seeds/internal/files.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/terminal_flags.h"
#include "tools/internal/playback/playback.h"

namespace gridcheck {
namespace {

struct SnapshotArguments {
  RecordingRequest recording;
  TerminalLimits limits;
  std::string tail_path;
};

absl::StatusOr<int> PrintSnapshot(const SnapshotArguments& args) {
  const absl::StatusOr<Config> config = args.limits.ToConfig();
  if (!config.ok()) return config.status();
  const absl::StatusOr<core::Terminal> terminal = PlayOnCore(args.recording, *config);
  if (!terminal.ok()) return terminal.status();
  if (!args.tail_path.empty()) {
    absl::Status written = WriteFileAtomically(args.tail_path, terminal->unfinished());
    if (!written.ok()) return written;
  }
  std::cout << core::Snapshot(*terminal, {.unfinished = args.tail_path.empty()});
  return kExitClean;
}

}  // namespace

Command SnapshotCommand() {
  const auto args = std::make_shared<SnapshotArguments>();
  return {"snapshot", "Print the bytes that bring a fresh terminal to a recording's final state",
          "gridcheck snapshot session.raw --cols 120 --rows 40 > restore.raw",
          JoinFlags({RecordingFlags(args->recording),
                     {{"--tail", &args->tail_path,
                       "Write an unfinished last sequence to this file, and leave it out"}},
                     LimitFlags(args->limits)}),
          [args] { return PrintSnapshot(*args); }};
}

}  // namespace gridcheck
