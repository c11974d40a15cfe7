#include "gridcheck/core/snapshot.h"

#include <iostream>
#include <memory>

#include "model/base/status.h"
#include "seeds/internal/files.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/commands/own_inputs.h"
#include "tools/internal/commands/terminal_flags.h"
#include "tools/internal/playback/playback.h"

namespace gridcheck {
namespace {

struct SnapshotArguments {
  RecordingRequest recording;
  TerminalLimits limits;
  std::string tail_path;
  bool erase_as_xterm = false;
};

absl::StatusOr<int> PrintSnapshot(const SnapshotArguments& args) {
  RETURN_IF_ERROR(CheckInputsAreSpared({args.recording.path, args.recording.timing_path},
                                       {args.tail_path, "-"}));
  ASSIGN_OR_RETURN(const Config config, args.limits.ToConfig());
  ASSIGN_OR_RETURN(const core::Terminal terminal,
                   PlayOnCore(args.recording, config, PlaybackPolicy(args.erase_as_xterm)));
  if (!args.tail_path.empty()) {
    RETURN_IF_ERROR(WriteFileAtomically(args.tail_path, terminal.unfinished()));
  }
  std::cout << core::Snapshot(terminal, {.unfinished = args.tail_path.empty()});
  return kExitClean;
}

}  // namespace

Command SnapshotCommand() {
  const auto args = std::make_shared<SnapshotArguments>();
  return {"snapshot", "Print the bytes that bring a fresh terminal to a recording's final state",
          "gridcheck snapshot session.raw --cols 120 --rows 40 > restore.raw",
          JoinFlags({RecordingFlags(args->recording),
                     {{"--tail", &args->tail_path,
                       "Write an unfinished last sequence to this file, and leave it out"},
                      EraseFlag(args->erase_as_xterm)},
                     LimitFlags(args->limits)}),
          [args] { return PrintSnapshot(*args); }};
}

}  // namespace gridcheck
